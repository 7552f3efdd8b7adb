//! Writes pages to a folder: all of them, or none.

use std::path::{Path, PathBuf};
use std::slice;

use super::exports::Exports;
use super::folder::{Destination, Folder, Output, State};
use super::pages::{Decision, Pages, no_write_ups};
use super::staging::Turn;
use super::{index, names};
use crate::diagnostic::Diagnostic;
use crate::facts::Sources;
use crate::page::manifest::InputChange;
use crate::page::{Page, Review};
use crate::project::Project;

/// What a build did. Paths are as messages spell them.
#[derive(Default)]
pub struct Built {
    pub written: Vec<Written>,
    /// Pages that were already up to date, and so were left alone.
    pub unchanged: usize,
    /// The path of the index, if it was written.
    pub index: Option<String>,
    /// Outputs whose write-up is gone.
    pub orphans: Vec<String>,
    /// Each page whose changes were accepted, and how many there were.
    pub accepted: Vec<(String, usize)>,
    /// From every page, written or not.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub struct Written {
    pub path: String,
    /// Since the manifest that was there before.
    pub changes: Vec<InputChange>,
}

/// Builds the files named, or with none, all of them, into `out` or the default folder. What there
/// is to reread goes in `unread`, even if the build fails.
pub fn build(
    project: &Project,
    sources: Sources,
    files: &[PathBuf],
    out: Option<&Path>,
    decision: Decision,
    unread: &mut Vec<Review>,
) -> Result<Built, Vec<Diagnostic>> {
    let at = Destination::new(project, out)?;
    let mut pages = Pages::build(project, sources, &at, files, decision)?;
    unread.append(&mut pages.unread);
    if pages.is_empty() {
        return Err(no_write_ups().into());
    }
    let exports = Exports::compare(project, &pages.passed);
    pages.problems.extend(exports.obstacles());
    let mut built = write(&at, pages.problems, |folder| {
        let mut plan = Plan::for_pages(folder, &pages.passed);
        if let Err(problem) = plan.add_index(project, folder, &pages.passed) {
            plan.problems.push(problem);
        }
        plan
    })?;
    built
        .written
        .extend(exports.write()?.into_iter().map(|path| Written { path, changes: Vec::new() }));
    Ok(built)
}

/// Writes one page and its manifest, with no index, under the same rules as a build.
pub fn write_page(project: &Project, page: &Page, out: &Path) -> Result<Built, Vec<Diagnostic>> {
    if names::is_index(&page.name) {
        return Err(names::taken_by_index(&page.manifest.source).into());
    }
    let at = Destination::new(project, Some(out))?;
    write(&at, Vec::new(), |folder| Plan::for_pages(folder, slice::from_ref(page)))
}

fn write<'a>(
    at: &Destination,
    mut problems: Vec<Diagnostic>,
    plan: impl Fn(&Folder) -> Plan<'a>,
) -> Result<Built, Vec<Diagnostic>> {
    // A build that fails still says what else is in its way, and does not even create the folder.
    if !problems.is_empty() || !at.path.is_dir() {
        problems.extend(Folder::list(at).map_or_else(Vec::from, |folder| plan(&folder).problems));
        if !problems.is_empty() {
            return Err(problems);
        }
    }
    let turn = Turn::take(at)?;
    let folder = Folder::list(at)?;
    let plan = plan(&folder);
    if !plan.problems.is_empty() {
        return Err(plan.problems);
    }
    turn.write(&folder, &plan.outputs)?;
    Ok(plan.built)
}

/// The files that need writing, and what stands in their way.
#[derive(Default)]
struct Plan<'a> {
    outputs: Vec<Output<'a>>,
    built: Built,
    problems: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    fn for_pages(folder: &Folder, pages: &'a [Page]) -> Self {
        let mut plan = Self::default();
        for page in pages {
            if let Err(problem) = plan.add_page(folder, page) {
                plan.problems.push(problem);
            }
        }
        plan
    }

    fn add_page(&mut self, folder: &Folder, page: &'a Page) -> Result<(), Diagnostic> {
        self.built.notes.extend_from_slice(&page.notes);
        self.built.warnings.extend_from_slice(&page.warnings);
        let comparison = folder.compare_page(page)?;
        let path = folder.at.shown(&comparison.outputs[0].0.file);
        let accepted = page.review.as_ref().filter(|_| !page.manifest.unread);
        self.built.accepted.extend(accepted.map(|review| (path.clone(), review.count())));
        if comparison.outputs.map(|(output, state)| self.add(output, state)).contains(&true) {
            self.built.written.push(Written { path, changes: comparison.changes });
        } else {
            self.built.unchanged += 1;
        }
        Ok(())
    }

    fn add_index(
        &mut self,
        project: &Project,
        folder: &Folder,
        pages: &[Page],
    ) -> Result<(), Diagnostic> {
        let others = folder.others(&pages.iter().map(|page| page.name.as_str()).collect())?;
        let index = index::output(project, pages, &others)?;
        let (path, state) = (folder.at.shown(&index.file), folder.compare(&index)?);
        self.built.index = self.add(index, state).then_some(path);
        let orphans = others.into_iter().filter(|other| other.is_orphan(project));
        self.built.orphans = orphans.flat_map(|orphan| orphan.files).collect();
        Ok(())
    }

    /// Whether the output will be written.
    fn add(&mut self, output: Output<'a>, state: State) -> bool {
        match state {
            State::Missing | State::Different => {
                self.outputs.push(output);
                return true;
            }
            State::Foreign(reason) => self.problems.push(
                Diagnostic::invalid(format!("{reason}, so it will not be overwritten"))
                    .hint("move or delete it, or choose another folder with `--out`"),
            ),
            State::Same => {}
        }
        false
    }
}
