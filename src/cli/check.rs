//! `report check`.

use super::Outcome;
use super::build::Args;
use crate::project::Project;
use crate::{number, site};

pub const EXAMPLES: &str = "\
Examples:
  report check
  report check templates/study.md --out public";

pub fn run(project: &Project, args: Args) -> Outcome {
    let pages = site::check(project, super::SOURCES, &args.files, args.out.as_deref())?;
    Ok(format!("{} checked and up to date\n", number::counted(pages, "page")))
}
