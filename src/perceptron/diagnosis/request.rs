//! The table that a diagnosis was asked for.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::files::table::Format;
use crate::perceptron::data::labelled::Selection;
use crate::project::{Project, WriteUp};
use crate::site;

/// A table to diagnose, as the command line gave it.
pub struct Request {
    pub file: PathBuf,
    pub format: Format,
    pub selection: Selection,
}

impl Request {
    pub(super) fn file_name(&self) -> Result<&str> {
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

    /// A write-up with no text yet, that lies beside the table, wherever that is. The table stands
    /// as its outputs' source, so they are replaced only from the same table.
    pub(super) fn write_up(&self, project: &Project) -> Result<WriteUp> {
        let name = self.file_name()?;
        let source = Source::new(self.origin(project).as_deref().unwrap_or(name), "");
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let name = if site::is_index(&stem) { format!("{stem}-diagnosis") } else { stem.into() };
        let folder = self.file.parent().unwrap_or(Path::new(""));
        WriteUp::from_memory(project, &name, source, folder, &self.file)
    }
}
