//! `report check`.

use super::build::Args;
use super::{Outcome, Printed};
use crate::project::Project;
use crate::{number, site};

pub const EXAMPLES: &str = "\
Examples:
  report check
  report check templates/study.md --out public";

pub fn run(project: &Project, args: Args) -> Outcome<Printed> {
    let mut printed = Printed::default();
    match site::check(
        project,
        super::SOURCES,
        &args.files,
        args.out.as_deref(),
        &mut printed.unread,
    ) {
        Ok(pages) => {
            printed.text = format!("{} checked and up to date\n", number::counted(pages, "page"))
        }
        Err(problems) => printed.problems = problems,
    }
    Ok(printed)
}
