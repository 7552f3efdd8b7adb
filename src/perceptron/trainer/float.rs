//! Floating-point arithmetic, bit for bit as scikit-learn does it.
//!
//! That sums a score in column order, which no processor can do in parallel. But the rule reads
//! only the sign. So the sum is taken in lanes, and again in order only when it is so near zero
//! that rounding could have changed the sign.

use std::sync::{Arc, OnceLock};

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::budget::FLOAT_PRODUCT;
use super::screen::Screen;
use super::space::{Space, State};
use super::{Overflow, Plan};
use crate::number::largest_magnitude;
use crate::perceptron::arithmetic::{Number, Scorer};
use crate::perceptron::data::Rows;
use crate::perceptron::geometry::Line;

const LANES: usize = 4;
/// A screen costs a few epochs to make. So a run gets one only if it may be this long, and has not
/// ended in the first few.
const LONG_RUN: usize = 12;
const UNSCREENED_EPOCHS: usize = 2;

impl Number for f64 {
    const ZERO: Self = 0.0;

    fn to_f64(self) -> f64 {
        self
    }

    fn fingerprint(self) -> u64 {
        // Adding zero turns -0 into 0.
        (self + 0.0).to_bits()
    }
}

pub struct Float {
    rows: Arc<Rows>,
    rate: f64,
    start: Line,
    largest: f64,
    may_be_long: bool,
    screen: OnceLock<Option<Screen>>,
}

impl Float {
    pub fn new(rows: Arc<Rows>, plan: &Plan) -> Self {
        let largest = rows.largest();
        Self {
            rows,
            rate: plan.learning_rate,
            start: plan.start.clone(),
            largest,
            may_be_long: plan.max_epochs >= LONG_RUN,
            screen: OnceLock::new(),
        }
    }
}

impl Space for Float {
    type Number = f64;
    type Scorer = InLanes;

    fn rows(&self) -> &Rows {
        &self.rows
    }

    fn values(&self) -> &[f64] {
        self.rows.values()
    }

    fn rate(&self) -> f64 {
        self.rate
    }

    fn start(&self) -> State<f64> {
        State { weights: self.start.weights.clone(), bias: self.start.bias }
    }

    fn scorer(&self, state: &State<f64>) -> Result<InLanes, Overflow> {
        let (features, rows) = (state.weights.len() as f64, self.rows.len() as f64);
        let weight = largest_magnitude(&state.weights);
        if !(weight.is_finite() && state.bias.is_finite()) {
            return Err(Overflow);
        }
        // The most that the products in one score can total, were every row an update.
        let reach = features * ((weight + rows * (self.rate * self.largest)) * self.largest);
        // In any order, a sum of d products is within d·ε/2 of their total magnitude, give or take
        // underflow. This allows for two such sums twice over. Adding the bias keeps the sign.
        let tolerance = if reach + state.bias.abs() + rows * self.rate < f64::MAX / 4.0 {
            reach * (2.0 * features * f64::EPSILON) + f64::MIN_POSITIVE
        } else {
            f64::INFINITY
        };
        Ok(InLanes { tolerance })
    }

    fn screen(&self, epoch: usize, mistakes: usize) -> Option<&Screen> {
        let is_worth_it =
            self.may_be_long && epoch >= UNSCREENED_EPOCHS && Screen::pays(&self.rows, mistakes);
        is_worth_it
            .then(|| self.screen.get_or_init(|| Screen::new(&self.rows, self.rate)))?
            .as_ref()
    }

    fn line(&self, state: &State<f64>) -> Line {
        Line { weights: state.weights.clone(), bias: state.bias }
    }

    fn score(&self, state: &State<f64>, row: usize) -> f64 {
        self.line(state).score(self.rows.x(row))
    }

    fn average(&self, last: &State<f64>, delays: &[u64], visits: u64) -> Line {
        let mut line = self.line(last);
        for ((x, label), &delay) in self.rows.iter().zip(delays).filter(|(_, delay)| **delay > 0) {
            let missed = self.rate * f64::y(label) * (delay as f64 / visits as f64);
            line.weights.iter_mut().zip(x).for_each(|(weight, value)| *weight -= missed * value);
            line.bias -= missed;
        }
        line
    }
}

#[derive(Clone, Copy)]
pub struct InLanes {
    /// A score farther than this from zero has the same sign in any order of summing.
    tolerance: f64,
}

impl Scorer<f64> for InLanes {
    #[inline(always)]
    fn score<V: Simd>(
        self,
        simd: V,
        weights: &[f64],
        bias: f64,
        x: &[f64],
    ) -> Result<f64, Overflow> {
        let quick = dot_in_lanes(simd, weights, x) + bias;
        if quick.abs() > self.tolerance {
            return Ok(quick);
        }
        let score = weights.iter().zip(x).fold(0.0, |sum, (w, x)| sum + w * x) + bias;
        if score.is_finite() { Ok(score) } else { Err(Overflow) }
    }

    fn product_cost(self) -> u64 {
        FLOAT_PRODUCT
    }
}

#[inline(always)]
fn dot_in_lanes<V: Simd>(simd: V, weights: &[f64], x: &[f64]) -> f64 {
    let (weights, weights_rest) = weights.as_chunks::<LANES>();
    let (x, x_rest) = x.split_at(weights.len() * LANES);
    let rest: f64 = weights_rest.iter().zip(x_rest).map(|(w, x)| w * x).sum();
    if weights.is_empty() {
        return rest;
    }
    let (weight_pairs, odd_weights) = weights.as_chunks::<2>();
    let (x_pairs, odd_x) = x.as_chunks::<LANES>().0.as_chunks::<2>();
    // Two sums, so that each addition need not wait for the one before.
    let mut sums = [f64x4::splat(simd, -0.0); 2];
    if let ([w], [x]) = (odd_weights, odd_x) {
        sums[0] = f64x4::from_slice(simd, w) * f64x4::from_slice(simd, x);
    }
    for (w, x) in weight_pairs.iter().zip(x_pairs) {
        sums[0] += f64x4::from_slice(simd, &w[0]) * f64x4::from_slice(simd, &x[0]);
        sums[1] += f64x4::from_slice(simd, &w[1]) * f64x4::from_slice(simd, &x[1]);
    }
    (sums[0] + sums[1]).reduce_sum() + rest
}
