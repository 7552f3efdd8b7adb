//! The diagnosis of a table: a write-up that is generated for it, and then built like any other.

mod blame;
mod create;
mod plan;
mod request;
mod summary;
mod write_up;

pub use create::create;
pub use request::Request;

use super::facts::Subject;
use super::source::AlreadyRead;
use crate::diagnostic::{Diagnostic, Source};
use crate::page::{self, Page};
use crate::project::{Project, WriteUp};
use crate::steps;
use plan::Plan;

/// The page for a table, and its gist in a few lines for a terminal.
pub fn diagnose(
    project: &Project,
    request: &Request,
) -> Result<(Page, Vec<String>), Vec<Diagnostic>> {
    let open = |project: &Project| request.write_up(project).map_err(blame::name_flag);
    steps::vouch(project, open, |write_up| build(write_up.clone(), request))
}

fn build(mut write_up: WriteUp, request: &Request) -> Result<(Page, Vec<String>), Vec<Diagnostic>> {
    let (plan, loaded) = Plan::new(&write_up, request).map_err(blame::name_flag)?;
    write_up.source = Source::new(&write_up.path, &write_up::text(&plan, request.file_name()?));
    let source = AlreadyRead(loaded);
    let (page, facts) = page::build_with_facts(&write_up, &[&source])
        .map_err(|problems| blame::on_the_table(problems, &write_up.path, &source.0[0]))?;
    let runs = plan.contrasts.iter().filter_map(|contrast| {
        let subject = facts.get(&format!("run.{}", contrast.run))?.as_record()?.subject()?;
        if let Subject::Run(run) = Subject::of(&subject)? { Some(run) } else { None }
    });
    Ok((page, summary::lines(&runs.collect::<Vec<_>>(), &plan.shown)?))
}
