//! `report.toml`, read and checked: the steps, each after those that make its inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::Problems;
use super::pattern::{Links, Pattern};
use crate::diagnostic::{self, Diagnostic, Result, Source};
use crate::project::{self, Project, REPORTS};
use crate::{limits, number, text};

pub const PLAN_FILE: &str = "report.toml";
pub const LOCK_FILE: &str = "report.lock";

/// A file with one of these extensions that a command names is an input, listed or not.
const SCRIPTS: &str = "py R r Rmd qmd ipynb jl sh bash ps1 bat js mjs ts rb pl lua m do sql";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    step: BTreeMap<Spanned<String>, WrittenStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step, as in `[step.train]`")]
struct WrittenStep {
    command: Spanned<String>,
    #[serde(default)]
    inputs: Vec<Spanned<String>>,
    #[serde(default)]
    external: Vec<Spanned<String>>,
    outputs: Vec<Spanned<String>>,
    #[serde(default)]
    noisy: bool,
}

pub struct Step {
    pub name: String,
    pub command: String,
    pub inputs: Vec<Pattern>,
    /// Scripts that the command names, and that the inputs leave out.
    pub unlisted: Vec<Pattern>,
    pub external: Vec<Pattern>,
    pub outputs: Vec<Pattern>,
    pub noisy: bool,
    /// The positions of the steps that make its inputs.
    pub after: Vec<usize>,
    pub name_span: Range<usize>,
    pub command_span: Range<usize>,
}

impl Step {
    pub fn all_inputs(&self) -> impl Iterator<Item = &Pattern> {
        self.inputs.iter().chain(&self.unlisted).chain(&self.external)
    }

    pub fn makes(&self, path: &str) -> bool {
        self.outputs.iter().any(|output| output.covers(path))
    }

    pub fn reads(&self, path: &str) -> bool {
        self.all_inputs().any(|input| input.covers(path)) && !self.makes(path)
    }

    /// One of its inputs that `earlier` makes, and the output that it comes from.
    pub fn link<'a>(&'a self, earlier: &'a Self) -> Option<(&'a Pattern, &'a Pattern)> {
        let pairs = |input| earlier.outputs.iter().map(move |output| (input, output));
        self.all_inputs().flat_map(pairs).find(|(input, output)| input.may_meet(output))
    }
}

pub struct Plan {
    pub project: Project,
    pub steps: Vec<Step>,
    /// The positions of the steps, each after those that make its inputs.
    order: Vec<usize>,
    source: Source,
}

impl Plan {
    /// `None` for a project that declares no steps.
    pub fn load(project: &Project) -> std::result::Result<Option<Self>, Problems> {
        let Some(source) = read(project, PLAN_FILE, limits::WRITE_UP_BYTES)? else {
            return Ok(None);
        };
        let mut written: Vec<_> = parse_plan(&source)?.step.into_iter().collect();
        written.sort_by_key(|(name, _)| name.span().start);
        let mut plan =
            Self { project: project.clone(), steps: Vec::new(), order: Vec::new(), source };
        let paths =
            |step: &WrittenStep| step.inputs.len() + step.external.len() + step.outputs.len();
        if written.iter().map(|(_, step)| paths(step)).sum::<usize>() > limits::STEP_PATHS {
            let limit = number::count(limits::STEP_PATHS);
            let problem = format!("{PLAN_FILE} is past the limit of {limit} paths");
            return Err(Diagnostic::invalid(problem).hint("name folders, or use patterns").into());
        }
        let mut problems = Vec::new();
        for (name, step) in written {
            plan.steps.push(plan.step(name, step, &mut problems));
        }
        if problems.is_empty() {
            plan.refuse_shared_outputs()?;
            plan.put_in_order()?;
            problems.extend(plan.steps.iter().flat_map(|step| plan.unmatched_inputs(step)));
        }
        problems.truncate(limits::PROBLEMS);
        if problems.is_empty() { Ok(Some(plan)) } else { Err(problems) }
    }

