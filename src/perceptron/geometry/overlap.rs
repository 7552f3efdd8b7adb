//! The proof that no line exists: a point in the convex hulls of both classes.

use dashu::base::{Gcd, Sign, UnsignedAbs};
use dashu::integer::{IBig, UBig};
use dashu::rational::{RBig, Relaxed};

use super::kernel::positive_kernel;
use super::work::Work;
use crate::number::nearest;
use crate::perceptron::data::Rows;

#[derive(Clone, Debug, PartialEq)]
pub struct Overlap {
    /// From 0, ascending. There are at most two more than there are features.
    pub rows: Vec<usize>,
    /// All positive, and each class's sum to one.
    pub coefficients: Vec<f64>,
    /// The coefficients, exactly.
    pub fractions: Vec<RBig>,
    /// The weighted mean of either class's rows.
    pub point: Vec<f64>,
}

impl Overlap {
    /// The overlap among the rows that a solver has proposed, if they have exactly one.
    pub(super) fn verify(rows: &Rows, proposed: &[usize], work: &mut Work) -> Option<Self> {
        let is_positive = |place: usize| rows.labels()[proposed[place]];
        let written: Vec<Vec<RBig>> = proposed.iter().map(|&row| rows.written(row)).collect();
        let features = (0..rows.features()).map(|at| whole_numbers(written.iter().map(|x| &x[at])));
        let constant = (vec![IBig::ONE; proposed.len()], UBig::ONE);
        let (mut equations, denominators): (Vec<_>, Vec<_>) = features.chain([constant]).unzip();
        for equation in &mut equations {
            for place in (0..proposed.len()).filter(|&place| !is_positive(place)) {
                equation[place] *= Sign::Negative;
            }
        }
        let amounts = positive_kernel(&equations, work)?;

        // The proof rests on this check alone, not on how the amounts were found.
        let mut used: Vec<usize> =
            (0..proposed.len()).filter(|&at| amounts[at] > IBig::ZERO).collect();
        used.sort_by_key(|&place| proposed[place]);
        let balanced_sum = |equation: &Vec<IBig>| {
            let sum = |class: bool| -> IBig {
                let members = used.iter().filter(|&&place| is_positive(place) == class);
                members.map(|&place| &equation[place] * &amounts[place]).sum()
            };
            Some(sum(true)).filter(|positive| *positive == -sum(false))
        };
        let mut sums: Vec<IBig> = equations.iter().map(balanced_sum).collect::<Option<_>>()?;
        let total = sums.pop().filter(|total| !total.is_zero())?.unsigned_abs();

        let fractions: Vec<RBig> = used
            .iter()
            .map(|&place| RBig::from_parts(amounts[place].clone(), total.clone()))
            .collect();
        let mean =
            |(sum, denominator)| Relaxed::from_parts(sum, denominator * &total).to_f64().value();
        Some(Self {
            rows: used.iter().map(|&place| proposed[place]).collect(),
            coefficients: fractions
                .iter()
                .map(|part| nearest(part).max(f64::from_bits(1)))
                .collect(),
            fractions,
            point: sums.into_iter().zip(denominators).map(mean).collect(),
        })
    }
}

/// The numerators of fractions over their least common denominator, and that denominator.
fn whole_numbers<'a>(values: impl Iterator<Item = &'a RBig> + Clone) -> (Vec<IBig>, UBig) {
    let common = values.clone().fold(UBig::ONE, |common, value| {
        value.denominator() / (&common).gcd(value.denominator()) * common
    });
    (values.map(|value| value.numerator() * (&common / value.denominator())).collect(), common)
}
