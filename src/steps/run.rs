//! `report run`: runs the stale steps in order, and records each as it ends.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::thread;
use std::time::Duration;

use super::digest::{Digests, Stamp};
use super::lock::{Lock, Record};
use super::plan::{PLAN_FILE, Plan, Step};
use super::shell::{self, Errors};
use super::{Problems, stale};
use crate::diagnostic::{Diagnostic, Result};
use crate::project::Project;

pub struct Request<'a> {
    /// None means all.
    pub names: &'a [String],
    pub action: Action,
    /// Takes the steps that are named even if they are fresh.
    pub force: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Run,
    /// Takes the present files for the step's work.
    Record,
}

/// What is happening to a step, told as it happens.
pub enum Event<'a> {
    Fresh,
    Running {
        command: &'a str,
        because: Option<String>,
    },
    Recorded,
    /// It ran, and still one of its `external` paths matches nothing.
    Unwatched {
        path: &'a str,
    },
    Reproduced {
        outputs: usize,
    },
}

pub fn run(
    project: &Project,
    request: &Request,
    mut tell: impl FnMut(&str, Event) -> Result<()>,
) -> std::result::Result<(), Problems> {
    let plan = Plan::require(project)?;
    let named = plan.named(request.names)?;
    let _turn = take_turn(project)?;
    let mut lock = Lock::load(project)?;
    for position in plan.with_earlier(named.clone()) {
        let (step, is_named) = (&plan.steps[position], named.contains(&position));
        // Recording takes the user's word, and they gave it only for the steps that they named.
        if request.action == Action::Record && !is_named {
            continue;
        }
        step.inputs.iter().try_for_each(|input| plan.require_match(step, input))?;
        let before = stale::present(&plan, step, &BTreeMap::new())?;
        let old = lock.records.get(&step.name);
        let causes = stale::causes(step, old, &before);
        if causes.is_empty() && !(request.force && is_named) {
            tell(&step.name, Event::Fresh)?;
            continue;
        }
        let record = if request.action == Action::Record {
            take_as_made(&plan, step, old, before)?
        } else {
            let cause = causes.first().filter(|_| old.is_some());
            let output = before.outputs.keys().next().unwrap_or(&step.outputs[0].text);
            let because = cause.map(|cause| cause.describe(step, output));
            tell(&step.name, Event::Running { command: &step.command, because })?;
            let record = execute(&plan, step, old, before)?;
            for pattern in &step.external {
                if !record.external.keys().any(|path| pattern.covers(path)) {
                    tell(&step.name, Event::Unwatched { path: &pattern.text })?;
                }
            }
            record
        };
        plan.refuse_shared_outputs()?;
        lock.records.insert(step.name.clone(), record);
        lock.save(&plan)?;
        if request.action == Action::Record {
            tell(&step.name, Event::Recorded)?;
        }
    }
    Ok(())
}

/// Two runs at once would write the same outputs. The system ends the turn even if the run is killed.
fn take_turn(project: &Project) -> Result<Option<File>> {
    // On Windows, a locked file could not be read.
    let file = File::open(project.root().join(PLAN_FILE)).ok().filter(|_| cfg!(unix));
    match file.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => {
            Err(Diagnostic::invalid("another `report run` is at work in this project")
                .hint("wait for it to end"))
        }
        _ => Ok(file),
    }
}

fn take_as_made(plan: &Plan, step: &Step, old: Option<&Record>, mut now: Record) -> Result<Record> {
    require_outputs(plan, step, &now, "cannot be recorded without")?;
    // The machine that did the work had the external files that this one lacks.
    for (path, digest) in old.iter().flat_map(|old| &old.external) {
        if step.external.iter().any(|pattern| pattern.covers(path)) {
            now.external.entry(path.clone()).or_insert_with(|| digest.clone());
        }
    }
    Ok(Record { recorded: true, ..now })
}

