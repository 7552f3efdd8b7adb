//! The training loop and its trace.
//!
//! `rule` is the perceptron, and `pass` shows it each row once. `train` repeats that until there is
//! an outcome, and `replay` finds any epoch or update again. `exact` and `float` are the two
//! arithmetics, each a `space::Space`. `screen` spares a long run most of its rows, and `budget`
//! ends one that takes too long.

mod budget;
mod exact;
mod float;
mod pass;
mod replay;
mod screen;
mod space;
mod train;

use std::sync::Arc;

use crate::perceptron::data::Rows;
use crate::perceptron::geometry::Line;

pub use super::arithmetic::Overflow;
pub use super::rule::Rule;
pub use budget::{Budget, EpochCost, FIXED_PRODUCT, FLOAT_PRODUCT};
pub use replay::{Replay, Update};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// Decimals, as a reader with a pencil would work them.
    Exact,
    Float,
}

/// Which line a run hands over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Last,
    /// Of the lines that epochs ended on, the earliest with the fewest rows wrong. A run that
    /// converged keeps its last line, which has none wrong.
    Best,
    /// The mean of the line after each row was shown, over every epoch that ran. That holds for a
    /// run that converged too, whose average may get a row wrong though its last line does not.
    Averaged,
}

/// How to train.
#[derive(Clone, Debug)]
pub struct Plan {
    pub rule: Rule,
    pub learning_rate: f64,
    pub start: Line,
    /// At least 1.
    pub max_epochs: usize,
    /// With a seed, each epoch draws its own order of rows.
    pub shuffle: Option<u64>,
    pub keep: Keep,
    pub arithmetic: Arithmetic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The last epoch had no mistake.
    Converged,
    /// In fixed row order, the last epoch ended on the line of the start or of an earlier epoch.
    Cycled,
    /// `max_epochs` ran out.
    Stopped,
}

/// Why training came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Overflow,
    OverBudget,
}

impl From<Overflow> for Halt {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

/// What training came to.
pub struct Trace {
    pub outcome: Outcome,
    /// For a run that cycled, the epoch whose line came back, or 0 for the start.
    pub repeats_epoch: Option<usize>,
    pub kept: Line,
    /// The epoch, counted from 1, that ended on the kept line. An average has none.
    pub kept_epoch: Option<usize>,
    pub replay: Box<dyn Replay>,
}

/// Trains on `rows`, of which there is at least one.
pub fn train(rows: Arc<Rows>, plan: &Plan, budget: &Budget) -> Result<Trace, Halt> {
    match plan.arithmetic {
        Arithmetic::Exact => train::train(exact::Exact::new(rows, plan)?, plan, budget),
        Arithmetic::Float => train::train(float::Float::new(rows, plan), plan, budget),
    }
}
