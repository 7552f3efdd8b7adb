//! `report accept`.

use super::{Outcome, Printed, build};
use crate::project::Project;
use crate::site::Decision;

pub const EXAMPLES: &str = "\
Examples:
  report accept
  report accept templates/study.md";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pages: build::Args,
    /// Accept a notebook whose prose has stale numbers, and stop watching them
    #[arg(long)]
    force: bool,
}

pub fn run(project: &Project, args: Args) -> Outcome<Printed> {
    let decision = if args.force { Decision::Force } else { Decision::Accept };
    build::decide(project, args.pages, decision)
}
