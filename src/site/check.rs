//! Compares a folder with a fresh build, and writes nothing.

use std::path::{Path, PathBuf};

use super::folder::{Comparison, Destination, Folder, Other, Output, State};
use super::index;
use super::pages::{Pages, no_write_ups};
use crate::diagnostic::Diagnostic;
use crate::facts::Sources;
use crate::project::Project;
use crate::text;

/// The number of pages checked, if all are true and up to date.
pub fn check(
    project: &Project,
    sources: Sources,
    files: &[PathBuf],
    out: Option<&Path>,
) -> Result<usize, Vec<Diagnostic>> {
    let at = Destination::new(project, out)?;
    let mut pages = Pages::build(project, sources, files)?;
    if let Err(problem) = compare(project, &at, &mut pages) {
        pages.problems.push(problem);
    }
    match pages {
        _ if pages.is_empty() => Err(no_write_ups().into()),
        Pages { passed, problems } if problems.is_empty() => Ok(passed.len()),
        Pages { problems, .. } => Err(problems),
    }
}

fn compare(project: &Project, at: &Destination, pages: &mut Pages) -> Result<(), Diagnostic> {
    let Pages { passed, problems } = pages;
    let folder = Folder::list(at)?;
    for page in passed.iter() {
        problems.extend(folder.compare_page(page).map_or_else(Some, |page| stale_page(at, page)));
    }
    let others = folder.others(passed)?;
    problems.extend(others.iter().filter(|other| other.is_orphan(project)).map(orphan));
    // The build that mends any other problem mends the index too.
    if problems.is_empty() && !passed.is_empty() {
        let index = index::output(project, passed, &others)?;
        let state = folder.compare(&index)?;
        problems.extend(stale(at, &index, &state));
    }
    Ok(())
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

fn stale(at: &Destination, output: &Output, state: &State) -> Option<Diagnostic> {
    const REBUILD: &str = "run `report build`";
    let shown = at.shown(&output.file);
    let (message, hint) = match state {
        State::Same => return None,
        State::Missing => (format!("{shown} is missing"), REBUILD.to_owned()),
        State::Different => (format!("{shown} differs from a fresh build"), REBUILD.to_owned()),
        State::Foreign(reason) => (reason.clone(), format!("move or delete it, then {REBUILD}")),
    };
    Some(Diagnostic::untrue(message).hint(hint))
}

fn orphan(other: &Other) -> Diagnostic {
    Diagnostic::untrue(format!(
        "{} was built from {}, which is gone or now builds another page",
        other.files[0], other.source
    ))
    .hint(format!("restore it, or delete {} and run `report build`", text::list(&other.files)))
}
