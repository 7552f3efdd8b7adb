//! A solver's line, held exactly in the data's own units so that it can be scaled and rounded.

use dashu::base::Abs;
use dashu::integer::UBig;
use dashu::rational::RBig;

use super::frame::Frame;
use super::real::{Real, exponent, fractions};
use super::score::exact_dot;
use crate::number::{nearest, round_significant};

/// Every digit of a float.
pub const ALL_DIGITS: usize = 17;

pub struct Solution {
    pub weights: Vec<RBig>,
    pub bias: RBig,
    /// How much each feature can move a score, with the most as one.
    pub influence: Vec<f64>,
    /// The rows nearest to the line, and how much each holds it in place.
    pub support: Vec<usize>,
    pub multipliers: Vec<RBig>,
    /// The solver's rounding error is smaller than a float could show.
    pub is_precise: bool,
}

impl Solution {
    /// The line with this normal in `frame`, with nothing yet known of its support.
    pub fn new<T: Real>(frame: &Frame, normal: &[T]) -> Option<Self> {
        let (offset, features) = normal.split_last()?;
        let moves =
            features.iter().zip(&frame.sizes).map(|(part, &size)| part.size().times(&T::of(size)));
        let most = moves.clone().reduce(|most, next| if next > most { next } else { most })?;
        let share = |by: T| if most > T::of(0.0) { by.over(&most).float() } else { 0.0 };
        // Exact arithmetic cannot overflow on the way back to the data's units.
        let scaled = fractions(features)?.into_iter().zip(fractions(&frame.scales)?);
        let weights: Vec<RBig> = scaled.map(|(part, scale)| part * scale).collect();
        let at_centre = offset.fraction()? * frame.constant.fraction()?;
        Some(Self {
            bias: at_centre - exact_dot(&weights, &fractions(&frame.centres)?),
            weights,
            influence: moves.map(share).collect(),
            support: Vec::new(),
            multipliers: Vec::new(),
            is_precise: false,
        })
    }

    /// The factor that makes the most influential weight a power of ten, and so exact in print.
    pub fn lead_scale(&self) -> RBig {
        let lead = self.influence.iter().position(|&influence| influence == 1.0);
        self.within_range(
            lead.map_or(RBig::ONE, |lead| RBig::ONE / self.weights[lead].clone().abs()),
        )
    }

    /// `scale`, times a power of ten if the scaled line would come near the ends of the floats.
    pub fn within_range(&self, scale: RBig) -> RBig {
        // The one stands for the scores, which must not overflow either.
        let one = RBig::ONE;
        let parts = self.weights.iter().chain([&self.bias, &one]).filter(|part| !part.is_zero());
        let exponents = parts.map(|part| exponent(part) + exponent(&scale));
        let top = exponents.clone().max().unwrap_or(0);
        let bottom = exponents.filter(|exponent| top - exponent < 2090).min().unwrap_or(0);
        if top < 900 && bottom > -900 {
            return scale;
        }
        let shift = ((top + bottom) / 2).max(top - 1010);
        let power = RBig::from(UBig::from(10u8).pow(shift.unsigned_abs() * 30_103 / 100_000));
        if shift > 0 { scale / power } else { scale * power }
    }

    pub fn rounded_weights(&self, scale: &RBig, digits: usize) -> Vec<f64> {
        self.weights.iter().map(|weight| rounded(&(weight * scale), digits)).collect()
    }
}

pub fn rounded(value: &RBig, digits: usize) -> f64 {
    let float = nearest(value) + 0.0;
    if digits < ALL_DIGITS { round_significant(float, digits) } else { float }
}