fn execute(plan: &Plan, step: &Step, old: Option<&Record>, before: Record) -> Result<Record> {
    let stamp = |path: &String| Stamp::of(&plan.project.root().join(path)).ok();
    let unclaimed = old.into_iter().flat_map(|old| old.unclaimed(plan));
    let mut abandoned: Digests =
        unclaimed.map(|(path, digest)| (path.clone(), digest.clone())).collect();
    let watched = before.outputs.keys().chain(abandoned.keys());
    let stamps: BTreeMap<_, _> = watched.map(|path| (path.clone(), stamp(path))).collect();
    let_the_clock_pass(&plan.project, stamps.values().flatten());
    let unrecorded = |problem: Diagnostic| problem.note("the step is not recorded");
    shell::run(plan, step, &plan.project, Errors::Shown)?
        .require_success(plan, step)
        .map_err(unrecorded)?;

    let after = stale::present(plan, step, &BTreeMap::new())?;
    require_outputs(plan, step, &after, "ended without writing").map_err(unrecorded)?;
    let read =
        |record: &Record| (record.command.clone(), record.inputs.clone(), record.external.clone());
    // A step may fetch its own external files, but nothing that it read may move under it.
    let external = stale::differences(&before.external, &after.external);
    let external = external.filter(|(_, difference)| *difference == stale::Difference::Changed);
    if let Some((path, _)) =
        stale::differences(&before.inputs, &after.inputs).chain(external).next()
    {
        let problem = format!("{path} changed while step `{}` was running", step.name);
        let hint = "run it again; if the step itself writes that file, list it under `outputs`";
        return Err(plan.at(&step.name_span, unrecorded(Diagnostic::untrue(problem)).hint(hint)));
    }
    // Old outputs are never deleted, so one that the command passed over must not pass for new.
    let same_work = old.filter(|old| read(old) == read(&after));
    let mut recorded = false;
    for (path, digest) in &after.outputs {
        if stamps.get(path) != Some(&stamp(path)) {
            continue;
        }
        match same_work.filter(|old| old.outputs.get(path) == Some(digest)) {
            Some(old) => recorded |= old.recorded,
            None => return Err(unrecorded(left_over(plan, step, path))),
        }
    }
    abandoned.retain(|path, _| stamps[path].is_some() && stamps[path] == stamp(path));
    Ok(Record { recorded, abandoned, ..after })
}

/// Waits until a file written now gets a later time than these have. On some disks that is seconds.
fn let_the_clock_pass<'a>(project: &Project, stamps: impl Iterator<Item = &'a Stamp>) {
    let Some(newest) = stamps.filter_map(|stamp| stamp.modified).max() else { return };
    let now = || tempfile::tempfile_in(project.root())?.metadata()?.modified();
    for _ in 0..500 {
        if !now().is_ok_and(|now| now == newest) {
            return;
        }
        thread::sleep(Duration::from_millis(5));
    }
}

fn require_outputs(plan: &Plan, step: &Step, now: &Record, fault: &str) -> Result<()> {
    let missing =
        step.outputs.iter().find(|output| !now.outputs.keys().any(|path| output.covers(path)));
    let Some(output) = missing else { return Ok(()) };
    let problem = Diagnostic::untrue(format!("step `{}` {fault} {}", step.name, output.text));
    Err(plan.at(
        &output.span,
        problem.hint("paths start at the folder of report.toml, where commands run"),
    ))
}

fn left_over(plan: &Plan, step: &Step, path: &str) -> Diagnostic {
    let output = step.outputs.iter().find(|output| output.covers(path));
    let problem =
        format!("step `{}` ended without writing {path}, which is left from before", step.name);
    let hint = format!(
        "delete the file and run again, or if it is up to date, run `report run --record {}`",
        step.name
    );
    plan.at(
        output.map_or(&step.name_span, |output| &output.span),
        Diagnostic::untrue(problem).hint(hint),
    )
}
