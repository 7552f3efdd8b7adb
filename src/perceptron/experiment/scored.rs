//! A line beside a data set: what it predicts, and how much of that is right.

use std::sync::{Arc, OnceLock};

use super::fit::check_weights;
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{self, exact, nearest, round_significant};
use crate::perceptron::data::{DataSet, Rows};
use crate::perceptron::evidence::{Confusion, Tally};
use crate::perceptron::geometry::{Line, exact_dot, exact_signs};
use crate::perceptron::trainer::Arithmetic;

/// The significant digits that a printed weight may be rounded to. One more is all of them.
const PRINTED_DIGITS: std::ops::RangeInclusive<usize> = 4..=16;
/// In exact arithmetic, a weight with no more digits than this is taken for a decimal, not noise.
const EXACT_DIGITS: usize = 14;

/// A run's kept line, or one that someone chose. Everything is worked out when first read.
pub struct Scored {
    data: Arc<DataSet>,
    train: Assessment,
    held_out: Option<Assessment>,
    printed: OnceLock<Line>,
}

impl Scored {
    /// Fails if the line does not fit the data, or a score overflows.
    pub fn new(data: Arc<DataSet>, line: Line, arithmetic: Arithmetic) -> Result<Self> {
        check_weights(&line, data.train.features(), "weights")?;
        let assess = |rows: &Arc<Rows>, copies| {
            Assessment::new(rows.clone(), copies, line.clone(), arithmetic)
        };
        let train = assess(&data.train, 0)?;
        let held_out =
            data.held_out.as_ref().map(|rows| assess(rows, data.held_out_copies)).transpose()?;
        Ok(Self { data, train, held_out, printed: OnceLock::new() })
    }

    pub fn data(&self) -> &Arc<DataSet> {
        &self.data
    }

    pub fn line(&self) -> &Line {
        &self.train.line
    }

    pub fn arithmetic(&self) -> Arithmetic {
        self.train.arithmetic
    }

    pub fn train(&self) -> &Assessment {
        &self.train
    }

    pub fn held_out(&self) -> Option<&Assessment> {
        self.held_out.as_ref()
    }

    /// Whether every training row is right.
    pub fn separates(&self) -> bool {
        self.train.tally().is_perfect()
    }

    /// The boundary in the plane, unless it is vertical or there is none.
    pub fn slope_intercept(&self) -> Option<(f64, f64)> {
        slope_intercept(self.line(), self.arithmetic())
    }

    /// The line to show a reader, to be written with `number::shortest`. It has the fewest digits
    /// at which a pencil gets every prediction that the tallies count, or else all of them.
    pub fn printed(&self) -> &Line {
        self.printed.get_or_init(|| {
            let line = self.line();
            let rounded = |digits| {
                let round = |&value: &f64| round(value, digits, self.arithmetic());
                Line { weights: line.weights.iter().map(round).collect(), bias: round(&line.bias) }
            };
            let agrees = |candidate: &Line| {
                std::iter::once(&self.train).chain(&self.held_out).all(|part| {
                    predict(candidate, &part.rows, Arithmetic::Exact) == part.predictions()
                })
            };
            PRINTED_DIGITS
                .map(rounded)
                .find(|candidate| candidate == line || agrees(candidate))
                .unwrap_or_else(|| line.clone())
        })
    }
}

/// Rounds to `digits`, but never further than any other number on a page would be.
fn round(value: f64, digits: usize, arithmetic: Arithmetic) -> f64 {
    if arithmetic == Arithmetic::Exact && round_significant(value, EXACT_DIGITS) == value {
        return value;
    }
    let (rounded, usual) =
        (round_significant(value, digits), number::print(value).parse().unwrap_or(value));
    if (usual - value).abs() < (rounded - value).abs() { usual } else { rounded }
}

/// How a line does on the training rows, or on the held-out ones.
pub struct Assessment {
    rows: Arc<Rows>,
    /// How many of them repeat an earlier one.
    copies: usize,
    line: Line,
    arithmetic: Arithmetic,
    predictions: OnceLock<(Vec<bool>, Confusion)>,
    scores: OnceLock<Vec<f64>>,
}

impl Assessment {
    pub(super) fn new(
        rows: Arc<Rows>,
        copies: usize,
        line: Line,
        arithmetic: Arithmetic,
    ) -> Result<Self> {
        let weights: f64 = line.weights.iter().map(|weight| weight.abs()).sum();
        let is_in_range = weights * rows.largest() + line.bias.abs() < f64::MAX / 2.0;
        let assessment = Self {
            rows,
            copies,
            line,
            arithmetic,
            predictions: OnceLock::new(),
            scores: OnceLock::new(),
        };
        if is_in_range || assessment.scores().iter().all(|score| score.is_finite()) {
            return Ok(assessment);
        }
        Err(Diagnostic::invalid("a score of this line overflows")
            .key("weights")
            .hint("use smaller weights, or `stretch` the data by a factor below 1"))
    }

    pub fn rows(&self) -> &Arc<Rows> {
        &self.rows
    }

    /// For each row, true if the positive class is predicted.
    pub fn predictions(&self) -> &[bool] {
        &self.predicted().0
    }

    pub fn confusion(&self) -> Confusion {
        self.predicted().1
    }

    pub fn tally(&self) -> Tally {
        Tally { copies: self.copies, ..self.confusion().tally() }
    }

    /// The rows, counted from 0, that are predicted wrongly.
    pub fn wrong_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&row| self.predictions()[row] != self.rows.labels()[row])
    }

    pub fn scores(&self) -> &[f64] {
        self.scores.get_or_init(|| match self.arithmetic {
            Arithmetic::Float => self.rows.iter().map(|(x, _)| self.line.score(x)).collect(),
            Arithmetic::Exact => {
                let (weights, bias) = self.line.printed();
                (0..self.rows.len())
                    .map(|row| nearest(&(exact_dot(&weights, &self.rows.written(row)) + &bias)))
                    .collect()
            }
        })
    }

    fn predicted(&self) -> &(Vec<bool>, Confusion) {
        self.predictions.get_or_init(|| {
            let predictions = predict(&self.line, &self.rows, self.arithmetic);
            let confusion = Confusion::new(self.rows.labels(), &predictions);
            (predictions, confusion)
        })
    }
}

/// For each row, whether its score is zero or more.
pub(super) fn predict(line: &Line, rows: &Rows, arithmetic: Arithmetic) -> Vec<bool> {
    match arithmetic {
        Arithmetic::Float => rows.iter().map(|(x, _)| line.score(x) >= 0.0).collect(),
        Arithmetic::Exact => exact_signs(line, rows).into_iter().map(|sign| sign.is_ge()).collect(),
    }
}

pub(super) fn slope_intercept(line: &Line, arithmetic: Arithmetic) -> Option<(f64, f64)> {
    let in_floats = line.slope_intercept()?;
    let over_w2 = |value: f64| nearest(&(-exact(value) / exact(line.weights[1])));
    Some(match arithmetic {
        Arithmetic::Float => in_floats,
        Arithmetic::Exact => (over_w2(line.weights[0]), over_w2(line.bias)),
    })
}
