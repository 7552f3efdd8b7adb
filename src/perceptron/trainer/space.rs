//! What the training loop needs from an arithmetic.

use super::screen::Screen;
use crate::perceptron::arithmetic::{Number, Overflow, Scorer};
use crate::perceptron::data::Rows;
use crate::perceptron::geometry::Line;

/// A line in an arithmetic's own numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct State<N> {
    pub weights: Vec<N>,
    pub bias: N,
}

/// The training rows, the learning rate and the start, in one arithmetic.
pub trait Space: Send + Sync + 'static {
    type Number: Number;
    type Scorer: Scorer<Self::Number>;

    fn rows(&self) -> &Rows;

    /// The rows' values, row after row.
    fn values(&self) -> &[Self::Number];

    fn x(&self, row: usize) -> &[Self::Number] {
        let features = self.rows().features();
        &self.values()[row * features..][..features]
    }

    fn rate(&self) -> Self::Number;

    fn start(&self) -> State<Self::Number>;

    /// A scorer for every line that one epoch can reach from `state`. Range and rounding are
    /// checked here, once, and not for each row.
    fn scorer(&self, state: &State<Self::Number>) -> Result<Self::Scorer, Overflow>;

    /// A screen for an epoch in the given order of rows, counted from 0, if one is worth having
    /// after an epoch with so many mistakes.
    fn screen(&self, _epoch: usize, _mistakes: usize) -> Option<&Screen> {
        None
    }

    /// The nearest floats.
    fn line(&self, state: &State<Self::Number>) -> Line;

    /// The nearest float to a row's score.
    fn score(&self, state: &State<Self::Number>, row: usize) -> f64;

    /// The mean line over `visits` visits to rows, which ended on `last`. A row's delay is the
    /// number of visits that came before an update on it, summed over those updates.
    fn average(&self, last: &State<Self::Number>, delays: &[u64], visits: u64) -> Line;
}
