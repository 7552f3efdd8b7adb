//! One calculation on one point, in exact arithmetic, to be shown in full.

use std::sync::Arc;

use dashu::rational::RBig;

use super::fit::check_weights;
use super::scored::slope_intercept;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::number::{decimal_product, exact, nearest};
use crate::perceptron::data::Rows;
use crate::perceptron::geometry::{Line, exact_dot};
use crate::perceptron::settings::ExampleSettings;
use crate::perceptron::trainer::{self, Arithmetic, Budget, Keep, Overflow, Plan, Rule};

#[derive(Clone, Debug)]
pub struct Example {
    pub settings: ExampleSettings,
    /// Each weight times its feature.
    pub contributions: Vec<f64>,
    pub score: f64,
    /// True for +1.
    pub prediction: bool,
    /// Present when the example has a label.
    pub after: Option<After>,
}

/// Where the rule leaves an example's line.
#[derive(Clone, Debug)]
pub struct After {
    /// Whether `y·score <= 0`, the test of the default rule. If not, nothing has moved.
    pub updated: bool,
    pub line: Line,
    pub score: f64,
    pub prediction: bool,
}

impl Example {
    pub fn new(settings: &ExampleSettings) -> Result<Self> {
        let ExampleSettings { line, x, .. } = settings;
        check_weights(line, x.len(), "weights")?;
        let contributions: Vec<f64> =
            line.weights.iter().zip(x).map(|(&w, &x)| decimal_product(w, x)).collect();
        let worked = || {
            contributions.iter().try_for_each(|&contribution| finite(contribution).map(drop))?;
            let after = settings.y.map(|label| update(settings, label)).transpose()?;
            Ok((forward(line, x)?, after))
        };
        let ((score, prediction), after) = worked().map_err(|Overflow| {
            Diagnostic::invalid("this example overflows exact arithmetic")
                .key("x")
                .hint("use numbers with fewer digits")
        })?;
        Ok(Self { settings: settings.clone(), contributions, score, prediction, after })
    }

    /// The boundary before any update, unless it is vertical or there is none.
    pub fn slope_intercept(&self) -> Option<(f64, f64)> {
        slope_intercept(&self.settings.line, Arithmetic::Exact)
    }
}

impl After {
    pub fn slope_intercept(&self) -> Option<(f64, f64)> {
        slope_intercept(&self.line, Arithmetic::Exact)
    }
}

/// The score and the prediction.
fn forward(line: &Line, x: &[f64]) -> std::result::Result<(f64, bool), Overflow> {
    let (weights, bias) = line.printed();
    let score = exact_dot(&weights, &x.iter().copied().map(exact).collect::<Vec<_>>()) + bias;
    Ok((finite(nearest(&score))?, score >= RBig::ZERO))
}

/// An update is an epoch on one row, so that an example shows what the trainer does.
fn update(settings: &ExampleSettings, label: bool) -> std::result::Result<After, Overflow> {
    let plan = Plan {
        rule: Rule::Score,
        learning_rate: settings.learning_rate,
        start: settings.line.clone(),
        max_epochs: 1,
        shuffle: None,
        keep: Keep::Last,
        arithmetic: Arithmetic::Exact,
    };
    let row = Rows::new(settings.x.len(), settings.x.clone(), vec![label]);
    let trace = trainer::train(Arc::new(row), &plan, &Budget::new(limits::TRAINING_WORK))
        .map_err(|_| Overflow)?;
    let (score, prediction) = forward(&trace.kept, &settings.x)?;
    let updated = trace.outcome != trainer::Outcome::Converged;
    Ok(After { updated, line: trace.kept, score, prediction })
}

fn finite(value: f64) -> std::result::Result<f64, Overflow> {
    if value.is_finite() { Ok(value) } else { Err(Overflow) }
}
