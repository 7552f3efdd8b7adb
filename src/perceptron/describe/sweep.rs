//! How much of a result is the seed's doing.

use std::collections::BTreeMap;

use crate::number::{count, counted, percent};
use crate::perceptron::evidence::Tally;
use crate::perceptron::experiment::Sweep;
use crate::perceptron::trainer::Outcome;
use crate::text;

pub fn sentences(sweep: &Sweep) -> Vec<String> {
    [Some(outcomes(sweep)), epochs(sweep), held_out(sweep)].into_iter().flatten().collect()
}

fn outcomes(sweep: &Sweep) -> String {
    let total = sweep.runs.len();
    let verbs = [
        (Outcome::Converged, "converged"),
        (Outcome::Cycled, "cycled"),
        (Outcome::Stopped, "stopped at the epoch limit"),
    ];
    let seen: Vec<_> = verbs
        .map(|(outcome, verb)| (sweep.count(outcome), verb))
        .into_iter()
        .filter(|(runs, _)| *runs > 0)
        .collect();
    let none_converged =
        if sweep.count(Outcome::Converged) == 0 { ", so none reached a clean pass" } else { "" };
    match seen[..] {
        [(1, verb)] => format!("The sweep's only run {verb}."),
        [(_, verb)] => {
            format!("Across {}, every run {verb}{none_converged}.", counted(total, "seed"))
        }
        _ => {
            let parts: Vec<_> =
                seen.iter().map(|(runs, verb)| format!("{} {verb}", count(*runs))).collect();
            format!(
                "Of {} runs, one for each seed, {}{none_converged}.",
                count(total),
                text::list(&parts)
            )
        }
    }
}

fn epochs(sweep: &Sweep) -> Option<String> {
    let mut runs_by_epoch: BTreeMap<usize, usize> = BTreeMap::new();
    for epoch in sweep.runs.iter().filter_map(|run| run.converged_epoch) {
        *runs_by_epoch.entry(epoch).or_default() += 1;
    }
    let (first, last) = (*runs_by_epoch.keys().next()?, *runs_by_epoch.keys().next_back()?);
    let converged = sweep.count(Outcome::Converged);
    let opening = if converged == sweep.runs.len() {
        "The first clean pass came"
    } else {
        "Where there was a clean pass, the first came"
    };
    if first == last {
        return Some(format!(
            "{opening} at epoch {}{}.",
            count(first),
            if converged > 1 { " every time" } else { "" }
        ));
    }
    let most = *runs_by_epoch.values().max()?;
    let commonest =
        match runs_by_epoch.iter().filter(|(_, runs)| **runs == most).collect::<Vec<_>>()[..] {
            [(epoch, _)] => format!(
                ", and most often at epoch {} ({} of all seeds)",
                count(*epoch),
                percent(most as f64 / sweep.runs.len() as f64, None)
            ),
            _ => String::new(),
        };
    Some(format!(
        "{opening} as early as epoch {} and as late as epoch {}{commonest}.",
        count(first),
        count(last)
    ))
}

fn held_out(sweep: &Sweep) -> Option<String> {
    let tallies: Vec<Tally> = sweep.runs.iter().map(|run| run.held_out).collect::<Option<_>>()?;
    let missed = tallies.iter().filter(|tally| !tally.is_perfect()).count();
    let pooled = percent(tallies.iter().copied().sum::<Tally>().accuracy(), None);
    Some(match missed {
        0 => "No run got a held-out row wrong.".to_owned(),
        _ if tallies.len() == 1 => format!("Its held-out accuracy was {pooled}."),
        _ if missed == tallies.len() => format!(
            "Every run got at least one held-out row wrong; over all of them, held-out accuracy \
             was {pooled}."
        ),
        _ => format!(
            "At least one held-out row was wrong in {}; over all runs, held-out accuracy was {pooled}.",
            counted(missed, "run")
        ),
    })
}
