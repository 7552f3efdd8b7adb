//! Adds a write-up to a project, with its table. It adds all of that or nothing, and replaces nothing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::plan::Plan;
use super::{Request, name_flag, without_lines_of, write_up};
use crate::diagnostic::{Diagnostic, Result};
use crate::project::{self, Project, TEMPLATES, os_problem};
use crate::{limits, site};

const FIRST_WRITE_UP: &str = include_str!("write_ups/first.md");
/// Where a table from outside the project is copied.
const DATA: &str = "data";

/// Gives the paths that it wrote.
pub fn create(
    project: &Project,
    name: &str,
    request: Option<Request>,
) -> std::result::Result<Vec<String>, Vec<Diagnostic>> {
    let path = free_path(project, name)?;
    let mut added = Added { root: project.root(), paths: Vec::new(), files: Vec::new() };
    let Some(request) = request else {
        added.file(&path, FIRST_WRITE_UP.as_bytes())?;
        return Ok(added.keep());
    };
    let plan = Plan::new(project, &request).map_err(name_flag)?.0;
    let table = bring_in(project, &request, &mut added)?;
    let from_templates =
        table.strip_prefix(&format!("{TEMPLATES}/")).map_or(format!("../{table}"), str::to_owned);
    added.file(&path, write_up::text(&plan, &from_templates).as_bytes())?;
    site::build_page(project, &[&crate::perceptron::Perceptron], Path::new(&path))
        .map_err(|found| without_lines_of(&path, found, project, &request))?;
    Ok(added.keep())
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
        _ if site::is_index(name) => Some("index.html is the list of the pages"),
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

/// The table's path from the project's folder, once it lies there.
fn bring_in(project: &Project, request: &Request, added: &mut Added) -> Result<String> {
    let given = request.file.display().to_string();
    let failed = |error| os_problem("read", &given, &error);
    let real = project.root().join(&request.file).canonicalize().map_err(failed)?;
    if real.starts_with(project.root()) {
        return Ok(project.relative(&real));
    }
    let copy = format!("{DATA}/{}", request.file_name()?);
    let read = |path: &Path, shown| project::read(path, shown, limits::DATA_FILE_BYTES);
    let place = project.root().join(&copy);
    match place.symlink_metadata() {
        Err(_) => added.file(&copy, File::open(&real).map_err(failed)?)?,
        Ok(found) if found.is_file() && read(&place, &copy)? == read(&real, &given)? => {}
        Ok(_) => {
            return Err(Diagnostic::invalid(format!(
                "{copy} already exists, and is not a copy of {given}"
            ))
            .hint("rename one of them, or name the project's own file with `--data`"));
        }
    }
    Ok(copy)
}

/// The files and folders made so far. Unless they are kept, they are removed again.
struct Added<'a> {
    root: &'a Path,
    paths: Vec<PathBuf>,
    /// As messages spell them.
    files: Vec<String>,
}

impl Added<'_> {
    fn file(&mut self, shown: &str, mut content: impl Read) -> Result<()> {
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

    fn keep(mut self) -> Vec<String> {
        self.paths.clear();
        std::mem::take(&mut self.files)
    }
}

impl Drop for Added<'_> {
    fn drop(&mut self) {
        for path in self.paths.iter().rev() {
            // The failure that led here is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
