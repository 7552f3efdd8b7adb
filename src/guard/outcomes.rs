//! How each run ended: whether that is what `expect` said, and whether the page owns up to it.

use std::collections::BTreeSet;

use super::Problem;
use super::survey::{Bit, Survey};
use crate::diagnostic::Diagnostic;
use crate::number;
use crate::perceptron::evidence::Tally;
use crate::perceptron::experiment::Assessment;
use crate::perceptron::facts::{Facts, RunFacts};
use crate::spec::{Spec, Word};
use crate::template::RunRead;
use crate::template::tree::Tree;

pub fn expectations(spec: &Spec, facts: &Facts) -> Vec<Problem> {
    let mut problems = Vec::new();
    for run in facts.runs() {
        for (key, expected, found) in misses(run) {
            let problem = Diagnostic::untrue(format!("`run.{}` was expected to {expected}, but {found}", run.name))
                .hint("if the new result is right, change `expect` and reread what the page says of this run");
            problems.push((spec.span(&["run", &run.name, "expect", key]), problem));
        }
    }
    problems
}

/// Each key that was missed, with what was expected and what was found.
fn misses(facts: &RunFacts) -> Vec<(&'static str, String, String)> {
    let (expect, Ok(run)) = (&facts.settings.expect, facts.run()) else { return Vec::new() };
    let ending =
        format!("it {} at epoch {}", run.outcome().word(), number::count(run.epoch_count()));
    let mut misses = Vec::new();
    if let Some(outcome) = expect.outcome.filter(|outcome| *outcome != run.outcome()) {
        misses.push(("outcome", format!("end as \"{}\"", outcome.word()), ending.clone()));
    }
    if let Some(epoch) =
        expect.converged_epoch.filter(|epoch| Some(*epoch) != run.converged_epoch())
    {
        misses.push(("converged_epoch", format!("converge at epoch {epoch}"), ending));
    }
    let mut accuracy = |key, rows: &str, least: f64, tally: Option<Tally>| {
        let found = match tally {
            Some(tally) if tally.accuracy() >= least => return,
            Some(tally) => format!(
                "it got {} of {} right ({})",
                tally.correct,
                tally.total,
                number::percent(tally.accuracy(), None)
            ),
            None => "its data set has no `hold_out`".to_owned(),
        };
        misses.push((
            key,
            format!(
                "reach a {rows} accuracy of at least {} ({})",
                number::print(least),
                number::percent(least, None)
            ),
            found,
        ));
    };
    if let Some(least) = expect.train_accuracy {
        accuracy("train_accuracy", "training", least, Some(run.scored().train().tally()));
    }
    if let Some(least) = expect.held_out_accuracy {
        accuracy(
            "held_out_accuracy",
            "held-out",
            least,
            run.scored().held_out().map(Assessment::tally),
        );
    }
    misses
}

/// "It took 1,000 epochs" reads as success, so a run that gave up may be counted only by a page that says it did.
pub fn unexplained_counts(
    tree: &Tree,
    survey: &Survey,
    facts: &Facts,
    reads: &[RunRead],
) -> Vec<Problem> {
    let reads: BTreeSet<&RunRead> = reads.iter().collect();
    let (endings, counts): (Vec<&RunRead>, Vec<&RunRead>) =
        reads.into_iter().partition(|read| ["outcome", "converged_epoch"].contains(&read.fact));
    let tests: BTreeSet<usize> = survey
        .conditions
        .iter()
        .filter(|condition| condition.is_test)
        .map(|condition| condition.expression)
        .collect();
    let claims: BTreeSet<usize> = survey.claims.iter().map(|claim| claim.id).collect();
    let stated: BTreeSet<&str> = endings
        .iter()
        .filter(|read| !tests.contains(&read.expression))
        .map(|read| &*read.run)
        .collect();
    let tested: BTreeSet<(usize, &str)> =
        endings.iter().map(|read| (read.expression, &*read.run)).collect();
    let printed = survey
        .passages
        .iter()
        .flat_map(|passage| &passage.bits)
        .filter_map(|(bit, _)| if let Bit::Value(value) = bit { Some(*value) } else { None });
    let reaches_page = survey.flow.upstream(printed);

    let unexplained = |read: &RunRead| {
        let facts = facts.run(&read.run)?;
        let (run, (value, context)) = (facts.run().ok()?, survey.values[read.expression]?);
        let is_printed = reaches_page[value]
            && !claims.contains(&read.expression)
            && !tests.contains(&read.expression);
        let is_explained = run.converged_epoch().is_some()
            || facts.settings.expect.outcome.is_some()
            || stated.contains(&*read.run)
            || survey
                .conditions_around(context)
                .any(|condition| tested.contains(&(condition.expression, &*read.run)));
        let (name, outcome) = (&read.run, run.outcome().word());
        let problem = Diagnostic::untrue(format!("this prints `{}` of `run.{name}`, but the page never says that it did not converge", read.fact))
            .note(format!("`run.{name}.outcome` is \"{outcome}\""))
            .hint(format!("say so with `{{{{ claim(run.{name}.outcome == \"{outcome}\", \"{outcome}\") }}}}` or `{{{{ describe(run.{name}) }}}}`, or add `expect = {{ outcome = \"{outcome}\" }}`"));
        (is_printed && !is_explained).then(|| (tree.spans[read.expression].clone(), problem))
    };
    counts.into_iter().filter_map(unexplained).collect()
}
