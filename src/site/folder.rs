//! What an output folder already holds, and whose it is.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::names;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::page::manifest::InputChange;
use crate::page::{Manifest, Page, mark};
use crate::project::{self, Project, REPORTS, WriteUp, os_problem};

/// A file that a build would write.
pub struct Output<'a> {
    pub file: String,
    pub content: Cow<'a, str>,
    /// The index has none.
    pub source: Option<&'a str>,
}

/// How the file in the folder stands to an output.
pub enum State {
    Missing,
    Same,
    /// An earlier output of the same source.
    Different,
    /// Not this output's to replace, for the reason given.
    Foreign(String),
}

/// A page's two outputs, set against the folder.
pub struct Comparison<'a> {
    /// The page, then its manifest.
    pub outputs: [(Output<'a>, State); 2],
    pub changes: Vec<InputChange>,
}

/// Outputs of an earlier build that this one does not make.
pub struct Other {
    pub name: String,
    pub source: String,
    pub files: Vec<String>,
    pub has_page: bool,
    pub manifest: Option<Manifest>,
}

impl Other {
    /// A page from `report data` is not, since its source is a table.
    pub fn is_built_again(&self) -> bool {
        self.source
            .rsplit_once('.')
            .is_some_and(|(_, extension)| names::EXTENSIONS.contains(&extension))
    }

    pub fn is_orphan(&self, project: &Project) -> bool {
        // A copy of a page names a write-up that builds another file, so nothing keeps it up to date.
        let stem = Path::new(&self.source).file_stem();
        let is_copy = self.is_built_again() && stem != Some(self.name.as_ref());
        is_copy || !project.root().join(&self.source).is_file()
    }
}

/// The place that outputs go.
pub struct Destination {
    pub path: PathBuf,
    /// As the user spelled it.
    spelled: PathBuf,
}

impl Destination {
    /// The folder that the user named, which may be anywhere, or else the project's own.
    pub fn new(project: &Project, named: Option<&Path>) -> Result<Self> {
        let spelled = named.unwrap_or(Path::new(REPORTS));
        let path = project.root().join(spelled);
        let leaves = |real: PathBuf| !real.starts_with(project.root());
        if named.is_none() && path.canonicalize().is_ok_and(leaves) {
            return Err(Diagnostic::invalid(format!(
                "{REPORTS} is a link that leaves the project"
            ))
            .hint(format!("if you mean to use that folder, say so: `--out {REPORTS}`")));
        }
        Ok(Self { path, spelled: spelled.to_owned() })
    }

    /// A file in the folder, as messages call it.
    pub fn shown(&self, file: &str) -> String {
        let path = self.spelled.join(file);
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }

    /// Where the manifest of a page goes.
    pub fn manifest_path(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.json"))
    }

    /// The manifest that this write-up's last build left, which holds its accepted results.
    pub fn earlier(&self, write_up: &WriteUp) -> Result<Option<Manifest>> {
        let path = self.manifest_path(&write_up.name);
        if !fs::symlink_metadata(&path).is_ok_and(|found| found.is_file()) {
            return Ok(None);
        }
        let shown = self.shown(&format!("{}.json", write_up.name));
        let json = project::read(&path, &shown, limits::DATA_FILE_BYTES)?;
        match Manifest::from_json(&json, &shown)? {
            None if Manifest::source_of(&json).as_ref() == Some(&write_up.path) => {
                Err(Diagnostic::invalid(format!(
                    "{shown} is damaged, so the accepted results are not known"
                ))
                .hint("restore it, or reread the whole page and run `report accept`"))
            }
            manifest => Ok(manifest.filter(|manifest| manifest.source == write_up.path)),
        }
    }

    pub fn problem(&self, action: &str, error: &io::Error) -> Diagnostic {
        os_problem(action, &self.spelled.display().to_string(), error)
    }
}

pub struct Folder<'a> {
    pub at: &'a Destination,
    /// The names in it, under their lower-case spelling.
    names: BTreeMap<String, BTreeSet<String>>,
}

impl<'a> Folder<'a> {
    /// A folder that does not exist yet is empty.
    pub fn list(at: &'a Destination) -> Result<Self> {
        let mut names: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for path in project::list(&at.path).map_err(|error| at.problem("list", &error))? {
            if let Some(name) = path.file_name().and_then(|name| name.to_str()) {
                names.entry(name.to_lowercase()).or_default().insert(name.to_owned());
            }
        }
        Ok(Self { at, names })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.names.values().flatten()
    }

