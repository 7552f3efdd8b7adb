//! How a run went and, if it did not converge, whether training or the data is to blame.

use super::{data, line};
use crate::diagnostic::Result;
use crate::number::{count, counted, print};
use crate::perceptron::experiment::Run;
use crate::perceptron::facts::RunFacts;
use crate::perceptron::geometry::Separability;
use crate::perceptron::trainer::Keep;
use crate::perceptron::trainer::Outcome;

pub fn sentences(facts: &RunFacts) -> Result<Vec<String>> {
    let run = facts.run()?;
    let kept = match (run.settings().keep, run.kept_epoch()) {
        (Keep::Averaged, _) => "The averaged line".to_owned(),
        (Keep::Best, Some(epoch)) => {
            format!("The best line of the run, from the end of epoch {},", count(epoch))
        }
        _ if run.mistakes() == 0 => "That line".to_owned(),
        _ => "The final line".to_owned(),
    };
    Ok([vec![course(run)], line::sentences(&kept, run.scored()), diagnosis(facts, run)?].concat())
}

fn course(run: &Run) -> String {
    let (epochs, mistakes) = (run.epoch_count(), counted(run.mistakes(), "mistake"));
    let clean = format!("converged at epoch {}, its first pass with no mistake", count(epochs));
    match (run.outcome(), run.last_update_epoch()) {
        (Outcome::Converged, None) => "The perceptron converged at epoch 1 without an update: the line it started from made no mistake.".to_owned(),
        (Outcome::Converged, _) if run.mistakes() == 1 => format!("The perceptron made a single mistake, in epoch 1, and {clean}."),
        (Outcome::Converged, Some(1)) => {
            format!("The perceptron made {mistakes}, {} in epoch 1, and {clean}.", if run.mistakes() == 2 { "both" } else { "all" })
        }
        (Outcome::Converged, Some(last)) => format!("The perceptron made {mistakes}, the last in epoch {}, and {clean}.", count(last)),
        (Outcome::Cycled, _) => {
            let earlier = match run.repeats_epoch() {
                Some(epoch) if epoch > 0 => format!("that epoch {} had ended on", count(epoch)),
                _ => "that it had started from".to_owned(),
            };
            format!("The perceptron cycled, and did not converge: after {mistakes}, epoch {} ended on the weights {earlier}, so the same updates would repeat for ever.", count(epochs))
        }
        (Outcome::Stopped, _) => {
            let latest = match run.mistakes_by_epoch().last() {
                Some(latest) if epochs > 1 => format!(", {} of them in the last epoch", count(latest)),
                _ => String::new(),
            };
            format!("The perceptron did not converge: it stopped at its limit of {}, having made {mistakes}{latest}.", counted(epochs, "epoch"))
        }
    }
}

fn diagnosis(facts: &RunFacts, run: &Run) -> Result<Vec<String>> {
    const OPTIMISATION: &str = "The training rows are separable, so this is a problem of optimisation, not of representation";
    if run.outcome() == Outcome::Converged {
        return Ok(Vec::new());
    }
    Ok(match facts.data.separability() {
        Separability::Separable(_) if run.outcome() == Outcome::Cycled => {
            vec![format!("{OPTIMISATION}: rounding is cancelling the updates, which scaling the features should cure.")]
        }
        Separability::Separable(_) => {
            let bound = facts.mistake_bound()?.map_or("a finite number of mistakes".to_owned(), |bound| format!("at most {} mistakes in all", whole(bound)));
            vec![format!("{OPTIMISATION}: given more epochs, the convergence theorem promises a clean pass after {bound}.")]
        }
        Separability::Inseparable(overlap) => vec![
            "The training rows are inseparable, so this is a problem of representation, which no amount of training can fix.".to_owned(),
            data::proof(&facts.data.set, overlap),
        ],
        Separability::Undecided => vec!["Whether any line separates the training rows is undecided.".to_owned()],
    })
}

/// Mistakes are whole, so a bound on them rounds down, once its own rounding error is allowed for.
fn whole(bound: f64) -> String {
    if bound < 1e15 {
        count((bound * (1.0 + 1e-12)) as usize)
    } else {
        format!("about {}", print(crate::number::round_significant(bound, 3)))
    }
}
