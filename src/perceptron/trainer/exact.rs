//! Exact decimal arithmetic. Training only adds, so scaled integers are enough.
//!
//! Values count units of 10^-p, the rate and the bias units of 10^-q, and so weights units of
//! 10^-(p+q) and scores units of 10^-(2p+q).

use std::sync::Arc;

use dashu::integer::{IBig, UBig};
use dashu::rational::RBig;
use fearless_simd::Simd;

use super::budget::{FIXED_PRODUCT, UNBOUNDED_PRODUCT};
use super::space::{Space, State};
use super::{Overflow, Plan};
use crate::number::{self, Decimal};
use crate::perceptron::arithmetic::{Number, Scorer};
use crate::perceptron::data::Rows;
use crate::perceptron::geometry::Line;

/// Far enough below `i128::MAX` that an estimate in floats can be held against it.
const RANGE: f64 = 1e38;

impl Number for i128 {
    const ZERO: Self = 0;

    fn to_f64(self) -> f64 {
        self as f64
    }

    fn fingerprint(self) -> u64 {
        self as u64 ^ ((self >> 64) as u64).wrapping_mul(3)
    }
}

pub struct Exact {
    rows: Arc<Rows>,
    values: Vec<i128>,
    rate: i128,
    start: State<i128>,
    /// p.
    value_places: i32,
    /// q.
    bias_places: i32,
    /// The largest magnitude among `values`.
    largest: f64,
}

impl Exact {
    pub fn new(rows: Arc<Rows>, plan: &Plan) -> Result<Self, Overflow> {
        let places = |values: &[f64]| {
            values.iter().fold(0, |most, &value| most.max(Decimal::of(value).places))
        };
        let units = |value: f64, places| Decimal::of(value).in_units(places).ok_or(Overflow);
        let all_units = |values: &[f64], places| -> Result<Vec<i128>, Overflow> {
            values.iter().map(|&value| units(value, places)).collect()
        };
        let value_places = places(rows.values());
        let bias_places = places(&[plan.learning_rate, plan.start.bias])
            .max(places(&plan.start.weights) - value_places);
        let values = all_units(rows.values(), value_places)?;
        Ok(Self {
            rate: units(plan.learning_rate, bias_places)?,
            start: State {
                weights: all_units(&plan.start.weights, value_places + bias_places)?,
                bias: units(plan.start.bias, bias_places)?,
            },
            largest: largest_magnitude(&values),
            rows,
            values,
            value_places,
            bias_places,
        })
    }
}

impl Space for Exact {
    type Number = i128;
    type Scorer = Width;

    fn rows(&self) -> &Rows {
        &self.rows
    }

    fn values(&self) -> &[i128] {
        &self.values
    }

    fn rate(&self) -> i128 {
        self.rate
    }

    fn start(&self) -> State<i128> {
        self.start.clone()
    }

    fn scorer(&self, state: &State<i128>) -> Result<Width, Overflow> {
        // The most that a weight and the bias can reach, were every row an update.
        let steps = self.rows.len() as f64 * self.rate as f64;
        let weight = largest_magnitude(&state.weights) + steps * self.largest;
        let bias = state.bias.unsigned_abs() as f64 + steps;
        if weight.max(bias) > RANGE {
            return Err(Overflow);
        }
        let products = state.weights.len() as f64 * weight * self.largest;
        Ok(match 10i128.checked_pow(2 * self.value_places as u32) {
            Some(bias_factor) if products + bias * (bias_factor as f64) < RANGE => {
                Width::Fixed { bias_factor }
            }
            _ => Width::Unbounded { value_places: self.value_places },
        })
    }

    fn line(&self, state: &State<i128>) -> Line {
        let places = self.value_places + self.bias_places;
        Line {
            weights: state
                .weights
                .iter()
                .map(|&units| Decimal { units, places }.to_f64())
                .collect(),
            bias: Decimal { units: state.bias, places: self.bias_places }.to_f64(),
        }
    }

    fn score(&self, state: &State<i128>, row: usize) -> f64 {
        let units = unbounded_score(&state.weights, state.bias, self.x(row), self.value_places);
        nearest(units, 2 * self.value_places + self.bias_places, 1)
    }

    fn average(&self, last: &State<i128>, delays: &[u64], visits: u64) -> Line {
        let total = |units: &i128| IBig::from(*units) * visits;
        let mut weights: Vec<IBig> = last.weights.iter().map(total).collect();
        let mut bias = total(&last.bias);
        for (row, (&label, &delay)) in self.rows.labels().iter().zip(delays).enumerate() {
            let missed = IBig::from(self.rate * i128::y(label)) * delay;
            weights.iter_mut().zip(self.x(row)).for_each(|(sum, &x)| *sum -= &missed * x);
            bias -= missed;
        }
        let places = self.value_places + self.bias_places;
        Line {
            weights: weights.into_iter().map(|sum| nearest(sum, places, visits)).collect(),
            bias: nearest(bias, self.bias_places, visits),
        }
    }
}

/// The integers that a score needs. It has about twice the digits of a value, and may not fit
/// where the weights do.
#[derive(Clone, Copy)]
pub enum Width {
    Fixed { bias_factor: i128 },
    Unbounded { value_places: i32 },
}

impl Scorer<i128> for Width {
    #[inline]
    fn score<V: Simd>(
        self,
        _: V,
        weights: &[i128],
        bias: i128,
        x: &[i128],
    ) -> Result<i128, Overflow> {
        Ok(match self {
            Self::Fixed { bias_factor } => {
                weights.iter().zip(x).map(|(w, x)| w * x).sum::<i128>() + bias * bias_factor
            }
            Self::Unbounded { value_places } => {
                let score = unbounded_score(weights, bias, x, value_places);
                score.cmp(&IBig::ZERO) as i128
            }
        })
    }

    fn product_cost(self) -> u64 {
        match self {
            Self::Fixed { .. } => FIXED_PRODUCT,
            Self::Unbounded { .. } => UNBOUNDED_PRODUCT,
        }
    }
}

fn unbounded_score(weights: &[i128], bias: i128, x: &[i128], value_places: i32) -> IBig {
    let bias = IBig::from(bias) * power_of_ten(2 * value_places);
    weights.iter().zip(x).fold(bias, |sum, (&w, &x)| sum + IBig::from(w) * x)
}

/// The float nearest to `units` × 10^-`places` / `divisor`.
fn nearest(units: IBig, places: i32, divisor: u64) -> f64 {
    number::nearest(&RBig::from_parts(units, power_of_ten(places) * divisor))
}

fn power_of_ten(exponent: i32) -> UBig {
    UBig::from(10u8).pow(exponent as usize)
}

fn largest_magnitude(values: &[i128]) -> f64 {
    values.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0) as f64
}
