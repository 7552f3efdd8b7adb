//! Write-ups to pages, in memory.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::folder::{Destination, Folder};
use super::names::{self, INDEX_FILE};
use crate::diagnostic::Diagnostic;
use crate::facts::Sources;
use crate::page::{self, Accepted, Draft, Failure, Page, Review, Standing};
use crate::progress::Task;
use crate::project::{self, Project, TEMPLATES, WriteUp};
use crate::{limits, notebook, steps};

/// What a build does with results that differ from the accepted ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    /// Leaves the page unread.
    Review,
    Accept,
    /// Accepts even a notebook with stale numbers.
    Force,
}

/// The pages that passed, and the problems of the rest.
#[derive(Default)]
pub struct Pages {
    pub passed: Vec<Page>,
    pub problems: Vec<Diagnostic>,
    /// What there is to reread, on pages that passed or not.
    pub unread: Vec<Review>,
}

impl Pages {
    /// Builds the files named, or with none, every source of the folder's pages.
    pub fn build(
        project: &Project,
        sources: Sources,
        at: &Destination,
        named: &[PathBuf],
        decision: Decision,
    ) -> Result<Self, Diagnostic> {
        let mut files = if named.is_empty() { source_files(project, at)? } else { named.to_vec() };
        let mut pages = Self { problems: refuse_bad_names(project, &mut files), ..Self::default() };
        for result in in_parallel(&files, |file| build_page(project, sources, at, file, decision)) {
            match result {
                Ok(page) => {
                    pages.unread.extend(page.review.clone().filter(|_| page.manifest.unread));
                    pages.passed.push(page)
                }
                Err(Failure { problems, review }) => {
                    pages.unread.extend(review.map(|review| *review));
                    pages.problems.extend(problems)
                }
            }
        }
        Ok(pages)
    }

    pub fn is_empty(&self) -> bool {
        self.passed.is_empty() && self.problems.is_empty()
    }
}

/// The project's own write-ups, and those elsewhere that already have a page in the folder. Sorted.
pub fn source_files(project: &Project, at: &Destination) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = project.write_up_files()?;
    let names = files.iter().filter_map(|file| file.file_stem()?.to_str()).collect();
    // What keeps the folder from being read is reported when the pages are set against it.
    let others = Folder::list(at).and_then(|folder| folder.others(&names)).unwrap_or_default();
    let others = others.iter().filter(|other| other.is_built_again() && !other.is_orphan(project));
    files.extend(others.map(|other| project.root().join(&other.source)).collect::<Vec<_>>());
    files.sort();
    Ok(files)
}

/// Builds one page, and reviews it against its manifest in the folder.
pub fn build_page(
    project: &Project,
    sources: Sources,
    at: &Destination,
    file: &Path,
    decision: Decision,
) -> Result<Page, Failure> {
    let open = |project: &Project| WriteUp::from_file(project, file);
    let (draft, earlier) = steps::vouch(project, open, |write_up| {
        let earlier = match decision {
            Decision::Review => at.earlier(write_up)?,
            // To accept a page is how a damaged manifest is mended.
            Decision::Accept | Decision::Force => at.earlier(write_up).unwrap_or_default(),
        };
        let accepted = earlier.as_ref().and_then(|manifest| manifest.accepted.as_ref());
        Ok((draft(write_up, sources, accepted.filter(|_| decision != Decision::Force))?, earlier))
    })?;
    draft.finish(Standing {
        earlier: earlier.as_ref(),
        is_accepted: decision != Decision::Review,
        index: Some(INDEX_FILE),
    })
}

fn draft(
    write_up: &WriteUp,
    sources: Sources,
    accepted: Option<&Accepted>,
) -> Result<Draft, Vec<Diagnostic>> {
    match project::is_notebook(Path::new(&write_up.path)) {
        true => notebook::draft(write_up, accepted),
        false => page::draft(write_up, sources),
    }
}

pub fn no_write_ups() -> Diagnostic {
    Diagnostic::invalid(format!("there are no write-ups in {TEMPLATES}/"))
        .hint("run `report new NAME` to start one, or change to the folder that holds them")
}

/// Drops repeats of one file, and refuses each file whose page could not have its name.
pub fn refuse_bad_names(project: &Project, files: &mut Vec<PathBuf>) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    let mut taken = BTreeMap::new();
    files.retain(|file| {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        if names::is_index(&name) {
            problems.push(names::taken_by_index(&project.relative(file)));
            return false;
        }
        match taken.entry(name.to_lowercase()) {
            Entry::Vacant(free) => {
                free.insert(file.clone());
                true
            }
            Entry::Occupied(first) => {
                let [first, second] = [first.get(), file].map(|file| project.relative(file));
                if first != second {
                    problems.push(names::collision(&first, &second).hint("rename one of them"));
                }
                false
            }
        }
    });
    problems
}

/// Maps over write-ups in order. One alone starts no threads.
pub fn in_parallel<T: Send>(files: &[PathBuf], build: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    // Not rayon's global pool, whose stacks are too small for a template at its depth limit.
    static POOL: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES).build().ok());
    let Some(pool) = (files.len() > 1).then(|| POOL.as_ref()).flatten() else {
        return files.iter().map(|file| build(file)).collect();
    };
    let task = Task::start("Building pages", files.len() as u64);
    let pages = files.par_iter().map(|file| build(file)).inspect(|_| task.advance(1));
    pool.install(|| pages.collect())
}
