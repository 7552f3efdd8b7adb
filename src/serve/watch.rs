//! Which files have changed. It watches folders, because editors replace files, and only those that
//! lead to a file that a build tried to read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::diagnostic::{Diagnostic, Result};
use crate::project::{ANY_NAME, Project};

/// Long enough for the steps of one save to arrive together.
const SETTLE: Duration = Duration::from_millis(15);

/// The paths whose change calls for a rebuild: files, and each folder or link on the way to them.
/// They are spelled as the system reports them.
pub struct Triggers(BTreeSet<PathBuf>);

impl Triggers {
    pub fn new(project: &Project, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut triggers = BTreeSet::new();
        for file in files {
            let steps = file.ancestors().take_while(|step| !project.root().starts_with(step));
            let spell =
                |step: &Path| Some(step.parent()?.canonicalize().ok()?.join(step.file_name()?));
            triggers.extend(steps.filter_map(spell));
        }
        Self(triggers)
    }

    pub fn fire(&self, changed: &BTreeSet<PathBuf>) -> bool {
        let is_in_listed_folder = |path: &PathBuf| self.0.contains(&path.with_file_name(ANY_NAME));
        !self.0.is_disjoint(changed) || changed.iter().any(is_in_listed_folder)
    }
}

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        // Without reads, or each build would call for the next.
        let changes = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(sender, changes).map_err(cannot_watch)?;
        Ok(Self { watcher, events, folders: BTreeSet::new() })
    }

    /// Watches the folders of these triggers. Returns those triggers that nothing was watching.
    pub fn follow<'a>(
        &mut self,
        triggers: impl IntoIterator<Item = &'a Triggers>,
    ) -> Result<BTreeSet<PathBuf>> {
        let paths = triggers.into_iter().flat_map(|triggers| &triggers.0);
        let is_new =
            |path: &&PathBuf| path.parent().is_some_and(|folder| !self.folders.contains(folder));
        let unwatched: BTreeSet<PathBuf> = paths.filter(is_new).cloned().collect();
        for folder in unwatched.iter().filter_map(|path| path.parent()) {
            if !self.folders.insert(folder.to_owned()) {
                continue;
            }
            match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(cannot_watch(error));
                }
                // A folder that is gone or shut is tried again when its parent reports on it.
                _ => {}
            }
        }
        Ok(unwatched)
    }

    /// Blocks until something may have changed, and says what.
    pub fn wait<'a>(
        &mut self,
        triggers: impl Iterator<Item = &'a Triggers> + Clone,
    ) -> Result<BTreeSet<PathBuf>> {
        // A file may have changed between the build that read it and the start of its watch.
        let mut changed = self.follow(triggers.clone())?;
        if !changed.is_empty() {
            return Ok(changed);
        }
        let first = self.events.recv().map_err(cannot_watch)?;
        thread::sleep(SETTLE);
        for event in [first].into_iter().chain(self.events.try_iter()) {
            match event {
                Ok(event) if !event.need_rescan() => changed.extend(event.paths),
                // Events were lost.
                _ => {
                    changed.extend(triggers.clone().flat_map(|triggers| triggers.0.iter().cloned()))
                }
            }
        }
        // A folder that was replaced is a new folder under the old name.
        let is_replaced = |folder: &PathBuf| folder.ancestors().any(|step| changed.contains(step));
        for folder in self.folders.extract_if(.., is_replaced) {
            // The system has already dropped the watch on a folder that was deleted.
            let _ = self.watcher.unwatch(&folder);
        }
        Ok(changed)
    }
}

fn cannot_watch(error: impl std::error::Error) -> Diagnostic {
    Diagnostic::invalid(format!("cannot watch for changes: {error}"))
        .hint("close other programs that watch files, or raise the system's limit")
}
