//! Arguments, terminal output and exit codes. Each command is a thin file with `Args` and `run`.

mod accept;
mod annotation;
mod build;
mod check;
mod completions;
mod data;
mod facts;
mod new;
mod review;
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
use crate::page::Review;
use crate::perceptron::Perceptron;
use crate::project::Project;

/// Where a write-up can take its facts from.
pub const SOURCES: Sources = &[&Perceptron, &Files];

/// What a command prints on standard output, or why it failed.
type Outcome<T = String> = Result<T, Vec<Diagnostic>>;

/// Standard output, and the rest for standard error.
#[derive(Default)]
pub struct Printed {
    text: String,
    warnings: Vec<String>,
    unread: Vec<Review>,
    /// Any one fails the command.
    problems: Vec<Diagnostic>,
}

const EXAMPLES: &str = "\
Examples:
  report new study --step                Start templates/study.md, a script and its step
  report data table.csv --label class    Diagnose a table
  report                                 Build templates/*.md into reports/
  report run                             Run the stale steps in report.toml, then build
  report check                           Fail if a claim is false, or a page is stale or unread
  report accept                          Record that you have reread the changed results
  report serve                           Preview in a browser while you write
  report facts templates/study.md        Show what a write-up can print

Exit codes:
  0  Done
  1  A write-up is untrue, stale or unread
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
    /// Fail if a claim is false, or a page is stale or unread; write nothing
    #[command(after_help = check::EXAMPLES)]
    Check(build::Args),
    /// Build, and record the present results as read
    #[command(after_help = accept::EXAMPLES)]
    Accept(accept::Args),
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
        // The main thread would only wait, so it prepares the guard while the page's facts are worked out.
        Command::Build(_) | Command::Check(_) | Command::Accept(_) => worker::run(
            || command.run(),
            |running| {
                crate::guard::wording::prepare();
                worker::show_progress(running);
            },
        ),
        _ => worker::run(|| command.run(), worker::show_progress),
    };
    let show = |printed: Printed| {
        terminal::warn(&printed.warnings);
        terminal::print(&printed.text)?;
        terminal::reread(&printed.unread, printed.problems.is_empty());
        annotation::print_unread(&printed.unread);
        if printed.problems.is_empty() { Ok(()) } else { Err(printed.problems) }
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
            Self::Check(args) => return check::run(&project, args),
            Self::Accept(args) => return accept::run(&project, args),
            Self::Facts(args) => facts::run(&project, args),
            Self::New(args) => new::run(&project, args),
            Self::Data(args) => data::run(&project, args),
            Self::Serve(args) => serve::run(&project, args),
            Self::Completions(args) => Ok(completions::run(args)),
        }?;
        Ok(Printed { text, ..Printed::default() })
    }
}
