//! What the training loop needs from an arithmetic.

use std::ops::{Add, AddAssign, Mul};

use super::Overflow;
use crate::data::Rows;
use crate::geometry::Line;

pub trait Number:
    Copy + PartialOrd + Add<Output = Self> + AddAssign + Mul<Output = Self> + Send + Sync + 'static
{
    const ZERO: Self;
    /// The `y` of the negative class and of the positive.
    const LABELS: [Self; 2];

    /// The same for equal numbers.
    fn fingerprint(self) -> u64;
}

/// A line in an arithmetic's own numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct State<N> {
    pub weights: Vec<N>,
    pub bias: N,
}

pub trait Scorer<N>: Copy {
    /// A number with the sign of `w·x + b`, which is all that either rule reads.
    fn score(self, weights: &[N], bias: N, x: &[N]) -> Result<N, Overflow>;
}

/// The training rows, the learning rate and the start, in one arithmetic.
pub trait Space: Send + Sync + 'static {
    type Number: Number;
    type Scorer: Scorer<Self::Number>;

    fn rows(&self) -> &Rows;

    /// The rows' values, row after row.
    fn values(&self) -> &[Self::Number];

    fn rate(&self) -> Self::Number;

    fn start(&self) -> State<Self::Number>;

    /// A scorer for every line that one epoch can reach from `state`. Range and rounding are
    /// checked here, once, and not for each row.
    fn scorer(&self, state: &State<Self::Number>) -> Result<Self::Scorer, Overflow>;

    /// The nearest floats.
    fn line(&self, state: &State<Self::Number>) -> Line;

    /// The nearest float to a row's score.
    fn score(&self, state: &State<Self::Number>, row: usize) -> f64;

    /// The mean line over `visits` visits to rows, which ended on `last`. A row's delay is the
    /// number of visits that came before an update on it, summed over those updates.
    fn average(&self, last: &State<Self::Number>, delays: &[u64], visits: u64) -> Line;
}
