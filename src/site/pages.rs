//! Write-ups to pages, in memory.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::index;
use crate::diagnostic::Diagnostic;
use crate::facts::Sources;
use crate::page::{self, Page};
use crate::progress::Task;
use crate::project::{Project, TEMPLATES, WriteUp};
use crate::{limits, steps};

/// The pages that passed, and the problems of the rest.
pub struct Pages {
    pub passed: Vec<Page>,
    pub problems: Vec<Diagnostic>,
}

impl Pages {
    /// Builds the files named, or with none, all of the project's write-ups.
    pub fn build(
        project: &Project,
        sources: Sources,
        named: &[PathBuf],
    ) -> Result<Self, Diagnostic> {
        let mut files = if named.is_empty() { project.write_up_files()? } else { named.to_vec() };
        let mut problems = refuse_bad_names(project, &mut files);
        let mut passed = Vec::new();
        for result in in_parallel(&files, |file| build_page(project, sources, file)) {
            match result {
                Ok(page) => passed.push(page),
                Err(found) => problems.extend(found),
            }
        }
        Ok(Self { passed, problems })
    }

    pub fn is_empty(&self) -> bool {
        self.passed.is_empty() && self.problems.is_empty()
    }
}

pub fn build_page(
    project: &Project,
    sources: Sources,
    file: &Path,
) -> Result<Page, Vec<Diagnostic>> {
    let open = |project: &Project| WriteUp::from_file(project, file);
    steps::vouch(project, open, |write_up| page::build(write_up, sources))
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
        if index::has_name(&name) {
            problems.push(index::name_is_taken(&project.relative(file)));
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
                    problems.push(collision(&first, &second).hint("rename one of them"));
                }
                false
            }
        }
    });
    problems
}

pub fn collision(first: &str, second: &str) -> Diagnostic {
    Diagnostic::invalid(format!("the names of {first} and {second} collide"))
        .note("pages share one folder, and some systems ignore letter case")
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
