//! Exports, which lie anywhere in the project, under the same rules as the pages in their folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::folder::{Destination, Folder, Output, State, stale};
use super::staging::Turn;
use crate::diagnostic::{Diagnostic, Result};
use crate::page::{Export, Page};
use crate::project::{Project, os_problem};

/// The exports of some pages, set against the files that are there.
#[derive(Default)]
pub struct Exports<'a> {
    groups: Vec<Group<'a>>,
    /// What makes it impossible to say.
    pub problems: Vec<Diagnostic>,
}

/// The files of one export that share a folder.
struct Group<'a> {
    export: &'a Export,
    at: Destination,
    outputs: Vec<(Output<'a>, State)>,
    /// Figures that an earlier export of the same write-up had.
    spare: Vec<String>,
}

impl<'a> Exports<'a> {
    pub fn compare(project: &Project, pages: &'a [Page]) -> Self {
        let (mut exports, mut owners) = (Self::default(), BTreeMap::new());
        for (export, source) in pages
            .iter()
            .filter_map(|page| Some((page.export.as_ref()?, page.manifest.source.as_str())))
        {
            let added = match owners.insert(export.figure_folder().to_lowercase(), source) {
                Some(other) => Err(Diagnostic::invalid(format!(
                    "{other} and {source} both export to {}",
                    export.path
                ))
                .hint("give each a name of its own")),
                None => exports.add(project, export, source),
            };
            exports.problems.extend(added.err().map(|problem| problem.at(export.place.clone())));
        }
        exports
    }

    /// The figures come first, so that the Markdown never names one that is not there.
    fn add(&mut self, project: &Project, export: &'a Export, source: &'a str) -> Result<()> {
        let output = |file: &str, content: &'a str| Output {
            file: file.to_owned(),
            content: content.into(),
            source: Some(source),
        };
        let figures = export.figures.iter().map(|(name, svg)| output(name, svg)).collect();
        let (folder, name) = export.path.rsplit_once('/').unwrap_or((".", &export.path));
        for (path, outputs) in
            [(&*export.figure_folder(), figures), (folder, vec![output(name, &export.markdown)])]
        {
            let at = Destination::new(project, Some(Path::new(path)))?;
            let existing = at.path.ancestors().find(|folder| folder.symlink_metadata().is_ok());
            if !existing
                .and_then(|folder| folder.canonicalize().ok())
                .is_some_and(|real| real.starts_with(project.root()))
            {
                return Err(Diagnostic::invalid(format!(
                    "{path} is behind a link that leaves the project"
                ))
                .hint("export to a folder inside the project"));
            }
            let listed = Folder::list(&at)?;
            let is_spare = |file: &&String| {
                path != folder
                    && outputs.iter().all(|output| output.file != **file)
                    && file.ends_with(".svg")
                    && listed.source_of(file).as_deref() == Some(source)
            };
            let spare = listed.names().filter(is_spare).cloned().collect();
            let outputs = outputs
                .into_iter()
                .map(|output| listed.compare(&output).map(|state| (output, state)))
                .collect::<Result<_>>()?;
            self.groups.push(Group { export, at, outputs, spare });
        }
        Ok(())
    }

    /// All that stops a build.
    pub fn obstacles(&self) -> Vec<Diagnostic> {
        let foreign = self.groups.iter().flat_map(|group| {
            group.outputs.iter().filter_map(|(_, state)| {
                let State::Foreign(reason) = state else { return None };
                let problem =
                    Diagnostic::invalid(format!("{reason}, so it will not be overwritten"));
                Some(
                    problem
                        .at(group.export.place.clone())
                        .hint("move or delete it, or export to another path"),
                )
            })
        });
        self.problems.iter().cloned().chain(foreign).collect()
    }

    /// All that fails a check.
    pub fn stale(&self) -> Vec<Diagnostic> {
        let mut problems = self.problems.clone();
        for Group { at, outputs, spare, .. } in &self.groups {
            problems.extend(outputs.iter().filter_map(|(output, state)| stale(at, output, state)));
            let spare = spare.iter().map(|file| {
                Diagnostic::untrue(format!("{} is no longer part of its export", at.shown(file)))
            });
            problems.extend(spare.map(|problem| problem.hint("run `report build`")));
        }
        problems
    }

    /// Gives the path of each export that changed.
    pub fn write(self) -> Result<Vec<String>> {
        let mut changed = Vec::new();
        for Group { export, at, outputs, spare } in self.groups {
            let differing = outputs.into_iter().filter(|(_, state)| !matches!(state, State::Same));
            let outputs: Vec<_> = differing.map(|(output, _)| output).collect();
            if outputs.is_empty() && spare.is_empty() {
                continue;
            }
            Turn::take(&at)?.write(&Folder::list(&at)?, &outputs)?;
            for file in spare {
                fs::remove_file(at.path.join(&file))
                    .map_err(|error| os_problem("delete", &at.shown(&file), &error))?;
            }
            changed.push(export.path.clone());
        }
        changed.dedup();
        Ok(changed)
    }
}
