//! Adds a write-up to a project, with any files that it needs: all of them or none, and replacing nothing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::names;
use crate::diagnostic::{Diagnostic, Result};
use crate::project::{Project, TEMPLATES, os_problem};

/// The files and folders made so far. Unless they are kept, they are removed again.
pub struct NewWriteUp<'a> {
    /// The write-up's own path, from the project's folder.
    pub path: String,
    root: &'a Path,
    paths: Vec<PathBuf>,
    /// As messages spell them.
    files: Vec<String>,
}

impl<'a> NewWriteUp<'a> {
    /// Checks the name. Nothing is written yet.
    pub fn named(project: &'a Project, name: &str) -> Result<Self> {
        let path = free_path(project, name)?;
        Ok(Self { path, root: project.root(), paths: Vec::new(), files: Vec::new() })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        self.add(&self.path.clone(), text.as_bytes())
    }

    /// Adds another file, by its path from the project's folder.
    pub fn add(&mut self, shown: &str, mut content: impl Read) -> Result<()> {
        let path = self.root.join(shown);
        let mut write = || {
            if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
                fs::create_dir(folder)?;
                self.paths.push(folder.to_owned());
            }
            let mut file = File::create_new(&path)?;
            self.paths.push(path.clone());
            io::copy(&mut content, &mut file)
        };
        write().map_err(|error| os_problem("write", shown, &error))?;
        self.files.push(shown.to_owned());
        Ok(())
    }

    /// Gives the paths that were written.
    pub fn keep(mut self) -> Vec<String> {
        self.paths.clear();
        std::mem::take(&mut self.files)
    }
}

impl Drop for NewWriteUp<'_> {
    fn drop(&mut self) {
        for path in self.paths.iter().rev() {
            // The failure that led here is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

/// `study`, `study.md` and `templates/study.md` all mean the last.
fn free_path(project: &Project, given: &str) -> Result<String> {
    let name = given.strip_prefix(&format!("{TEMPLATES}/")).unwrap_or(given);
    let name = name.strip_suffix(".md").unwrap_or(name);
    let fault = match name {
        _ if name.contains(['/', '\\']) => Some("it is a path, and write-ups go in templates/"),
        _ if name.trim().is_empty() => Some("it is empty"),
        _ if name.starts_with('.') => Some("a build skips files that start with a dot"),
        _ if name.contains(char::is_control) => Some("it holds a control character"),
        _ if names::is_index(name) => Some("index.html is the list of the pages"),
        _ => None,
    };
    if let Some(fault) = fault {
        return Err(Diagnostic::invalid(format!("`{given}` cannot name a write-up: {fault}"))
            .hint("use a plain name, as in `report new study`"));
    }
    let path = format!("{TEMPLATES}/{name}.md");
    let mut existing = project.write_up_files()?.into_iter().map(|file| project.relative(&file));
    match existing.find(|other| other.to_lowercase() == path.to_lowercase()) {
        Some(other) => Err(Diagnostic::invalid(format!("{other} already exists"))
            .hint("choose another name, or move that file away")),
        None => Ok(path),
    }
}
