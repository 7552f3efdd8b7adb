//! Arguments, terminal output and exit codes. Each command is a thin file with `Args` and `run`.

mod annotation;
mod build;
mod check;
mod completions;
mod data;
mod facts;
mod new;
mod run;
mod serve;
mod terminal;
mod worker;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::Diagnostic;
use crate::facts::Sources;
use crate::files::Files;
use crate::perceptron::Perceptron;
use crate::project::Project;

/// Where a write-up can take its facts from.
pub const SOURCES: Sources = &[&Perceptron, &Files];

/// What a command prints on standard output, or why it failed.
type Outcome<T = String> = Result<T, Vec<Diagnostic>>;

/// Standard output, and the warnings for standard error.
#[derive(Default)]
pub struct Printed {
    text: String,
    warnings: Vec<String>,
}

const EXAMPLES: &str = "\
Examples:
  report new study                       Start templates/study.md
  report data table.csv --label class    Diagnose a table
  report                                 Build templates/*.md into reports/
  report run                             Run the stale steps in report.toml, then build
  report check                           Fail if a claim is false or a page is stale
  report serve                           Preview in a browser while you write
  report facts templates/study.md        Show what a write-up can print

Exit codes:
  0  Done
  1  A write-up is untrue or stale
  2  Bad usage or input";

/// Builds an experiment's write-up into one HTML page, and fails when a sentence no longer matches
/// the run.
#[derive(Parser)]
#[command(name = "report", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// With no command, the folder to build into [default: reports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Build write-ups into pages (the default)
    #[command(after_help = build::EXAMPLES)]
    Build(build::Args),
    /// Run the stale steps in report.toml, then build
    #[command(after_help = run::EXAMPLES)]
    Run(run::Args),
    /// Fail if a claim is false or a page is stale; write nothing
    #[command(after_help = check::EXAMPLES)]
    Check(build::Args),
    /// Print a write-up's facts, or one expression, as JSON
    #[command(after_help = facts::EXAMPLES)]
    Facts(facts::Args),
    /// Start a write-up in templates/
    #[command(after_help = new::EXAMPLES)]
    New(new::Args),
    /// Diagnose a table: can a line separate its classes, and how well does a perceptron do?
    #[command(after_help = data::EXAMPLES)]
    Data(data::Args),
    /// Preview the pages in a browser, which reloads on each save
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Args),
    /// Print a shell's completion script
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    let Cli { command, out } = Cli::parse();
    let command = command.unwrap_or(Command::Build(build::Args { files: Vec::new(), out }));
    let outcome = match command {
        // These report as they go.
        Command::Serve(_) | Command::Run(_) => worker::run(|| command.run(), |_| {}),
        _ => worker::run(|| command.run(), worker::show_progress),
    };
    let show = |printed: Printed| {
        terminal::warn(&printed.warnings);
        Ok(terminal::print(&printed.text)?)
    };
    match outcome.and_then(show) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            terminal::report(&problems);
            annotation::print(&problems);
            let worst = problems.iter().map(|problem| problem.severity as u8).max();
            worst.map_or(ExitCode::FAILURE, ExitCode::from)
        }
    }
}

impl Command {
    fn run(self) -> Outcome<Printed> {
        let project = Project::new(Path::new("."))?;
        let text = match self {
            Self::Build(args) => return build::run(&project, args),
            Self::Run(args) => return run::run(&project, args),
            Self::Check(args) => check::run(&project, args),
            Self::Facts(args) => facts::run(&project, args),
            Self::New(args) => new::run(&project, args),
            Self::Data(args) => data::run(&project, args),
            Self::Serve(args) => serve::run(&project, args),
            Self::Completions(args) => Ok(completions::run(args)),
        }?;
        Ok(Printed { text, warnings: Vec::new() })
    }
}
