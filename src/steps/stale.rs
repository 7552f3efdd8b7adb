//! Whether one step still matches its record, and if not, why.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::digest::{self, Digests};
use super::lock::Record;
use super::plan::{Plan, Step};
use crate::diagnostic::Result;

/// One way in which a step differs from its record.
pub enum Cause {
    NeverRan,
    Command,
    Input(String, Difference),
    Output(String, Difference),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    Changed,
    Added,
    Gone,
}

impl Cause {
    /// `output` is the file of the step's that the reader cares about.
    pub fn describe(&self, step: &Step, output: &str) -> String {
        let (name, since) = (&step.name, format!("since {output} was made"));
        match self {
            Self::NeverRan => format!("step `{name}`, which makes {output}, has never been run"),
            Self::Command => format!("the command of step `{name}` changed {since}"),
            Self::Input(path, Difference::Changed) => format!("{path} changed {since}"),
            Self::Input(path, Difference::Added) => format!("{path} became an input {since}"),
            Self::Input(path, Difference::Gone) => format!("{path} stopped being an input {since}"),
            Self::Output(path, Difference::Changed) => {
                format!("{path} changed since step `{name}` made it")
            }
            Self::Output(path, Difference::Added) => {
                format!("{path} was not made by the last run of step `{name}`")
            }
            Self::Output(path, Difference::Gone) => {
                format!("{path}, which step `{name}` makes, is missing")
            }
        }
    }
}

/// A step's files as they are now. `read` is as `digest::digests` takes it.
pub fn present(plan: &Plan, step: &Step, read: &BTreeMap<PathBuf, String>) -> Result<Record> {
    let external = plan.inputs(step, &step.external)?;
    let outputs = plan.files(&plan.project, &step.outputs)?;
    let mut files = plan.inputs(step, step.inputs.iter().chain(&step.unlisted))?;
    files.extend(external.iter().chain(&outputs).cloned());
    // All at once, so that threads can share them out.
    let mut inputs = digest::digests(&plan.project, files, read)?;
    Ok(Record {
        command: step.command.clone(),
        recorded: false,
        external: inputs.extract_if(.., |path, _| external.contains(path)).collect(),
        outputs: inputs.extract_if(.., |path, _| outputs.contains(path)).collect(),
        inputs,
        abandoned: Digests::new(),
    })
}

/// Empty for a fresh step. The steps before it are not looked at.
pub fn causes(step: &Step, record: Option<&Record>, now: &Record) -> Vec<Cause> {
    let Some(record) = record else { return vec![Cause::NeverRan] };
    let is_external = |path: &str| step.external.iter().any(|pattern| pattern.covers(path));
    // Moving a file between `inputs` and `external` changes nothing that the step read.
    let [read_then, read_now] = [record, now].map(|files| {
        files.inputs.clone().into_iter().chain(files.external.clone()).collect::<Digests>()
    });
    let inputs = differences(&read_then, &read_now)
        .filter(|(path, difference)| *difference != Difference::Gone || !is_external(path))
        .map(|(path, difference)| Cause::Input(path, difference));
    let outputs = differences(&record.outputs, &now.outputs)
        .map(|(path, difference)| Cause::Output(path, difference));
    let never_made = step.outputs.iter().filter(|output| {
        !record.outputs.keys().chain(now.outputs.keys()).any(|path| output.covers(path))
    });
    let never_made = never_made.map(|output| Cause::Output(output.text.clone(), Difference::Gone));
    let command = (record.command != now.command).then_some(Cause::Command);
    command.into_iter().chain(inputs).chain(outputs).chain(never_made).collect()
}

pub fn differences(old: &Digests, new: &Digests) -> impl Iterator<Item = (String, Difference)> {
    let kept = old.iter().filter_map(|(path, digest)| match new.get(path) {
        None => Some((path.clone(), Difference::Gone)),
        Some(now) => (now != digest).then(|| (path.clone(), Difference::Changed)),
    });
    let added = new.keys().filter(|path| !old.contains_key(*path));
    kept.chain(added.map(|path| (path.clone(), Difference::Added)))
}
