//! How a line does on its rows, and where it lies.

use crate::number::{count, counted, percent, print};
use crate::perceptron::evidence::Tally;
use crate::perceptron::experiment::Scored;

/// `subject` opens the first sentence: "This line", "The final line".
pub fn sentences(subject: &str, scored: &Scored) -> Vec<String> {
    let (train, held_out) =
        (scored.train().tally(), scored.held_out().map(|held_out| held_out.tally()));
    let on_training = format!("{subject} classifies {} correctly", share(train, "training row"));
    let tallies = match held_out {
        None => format!("{on_training}."),
        Some(held_out) if held_out.is_perfect() && train.is_perfect() => {
            format!("{on_training}, and {} too.", share(held_out, "held-out row"))
        }
        Some(held_out) if train.is_perfect() => {
            format!("{on_training}, but it gets {} wrong.", missed(held_out))
        }
        Some(held_out) => format!("{on_training}, and {}.", share(held_out, "held-out row")),
    };
    let untested = held_out.is_none().then(|| "No rows were held out to test it on.".to_owned());
    [Some(tallies), boundary(scored), untested].into_iter().flatten().collect()
}

/// "all 16 training rows", "13 of the 16 training rows (81.3%)".
fn share(tally: Tally, noun: &str) -> String {
    let rows = counted(tally.total, noun);
    match (tally.correct, tally.total) {
        (1, 1) => format!("the only {noun}"),
        (2, 2) => format!("both {noun}s"),
        (0, 1) => format!("no {noun}"),
        (0, _) => format!("none of the {rows}"),
        _ if tally.is_perfect() => format!("all {rows}"),
        _ => {
            format!("{} of the {rows} ({})", count(tally.correct), percent(tally.accuracy(), None))
        }
    }
}

fn missed(tally: Tally) -> String {
    let wrong = Tally { correct: tally.wrong(), ..tally };
    if wrong.is_perfect() {
        share(wrong, "held-out row")
    } else {
        format!("{} of the {}", count(tally.wrong()), counted(tally.total, "held-out row"))
    }
}

fn boundary(scored: &Scored) -> Option<String> {
    let (line, data) = (scored.line(), scored.data());
    if line.is_flat() {
        let class = &data.class_names[usize::from(line.bias >= 0.0)];
        return Some(format!(
            "Every weight is zero, so there is no boundary: each row is put in class {class}."
        ));
    }
    match (&line.weights[..], scored.slope_intercept()) {
        (_, Some((slope, intercept))) => Some(format!(
            "Its boundary has slope {} and intercept {}.",
            print(slope),
            print(intercept)
        )),
        (&[weight, 0.0], _) => Some(format!(
            "Its boundary is the vertical line {} = {}.",
            data.feature_names[0],
            print(-line.bias / weight)
        )),
        (&[weight], _) => Some(format!(
            "Its boundary is the point {} = {}.",
            data.feature_names[0],
            print(-line.bias / weight)
        )),
        _ => None,
    }
}
