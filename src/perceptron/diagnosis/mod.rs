//! The write-ups that `new` and `data` start from.

mod create;
mod plan;
mod summary;
mod write_up;

use std::path::{Path, PathBuf};

pub use create::create;

use super::Perceptron;
use super::facts::Subject;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::files::table::Format;
use crate::page::{self, Page};
use crate::perceptron::labelled::Selection;
use crate::project::{Project, WriteUp};
use crate::steps;
use crate::{number, site};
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

    /// The path that outputs name as their source. A table outside the project has one only if it
    /// was given as a relative path, since no absolute one may reach them.
    pub fn origin(&self, project: &Project) -> Option<String> {
        let inside = Some(project.relative(&self.file)).filter(|path| !path.starts_with("../"));
        let parts = self.file.iter().filter(|part| *part != ".").map(|part| part.to_string_lossy());
        inside.or_else(|| self.file.is_relative().then(|| parts.collect::<Vec<_>>().join("/")))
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
    request: &Request,
) -> std::result::Result<(Page, Vec<String>), Vec<Diagnostic>> {
    let plan = Plan::new(project, request).map_err(name_flag)?.0;
    // The table stands as the outputs' source, so they are replaced only from the same table.
    let origin = request.origin(project).unwrap_or_else(|| plan.shown.clone());
    let source = Source::new(&origin, &write_up::text(&plan, request.file_name()?));
    let open = |project: &Project| request.write_up(project, source);
    let built = steps::vouch(project, open, |page| page::build_with_facts(page, &[&Perceptron]));
    let (page, facts) =
        built.map_err(|problems| without_lines_of(&origin, problems, project, request))?;
    let runs = plan.contrasts.iter().filter_map(|contrast| {
        let subject = facts.get(&format!("run.{}", contrast.run))?.as_record()?.subject()?;
        if let Subject::Run(run) = Subject::of(&subject)? { Some(run) } else { None }
    });
    Ok((page, summary::lines(&runs.collect::<Vec<_>>(), &plan.shown)?))
}

/// The user has not seen the write-up, so its lines and settings would tell them nothing.
fn without_lines_of(
    write_up: &str,
    problems: Vec<Diagnostic>,
    project: &Project,
    request: &Request,
) -> Vec<Diagnostic> {
    let overflows = |problem: &Diagnostic| problem.message.contains("overflow");
    if problems.iter().any(overflows)
        && let Some(problem) = extreme_column(project, request)
    {
        return problem.into();
    }
    let unplace = |mut problem: Diagnostic| {
        problem.place.take_if(|place| place.path == write_up);
        name_flag(problem)
    };
    problems.into_iter().map(unplace).collect()
}

/// Blames an overflow on the feature whose largest value is the most orders of magnitude from 1.
fn extreme_column(project: &Project, request: &Request) -> Option<Diagnostic> {
    let (_, loaded) = Plan::new(project, request).ok()?;
    let rows = &loaded.rows;
    let largest = |feature: usize| {
        let size = |row: usize| rows.x(row)[feature].abs();
        let row = (0..rows.len()).max_by(|&a, &b| size(a).total_cmp(&size(b)))?;
        Some((feature, row, rows.x(row)[feature])).filter(|_| size(row) > 0.0)
    };
    let features = (0..rows.features()).filter_map(largest);
    let (feature, row, value) = features.max_by_key(|found| libm::ilogb(found.2).abs())?;
    let (size, cure) = if value.abs() > 1.0 { ("large", "divide") } else { ("small", "multiply") };
    let name = &loaded.feature_names[feature];
    let message = format!("the values in column `{name}` are too {size} to compute with");
    let note = format!(
        "the largest is {} on line {}, and a weight or score overflows floating point",
        number::shortest(value),
        rows.line(row)?
    );
    Some(
        Diagnostic::invalid(message).note(note).hint(format!(
            "{cure} the column by a power of ten, or leave it out with `--features`"
        )),
    )
}

fn name_flag(mut problem: Diagnostic) -> Diagnostic {
    let Some(key) = problem.key.filter(|key| FLAGS.contains(key)) else { return problem };
    let flag = format!("--{key}");
    if !problem.hint.as_ref().is_some_and(|hint| hint.contains(&flag)) {
        problem.message = format!("{flag}: {}", problem.message);
    }
    problem
}
