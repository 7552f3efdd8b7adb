//! `report serve`.

use super::{Outcome, terminal};
use crate::number;
use crate::project::Project;
use crate::serve::Preview;

pub const EXAMPLES: &str = "\
Examples:
  report serve
  report serve --port 0";

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

pub fn run(project: &Project, args: Args) -> Outcome {
    let mut preview = Preview::start(project, super::SOURCES, args.port)?;
    terminal::print(&format!("serving {} until you press Ctrl-C\n", preview.url))?;
    loop {
        let status = preview.next_build()?;
        terminal::reread(&status.unread, status.problems.is_empty());
        if status.problems.is_empty() {
            terminal::print(&format!("{} ready\n", number::counted(status.pages, "page")))?;
        } else {
            terminal::report(&status.problems);
        }
    }
}
