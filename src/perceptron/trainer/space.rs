//! What the training loop needs from an arithmetic.

use std::ops::{Add, AddAssign, Mul};

use fearless_simd::Simd;

use super::Overflow;
use super::screen::Screen;
use crate::perceptron::data::Rows;
use crate::perceptron::geometry::Line;

pub trait Number:
    Copy
    + From<i8>
    + PartialOrd
    + Add<Output = Self>
    + AddAssign
    + Mul<Output = Self>
    + Send
    + Sync
    + 'static
{
    const ZERO: Self;

    /// +1 for the positive class and -1 for the negative.
    fn y(label: bool) -> Self {
        Self::from(if label { 1 } else { -1 })
    }

    fn to_f64(self) -> f64;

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
    /// A number with the sign of `w·x + b`, which is all that either rule reads. That sign
    /// never depends on which instructions `simd` offers.
    fn score<V: Simd>(self, simd: V, weights: &[N], bias: N, x: &[N]) -> Result<N, Overflow>;

    /// The cost of one product, to a `Budget`.
    fn product_cost(self) -> u64;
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
