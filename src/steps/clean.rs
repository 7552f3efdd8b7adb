//! `report run --clean`: makes each step's outputs again from its declared inputs alone, and compares.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use super::plan::{Plan, Step};
use super::run::Event;
use super::shell::{self, Ending, Errors};
use super::stale::{self, Difference};
use super::{Problems, digest};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::project::{self, Project, os_problem};
use crate::{limits, notebook, text};

/// Changes nothing in the project. With no names, it takes every step.
pub fn reproduce(
    project: &Project,
    names: &[String],
    mut tell: impl FnMut(&str, Event) -> Result<()>,
) -> std::result::Result<(), Problems> {
    let plan = Plan::require(project)?;
    let mut problems = Vec::new();
    for position in plan.with_earlier(plan.named(names)?) {
        let step = &plan.steps[position];
        let folder = tempfile::tempdir()
            .map_err(|error| os_problem("create", "a temporary folder", &error))?;
        let copy = copy_inputs(&plan, step, folder.path())?;
        tell(&step.name, Event::Running { command: &step.command, because: None })?;
        let ending = shell::run(&plan, step, &copy, Errors::Noticed)?;
        if let Err(problem) = ending.require_success(&plan, step) {
            problems.push(blame_inputs(&plan, step, problem));
            match ending {
                Ending::Interrupted => break,
                Ending::Exited { .. } => continue,
            }
        }
        let (outputs, mut found) = compare(&plan, step, &copy)?;
        if matches!(ending, Ending::Exited { wrote_errors: true, .. }) && !step.noisy {
            let problem =
                Diagnostic::untrue(format!("step `{}` wrote to standard error", step.name));
            let hint = "mend what it warns of, or add `noisy = true` if that is only progress";
            found.push(plan.at(&step.name_span, problem.hint(hint)));
        }
        if found.is_empty() {
            tell(&step.name, Event::Reproduced { outputs })?;
        }
        problems.extend(found);
    }
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

/// Copies and never links, so that a step cannot reach the project's own files.
fn copy_inputs(plan: &Plan, step: &Step, folder: &Path) -> Result<Project> {
    for file in plan.inputs(step, step.inputs.iter().chain(&step.external))? {
        let copy = || -> io::Result<u64> {
            let copy = folder.join(&file);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs::copy(plan.project.root().join(&file), copy)
        };
        copy().map_err(|error| os_problem("copy", &file, &error))?;
    }
    Project::new(folder)
}

fn blame_inputs(plan: &Plan, step: &Step, mut problem: Diagnostic) -> Diagnostic {
    let absent = step.all_inputs().filter(|input| plan.require_match(step, input).is_err());
    problem.notes.extend(absent.map(|input| format!("{} is not on this machine", input.text)));
    problem.notes.extend(
        step.unlisted.iter().map(|script| format!("{} is not among its inputs", script.text)),
    );
    problem.note("it ran in a copy that holds only its declared inputs")
}

/// The number of outputs made, and how they differ from the project's.
fn compare(plan: &Plan, step: &Step, copy: &Project) -> Result<(usize, Problems)> {
    let outputs =
        |folder| digest::digests(folder, plan.files(folder, &step.outputs)?, &BTreeMap::new());
    let (kept, made) = (outputs(&plan.project)?, outputs(copy)?);
    let unmade = step
        .outputs
        .iter()
        .filter(|output| !kept.keys().chain(made.keys()).any(|path| output.covers(path)));
    let unmade = unmade.map(|output| (output.text.clone(), Difference::Gone));
    let explain = |(path, difference): (String, Difference)| {
        let run = format!("a clean run of step `{}`", step.name);
        let problem = match difference {
            Difference::Gone => Diagnostic::untrue(format!("{run} does not make {path}")),
            Difference::Added => Diagnostic::untrue(format!("{run} makes {path}, which the project lacks")).hint("run `report run`"),
            Difference::Changed => Diagnostic {
                notes: first_difference(&plan.project, copy, &path).into_iter().flatten().collect(),
                ..Diagnostic::untrue(format!("{path} differs from what {run} makes"))
            }
            .hint("if the step is fresh, look for a seed that is not fixed, or an input that is not listed"),
        };
        let output = step.outputs.iter().find(|output| output.covers(&path));
        plan.at(output.map_or(&step.name_span, |output| &output.span), problem)
    };
    let differences = stale::differences(&kept, &made).chain(unmade);
    let differences = differences
        .filter(|(path, _)| !matches!(notebook_difference(&plan.project, copy, path), Some(None)));
    Ok((made.len(), differences.take(limits::PROBLEMS).map(explain).collect()))
}

/// Two runs of a notebook never agree in their timings, so only its cells and results are compared.
/// `None` unless both files are notebooks.
fn notebook_difference(
    project: &Project,
    copy: &Project,
    path: &str,
) -> Option<Option<[String; 2]>> {
    let read = |folder: &Project| {
        let bytes = project::read(&folder.root().join(path), path, limits::NOTEBOOK_BYTES).ok()?;
        Some(Source::new(path, str::from_utf8(&bytes).ok()?))
    };
    project::is_notebook(Path::new(path))
        .then(|| notebook::difference(&read(project)?, &read(copy)?).ok())?
}

/// The first line at which two versions of a text file part.
fn first_difference(project: &Project, copy: &Project, path: &str) -> Option<[String; 2]> {
    if let Some(Some([kept, made])) = notebook_difference(project, copy, path) {
        return Some([format!("in the project, {kept}"), format!("in the clean run, {made}")]);
    }
    let read = |folder: &Project| {
        String::from_utf8(
            project::read(&folder.root().join(path), path, limits::TEXT_BYTES as u64).ok()?,
        )
        .ok()
    };
    let (kept, made) = (read(project)?, read(copy)?);
    let same =
        kept.split('\n').zip(made.split('\n')).take_while(|(kept, made)| kept == made).count();
    let line = |text: &str| text::shorten(text.split('\n').nth(same).unwrap_or_default(), 100);
    Some([
        format!("line {} in the project: {}", same + 1, line(&kept)),
        format!("line {} in the clean run: {}", same + 1, line(&made)),
    ])
}
