//! The number types that the search runs in, from quick to very precise.

use dashu::base::{Abs, BitTest};
use dashu::float::{FBig, round::mode::HalfEven};
use dashu::rational::RBig;

use crate::number::nearest;

pub trait Real: Clone + PartialOrd {
    /// Binary digits that survive an operation.
    const BITS: i32;
    /// What an operation costs, with a float's as one.
    const COST: usize;

    fn of(value: f64) -> Self;
    fn near(value: &RBig) -> Self;
    fn float(&self) -> f64;
    /// None after an overflow.
    fn fraction(&self) -> Option<RBig>;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    fn root(&self) -> Self;
    fn size(&self) -> Self;

    fn power_of_two(exponent: i32) -> Self {
        Self::of(libm::scalbn(1.0, exponent))
    }
}

/// Sums in a fixed number of lanes, which vectorises and is the same on every machine.
pub fn dot<T: Real>(left: &[T], right: &[T]) -> T {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    let rest =
        left_rest.iter().zip(right_rest).fold(T::of(0.0), |sum, (a, b)| sum.plus(&a.times(b)));
    if left.is_empty() {
        return rest;
    }
    let mut lanes: [T; 8] = std::array::from_fn(|_| T::of(0.0));
    for (left, right) in left.iter().zip(right) {
        for lane in 0..8 {
            lanes[lane] = lanes[lane].plus(&left[lane].times(&right[lane]));
        }
    }
    lanes.iter().fold(rest, |sum, lane| sum.plus(lane))
}

/// `target -= factor · vector`.
pub fn subtract<T: Real>(target: &mut [T], factor: &T, vector: &[T]) {
    for (target, value) in target.iter_mut().zip(vector) {
        *target = target.minus(&factor.times(value));
    }
}

pub fn fractions<T: Real>(values: &[T]) -> Option<Vec<RBig>> {
    values.iter().map(T::fraction).collect()
}

/// The base-two logarithm of a fraction's size, to within one.
pub fn exponent(value: &RBig) -> isize {
    value.numerator().bit_len() as isize - value.denominator().bit_len() as isize
}

impl Real for f64 {
    const BITS: i32 = 52;
    const COST: usize = 1;

    fn of(value: f64) -> Self {
        value
    }
    fn near(value: &RBig) -> Self {
        nearest(value)
    }
    fn float(&self) -> f64 {
        *self
    }
    fn fraction(&self) -> Option<RBig> {
        RBig::try_from(*self).ok()
    }
    fn plus(&self, other: &Self) -> Self {
        self + other
    }
    fn minus(&self, other: &Self) -> Self {
        self - other
    }
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    fn over(&self, other: &Self) -> Self {
        self / other
    }
    fn root(&self) -> Self {
        self.sqrt()
    }
    fn size(&self) -> Self {
        self.abs()
    }
}

/// A float with `BITS` binary digits and no limit on its exponent.
#[derive(Clone, PartialEq, PartialOrd)]
pub struct Wide<const BITS: usize>(FBig<HalfEven>);

impl<const BITS: usize> Real for Wide<BITS> {
    const BITS: i32 = BITS as i32 - 1;
    const COST: usize = 500 + BITS * BITS / 2000;

    fn of(value: f64) -> Self {
        let value = FBig::try_from(value).expect("only finite floats are widened");
        Self(value.with_precision(BITS).value())
    }
    fn near(value: &RBig) -> Self {
        Self(value.to_float(BITS).value().with_precision(BITS).value())
    }
    fn float(&self) -> f64 {
        self.0.to_f64().value()
    }
    fn fraction(&self) -> Option<RBig> {
        RBig::try_from(self.0.clone()).ok()
    }
    fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }
    fn minus(&self, other: &Self) -> Self {
        Self(&self.0 - &other.0)
    }
    fn times(&self, other: &Self) -> Self {
        Self(&self.0 * &other.0)
    }
    fn over(&self, other: &Self) -> Self {
        Self(&self.0 / &other.0)
    }
    fn root(&self) -> Self {
        Self(self.0.sqrt())
    }
    fn size(&self) -> Self {
        Self(self.0.clone().abs())
    }
    fn power_of_two(exponent: i32) -> Self {
        Self(Self::of(1.0).0 << exponent as isize)
    }
}
