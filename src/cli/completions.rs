//! `report completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;

pub const EXAMPLES: &str = "\
Examples:
  source <(report completions bash)
  report completions fish > ~/.config/fish/completions/report.fish";

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> String {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "report", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
