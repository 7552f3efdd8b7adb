//! What the rule needs from an arithmetic.

use std::ops::{Add, AddAssign, Mul};

use fearless_simd::Simd;

/// A number grew past what its arithmetic holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow;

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

pub trait Scorer<N>: Copy {
    /// A number with the sign of `w·x + b`, which is all that either rule reads. That sign
    /// never depends on which instructions `simd` offers.
    fn score<V: Simd>(self, simd: V, weights: &[N], bias: N, x: &[N]) -> Result<N, Overflow>;

    /// The cost of one product, to a `Budget`.
    fn product_cost(self) -> u64;
}
