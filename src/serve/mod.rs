//! The preview server: pages built in memory, and built again when a file that they read changes.

mod http;
mod reload;
mod resource;
mod shelf;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Sources;
use crate::page::{self, IndexEntry, Manifest, Review};
use crate::project::{Project, TEMPLATES};
use crate::site::{self, Decision, Destination};
use resource::Resource;
use shelf::Shelf;
use watch::{Triggers, Watcher};

pub struct Status {
    pub pages: usize,
    /// All that stand.
    pub problems: Vec<Diagnostic>,
    /// What there is to reread on the pages that were just built.
    pub unread: Vec<Review>,
}

pub struct Preview {
    pub url: String,
    project: Project,
    /// It is only read, for the accepted results.
    reports: Destination,
    sources: Sources<'static>,
    shelf: Arc<Shelf>,
    watcher: Watcher,
    drafts: BTreeMap<PathBuf, Draft>,
    /// Of the index, and of the list of write-ups.
    triggers: Triggers,
    /// Problems with the list of write-ups. `None` before the first build.
    listing_problems: Option<Vec<Diagnostic>>,
}

/// The last build of one write-up.
struct Draft {
    name: String,
    result: std::result::Result<Manifest, Vec<Diagnostic>>,
    /// Until it has been reported.
    review: Option<Review>,
    resources: Vec<(String, Resource)>,
    triggers: Triggers,
}

impl Preview {
    /// Takes the port. Requests wait for the first build.
    pub fn start(project: &Project, sources: Sources<'static>, port: u16) -> Result<Self> {
        let (shelf, reports) = (Arc::default(), Destination::new(project, None)?);
        let url = http::listen(port, Arc::clone(&shelf))?;
        // A name inside each folder, so that both are watched before anything is read from them.
        let usual = ["*.md", "theme/*"].map(|files| project.root().join(TEMPLATES).join(files));
        let triggers = Triggers::new(project, usual);
        let mut watcher = Watcher::new()?;
        watcher.follow([&triggers])?;
        let (project, drafts) = (project.clone(), BTreeMap::new());
        Ok(Self {
            url,
            project,
            reports,
            sources,
            shelf,
            watcher,
            drafts,
            triggers,
            listing_problems: None,
        })
    }

    /// Builds at once the first time, and after that when a change calls for it.
    pub fn next_build(&mut self) -> Result<Status> {
        loop {
            let triggers = self.drafts.values().map(|draft| &draft.triggers);
            let changed = match self.listing_problems {
                Some(_) => self.watcher.wait(triggers.chain([&self.triggers]))?,
                None => BTreeSet::new(),
            };
            if self.rebuild(&changed) {
                return Ok(self.publish());
            }
        }
    }

    /// Whether the change touched anything that is served.
    fn rebuild(&mut self, changed: &BTreeSet<PathBuf>) -> bool {
        let (mut files, mut problems) = match site::source_files(&self.project, &self.reports) {
            Ok(files) if files.is_empty() => (files, vec![site::no_write_ups()]),
            Ok(files) => (files, Vec::new()),
            Err(problem) => (Vec::new(), vec![problem]),
        };
        problems.extend(site::refuse_bad_names(&self.project, &mut files));

        let before = self.tags();
        self.drafts.retain(|file, draft| {
            files.binary_search(file).is_ok() && !draft.triggers.fire(changed)
        });
        files.retain(|file| !self.drafts.contains_key(file));
        let is_touched =
            self.triggers.fire(changed) || self.listing_problems.as_ref() != Some(&problems);

        let project = self.project.fresh();
        let drafts = site::in_parallel(&files, |file| {
            Draft::build(&project, self.sources, &self.reports, file)
        });
        self.drafts.extend(files.into_iter().zip(drafts));
        self.listing_problems = Some(problems);
        is_touched || self.tags() != before
    }

    /// They stay the same when a build elsewhere writes the manifests that were expected.
    fn tags(&self) -> Vec<(String, String)> {
        let resources = self.drafts.values().flat_map(|draft| &draft.resources);
        resources.map(|(file, resource)| (file.clone(), resource.tag.clone())).collect()
    }

    fn publish(&mut self) -> Status {
        let mut problems = self.listing_problems.clone().unwrap_or_default();
        let unread = self.drafts.values_mut().filter_map(|draft| draft.review.take()).collect();
        let mut drafts: Vec<&Draft> = self.drafts.values().collect();
        drafts.sort_by_key(|draft| &draft.name);
        let mut entries: Vec<IndexEntry> = Vec::new();
        for draft in &drafts {
            entries.push(site::index_entry(&draft.name, draft.result.as_ref().ok()));
            problems.extend(draft.result.as_ref().err().into_iter().flatten().cloned());
        }

        let reader = self.project.fresh();
        let index = page::index(&reader, &entries).map_err(|problem| problems.push(problem));
        let index = match index {
            Ok(html) if problems.is_empty() => Resource::page(&html),
            _ => Resource::failure(&problems, None, &entries),
        };
        let write_ups = self.project.root().join(TEMPLATES).join("*.md");
        self.triggers = Triggers::new(&self.project, reader.tried().into_iter().chain([write_ups]));

        let resources = drafts.iter().flat_map(|draft| draft.resources.iter().cloned());
        self.shelf.publish(resources.chain([(site::INDEX_FILE.to_owned(), index)]).collect());
        Status { pages: entries.len(), problems, unread }
    }
}

impl Draft {
    fn build(project: &Project, sources: Sources, reports: &Destination, file: &Path) -> Self {
        let reader = project.for_one_page();
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let result = site::build_page(&reader, sources, reports, file, Decision::Review);
        let resources = match &result {
            Ok(page) => vec![
                (format!("{name}.html"), Resource::page(&page.html)),
                (format!("{name}.json"), Resource::manifest(&page.manifest)),
            ],
            Err(failure) => {
                vec![(
                    format!("{name}.html"),
                    Resource::failure(&failure.problems, failure.review.as_deref(), &[]),
                )]
            }
        };
        let also = [file.to_owned(), reports.manifest_path(&name)];
        let triggers = Triggers::new(project, reader.tried().into_iter().chain(also));
        let (result, review) = match result {
            Ok(page) => (Ok(page.manifest), page.review),
            Err(failure) => (Err(failure.problems), failure.review.map(|review| *review)),
        };
        Self { name, result, review, resources, triggers }
    }
}
