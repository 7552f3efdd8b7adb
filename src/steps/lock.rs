//! `report.lock`: each step's command and files, as they were when it last ran.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use super::digest::Digests;
use super::plan::{self, LOCK_FILE, Plan};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::project::{Project, os_problem};

const FORMAT: u64 = 1;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub command: String,
    /// The files were taken as they stood, and nothing was run.
    pub recorded: bool,
    pub inputs: Digests,
    pub external: Digests,
    pub outputs: Digests,
    /// Outputs of earlier runs that are still there, though the step no longer writes them.
    pub abandoned: Digests,
}

impl Record {
    /// The files that the step once made and that no step makes now, with their digests.
    pub fn unclaimed(&self, plan: &Plan) -> impl Iterator<Item = (&String, &String)> {
        let made = self.outputs.iter().chain(&self.abandoned);
        made.filter(|(path, _)| !plan.steps.iter().any(|step| step.makes(path)))
    }
}

#[derive(Default, Deserialize)]
pub struct Lock {
    #[serde(default, rename = "step")]
    pub records: BTreeMap<String, Record>,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

impl Lock {
    pub fn load(project: &Project) -> Result<Self> {
        let Some(source) = plan::read(project, LOCK_FILE, limits::DATA_FILE_BYTES)? else {
            return Ok(Self::default());
        };
        let damaged = |problem: Diagnostic| {
            problem.hint("restore it from version control, or delete it and run `report run`")
        };
        let Version { format } = plan::parse(&source).map_err(damaged)?;
        if format != FORMAT {
            return Err(Diagnostic::invalid(format!(
                "{LOCK_FILE} has format {format}, and this `report` knows only format {FORMAT}"
            ))
            .hint("upgrade `report`"));
        }
        plan::parse(&source).map_err(damaged)
    }

    /// Replaces the file in one move, so that it is always whole. Steps that are gone are dropped.
    pub fn save(&mut self, plan: &Plan) -> Result<()> {
        self.records.retain(|name, _| plan.steps.iter().any(|step| step.name == *name));
        let root = plan.project.root();
        let write = || {
            let staging = tempfile::Builder::new().prefix(".report-lock-").tempdir_in(root)?;
            let staged = staging.path().join(LOCK_FILE);
            fs::write(&staged, self.text())?;
            fs::rename(staged, root.join(LOCK_FILE))
        };
        // By its kind alone, because tempfile's own message names the random folder.
        write().map_err(|error| os_problem("write", LOCK_FILE, &error.kind().into()))
    }

    /// Sorted, with a line for each file, so that a diff shows what changed.
    fn text(&self) -> String {
        let mut text =
            format!("# Written by `report run`. Commit it with the results.\nformat = {FORMAT}\n");
        for (name, record) in &self.records {
            let is_bare =
                name.chars().all(|next| next.is_ascii_alphanumeric() || "-_".contains(next));
            let name = if is_bare { name.clone() } else { quoted(name) };
            text += &format!("\n[step.{name}]\ncommand = {}\n", quoted(&record.command));
            if record.recorded {
                text += "recorded = true\n";
            }
            let lists = [
                ("inputs", &record.inputs),
                ("external", &record.external),
                ("outputs", &record.outputs),
                ("abandoned", &record.abandoned),
            ];
            for (key, files) in lists.into_iter().filter(|(_, files)| !files.is_empty()) {
                text += &format!("\n[step.{name}.{key}]\n");
                text.extend(
                    files
                        .iter()
                        .map(|(path, digest)| format!("{} = {}\n", quoted(path), quoted(digest))),
                );
            }
        }
        text
    }
}

/// A JSON string is a TOML string, once DEL is escaped.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
