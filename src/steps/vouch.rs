//! Lets a page stand only if the steps behind the files that it read are fresh.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::lock::{Lock, Record};
use super::plan::{PLAN_FILE, Plan, Step};
use super::stale::{self, Cause, Difference};
use super::{Problems, pattern};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::counted;
use crate::project::{Origin, Project, WriteUp};

/// Causes that are spelled out for one step.
const CAUSES_SHOWN: usize = 5;

/// Opens a write-up and builds from it, with the origin of each file at hand for its ledger.
pub fn vouch<T>(
    project: &Project,
    open: impl FnOnce(&Project) -> Result<WriteUp>,
    build: impl FnOnce(&WriteUp) -> std::result::Result<T, Problems>,
) -> std::result::Result<T, Problems> {
    let open = |project: &Project| open(project).and_then(|it| refuse_inner_project(project, it));
    let Some(plan) = Plan::load(project)? else { return build(&open(project)?) };
    let lock = Lock::load(project)?;
    let reader = project.with_origins(origins(&plan, &lock));
    let write_up = open(&reader);
    let built = write_up.as_ref().map_err(|problem| vec![problem.clone()]).and_then(build);
    let tried = reader.tried();
    project.watch(tried.iter().cloned());

    let write_up = write_up.ok();
    let real = |path: &str| project.root().join(path).canonicalize().ok();
    let inputs = write_up.iter().flat_map(WriteUp::inputs);
    let reading = Reading {
        page: write_up.as_ref().map_or("the page", |write_up| &write_up.path),
        tried: tried.iter().map(|path| pattern::tidy(project.relative(path))).collect(),
        listed: write_up.iter().flat_map(WriteUp::listed).filter_map(|path| real(&path)).collect(),
        digests: inputs.filter_map(|input| Some((real(&input.path)?, input.sha256))).collect(),
    };
    // Whatever else went wrong may come from the old results, so it waits for the new ones.
    let stale = reading.problems(&plan, &lock)?;
    if stale.is_empty() { built } else { Err(stale) }
}

/// From outside its own project, a page would be built without its steps.
fn refuse_inner_project(project: &Project, write_up: WriteUp) -> Result<WriteUp> {
    let mut folders = Path::new(&write_up.path).ancestors().skip(1);
    let has_plan = |folder: &&Path| {
        folder.file_name().is_some() && project.root().join(folder).join(PLAN_FILE).is_file()
    };
    let Some(folder) = folders.find(has_plan).map(Path::display) else { return Ok(write_up) };
    let problem = format!("{} belongs to the project of {folder}/{PLAN_FILE}", write_up.path);
    Err(Diagnostic::invalid(problem)
        .hint(format!("run `report` in {folder}, so that its steps are checked")))
}

/// By the record, which is true of every page that is let stand.
fn origins(plan: &Plan, lock: &Lock) -> BTreeMap<PathBuf, Origin> {
    let mut origins = BTreeMap::new();
    let real = |path: &String| plan.project.root().join(path).canonicalize().ok();
    for (position, step) in plan.steps.iter().enumerate() {
        let Some(record) = lock.records.get(&step.name) else { continue };
        let chain = plan.with_earlier([position].into()).into_iter();
        let mut recorded: Vec<String> = chain.map(|each| plan.steps[each].name.clone()).collect();
        recorded.retain(|name| lock.records.get(name).is_some_and(|record| record.recorded));
        let origin = Origin { step: step.name.clone(), recorded };
        let outputs = record.outputs.keys().filter(|path| step.makes(path)).filter_map(real);
        origins.extend(outputs.map(|path| (path, origin.clone())));
    }
    origins
}

/// What one page took from the project.
struct Reading<'a> {
    page: &'a str,
    /// With the files that it looked for in vain.
    tried: BTreeSet<String>,
    listed: BTreeSet<PathBuf>,
    digests: BTreeMap<PathBuf, String>,
}

/// How a page comes to rest on a step.
#[derive(Clone)]
struct Chain {
    output: String,
    /// From that output to the page.
    links: Vec<String>,
}

