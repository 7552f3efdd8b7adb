//! `report run`.

use std::path::PathBuf;

use super::{Outcome, Printed, build, terminal};
use crate::diagnostic::Result;
use crate::project::{Project, REPORTS};
use crate::steps::{self, Action, Event, Request};
use crate::{number, text};

pub const EXAMPLES: &str = "\
Examples:
  report run                    Run the stale steps in report.toml, then build
  report run train --force      Run one step, even if it is fresh
  report run train --record     Take its outputs, made on another machine, as they are
  report run --clean            Check that every output can be made again";

#[derive(clap::Args)]
pub struct Args {
    /// The steps, which run after those that make their inputs [default: all]
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
    /// Run the steps even if they are fresh
    #[arg(long)]
    force: bool,
    /// Record the present files without running anything: for work done on another machine
    #[arg(long)]
    record: bool,
    /// Run each step in a temporary copy of its inputs, compare its outputs, and change nothing
    #[arg(long, conflicts_with_all = ["force", "record", "out"])]
    clean: bool,
    /// The folder of pages [default: reports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(project: &Project, args: Args) -> Outcome<Printed> {
    if args.clean {
        steps::reproduce(project, &args.steps, tell)?;
        return Ok(Printed::default());
    }
    let action = if args.record { Action::Record } else { Action::Run };
    steps::run(project, &Request { names: &args.steps, action, force: args.force }, tell)?;
    // The results often come before the first word is written.
    let pages = project.root().join(args.out.as_deref().unwrap_or(REPORTS.as_ref()));
    if project.write_up_files()?.is_empty() && !pages.exists() {
        return Ok(Printed::default());
    }
    build::run(&project.fresh(), build::Args { files: Vec::new(), out: args.out })
}

fn tell(step: &str, event: Event) -> Result<()> {
    let lines = match event {
        Event::Fresh => vec![format!("{step} is up to date")],
        Event::Running { command, because } => {
            because.into_iter().chain([format!("running {step}: {}", command.trim())]).collect()
        }
        Event::Recorded => vec![format!("recorded {step}, without running it")],
        Event::Unwatched { path } => {
            terminal::warn(&[format!(
                "step `{step}` ran, but its external input {path} matches no file; is it misspelt?"
            )]);
            return Ok(());
        }
        Event::Reproduced { outputs } => {
            vec![format!("{step} made the same {}", number::counted(outputs, "output"))]
        }
    };
    terminal::print(&lines.iter().map(|line| text::printable(line) + "\n").collect::<String>())
}
