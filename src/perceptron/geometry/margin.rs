//! The radius and the two margins. Each is rounded to the safe side, so the mistake bound holds.

use dashu::rational::RBig;

use super::Line;
use super::frame::{Frame, unit_scale};
use super::real::{Real, Wide, exponent};
use super::score::{Lowest, Scorer, exact_dot};
use super::search::{Problem, Proposal, suspects};
use super::solution::{ALL_DIGITS, Solution, rounded};
use super::work::Work;
use crate::number::{self, nearest};
use crate::perceptron::data::Rows;

/// How far short of the best a margin may fall, as a share of it.
const TOLERANCE: f64 = 2e-6;
/// Up to this many values, exact arithmetic is cheap enough to spend on the last few digits.
const FEW_VALUES: usize = 400;
/// How many weights to round, in all, in search of a multiple of a line that floats can hold.
const MULTIPLE_VALUES: usize = 8000;
/// How many of the nearest rows a rounding is tried on before the rest.
const PROBES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Margin {
    /// What `line` achieves as it is printed, rounded down. No line does better by more than two
    /// parts in a million.
    pub margin: f64,
    pub line: Line,
}

#[derive(Clone, Copy, PartialEq)]
enum Bias {
    /// One more weight, on a constant feature.
    InNorm,
    Free,
}

/// The length of the longest row with a one appended. Infinite if no float is that large.
pub fn radius(rows: &Rows) -> f64 {
    let scale = unit_scale(rows.values().iter().fold(1.0, |most, value| value.abs().max(most)));
    let square = |row: usize| {
        rows.x(row).iter().chain(&[1.0]).map(|value| (value * scale) * (value * scale)).sum::<f64>()
    };
    let longest = (0..rows.len()).map(square).fold(scale * scale, f64::max);
    let error = longest * (rows.features() + 8) as f64 * f64::EPSILON;
    let near = (0..rows.len()).filter(|&row| square(row) >= longest - 2.0 * error);
    let near: Vec<usize> = near.take(FEW_VALUES + 1).collect();
    if near.len() > 1 && near.len() * rows.features() > FEW_VALUES {
        return (longest + error).sqrt().next_up() / scale;
    }
    let squares = near.iter().map(|&row| rows.written(row)).map(|x| exact_dot(&x, &x));
    root_between(&(squares.max().unwrap_or_default() + RBig::ONE)).1
}

/// The convergence theorem's margin: a one is appended to each row, and the bias counts towards
/// the line's length. `separator` shows where to start. None if it could not be established.
pub fn margin(rows: &Rows, separator: &Line) -> Option<Margin> {
    (!rows.is_empty()).then(|| widest(rows, separator, Bias::InNorm))?
}

/// The line furthest from the nearest row, and that distance. One class alone has none.
pub fn widest_line(rows: &Rows, separator: &Line) -> Option<Margin> {
    let has_both = rows.labels().contains(&true) && rows.labels().contains(&false);
    has_both.then(|| widest(rows, separator, Bias::Free))?
}

fn widest(rows: &Rows, separator: &Line, bias: Bias) -> Option<Margin> {
    let frame = match bias {
        Bias::InNorm => Frame::theorem(rows),
        Bias::Free => Frame::euclidean(rows),
    };
    let lowest = Scorer::new(separator, rows).lowest(0..rows.len());
    let near = 4.0 * lowest[0].ceiling.min(lowest[1].ceiling);
    let start = suspects(separator, rows, near).take(2 * frame.sizes.len()).collect();
    let problem = Problem { rows, frame: &frame, goal: 1.0 - 1e-10 };
    let verify = |proposal, _: &mut Work| {
        let Proposal::Line(solution) = proposal else { return None };
        let ceiling = root_between(&square_ceiling(rows, &solution, bias)?).1;
        // If the solution is right and floats cannot hold it, finer arithmetic will not help.
        let is_right = solution.is_precise && is_sound(&solution, bias, ceiling);
        let multiples = if is_right { MULTIPLE_VALUES / rows.features() } else { 0 };
        let best = best_printable(rows, &solution, bias, ceiling, multiples);
        (is_right || best.is_some()).then_some(best)
    };
    problem.solve(start, &mut Work::start("Finding the margin"), verify)?
}

/// The best rounding of a solution, if it comes close enough to `ceiling`, which no line exceeds.
fn best_printable(
    rows: &Rows,
    solution: &Solution,
    bias: Bias,
    ceiling: f64,
    multiples: usize,
) -> Option<Margin> {
    let is_small = solution.support.len() * rows.features() <= FEW_VALUES;
    let good_enough = ceiling * (1.0 - if is_small { 1e-15 } else { 1e-8 });
    let probe = |&row: &usize| {
        let x = rows.written(row);
        (exact_dot(&solution.weights, &x) + &solution.bias, x)
    };
    let probes: Vec<_> = solution.support.iter().take(PROBES).map(probe).collect();
    let measured = |scale: &RBig, digits: usize| {
        let line = printable(solution, scale, digits, &probes)?;
        let margin = achieved(&line, rows, bias)?;
        (margin > 0.0 && margin >= ceiling * (1.0 - TOLERANCE)).then_some(Margin { margin, line })
    };
    let lead = solution.lead_scale();
    let mut best: Option<Margin> = None;
    for scale in [&solution.within_range(RBig::ONE), &lead] {
        // Dropping the last digits recovers round weights from a solver's noise.
        for digits in [12, ALL_DIGITS] {
            let reached = best.as_ref().map_or(0.0, |best| best.margin);
            if reached < good_enough {
                best = measured(scale, digits).filter(|next| next.margin > reached).or(best);
            }
        }
    }
    // Far from the origin, rounding the bias spoils the margin. Some multiple may round better.
    best.or_else(|| (2..=multiples).find_map(|by| measured(&(&lead * RBig::from(by)), ALL_DIGITS)))
}

