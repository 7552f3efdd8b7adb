//! A start for one's own experiment: a script, the step that runs it, and a write-up of its results.

use std::fs::OpenOptions;
use std::io::Write;

use crate::diagnostic::{Diagnostic, Result};
use crate::project::{Project, os_problem};
use crate::site::NewWriteUp;
use crate::steps::{self, PLAN_FILE};

/// Where the script and the write-up name the experiment's files.
const STEM: &str = "EXPERIMENT";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Gives a line for each file that it wrote. The write-up's name never reaches the command.
pub fn create(project: &Project, name: &str) -> Result<Vec<String>> {
    let mut added = NewWriteUp::named(project, name)?;
    let plan = steps::plan_text(project)?;
    let old = plan.as_deref().unwrap_or_default();
    steps::check_syntax(old)?;
    let stem = free_stem(project, old);
    let step = format!(
        "[step.{stem}]\ncommand = \"{PYTHON} {stem}.py\"\ninputs = [\"{stem}.py\"]\n\
         outputs = [\"results/{stem}.csv\"]\n"
    );
    added.write(&include_str!("experiment.md").replace(STEM, &stem))?;
    let script = include_str!("experiment.py").replace(STEM, &stem);
    added.add(&format!("{stem}.py"), script.as_bytes())?;
    match &plan {
        None => added.add(PLAN_FILE, step.as_bytes())?,
        Some(old) => extend_plan(project, old, &step)?,
    }
    let written = added.keep().into_iter().map(|path| format!("wrote {path}"));
    Ok(written.chain(plan.map(|_| format!("added step `{stem}` to {PLAN_FILE}"))).collect())
}

/// The first of `experiment`, `experiment2` and so on that no file or step has.
fn free_stem(project: &Project, plan: &str) -> String {
    let is_free = |stem: &String| {
        let files = [format!("{stem}.py"), format!("results/{stem}.csv")];
        let is_named = plan.split(|next: char| !next.is_alphanumeric()).any(|word| word == stem);
        !is_named && files.iter().all(|file| project.root().join(file).symlink_metadata().is_err())
    };
    let numbered = (2u64..).map(|number| format!("experiment{number}"));
    ["experiment".to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// Only appends, so the user's own lines stay as they are.
fn extend_plan(project: &Project, old: &str, step: &str) -> Result<()> {
    let addition = format!("{}\n{step}", if old.ends_with('\n') { "" } else { "\n" });
    if steps::check_syntax(&format!("{old}{addition}")).is_err() {
        return Err(Diagnostic::invalid(format!(
            "a step cannot be added at the end of {PLAN_FILE}"
        ))
        .hint("write each of its steps under a line `[step.NAME]`"));
    }
    let file = OpenOptions::new().append(true).open(project.root().join(PLAN_FILE));
    let written = file.and_then(|mut file| file.write_all(addition.as_bytes()));
    written.map_err(|error| os_problem("write", PLAN_FILE, &error))
}
