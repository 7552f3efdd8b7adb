//! The write-ups that `new` and `data` start from.

mod create;
mod diagnosis;
mod plan;
mod summary;

use std::path::{Path, PathBuf};

pub use create::create;

use crate::data::table::{Format, Selection};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::page::{self, Page};
use crate::project::{Project, WriteUp};
use crate::site;
use plan::Plan;

/// The keys of `[data.X]` that are also flags.
const FLAGS: [&str; 8] =
    ["label", "positive", "negative", "features", "header", "sheet", "delimiter", "decimal"];

/// A table to diagnose, as the command line gave it.
pub struct Request {
    pub file: PathBuf,
    pub format: Format,
    pub selection: Selection,
}

impl Request {
    fn file_name(&self) -> Result<&str> {
        self.file.file_name().and_then(|name| name.to_str()).ok_or_else(|| {
            Diagnostic::invalid(format!("{} does not end in a file's name", self.file.display()))
                .hint("name a CSV, TSV or xlsx file, whose name is UTF-8")
        })
    }

    /// A write-up that lies beside the table, wherever that is.
    fn write_up(&self, project: &Project, source: Source) -> Result<WriteUp> {
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let name = if site::is_index(&stem) { format!("{stem}-diagnosis") } else { stem.into() };
        let folder = self.file.parent().unwrap_or(Path::new(""));
        WriteUp::from_memory(project, &name, source, folder, &self.file)
    }
}

/// The page for a table, and its gist in a few lines for a terminal.
pub fn diagnose(
    project: &Project,
    request: Request,
) -> std::result::Result<(Page, Vec<String>), Vec<Diagnostic>> {
    let plan = Plan::new(project, &request).map_err(name_flag)?;
    // The table stands as the outputs' source, so they are replaced only from the same table.
    let source = Source::new(&plan.shown, &diagnosis::write_up(&plan, request.file_name()?));
    let built = page::build_with_facts(&request.write_up(project, source)?);
    let (page, facts) = built.map_err(|problems| without_lines_of(&plan.shown, problems))?;
    let runs = plan.contrasts.iter().filter_map(|contrast| facts.run(&contrast.run));
    Ok((page, summary::lines(&runs.collect::<Vec<_>>(), &plan.shown)?))
}

/// The user has not seen the write-up, so its lines and settings would tell them nothing.
fn without_lines_of(write_up: &str, problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let unplace = |mut problem: Diagnostic| {
        problem.place.take_if(|place| place.path == write_up);
        match problem.key {
            Some("data" | "learning_rate" | "weights") => {
                problem.hint("rescale the columns whose values are extremely large or small")
            }
            _ => name_flag(problem),
        }
    };
    problems.into_iter().map(unplace).collect()
}

fn name_flag(mut problem: Diagnostic) -> Diagnostic {
    let Some(key) = problem.key.filter(|key| FLAGS.contains(key)) else { return problem };
    let flag = format!("--{key}");
    if !problem.hint.as_ref().is_some_and(|hint| hint.contains(&flag)) {
        problem.message = format!("{flag}: {}", problem.message);
    }
    problem
}
