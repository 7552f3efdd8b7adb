//! `report build`.

use std::path::PathBuf;

use super::{Outcome, Printed};
use crate::project::Project;
use crate::site::{self, Built, Decision};
use crate::{number, text};

pub const EXAMPLES: &str = "\
Examples:
  report build
  report build templates/study.md --out public";

#[derive(clap::Args)]
pub struct Args {
    /// The write-ups [default: those in templates/, and the source of each page in the folder]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The folder of pages [default: reports]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

pub fn run(project: &Project, args: Args) -> Outcome<Printed> {
    decide(project, args, Decision::Review)
}

pub fn decide(project: &Project, args: Args, decision: Decision) -> Outcome<Printed> {
    let mut unread = Vec::new();
    Ok(
        match site::build(
            project,
            super::SOURCES,
            &args.files,
            args.out.as_deref(),
            decision,
            &mut unread,
        ) {
            Ok(built) => Printed {
                text: summary(&built),
                warnings: built.warnings,
                unread,
                ..Printed::default()
            },
            Err(problems) => Printed { unread, problems, ..Printed::default() },
        },
    )
}

pub fn summary(built: &Built) -> String {
    /// Past this many, pages in which nothing changed are counted and not named.
    const NAMED: usize = 20;
    let mut lines = Vec::new();
    let mut unnamed = 0;
    for (position, page) in built.written.iter().enumerate() {
        if position >= NAMED && page.changes.is_empty() {
            unnamed += 1;
            continue;
        }
        lines.push(format!("wrote {}", page.path));
        lines.extend(page.changes.iter().map(|change| format!("  {change}")));
    }
    if unnamed > 0 {
        lines.push(format!("wrote {}", number::counted(unnamed, "more page")));
    }
    lines.extend(built.index.iter().map(|index| format!("wrote {index}")));
    if built.unchanged > 0 {
        lines.push(format!("{} already up to date", number::counted(built.unchanged, "page")));
    }
    let accepted = |(path, changes): &(String, usize)| {
        format!("accepted {} in {path}", number::counted(*changes, "change"))
    };
    lines.extend(built.accepted.iter().map(accepted));
    lines.extend(built.orphans.iter().map(|path| format!("kept {path}, whose write-up is gone")));
    lines.extend(built.notes.iter().map(|note| format!("note: {note}")));
    lines.iter().map(|line| text::printable(line) + "\n").collect()
}
