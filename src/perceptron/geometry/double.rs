//! Twice a float's precision at a few times its cost: a number held as the sum of two floats.

use dashu::rational::RBig;

use super::real::Real;
use crate::number::nearest;

/// `low` is at most half an ulp of `high`, so the derived order is the numeric one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Double {
    high: f64,
    low: f64,
}

impl Double {
    /// Knuth's exact sum.
    fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    /// Dekker's exact product, which needs no fused multiply-add.
    fn product(a: f64, b: f64) -> Self {
        let halves = |value: f64| {
            let spread = value * 134_217_729.0;
            let top = spread - (spread - value);
            (top, value - top)
        };
        let ((a1, a2), (b1, b2), high) = (halves(a), halves(b), a * b);
        Self { high, low: ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2 }
    }

    fn corrected(self, by: f64) -> Self {
        Self::sum(self.high, self.low + by)
    }

    fn negated(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Real for Double {
    const BITS: i32 = 103;
    const COST: usize = 16;

    fn of(value: f64) -> Self {
        Self { high: value, low: 0.0 }
    }
    fn near(value: &RBig) -> Self {
        let high = nearest(value);
        Self::sum(high, high.fraction().map_or(0.0, |high| nearest(&(value - high))))
    }
    fn float(&self) -> f64 {
        self.high
    }
    fn fraction(&self) -> Option<RBig> {
        Some(self.high.fraction()? + self.low.fraction()?)
    }
    fn plus(&self, other: &Self) -> Self {
        Self::sum(self.high, other.high).corrected(self.low + other.low)
    }
    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }
    fn times(&self, other: &Self) -> Self {
        Self::product(self.high, other.high)
            .corrected(self.high * other.low + self.low * other.high)
    }
    fn over(&self, other: &Self) -> Self {
        let guess = Self::of(self.high / other.high);
        guess.corrected(self.minus(&guess.times(other)).high / other.high)
    }
    fn root(&self) -> Self {
        let guess = Self::of(self.high.sqrt());
        guess.corrected(self.minus(&guess.times(&guess)).high / (2.0 * guess.high))
    }
    fn size(&self) -> Self {
        if self.high < 0.0 { self.negated() } else { *self }
    }
}
