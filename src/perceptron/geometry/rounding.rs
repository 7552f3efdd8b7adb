//! From a solver's line to a short one that still separates the rows as it is printed.

use std::cmp::Ordering;

use dashu::base::Abs;
use dashu::rational::RBig;

use super::real::Real;
use super::score::Scorer;
use super::solution::{ALL_DIGITS, Solution};
use super::{Line, exact_signs};
use crate::number::{self, nearest, round_significant};
use crate::perceptron::data::Rows;

/// Whole weights up to this size read better than decimals.
const SMALL_INTEGER: u32 = 24;
/// How many multiples of a line to try when its gap is as narrow as a float's last digit.
const MULTIPLES: u32 = 100;

/// The first line that verifies, of ever longer roundings of the solution.
pub fn separator(rows: &Rows, solution: &Solution) -> Option<Line> {
    let largest = solution.weights.iter().map(|weight| weight.clone().abs()).max()?;
    if largest.is_zero() {
        return None;
    }
    let shares: Vec<f64> =
        solution.weights.iter().map(|weight| nearest(&(weight / &largest))).collect();
    let place = |weights: Vec<f64>| with_bias(weights, rows, &solution.support);

    let whole = (1..=SMALL_INTEGER)
        .filter_map(|top| {
            place(shares.iter().map(|by| (by * f64::from(top)).round() + 0.0).collect())
        })
        .filter(|line| line.bias.fract() == 0.0 && line.bias.abs() < 1e16);
    let unit = solution.lead_scale();
    let floats = solution.rounded_weights(&unit, ALL_DIGITS);
    let short = (1..ALL_DIGITS).filter_map(|digits| {
        let faint = libm::pow(10.0, -1.0 - digits as f64);
        let round = |(&weight, &influence): (&f64, &f64)| {
            if influence < faint { 0.0 } else { round_significant(weight, digits) }
        };
        place(floats.iter().zip(&solution.influence).map(round).collect())
    });
    // A multiple can turn a ratio such as 3/7 into whole numbers, or make room for a bias.
    let long =
        (1..=MULTIPLES).flat_map(|by| [(by, 13), (by, ALL_DIGITS)]).filter_map(|(by, digits)| {
            place(solution.rounded_weights(&(&unit * RBig::from(by)), digits))
        });
    whole.chain(short).chain(long).find(|line| separates(line, rows))
}

fn separates(line: &Line, rows: &Rows) -> bool {
    let side = |&label: &bool| if label { Ordering::Greater } else { Ordering::Less };
    exact_signs(line, rows).into_iter().eq(rows.labels().iter().map(side))
}

/// The line with these weights and the shortest bias that puts it between the classes.
fn with_bias(weights: Vec<f64>, rows: &Rows, support: &[usize]) -> Option<Line> {
    let line = Some(Line { weights, bias: 0.0 }).filter(Line::is_finite)?;
    let scorer = Scorer::new(&line, rows);
    // Most roundings already fail on the nearest rows, which spares a pass over the rest.
    let [negative, positive] = scorer.lowest(support.iter().copied());
    if negative.ceiling + positive.ceiling <= 0.0 {
        return None;
    }
    let (low, high) = gap(&scorer, rows)?;
    let middle = nearest(&((&low + &high) / RBig::from(2u8)));
    let roundings = (1..=ALL_DIGITS).map(|digits| round_significant(middle, digits));
    let fits = |&bias: &f64| {
        bias.is_finite() && Some(number::exact(bias)).is_some_and(|bias| low < bias && bias < high)
    };
    let bias = [0.0].into_iter().chain(roundings).find(fits)?;
    Some(Line { bias, ..line })
}

/// An open range of biases that put every row on its side.
fn gap(scorer: &Scorer, rows: &Rows) -> Option<(RBig, RBig)> {
    let [negative, positive] = scorer.lowest(0..rows.len());
    let (least, most) = (negative.floor + positive.floor, negative.ceiling + positive.ceiling);
    if most <= 0.0 {
        return None;
    }
    if least > 0.9 * most {
        return Some((-positive.floor.fraction()?, negative.floor.fraction()?));
    }
    // Where many rows tie, any one of each class is likely to show that there is no gap.
    if -scorer.exact(*positive.contenders.first()?) >= scorer.exact(*negative.contenders.first()?) {
        return None;
    }
    Some((-scorer.exact_lowest(&positive)?, scorer.exact_lowest(&negative)?))
}
