//! One write-up, and the files that it reads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{Content, Origin, Project, TEMPLATES, file, lock};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::limits;

/// Clones share one record of inputs.
#[derive(Clone, Debug)]
pub struct WriteUp {
    /// The stem of its file, and of its outputs.
    pub name: String,
    /// From the project's folder, with forward slashes.
    pub path: String,
    pub source: Source,
    project: Project,
    /// Where its relative paths start.
    folder: PathBuf,
    /// The one file that it may read from anywhere.
    data_file: Option<PathBuf>,
    inputs: Arc<Mutex<BTreeMap<String, Arc<Content>>>>,
    listed: Arc<Mutex<BTreeSet<String>>>,
}

/// A file that a page was built from. Text is digested with LF line ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub path: String,
    pub sha256: String,
}

impl WriteUp {
    /// `file` is absolute, or relative to the project's folder.
    pub fn from_file(project: &Project, file: &Path) -> Result<Self> {
        let file = project.locate(file);
        let path = project.relative(&file);
        let folder = file.parent().unwrap_or(&file);
        let limit =
            if super::is_notebook(&file) { limits::NOTEBOOK_BYTES } else { limits::WRITE_UP_BYTES };
        let content = project.read(&file, &path, &[folder], limit);
        let content = content.map_err(|problem| suggest_template(project, &file, problem))?;
        let Some(name) = file.file_stem().and_then(|stem| stem.to_str()) else {
            return Err(Diagnostic::invalid(format!("the name of {path} is not UTF-8"))
                .hint("rename the file"));
        };
        let mut write_up = Self::new(project, name, Source::new(&path, ""), folder.to_owned());
        write_up.record(&path, &content);
        // In Markdown, a bare CR ends a line too.
        write_up.source = Source::new(&path, &content.to_text(&path)?.replace('\r', "\n"));
        Ok(write_up)
    }

    /// A write-up that has no file, about a data file that the user named and that may lie anywhere.
    /// Its paths start at `folder`, and its outputs name `source.path` as their source.
    pub fn from_memory(
        project: &Project,
        name: &str,
        source: Source,
        folder: &Path,
        data_file: &Path,
    ) -> Result<Self> {
        let resolve = |path: &Path| {
            let absolute = project.root.join(path);
            let failed = |error| file::unreadable(&absolute, &path.to_string_lossy(), &error);
            absolute.canonicalize().map_err(failed)
        };
        let data_file = Some(resolve(data_file)?);
        Ok(Self { data_file, ..Self::new(project, name, source, resolve(folder)?) })
    }

    fn new(project: &Project, name: &str, source: Source, folder: PathBuf) -> Self {
        Self {
            name: name.to_owned(),
            path: source.path.to_string(),
            source,
            project: project.clone(),
            folder,
            data_file: None,
            inputs: Arc::default(),
            listed: Arc::default(),
        }
    }

    /// Reads a file by its path from the write-up's folder. Text comes back with LF line ends.
    pub fn read(&self, relative: &str) -> Result<Vec<u8>> {
        Ok(self.open(relative)?.bytes().to_vec())
    }

    /// As `read`, but shared with all else in this build that reads the file.
    pub fn open(&self, relative: &str) -> Result<Arc<Content>> {
        if Path::new(relative).has_root() {
            return Err(Diagnostic::invalid(format!("{relative} is an absolute path")).hint(
                "keep the file in the project, and give its path from the write-up's folder",
            ));
        }
        let file = self.folder.join(relative);
        let path = self.shown(relative);
        let allowed = self.data_file.as_ref().unwrap_or(&self.folder);
        let content = self.project.read(&file, &path, &[allowed], limits::DATA_FILE_BYTES)?;
        self.record(&path, &content);
        Ok(content)
    }

    /// What messages and the manifest call a file that the write-up names.
    pub fn shown(&self, relative: &str) -> String {
        let path = self.project.relative(&self.folder.join(relative));
        // Where the user keeps a table is no part of its page.
        let is_elsewhere = self.data_file.is_some() && path.starts_with("../");
        if is_elsewhere { path.rsplit('/').next().unwrap_or_default().to_owned() } else { path }
    }

    pub fn read_text(&self, relative: &str) -> Result<String> {
        let bytes = self.read(relative)?;
        file::decode(&self.project.relative(&self.folder.join(relative)), bytes)
    }

    /// The project's own copy of a theme file, if it has one.
    pub fn read_theme(&self, name: &str) -> Result<Option<String>> {
        let Some((path, content)) = self.project.theme_file(name)? else { return Ok(None) };
        self.record(&path, &content);
        content.to_text(&path).map(Some)
    }

    /// The write-up and all that it has read so far, sorted by path.
    pub fn inputs(&self) -> Vec<Input> {
        let inputs = lock(&self.inputs).clone().into_iter();
        inputs.map(|(path, content)| Input { path, sha256: content.digest().to_owned() }).collect()
    }

    /// Reads a source file that the page shows as the code that ran.
    pub fn read_listing(&self, relative: &str) -> Result<String> {
        lock(&self.listed).insert(self.shown(relative));
        self.read_text(relative)
    }

    pub fn listed(&self) -> BTreeSet<String> {
        lock(&self.listed).clone()
    }

    /// Each file read so far, with words on where it came from. The theme is left out, and so is
    /// the write-up, unless a step makes it.
    pub fn origins(&self) -> Vec<(String, String)> {
        let describe = |Input { path, .. }| {
            let real = self.project.root.join(&path).canonicalize().ok();
            let origin = real.and_then(|real| self.project.origins.get(&real));
            let is_own = path == self.path || path.starts_with(&format!("{TEMPLATES}/theme/"));
            (origin.is_some() || !is_own).then(|| (path, Origin::describe(origin)))
        };
        self.inputs().into_iter().filter_map(describe).collect()
    }

    fn record(&self, path: &str, content: &Arc<Content>) {
        if self.project.keeps_digests {
            content.start_digest();
            lock(&self.inputs).insert(path.to_owned(), Arc::clone(content));
        }
    }
}

/// For `report build study`, where `report build templates/study.md` was meant.
fn suggest_template(project: &Project, file: &Path, problem: Diagnostic) -> Diagnostic {
    let meant = format!("{TEMPLATES}/{}.md", file.file_stem().unwrap_or_default().display());
    if !file.exists() && project.root.join(&meant).is_file() {
        return problem.hint(format!("did you mean `{meant}`?"));
    }
    problem
}
