//! One fit: scale the rows, train on them, and give lines back in the data's own units.

use std::sync::Arc;

use super::work;
use crate::diagnostic::{Diagnostic, Result};
use crate::number::counted;
use crate::perceptron::data::{Rows, Scaling};
use crate::perceptron::geometry::Line;
use crate::perceptron::settings::{RunSettings, Scale};
use crate::perceptron::trainer::{self, Arithmetic, Budget, Halt, Overflow, Plan, Trace};

pub struct Fit {
    /// The rows as the perceptron saw them. `plan` and `trace` are in their units.
    pub rows: Arc<Rows>,
    pub plan: Plan,
    pub trace: Trace,
    scaling: Option<Scaling>,
}

impl Fit {
    pub fn new(mut rows: Arc<Rows>, settings: &RunSettings, budget: &Budget) -> Result<Self> {
        let zeros = || Line { weights: vec![0.0; rows.features()], bias: 0.0 };
        let mut start = settings.start.clone().unwrap_or_else(zeros);
        check_weights(&start, rows.features(), "start")?;
        let mut scaling = None;
        if settings.scale == Scale::Standard {
            let (fitted, scaled) = rows.standardised();
            rows = Arc::new(scaled);
            let scaling = scaling.insert(fitted);
            scaling.scale_line(&mut start.weights, &mut start.bias);
            if !start.is_finite() {
                return Err(Diagnostic::invalid("the start overflows once it is scaled")
                    .key("start")
                    .hint("use smaller weights"));
            }
        }
        let RunSettings { rule, learning_rate, max_epochs, shuffle, keep, arithmetic, .. } =
            *settings;
        let plan = Plan { rule, learning_rate, start, max_epochs, shuffle, keep, arithmetic };
        let trace = trainer::train(rows.clone(), &plan, budget).map_err(|halt| match halt {
            Halt::Overflow => overflowed(arithmetic)(Overflow),
            Halt::OverBudget => work::too_much(),
        })?;
        Ok(Self { rows, plan, trace, scaling })
    }

    pub fn epoch_count(&self) -> usize {
        self.trace.replay.update_totals().len() - 1
    }

    pub fn mistakes(&self) -> u64 {
        self.trace.replay.update_totals()[self.epoch_count()]
    }

    pub fn kept(&self) -> Result<Line> {
        self.unscale(self.trace.kept.clone())
    }

    pub fn unscale(&self, mut line: Line) -> Result<Line> {
        if let Some(scaling) = &self.scaling {
            scaling.unscale_line(&mut line.weights, &mut line.bias);
        }
        if line.is_finite() {
            return Ok(line);
        }
        Err(Diagnostic::invalid("a weight overflows in the data's own units")
            .key("learning_rate")
            .hint("use a smaller `learning_rate`, or `stretch` the features with tiny values"))
    }
}

pub fn overflowed(arithmetic: Arithmetic) -> impl Fn(Overflow) -> Diagnostic {
    move |Overflow| match arithmetic {
        Arithmetic::Exact => Diagnostic::invalid("training overflows exact arithmetic")
            .key("arithmetic")
            .note("it holds 38 digits, from the largest value to the smallest decimal place")
            .hint("set `arithmetic = \"float\"`, or write the numbers with fewer digits"),
        Arithmetic::Float => Diagnostic::invalid("training overflows floating point")
            .key("learning_rate")
            .note("a score or a weight grew past 1.8e308")
            .hint("use a smaller `learning_rate`, or set `scale = \"standard\"`"),
    }
}

pub fn check_weights(line: &Line, features: usize, key: &'static str) -> Result<()> {
    if line.weights.len() == features {
        return Ok(());
    }
    let (weights, features) = (counted(line.weights.len(), "weight"), counted(features, "feature"));
    Err(Diagnostic::invalid(format!("the line has {weights} for {features}"))
        .key(key)
        .hint("give one weight for each feature"))
}