    /// For the commands that have nothing to do without steps.
    pub fn require(project: &Project) -> std::result::Result<Self, Problems> {
        let plan = Self::load(project)?.filter(|plan| !plan.steps.is_empty());
        Ok(plan.ok_or_else(|| {
            Diagnostic::invalid(format!(
                "there are no steps to run: {PLAN_FILE} would declare them"
            ))
            .hint("`report new NAME --step` starts one, and `report` alone builds the pages")
        })?)
    }

    pub fn at(&self, span: &Range<usize>, problem: Diagnostic) -> Diagnostic {
        problem.at(self.source.place(span.clone()))
    }

    /// The positions of the steps named, or with no name, of all.
    pub fn named(&self, names: &[String]) -> Result<BTreeSet<usize>> {
        let known: Vec<&String> = self.steps.iter().map(|step| &step.name).collect();
        let position = |name: &String| {
            known.iter().position(|known| *known == name).ok_or_else(|| {
                Diagnostic::invalid(format!("{PLAN_FILE} has no step `{name}`"))
                    .hint(diagnostic::suggest(name, &known))
            })
        };
        if names.is_empty() {
            Ok((0..known.len()).collect())
        } else {
            names.iter().map(position).collect()
        }
    }

    /// These steps and all that they rest on, in the order to run them.
    pub fn with_earlier(&self, mut wanted: BTreeSet<usize>) -> Vec<usize> {
        for position in self.order.iter().rev() {
            if wanted.contains(position) {
                wanted.extend(&self.steps[*position].after);
            }
        }
        self.order.iter().copied().filter(|position| wanted.contains(position)).collect()
    }

