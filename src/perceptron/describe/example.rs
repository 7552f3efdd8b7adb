//! One calculation, in full.

use crate::number::shortest;
use crate::perceptron::experiment::Example;
use crate::perceptron::geometry::Line;

pub fn sentences(example: &Example) -> Vec<String> {
    let settings = &example.settings;
    let mut sentences = vec![format!(
        "The score is {}, {}.",
        score(&settings.line, &settings.x, example.score),
        verdict(example.prediction)
    )];
    let (Some(after), Some(y)) = (&example.after, settings.y) else { return sentences };
    if !after.updated {
        sentences.push(format!("The label is {} too, so nothing is updated.", sign(y)));
        return sentences;
    }
    let reason = if example.prediction == y {
        "but a score of zero is on neither side, so the rule updates"
    } else {
        "so this is a mistake"
    };
    let step = format!("{} × {}", shortest(settings.learning_rate), if y { "1" } else { "(-1)" });
    let (old, x, new) =
        (vector(&settings.line.weights), vector(&settings.x), vector(&after.line.weights));
    let bias = format!("{} + {step} = {}", shortest(settings.line.bias), shortest(after.line.bias));
    sentences.extend([
        format!("The label is {}, {reason}.", sign(y)),
        format!("The weights become {old} + {step} × {x} = {new}, and the bias becomes {bias}."),
        format!(
            "The score is now {}, {}.",
            score(&after.line, &settings.x, after.score),
            if after.prediction == y {
                "and the prediction is right"
            } else {
                "which is closer, though the prediction is still wrong"
            }
        ),
    ]);
    sentences
}

/// "1 × 1.5 + 0.5 × 2 + (-2) = 0.5".
fn score(line: &Line, x: &[f64], score: f64) -> String {
    let factor =
        |value: f64| if value < 0.0 { format!("({})", shortest(value)) } else { shortest(value) };
    let products = line
        .weights
        .iter()
        .zip(x)
        .map(|(&weight, &value)| format!("{} × {}", factor(weight), factor(value)));
    format!(
        "{} = {}",
        products.chain([factor(line.bias)]).collect::<Vec<_>>().join(" + "),
        shortest(score)
    )
}

fn verdict(prediction: bool) -> String {
    format!(
        "which is {}, so the prediction is {}",
        if prediction { "zero or more" } else { "below zero" },
        sign(prediction)
    )
}

fn sign(is_positive: bool) -> &'static str {
    if is_positive { "+1" } else { "-1" }
}

fn vector(values: &[f64]) -> String {
    format!("({})", values.iter().map(|&value| shortest(value)).collect::<Vec<_>>().join(", "))
}
