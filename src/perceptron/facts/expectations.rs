//! Whether a run ended as its `expect` said.

use crate::diagnostic::Diagnostic;
use crate::facts::Heading;
use crate::number;
use crate::perceptron::evidence::Tally;
use crate::perceptron::experiment::{Assessment, Run};
use crate::perceptron::settings::{Expect, Word};

pub fn missed(heading: &Heading, run: &Run) -> Vec<Diagnostic> {
    let problem = |(key, expected, found)| {
        let message = format!("`{}` was expected to {expected}, but {found}", heading.path());
        let hint =
            "if the new result is right, change `expect` and reread what the page says of this run";
        heading.at(&["expect", key], Diagnostic::untrue(message).hint(hint))
    };
    misses(&run.settings().expect, run).into_iter().map(problem).collect()
}

/// Each key that was missed, with what was expected and what was found.
fn misses(expect: &Expect, run: &Run) -> Vec<(&'static str, String, String)> {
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
