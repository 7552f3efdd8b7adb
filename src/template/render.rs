//! Runs a tree. An expression that stops the run is reported and left out, and the run starts again,
//! so that one build reports many problems.

use std::collections::BTreeSet;
use std::sync::Arc;

use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};

use super::piece::Rendered;
use super::program::Program;
use super::recorder::{self, Fault, Log, Recorder};
use super::tree::{Node, Tree};
use super::{
    Plan, aggregates, compare, filters, functions, growth, hooks, objects, selection, values,
};
use crate::diagnostic::{Diagnostic, Source};
use crate::facts::Facts;
use crate::limits;

/// The most times that a write-up is started again.
const ATTEMPTS: usize = 50;
/// A long one is started again less often: only until this much has been compiled.
const COMPILED_BYTES: usize = 4 << 20;
/// Each macro call costs minijinja several of these levels.
const RECURSION: usize = 400;

pub fn render(source: &Source, tree: &Arc<Tree>, plan: &Plan, facts: &Facts) -> Rendered {
    let mut dropped: BTreeSet<usize> = plan.faulty.clone();
    let mut problems = Vec::new();
    let mut fuel = budget(facts);
    let mut compiled = 0;
    for _ in 0..ATTEMPTS {
        let program = Program::new(tree, plan, &dropped).write_up();
        compiled += program.code.len();
        let (mut log, stop) = attempt(source, tree, program, facts, fuel);
        problems.append(&mut log.rendered.problems);
        match stop {
            None => return Rendered { problems, ..log.rendered },
            Some(Stop { expression: Some(expression), fuel_used })
                if fuel_used < fuel && compiled < COMPILED_BYTES && dropped.insert(expression) =>
            {
                fuel -= fuel_used
            }
            Some(_) => {
                return Rendered { problems, claims: log.rendered.claims, ..Rendered::default() };
            }
        }
    }
    Rendered { problems, ..Rendered::default() }
}

/// The value of the tree that `parse_expression` gave.
pub fn evaluate(
    source: &Source,
    tree: &Arc<Tree>,
    plan: &Plan,
    facts: &Facts,
) -> Result<(serde_json::Value, Rendered), Vec<Diagnostic>> {
    let [Node::Print(expr)] = &tree.body[..] else { unreachable!("the tree holds one expression") };
    let (log, _) = attempt(
        source,
        tree,
        Program::new(tree, plan, &plan.faulty).expression(expr),
        facts,
        budget(facts),
    );
    match log.result {
        Some(value) if log.rendered.problems.is_empty() => Ok((value, log.rendered)),
        _ => Err(log.rendered.problems),
    }
}

fn budget(facts: &Facts) -> u64 {
    limits::TEMPLATE_WORK + limits::TEMPLATE_WORK_PER_ROW * facts.foreign_rows() as u64
}

struct Stop {
    /// What to leave out, if another attempt could get further.
    expression: Option<usize>,
    fuel_used: u64,
}

fn attempt(
    source: &Source,
    tree: &Arc<Tree>,
    program: Program,
    facts: &Facts,
    fuel: u64,
) -> (Log, Option<Stop>) {
    let recorder = Recorder::new(tree, source, fuel);
    let mut environment = Environment::new();
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(fuel));
    environment.set_recursion_limit(RECURSION);
    for register in [
        hooks::register,
        growth::register,
        compare::register,
        filters::register,
        aggregates::register,
        selection::register,
        functions::register,
    ] {
        register(&mut environment, &recorder);
    }
    environment.add_global("__text", Value::from(program.texts));
    for (name, fact) in facts.roots() {
        environment.add_global(name, objects::value(&recorder, || name.to_owned(), Ok(fact)));
    }
    let mut output = growth::Output::default();
    let outcome = environment
        .template_from_str(&program.code)
        .and_then(|template| template.render_captured_to((), &mut output).map(drop));
    let stop = match outcome {
        Ok(()) => {
            recorder.log().rendered.body = output.into_text();
            None
        }
        Err(error) => Some(stopped(&recorder, source, &program.tags, &error, fuel)),
    };
    (std::mem::take(&mut *recorder.log()), stop)
}

fn stopped(
    recorder: &Recorder,
    source: &Source,
    tags: &[(usize, usize)],
    error: &Error,
    fuel: u64,
) -> Stop {
    let (frame, fuel_left, limit) = {
        let mut log = recorder.log();
        (log.frames.pop(), log.fuel_left.saturating_sub(log.fuel_owed), log.past_limit())
    };
    let at = error.range().map_or(0, |range| range.start);
    let tag = tags[..tags.partition_point(|(start, _)| *start <= at)]
        .last()
        .or(tags.first())
        .map(|(_, id)| *id);
    let expression = frame.as_ref().map(|frame| frame.expression).or(tag);
    let limit = limit.or_else(|| past_limit(error));
    let resumes = limit.is_none();
    let fault = limit
        .map(Fault::from)
        .or(frame.and_then(|frame| frame.fault))
        .unwrap_or_else(|| explain(error).into());
    match (expression, fault) {
        (Some(expression), fault) => recorder.report(expression, fault),
        (None, Fault::Own(problem, _)) => {
            recorder.log().rendered.problems.push(problem.at(source.place(0..0)))
        }
        (None, Fault::Inherited) => {}
    }
    Stop { expression: expression.filter(|_| resumes), fuel_used: fuel - fuel_left }
}

fn past_limit(error: &Error) -> Option<Diagnostic> {
    if error.kind() == ErrorKind::OutOfFuel {
        return Some(recorder::out_of_fuel());
    }
    if error.kind() == ErrorKind::WriteFailure {
        return Some(recorder::runaway(format!(
            "{} MiB of Markdown",
            limits::MARKDOWN_BYTES >> 20
        )));
    }
    error.detail().filter(|detail| detail.contains("recursion")).map(|_| {
        Diagnostic::invalid(format!("the template is past the limit of {} levels of nesting", limits::NESTING))
            .hint("look for a macro that calls itself without end, or name the inner parts with `{% set %}`")
    })
}

fn explain(error: &Error) -> Diagnostic {
    if error.kind() == ErrorKind::UndefinedError {
        return values::nothing();
    }
    let message = match (error.kind(), error.detail()) {
        (_, Some("range has too many elements")) => return growth::too_many(limits::RANGE_ITEMS),
        (ErrorKind::InvalidOperation | ErrorKind::TooManyArguments, Some(detail)) => {
            detail.to_owned()
        }
        (kind, Some(detail)) => format!("{kind}: {detail}"),
        (kind, None) => kind.to_string(),
    };
    Diagnostic::invalid(message).hint("the reference lists what each function and filter takes")
}