    /// What builds that were killed left behind.
    pub fn litter(&self) -> impl Iterator<Item = PathBuf> {
        let litter = self.names().filter(|name| name.starts_with(names::STAGING_PREFIX));
        litter.map(|name| self.at.path.join(name))
    }

    pub fn compare_page<'p>(&self, page: &'p Page) -> Result<Comparison<'p>> {
        let output = |extension, content| Output {
            file: format!("{}.{extension}", page.name),
            content,
            source: Some(&page.manifest.source),
        };
        let html = output("html", page.html.as_str().into());
        let json = output("json", page.manifest.to_json().into());
        let (html_state, json_state) = (self.compare(&html)?, self.compare(&json)?);
        let old = match json_state {
            State::Different => self.manifest(&json.file)?,
            _ => None,
        };
        let changes = old.map(|old| page.manifest.changes_since(&old)).unwrap_or_default();
        Ok(Comparison { outputs: [(html, html_state), (json, json_state)], changes })
    }

    pub fn compare(&self, output: &Output) -> Result<State> {
        let shown = self.at.shown(&output.file);
        let mut namesakes = self.names.get(&output.file.to_lowercase()).into_iter().flatten();
        if let Some(other) = namesakes.find(|name| **name != output.file) {
            let other = self.at.shown(other);
            let hint = format!("rename the write-up, or move {other} away");
            return Err(names::collision(&shown, &other).hint(hint));
        }
        let foreign = |reason: &str| Ok(State::Foreign(format!("{shown} {reason}")));
        match fs::symlink_metadata(self.at.path.join(&output.file)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(State::Missing),
            Err(error) => return Err(os_problem("use", &shown, &error)),
            Ok(found) if found.is_symlink() => return foreign("is a symbolic link"),
            Ok(found) if !found.is_file() => return foreign("is not a regular file"),
            Ok(_) => {}
        }
        let old = self.read(&output.file)?;
        let mut new = output.content.as_bytes().to_vec();
        project::normalise_line_ends(&mut new);
        if old == new {
            return Ok(State::Same);
        }
        match (marked_source(&output.file, &old), output.source) {
            (None, _) if memchr::memmem::find(&old, b"<<<<<<< ").is_some() => {
                Err(Diagnostic::invalid(format!("{shown} holds a merge conflict")).hint(
                    "take either side whole, and run `report`. A deleted manifest would lose what there is to reread",
                ))
            }
            (None, _) => foreign("lacks the mark of a file that `report` wrote"),
            (Some(old), Some(new)) if old != new => {
                foreign(&format!("was built from {old}, not from {new}"))
            }
            (Some(_), _) => Ok(State::Different),
        }
    }

    /// The marked outputs that belong to no page of these names.
    pub fn others(&self, built: &BTreeSet<&str>) -> Result<Vec<Other>> {
        let mut others = BTreeMap::new();
        for file in self.names() {
            let Some((name, extension @ ("html" | "json"))) = file.rsplit_once('.') else {
                continue;
            };
            if built.contains(name) || names::is_index(name) {
                continue;
            }
            let Some(source) = self.source_of(file) else { continue };
            let other = others.entry(name).or_insert_with(|| Other {
                name: name.to_owned(),
                source,
                files: Vec::new(),
                has_page: false,
                manifest: None,
            });
            other.files.push(self.at.shown(file));
            match extension {
                "html" => other.has_page = true,
                _ => other.manifest = self.manifest(file)?,
            }
        }
        Ok(others.into_values().collect())
    }

    /// Looks at the start first, since a file of the user's may be huge. One that cannot be read is
    /// taken for theirs.
    pub fn source_of(&self, file: &str) -> Option<String> {
        let path = self.at.path.join(file);
        fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
        let mut start = Vec::new();
        File::open(path).ok()?.take(mark::REACH as u64).read_to_end(&mut start).ok()?;
        memchr::memmem::find(&start, mark::GENERATOR.as_bytes())?;
        marked_source(file, &start).or_else(|| marked_source(file, &self.read(file).ok()?))
    }

    fn manifest(&self, file: &str) -> Result<Option<Manifest>> {
        Manifest::from_json(&self.read(file)?, &self.at.shown(file))
    }

    fn read(&self, file: &str) -> Result<Vec<u8>> {
        project::read(&self.at.path.join(file), &self.at.shown(file), limits::DATA_FILE_BYTES)
    }
}

/// What a check says of an output in this state.
pub fn stale(at: &Destination, output: &Output, state: &State) -> Option<Diagnostic> {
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

fn marked_source(file: &str, content: &[u8]) -> Option<String> {
    if file.ends_with(".json") { Manifest::source_of(content) } else { mark::source(content) }
}