    /// The files that these patterns match now in `folder`: the project, or a copy of it.
    pub fn files<'a>(
        &self,
        folder: &Project,
        patterns: impl IntoIterator<Item = &'a Pattern>,
    ) -> Result<BTreeSet<String>> {
        let mut files = BTreeSet::new();
        for pattern in patterns {
            let found = pattern.files(folder).map_err(|problem| self.at(&pattern.span, problem))?;
            // Each build rewrites the pages, so a step that took them in by `**` would never be fresh.
            let is_meant =
                |file: &String| pattern.text.starts_with(REPORTS) || !is_page(folder, file);
            files.extend(found.into_iter().filter(is_meant));
        }
        files.remove(LOCK_FILE);
        Ok(files)
    }

    /// What a step reads through these patterns. Its own outputs may lie among them, and are left out.
    pub fn inputs<'a>(
        &self,
        step: &Step,
        patterns: impl IntoIterator<Item = &'a Pattern>,
    ) -> Result<BTreeSet<String>> {
        let mut files = self.files(&self.project, patterns)?;
        files.retain(|file| !step.makes(file));
        Ok(files)
    }

    /// Fails unless an input matches a file.
    pub fn require_match(&self, step: &Step, input: &Pattern) -> Result<()> {
        if !self.inputs(step, [input])?.is_empty() {
            return Ok(());
        }
        let problem = format!("{} matches no file, and step `{}` needs it", input.text, step.name);
        let hint = "mend the path, or list it under `external` if only some machines have it";
        Err(self.at(&input.span, Diagnostic::invalid(problem).hint(hint)))
    }

    fn step(&self, name: Spanned<String>, written: WrittenStep, problems: &mut Problems) -> Step {
        let mut refuse = |span: Range<usize>, problem| problems.push(self.at(&span, problem));
        let (name_span, name) = (name.span(), name.into_inner());
        let (command_span, command) = (written.command.span(), written.command.into_inner());
        if !name.starts_with(char::is_alphanumeric)
            || !name
                .chars()
                .all(|character| character.is_alphanumeric() || "-_.".contains(character))
        {
            let problem = Diagnostic::invalid(format!("`{name}` cannot name a step"));
            refuse(
                name_span.clone(),
                problem.hint("use letters and digits, with `-` or `_` between"),
            );
        }
        if command.trim().is_empty() {
            let problem = Diagnostic::invalid(format!("the command of step `{name}` is empty"));
            refuse(command_span.clone(), problem.hint("write `command = \"python train.py\"`"));
        }
        if written.outputs.is_empty() {
            let problem = Diagnostic::invalid(format!("step `{name}` has no outputs"));
            refuse(name_span.clone(), problem.hint("list the files that it writes"));
        }
        let mut patterns = |paths: Vec<Spanned<String>>, links| -> Vec<Pattern> {
            let pattern = |path: Spanned<String>| {
                let pattern = Pattern::new(&self.project, path.get_ref(), path.span(), links);
                pattern.map_err(|problem| refuse(path.span(), problem)).ok()
            };
            paths.into_iter().filter_map(pattern).collect()
        };
        let mut step = Step {
            inputs: patterns(written.inputs, Links::StayInside),
            external: patterns(written.external, Links::MayLeave),
            outputs: patterns(written.outputs, Links::StayInside),
            unlisted: Vec::new(),
            noisy: written.noisy,
            after: Vec::new(),
            name,
            command,
            name_span,
            command_span,
        };
        step.unlisted = self.unlisted_scripts(&step);
        for output in step
            .outputs
            .iter()
            .filter(|output| output.covers(PLAN_FILE) || output.covers(LOCK_FILE))
        {
            let problem = format!("{PLAN_FILE} and {LOCK_FILE} cannot be outputs of a step");
            refuse(
                output.span.clone(),
                Diagnostic::invalid(problem).hint("name only the files that it writes"),
            );
        }
        for input in step.all_inputs().filter(|input| step.makes(&input.text)) {
            let problem =
                format!("a cycle: step `{}` both reads and makes {}", step.name, input.text);
            refuse(
                input.span.clone(),
                Diagnostic::invalid(problem).hint("write the result to a file of its own"),
            );
        }
        step
    }

    fn unlisted_scripts(&self, step: &Step) -> Vec<Pattern> {
        let words =
            step.command.split(|next: char| next.is_whitespace() || "\"';&|()<>=".contains(next));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let (mut folder, mut paths) = (String::new(), Vec::new());
        for (before, word) in [""].iter().chain(&words).zip(&words) {
            let path =
                if *before == "-m" { word.replace('.', "/") + ".py" } else { word.to_string() };
            // A `cd` may last only to the end of its brackets.
            paths.extend([format!("{folder}{path}"), path]);
            if *before == "cd" {
                folder = format!("{word}/");
            }
        }
        paths.dedup();
        let is_script = |path: &&String| {
            path.rsplit_once('.').is_some_and(|(_, extension)| text::is_among(SCRIPTS, extension))
                && self.project.root().join(path).is_file()
        };
        let pattern = |path: &String| {
            Pattern::new(&self.project, path, step.command_span.clone(), Links::StayInside).ok()
        };
        let scripts = paths.iter().filter(is_script).filter_map(pattern);
        scripts.filter(|script| !step.reads(&script.text) && !step.makes(&script.text)).collect()
    }

    pub fn refuse_shared_outputs(&self) -> Result<()> {
        for (position, step) in self.steps.iter().enumerate() {
            for (other, output) in self.steps[..position]
                .iter()
                .flat_map(|other| step.outputs.iter().map(move |output| (other, output)))
            {
                for theirs in other.outputs.iter().filter(|theirs| theirs.may_meet(output)) {
                    let spelled = [output.text.clone(), theirs.text.clone()];
                    let mut paths =
                        spelled.into_iter().chain(self.files(&self.project, [output, theirs])?);
                    if let Some(path) =
                        paths.find(|path| output.covers(path) && theirs.covers(path))
                    {
                        let problem =
                            format!("steps `{}` and `{}` both make {path}", other.name, step.name);
                        let problem =
                            Diagnostic::invalid(problem).hint("give each step outputs of its own");
                        return Err(self.at(&output.span, problem));
                    }
                }
            }
        }
        Ok(())
    }

    fn put_in_order(&mut self) -> Result<()> {
        let all = 0..self.steps.len();
        for position in all.clone() {
            let feeds = |&other: &usize| {
                other != position && self.steps[position].link(&self.steps[other]).is_some()
            };
            self.steps[position].after = all.clone().filter(feeds).collect();
        }
        let mut order = Vec::new();
        for position in all {
            self.place(position, &mut Vec::new(), &mut order)?;
        }
        self.order = order;
        Ok(())
    }

    /// `waiting` holds the steps that wait for this one, each for the next.
    fn place(
        &self,
        position: usize,
        waiting: &mut Vec<usize>,
        order: &mut Vec<usize>,
    ) -> Result<()> {
        if let Some(start) = waiting.iter().position(|&other| other == position) {
            return Err(self.cycle(&waiting[start..]));
        }
        if !order.contains(&position) {
            waiting.push(position);
            for &earlier in &self.steps[position].after {
                self.place(earlier, waiting, order)?;
            }
            order.extend(waiting.pop());
        }
        Ok(())
    }

    fn cycle(&self, ring: &[usize]) -> Diagnostic {
        let steps = ring.iter().map(|&position| &self.steps[position]);
        let names: Vec<String> = steps.clone().map(|step| format!("`{}`", step.name)).collect();
        let mut problem = Diagnostic::invalid(format!(
            "a cycle: steps {} wait for each other",
            text::list(&names)
        ));
        for (step, earlier) in steps.clone().zip(steps.cycle().skip(1)) {
            if let Some((input, output)) = step.link(earlier) {
                let note = format!(
                    "`{}` reads {}, and `{}` makes {}",
                    step.name, input.text, earlier.name, output.text
                );
                problem = self.at(&input.span, problem.note(note));
            }
        }
        problem.hint("take one of these out of its step's inputs")
    }

    fn unmatched_inputs<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = Diagnostic> {
        let made = || step.after.iter().flat_map(|&earlier| &self.steps[earlier].outputs);
        let given =
            step.inputs.iter().filter(move |input| !made().any(|output| output.may_meet(input)));
        given.filter_map(|input| self.require_match(step, input).err())
    }
}

