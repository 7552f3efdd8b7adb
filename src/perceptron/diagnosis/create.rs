//! Adds a diagnosis to a project as a write-up that can be edited, with its table.

use std::fs::File;
use std::path::Path;

use super::plan::Plan;
use super::{Request, blame, write_up};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::page;
use crate::perceptron::source::AlreadyRead;
use crate::project::{self, Project, TEMPLATES, WriteUp, os_problem};
use crate::site::NewWriteUp;

/// Where a table from outside the project is copied.
const DATA: &str = "data";

/// Gives the paths that it wrote.
pub fn create(
    project: &Project,
    name: &str,
    request: &Request,
) -> std::result::Result<Vec<String>, Vec<Diagnostic>> {
    let mut added = NewWriteUp::named(project, name)?;
    let reader = request.write_up(project).map_err(blame::name_flag)?;
    let (plan, loaded) = Plan::new(&reader, request).map_err(blame::name_flag)?;
    let source = AlreadyRead(loaded);
    let table = bring_in(project, request, &mut added)?;
    let from_templates =
        table.strip_prefix(&format!("{TEMPLATES}/")).map_or(format!("../{table}"), str::to_owned);
    added.write(&write_up::text(&plan, &from_templates))?;
    page::build_with_facts(&WriteUp::from_file(project, Path::new(&added.path))?, &[&source])
        .map_err(|found| blame::on_the_table(found, &added.path, &source.0[0]))?;
    Ok(added.keep())
}

/// The table's path from the project's folder, once it lies there.
fn bring_in(project: &Project, request: &Request, added: &mut NewWriteUp) -> Result<String> {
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
        Err(_) => added.add(&copy, File::open(&real).map_err(failed)?)?,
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
