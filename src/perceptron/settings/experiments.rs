//! `[run.X]`, `[line.X]`, `[example.X]` and `[sweep.X]`.

use super::values;
use super::{ExampleSettings, Expect, LineSettings, RunSettings, Scale, SweepSettings, Word, data};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::perceptron::data::{Origin, Recipe};
use crate::perceptron::geometry::Line;
use crate::perceptron::trainer::{Arithmetic, Keep, Outcome, Rule};
use crate::spec::Value;
use crate::spec::{Named, Section};

const LINE_KEYS: [&str; 2] = ["weights", "bias"];

pub fn run(section: &Section, data: &Named<Recipe>) -> Option<RunSettings> {
    section.allow(&[
        &["data", "rule", "learning_rate", "start", "max_epochs", "shuffle"],
        &["scale", "keep", "folds", "arithmetic", "expect"],
    ]);
    let data = data.named_by(section);
    let features = data.as_ref().and_then(|(_, recipe)| data::features(&recipe.origin));
    let scale = section.read("scale", |value| value.choice(Scale::WORDS)).unwrap_or(Scale::None);
    let arithmetic = section.read("arithmetic", |value| match value.choice(Arithmetic::WORDS)? {
        Arithmetic::Exact if scale == Scale::Standard => value.refuse(
            "exact arithmetic cannot follow `scale = \"standard\"`, which takes square roots",
            "remove `arithmetic` or `scale`",
        ),
        arithmetic => Some(arithmetic),
    });
    Some(RunSettings {
        rule: section.read("rule", |value| value.choice(Rule::WORDS)).unwrap_or(Rule::Score),
        learning_rate: learning_rate(section),
        start: section.read("start", |value| start(value, features)),
        max_epochs: section.read("max_epochs", epochs).unwrap_or(1000),
        shuffle: section.read("shuffle", values::seed),
        scale,
        keep: section.read("keep", |value| value.choice(Keep::WORDS)).unwrap_or(Keep::Last),
        folds: section.read("folds", |value| value.count(2..=limits::FOLDS)),
        expect: section.read("expect", expect).unwrap_or_default(),
        // Last, so that the settings above are checked even without a data set.
        arithmetic: arithmetic.unwrap_or(default_arithmetic(data.as_ref()?.1, scale)),
        data: data?.0,
    })
}

fn default_arithmetic(recipe: &Recipe, scale: Scale) -> Arithmetic {
    match (&recipe.origin, scale) {
        (Origin::File(_) | Origin::Blobs { .. }, _) | (_, Scale::Standard) => Arithmetic::Float,
        (Origin::TwoLines { .. } | Origin::Gate(_) | Origin::Inline { .. }, _) => Arithmetic::Exact,
    }
}

fn learning_rate(section: &Section) -> f64 {
    section.read("learning_rate", Value::positive).unwrap_or(1.0)
}

fn epochs(value: Value) -> Option<usize> {
    value.count(1..=limits::EPOCHS)
}

fn inline_table<'a>(value: Value<'a>, example: &str) -> Option<Section<'a>> {
    if value.toml.get_ref().is_table() {
        Section::of(value, &format!("`{}`", value.key))
    } else {
        value.wrong_type("a table", &format!("`{} = {{ {example} }}`", value.key))
    }
}

fn start(value: Value, features: Option<usize>) -> Option<Line> {
    let section = inline_table(value, "weights = [0, 0], bias = 0")?;
    section.allow(&[&LINE_KEYS]);
    let bias = section.read("bias", Value::number).unwrap_or(0.0);
    let weights = match (section.get("weights"), features) {
        (None, Some(features)) => vec![0.0; features],
        _ => weights(&section, features)?,
    };
    Some(Line { weights, bias })
}

fn expect(value: Value) -> Option<Expect> {
    let section = inline_table(value, "outcome = \"converged\"")?;
    section.allow(&[&["outcome", "converged_epoch", "train_accuracy", "held_out_accuracy"]]);
    Some(Expect {
        outcome: section.read("outcome", |value| value.choice(Outcome::WORDS)),
        converged_epoch: section.read("converged_epoch", epochs),
        train_accuracy: section.read("train_accuracy", accuracy),
        held_out_accuracy: section.read("held_out_accuracy", accuracy),
    })
}

fn accuracy(value: Value) -> Option<f64> {
    match value.approximate()? {
        share @ 0.0..=1.0 => Some(share),
        _ => value.refuse(format!("`{}` is a share, from 0 to 1", value.key), "write 0.95 for 95%"),
    }
}

fn weights(section: &Section, features: Option<usize>) -> Option<Vec<f64>> {
    values::per_feature(section.require("weights", "[1, -1]")?, features, Value::number)
}

fn chosen_line(section: &Section, features: Option<usize>) -> Option<Line> {
    let bias = section.require("bias", "0").and_then(Value::number);
    Some(Line { weights: weights(section, features)?, bias: bias? })
}

pub fn line(section: &Section, data: &Named<Recipe>) -> Option<LineSettings> {
    section.allow(&[&["data"], &LINE_KEYS]);
    let data = data.named_by(section);
    let features = data.as_ref().and_then(|(_, recipe)| data::features(&recipe.origin));
    let line = chosen_line(section, features)?;
    let (data, recipe) = data?;
    Some(LineSettings { data, line, arithmetic: default_arithmetic(recipe, Scale::None) })
}

pub fn example(section: &Section) -> Option<ExampleSettings> {
    section.allow(&[&LINE_KEYS, &["x", "y", "learning_rate"]]);
    if section.get("y").is_none() {
        section.refuse_key("learning_rate", || {
            Diagnostic::invalid("`learning_rate` is for an update, and this example has no label")
                .hint("add `y = 1` or `y = -1`")
        });
    }
    let x = section.require("x", "[1, 2]").and_then(|value| value.filled_list(Value::number));
    Some(ExampleSettings {
        y: section.read("y", values::label).map(|label| label == 1),
        learning_rate: learning_rate(section),
        line: chosen_line(section, x.as_ref().map(Vec::len))?,
        x: x?,
    })
}

pub fn sweep(
    section: &Section,
    runs: &Named<RunSettings>,
    data: &Named<Recipe>,
) -> Option<SweepSettings> {
    section.allow(&[&["run", "seeds"]]);
    let seeds = section.require("seeds", "100").and_then(|value| value.count(1..=limits::SEEDS));
    let (run, settings) = runs.named_by(section)?;
    if settings.shuffle.is_none() && !data.get(&settings.data)?.is_seeded() {
        return section.get("run")?.refuse(
            format!("[run.{run}] has no seed to sweep: every repeat would be the same"),
            "give the run a `shuffle`, or its data set a `hold_out` or a `flip`",
        );
    }
    Some(SweepSettings { run, seeds: seeds? })
}
