//! Compares a folder with a fresh build, and writes nothing.

use std::path::{Path, PathBuf};

use super::exports::Exports;
use super::folder::{Comparison, Destination, Folder, Other, State, stale};
use super::index;
use super::pages::{Decision, Pages, no_write_ups};
use crate::diagnostic::Diagnostic;
use crate::facts::Sources;
use crate::page::{Page, Review};
use crate::project::Project;
use crate::text;

/// The number of pages checked, if all are true, read and up to date. What there is to reread goes
/// in `unread`.
pub fn check(
    project: &Project,
    sources: Sources,
    files: &[PathBuf],
    out: Option<&Path>,
    unread: &mut Vec<Review>,
) -> Result<usize, Vec<Diagnostic>> {
    let at = Destination::new(project, out)?;
    let mut pages = Pages::build(project, sources, &at, files, Decision::Review)?;
    unread.append(&mut pages.unread);
    if let Err(problem) = compare(project, &at, &mut pages) {
        pages.problems.push(problem);
    }
    match pages {
        _ if pages.is_empty() => Err(no_write_ups().into()),
        Pages { passed, problems, .. } if problems.is_empty() => Ok(passed.len()),
        Pages { problems, .. } => Err(problems),
    }
}

fn compare(project: &Project, at: &Destination, pages: &mut Pages) -> Result<(), Diagnostic> {
    let Pages { passed, problems, .. } = pages;
    let folder = Folder::list(at)?;
    for page in passed.iter() {
        problems.extend(match folder.compare_page(page) {
            Ok(comparison) if page.manifest.unread => Some(unread_page(at, page, comparison)),
            Ok(comparison) => stale_page(at, comparison),
            Err(problem) => Some(problem),
        });
    }
    problems.extend(Exports::compare(project, passed).stale());
    let others = folder.others(&passed.iter().map(|page| page.name.as_str()).collect())?;
    problems.extend(others.iter().filter(|other| other.is_orphan(project)).map(orphan));
    // The build that mends any other problem mends the index too.
    if problems.is_empty() && !passed.is_empty() {
        let index = index::output(project, passed, &others)?;
        let state = folder.compare(&index)?;
        problems.extend(stale(at, &index, &state));
    }
    Ok(())
}

/// To accept it also writes it, so it is not called stale as well.
fn unread_page(
    at: &Destination,
    page: &Page,
    Comparison { outputs, changes }: Comparison,
) -> Diagnostic {
    let problem =
        Diagnostic::untrue(format!("{} is unread", at.shown(&outputs[0].0.file))).hint(format!(
            "reread what changed in {}, mend what is no longer true, and run `report accept`",
            page.manifest.source
        ));
    changes.iter().fold(problem, |problem, change| problem.note(change.to_string()))
}

/// One problem for a page and its manifest, with all that changed.
fn stale_page(at: &Destination, Comparison { outputs, changes }: Comparison) -> Option<Diagnostic> {
    let [page, manifest] = outputs.each_ref().map(|(output, state)| stale(at, output, state));
    let problem = match (page, manifest) {
        (Some(page), Some(manifest)) if changes.is_empty() => page.note(manifest.message),
        (Some(page), None) if matches!(outputs[0].1, State::Different) => {
            page.note("no input changed: it was edited, or another version of `report` built it")
        }
        (page, manifest) => page.or(manifest)?,
    };
    Some(changes.iter().fold(problem, |problem, change| problem.note(change.to_string())))
}

fn orphan(other: &Other) -> Diagnostic {
    Diagnostic::untrue(format!(
        "{} was built from {}, which is gone or now builds another page",
        other.files[0], other.source
    ))
    .hint(format!("restore it, or delete {} and run `report build`", text::list(&other.files)))
}