impl Reading<'_> {
    fn problems(&self, plan: &Plan, lock: &Lock) -> Result<Problems> {
        let chains = self.chains(plan);
        let mut problems = Vec::new();
        for position in plan.with_earlier((0..plan.steps.len()).collect()) {
            let step = &plan.steps[position];
            let record = lock.records.get(&step.name);
            problems.extend(record.and_then(|record| self.abandoned(plan, step, record)));
            let is_read = |script: &&PathBuf| step.reads(&plan.project.relative(script));
            let listed: Vec<&PathBuf> = self.listed.iter().filter(is_read).collect();
            if !chains.contains_key(&position) && listed.is_empty() {
                continue;
            }
            let mut causes =
                stale::causes(step, record, &stale::present(plan, step, &self.digests)?);
            let chain = chains.get(&position).cloned().unwrap_or_else(|| {
                // The page only lists the step's script, so only that must be as it ran.
                causes.retain(|cause| match cause {
                    Cause::Input(path, _) => (plan.project.root().join(path).canonicalize())
                        .is_ok_and(|real| listed.contains(&&real)),
                    cause => matches!(cause, Cause::NeverRan),
                });
                let script = plan.project.relative(listed[0]);
                let links = vec![format!("{} lists {script} as the code that ran", self.page)];
                Chain { output: step.outputs[0].text.clone(), links }
            });
            problems.extend(explain(plan, step, &causes, chain));
        }
        Ok(problems)
    }

    /// When an output is renamed, a page that still reads the old file would show old results for ever.
    fn abandoned(&self, plan: &Plan, step: &Step, record: &Record) -> Option<Diagnostic> {
        let is_read_as_left = |(path, digest): &(&String, &String)| {
            let now = || self.digests.get(&plan.project.root().join(path).canonicalize().ok()?);
            self.tried.contains(*path) && now() == Some(digest)
        };
        let (path, _) = record.unclaimed(plan).find(is_read_as_left)?;
        let name = &step.name;
        let problem = Diagnostic::untrue(format!(
            "{} reads {path}, which step `{name}` no longer makes",
            self.page
        ));
        let hint = format!(
            "read the step's present output, or keep this file as it is with `report run {name} --record --force`"
        );
        Some(plan.at(&step.name_span, problem.hint(hint)))
    }

    /// For each step that the page rests on.
    fn chains(&self, plan: &Plan) -> BTreeMap<usize, Chain> {
        let mut chains = BTreeMap::new();
        for (position, step) in plan.steps.iter().enumerate() {
            if let Some(output) = self.tried.iter().find(|path| step.makes(path)) {
                let links = (output != self.page).then(|| format!("{} reads {output}", self.page));
                chains.insert(
                    position,
                    Chain { output: output.clone(), links: links.into_iter().collect() },
                );
            }
        }
        for position in plan.with_earlier(chains.keys().copied().collect()).into_iter().rev() {
            let (step, later) = (&plan.steps[position], chains[&position].clone());
            for &earlier in &step.after {
                let Some((input, output)) = step.link(&plan.steps[earlier]) else { continue };
                // Whichever of the two is the narrower.
                let output = if output.covers(&input.text) { &input.text } else { &output.text };
                let link = format!("step `{}` makes {} from {output}", step.name, later.output);
                let links = [link].into_iter().chain(later.links.iter().cloned()).collect();
                chains.entry(earlier).or_insert(Chain { output: output.clone(), links });
            }
        }
        chains
    }
}

fn explain(plan: &Plan, step: &Step, causes: &[Cause], chain: Chain) -> Option<Diagnostic> {
    let first = causes.first()?;
    let span = match first {
        Cause::NeverRan => None,
        Cause::Command => Some(&step.command_span),
        Cause::Input(path, _) | Cause::Output(path, _) => {
            let mut patterns = step.outputs.iter().chain(step.all_inputs());
            patterns.find(|pattern| pattern.covers(path)).map(|pattern| &pattern.span)
        }
    };
    let mut problem = Diagnostic::untrue(first.describe(step, &chain.output));
    let others = causes[1..].iter().take(CAUSES_SHOWN - 1);
    problem.notes.extend(others.map(|cause| cause.describe(step, &chain.output)));
    if causes.len() > CAUSES_SHOWN {
        problem
            .notes
            .push(format!("and {}", counted(causes.len() - CAUSES_SHOWN, "more difference")));
    }
    problem.notes.extend(chain.links);
    let is_new =
        |cause: &Cause| matches!(cause, Cause::Output(_, Difference::Changed | Difference::Added));
    let hint = if causes.iter().any(is_new) {
        format!(
            "run `report run`, or `report run --record {}` if the step ran elsewhere",
            step.name
        )
    } else {
        "run `report run`".to_owned()
    };
    Some(plan.at(span.unwrap_or(&step.name_span), problem.hint(hint)))
}
