//! The only door to input files. So it knows every digest, and every path to watch.

mod content;
mod file;
mod memo;
mod origin;
mod write_up;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use content::Content;
pub use file::{decode, list, normalise_line_ends, os_problem, read};
pub use origin::Origin;
pub use write_up::{Input, WriteUp};

use crate::diagnostic::Result;
use crate::limits;
use memo::{Memo, lock};

pub const TEMPLATES: &str = "templates";
/// Where pages go by default.
pub const REPORTS: &str = "reports";
pub const NOTEBOOK_EXTENSION: &str = "ipynb";

pub fn is_notebook(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == NOTEBOOK_EXTENSION)
}
/// As the last part of a path to watch, it stands for every name in that folder.
pub const ANY_NAME: &str = "*";

/// The folder that `report` runs in. Clones share one record of the paths tried, and one reading of each file.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    keeps_digests: bool,
    tried: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// By real path.
    contents: Arc<Memo<PathBuf, Result<Arc<Content>>>>,
    /// Of the files that steps make, by real path.
    origins: Arc<BTreeMap<PathBuf, Origin>>,
}

impl Project {
    pub fn new(folder: &Path) -> Result<Self> {
        let root = folder.canonicalize();
        let root = root.map_err(|error| os_problem("read", "the current folder", &error))?;
        Ok(Self {
            root,
            keeps_digests: true,
            tried: Arc::default(),
            contents: Arc::default(),
            origins: Arc::default(),
        })
    }

    /// For work that makes no manifest: its write-ups list no inputs.
    pub fn without_digests(self) -> Self {
        Self { keeps_digests: false, ..self }
    }

    /// The same project, for a new build: it has tried no path, and reads each file again.
    pub fn fresh(&self) -> Self {
        Self { tried: Arc::default(), contents: Arc::default(), ..self.clone() }
    }

    /// The same build, with its own record of the paths tried.
    pub fn for_one_page(&self) -> Self {
        Self { tried: Arc::default(), ..self.clone() }
    }

    /// The same project for one page, which is told where files come from and records its own paths.
    pub fn with_origins(&self, origins: BTreeMap<PathBuf, Origin>) -> Self {
        Self { origins: Arc::new(origins), ..self.for_one_page() }
    }

    /// Counts these absolute paths as tried, because a change to one could change a page.
    pub fn watch(&self, paths: impl IntoIterator<Item = PathBuf>) {
        lock(&self.tried).extend(paths);
    }

    /// Absolute, with no symbolic link in it.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `templates/*.md` and `templates/*.ipynb`, sorted. Hidden files, such as an editor's locks, are not write-ups.
    pub fn write_up_files(&self) -> Result<Vec<PathBuf>> {
        let files = list(&self.root.join(TEMPLATES));
        let mut files = files.map_err(|error| os_problem("list", TEMPLATES, &error))?;
        files.retain(|file| {
            let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            (file.extension().is_some_and(|extension| extension == "md") || is_notebook(file))
                && !is_hidden
                && !file.is_dir()
        });
        Ok(files)
    }

    /// The project's own copy of a theme file, if it has one.
    pub fn read_theme(&self, name: &str) -> Result<Option<String>> {
        self.theme_file(name)?.map(|(shown, content)| content.to_text(&shown)).transpose()
    }

    fn theme_file(&self, name: &str) -> Result<Option<(String, Arc<Content>)>> {
        let shown = format!("{TEMPLATES}/theme/{name}");
        let path = self.root.join(&shown);
        if path.symlink_metadata().is_err() {
            lock(&self.tried).insert(path);
            return Ok(None);
        }
        let content = self.read(&path, &shown, &[], limits::WRITE_UP_BYTES)?;
        Ok(Some((shown, content)))
    }

    /// Reads a file that lies inside the project or one of `also_inside`.
    fn read(
        &self,
        path: &Path,
        shown: &str,
        also_inside: &[&Path],
        limit: u64,
    ) -> Result<Arc<Content>> {
        let real = path.canonicalize();
        lock(&self.tried).extend([path.to_owned()].into_iter().chain(real.iter().cloned()));
        let real = real.map_err(|error| file::unreadable(path, shown, &error))?;
        if !real.starts_with(&self.root) && !also_inside.iter().any(|place| real.starts_with(place))
        {
            return Err(file::outside(shown));
        }
        let read = || file::read(&real, shown, limit).map(|bytes| Arc::new(Content::from(bytes)));
        let content = self.contents.get(real.clone(), read)?;
        // It may have been read under another limit.
        if content.bytes().len() as u64 > limit {
            return Err(file::too_big(shown, limit));
        }
        Ok(content)
    }

    /// Every absolute path that was read or looked for, both as written and as resolved.
    pub fn tried(&self) -> BTreeSet<PathBuf> {
        lock(&self.tried).clone()
    }

    /// A path as messages and outputs spell it: from the project's folder, with forward slashes.
    pub fn relative(&self, path: &Path) -> String {
        let path = self.locate(path);
        let pairs = path.components().zip(self.root.components());
        let shared = pairs.take_while(|(ours, roots)| ours == roots).count();
        let up = self.root.components().skip(shared).map(|_| Component::ParentDir);
        let parts = up.chain(path.components().skip(shared));
        parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// One absolute spelling for all the ways to reach a file's folder. The file keeps its own name.
    fn locate(&self, path: &Path) -> PathBuf {
        let path = self.root.join(path);
        let located = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        located().unwrap_or(path)
    }
}
