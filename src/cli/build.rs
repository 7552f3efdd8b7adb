//! `report build`.

use std::path::PathBuf;

use super::{Outcome, Printed};
use crate::project::Project;
use crate::site::{self, Built};
use crate::{number, text};

pub const EXAMPLES: &str = "\
Examples:
  report build
  report build templates/study.md --out public";

#[derive(clap::Args)]
pub struct Args {
    /// The write-ups [default: templates/*.md]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The folder of pages [default: reports]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

pub fn run(project: &Project, args: Args) -> Outcome<Printed> {
    let built = site::build(project, super::SOURCES, &args.files, args.out.as_deref())?;
    Ok(Printed { text: summary(&built), warnings: built.warnings })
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
    lines.extend(built.orphans.iter().map(|path| format!("kept {path}, whose write-up is gone")));
    lines.extend(built.notes.iter().map(|note| format!("note: {note}")));
    lines.iter().map(|line| text::printable(line) + "\n").collect()
}
