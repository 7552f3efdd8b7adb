//! `example.X`.

use std::sync::Arc;

use super::known::{About, Field, Known};
use super::scored::boundary;
use super::step::sign;
use super::{Fact, Subject};
use crate::perceptron::experiment::{After, Example};

const NO_LABEL: &str = "the example has no `y`, so it makes no update";

fn after(after: &After) -> About {
    let fields = vec![
        ("weights", after.line.weights[..].into()),
        ("bias", after.line.bias.into()),
        ("score", after.score.into()),
        ("prediction", sign(after.prediction)),
        ("boundary", boundary(&after.line, after.slope_intercept())),
    ];
    About(fields, Subject::Weights(after.line.clone(), Vec::new()))
}

impl Known for Example {
    const FIELDS: &'static [Field<Self>] = &[
        ("score", |example| Ok(example.score.into())),
        ("prediction", |example| Ok(sign(example.prediction))),
        ("contributions", |example| Ok(example.contributions[..].into())),
        ("boundary", |example| Ok(boundary(&example.settings.line, example.slope_intercept()))),
        ("updates", |example| {
            Ok(Fact::or_absent(example.after.as_ref().map(|after| after.updated), NO_LABEL))
        }),
        ("after", |example| Ok(Fact::or_absent(example.after.as_ref().map(after), NO_LABEL))),
        ("weights", |example| Ok(example.settings.line.weights[..].into())),
        ("bias", |example| Ok(example.settings.line.bias.into())),
        ("x", |example| Ok(example.settings.x[..].into())),
        ("y", |example| Ok(Fact::or_absent(example.settings.y.map(sign), NO_LABEL))),
        ("learning_rate", |example| Ok(example.settings.learning_rate.into())),
    ];

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Example(Arc::clone(this))
    }
}