/// Whether a precise solution, whose nearest rows score one, reaches `ceiling` before it is rounded.
fn is_sound(solution: &Solution, bias: Bias, ceiling: f64) -> bool {
    let length = square_length(&solution.weights, &solution.bias, bias);
    !length.is_zero() && root_between(&(RBig::ONE / length)).0 >= ceiling * (1.0 - TOLERANCE / 8.0)
}

/// The solution times `scale` in floats, unless that moves the score of one of the `probes`.
fn printable(
    solution: &Solution,
    scale: &RBig,
    digits: usize,
    probes: &[(RBig, Vec<RBig>)],
) -> Option<Line> {
    let line = Line { weights: solution.rounded_weights(scale, digits), bias: 0.0 };
    let weights = line.is_finite().then(|| line.printed().0)?;
    let mut wanted =
        probes.iter().map(|(score, x)| score * scale - exact_dot(&weights, x)).peekable();
    // A large bias can make up for the rounding of the weights. A small one would be swamped.
    let (plain, adjusted) = (&solution.bias * scale, wanted.peek()?);
    let is_large = exponent(&(adjusted - &plain)) < exponent(&plain) - 24;
    let bias = rounded(if is_large { adjusted } else { &plain }, digits);
    let printed = bias.is_finite().then(|| number::exact(bias))?;
    let holds = wanted.all(|wanted| nearest(&((&printed - wanted) / scale)).abs() <= TOLERANCE);
    holds.then_some(Line { bias, ..line })
}

fn square_length(weights: &[RBig], offset: &RBig, bias: Bias) -> RBig {
    exact_dot(weights, weights) + if bias == Bias::InNorm { offset.sqr() } else { RBig::ZERO }
}

/// The margin of a line, rounded down. None unless it separates the rows.
fn achieved(line: &Line, rows: &Rows, bias: Bias) -> Option<f64> {
    let scorer = Scorer::new(line, rows);
    let settle = |lowest: &Lowest| {
        let is_tight = lowest.floor >= lowest.ceiling * (1.0 - 1e-8);
        let is_dear = lowest.contenders.len() * rows.features() > FEW_VALUES;
        if lowest.ceiling <= 0.0 || (is_tight && is_dear) {
            lowest.floor.fraction()
        } else {
            scorer.exact_lowest(lowest)
        }
    };
    let lowest = scorer.lowest(0..rows.len()).iter().filter_map(settle).min()?;
    let (weights, offset) = line.printed();
    let length = square_length(&weights, &offset, bias);
    (lowest > RBig::ZERO && !length.is_zero()).then(|| root_between(&(lowest.sqr() / length)).0)
}

/// The square of a margin that no line exceeds. A line is no further from the nearest row than from
/// a weighted mean of rows, and the multipliers give the weights that make this tight.
fn square_ceiling(rows: &Rows, solution: &Solution, bias: Bias) -> Option<RBig> {
    let mut sums = [(); 2].map(|()| vec![RBig::ZERO; rows.features() + 1]);
    for (&row, multiplier) in solution.support.iter().zip(&solution.multipliers) {
        let x = rows.written(row).into_iter().chain([RBig::ONE]);
        for (sum, value) in sums[usize::from(rows.labels()[row])].iter_mut().zip(x) {
            *sum += value * multiplier;
        }
    }
    let [negative, positive] = &sums;
    let (negative_total, positive_total) = (negative.last()?, positive.last()?);
    let (negative_share, positive_share) = match bias {
        Bias::InNorm => (negative_total + positive_total, negative_total + positive_total),
        Bias::Free => (negative_total + negative_total, positive_total + positive_total),
    };
    let apart = |(negative, positive)| positive * &negative_share - negative * &positive_share;
    let difference: Vec<RBig> = negative.iter().zip(positive).map::<RBig, _>(apart).collect();
    let shares = &negative_share * &positive_share;
    (!shares.is_zero()).then(|| exact_dot(&difference, &difference) / shares.sqr())
}

/// The floats just below and just above a square root. They are equal if it is a float.
fn root_between(square: &RBig) -> (f64, f64) {
    let root =
        Wide::<128>::near(square).root().fraction().map_or(f64::INFINITY, |root| nearest(&root));
    let Some(exact) = root.fraction() else { return (f64::MAX, root) };
    match exact.sqr().cmp(square) {
        std::cmp::Ordering::Less => (root, root.next_up()),
        std::cmp::Ordering::Equal => (root, root),
        std::cmp::Ordering::Greater => (root.next_down(), root),
    }
}