/// Whether a file is one of the built pages, or the manifest beside one.
fn is_page(project: &Project, path: &str) -> bool {
    let name = path.strip_suffix(".html").or(path.strip_suffix(".json")).unwrap_or_default();
    matches!(name.split_once('/'), Some((REPORTS, name)) if !name.contains('/'))
        && project.root().join(format!("{name}.html")).is_file()
}

/// What the project's `report.toml` says, if it has one.
pub fn plan_text(project: &Project) -> Result<Option<String>> {
    Ok(read(project, PLAN_FILE, limits::WRITE_UP_BYTES)?.map(|source| source.text.to_string()))
}

pub fn check_syntax(plan_text: &str) -> Result<()> {
    parse_plan(&Source::new(PLAN_FILE, plan_text)).map(drop)
}

fn parse_plan(source: &Source) -> Result<Written> {
    parse(source).map_err(|problem| {
        problem.hint(
            "a step is `[step.NAME]`, with `command = \"...\"`, `inputs = [...]` and `outputs = [...]`",
        )
    })
}

/// A file in the project's folder, if it is there.
pub fn read(project: &Project, name: &str, limit: u64) -> Result<Option<Source>> {
    let path = project.root().join(name);
    project.watch([path.clone()]);
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let text = project::decode(name, project::read(&path, name, limit)?)?;
    Ok(Some(Source::new(name, &text)))
}

pub fn parse<T: DeserializeOwned>(source: &Source) -> Result<T> {
    toml::from_str(&source.text).map_err(|error| {
        Diagnostic::invalid(format!("{} is not valid: {}", source.path, error.message()))
            .at(source.place(error.span().unwrap_or(0..0)))
    })
}
