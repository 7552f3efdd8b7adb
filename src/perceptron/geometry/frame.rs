//! The coordinates in which a line's length is measured. The shortest line that gives every row a
//! score of one is a different line in each.

use super::Line;
use super::real::Real;
use crate::perceptron::data::Rows;

/// How many rows the centre is taken from.
const SAMPLE: usize = 64;
/// A constant this large makes the bias free, to about a float's precision.
const FREE_BIAS: f64 = (1u64 << 26) as f64;

/// A row `x` with label `y` becomes the vector `y·((x - centre)·scale, constant)`.
pub struct Frame {
    pub centres: Vec<f64>,
    /// Powers of two, so that scaling rounds nothing.
    pub scales: Vec<f64>,
    pub constant: f64,
    /// How large each coordinate gets, the constant included.
    pub sizes: Vec<f64>,
}

impl Frame {
    /// The convergence theorem's: the rows as they are, with a one appended.
    pub fn theorem(rows: &Rows) -> Self {
        let centres = vec![0.0; rows.features()];
        let reaches = reaches(rows, &centres);
        Self::new(centres, &reaches, vec![1.0; rows.features()], 1.0)
    }

    /// Every feature at about the same size, which keeps separability and suits a solver best.
    pub fn balanced(rows: &Rows) -> Self {
        let centres = medians(rows);
        let reaches = reaches(rows, &centres);
        Self::new(centres, &reaches, reaches.iter().map(|&reach| unit_scale(reach)).collect(), 1.0)
    }

    /// Ordinary distances, with a bias that costs nothing.
    pub fn euclidean(rows: &Rows) -> Self {
        let centres = medians(rows);
        let reaches = reaches(rows, &centres);
        let scale = unit_scale(reaches.iter().copied().fold(0.0, f64::max));
        Self::new(centres, &reaches, vec![scale; rows.features()], FREE_BIAS)
    }

    fn new(centres: Vec<f64>, reaches: &[f64], scales: Vec<f64>, constant: f64) -> Self {
        let sizes = reaches.iter().zip(&scales).map(|(reach, scale)| reach * scale);
        Self { sizes: sizes.chain([constant]).collect(), centres, scales, constant }
    }

    pub fn vector<T: Real>(&self, rows: &Rows, row: usize) -> Vec<T> {
        let sign = if rows.labels()[row] { 1.0 } else { -1.0 };
        let axes = self.centres.iter().zip(self.scales.iter().map(|scale| sign * scale));
        let constant = T::of(sign * self.constant);
        if T::BITS == <f64 as Real>::BITS {
            // Scaling first keeps the difference of two huge values finite.
            let placed =
                rows.x(row).iter().zip(axes).map(|(x, (at, scale))| T::of(x * scale - at * scale));
            return placed.chain([constant]).collect();
        }
        let exactly = |value: f64| value.fraction().expect("a frame is finite");
        // Rounding before the subtraction would make dependent columns far from zero look independent.
        let placed = rows
            .written(row)
            .into_iter()
            .zip(axes)
            .map(|(x, (at, scale))| T::near(&((x - exactly(*at)) * exactly(scale))));
        placed.chain([constant]).collect()
    }

    /// A normal in this frame as a line in the data's own units, rounded.
    pub fn line<T: Real>(&self, normal: &[T]) -> Line {
        let weights: Vec<T> = normal
            .iter()
            .zip(&self.scales)
            .map(|(part, &scale)| part.times(&T::of(scale)))
            .collect();
        let offset = normal[weights.len()].times(&T::of(self.constant));
        let shift =
            |bias: T, (weight, &centre): (&T, &f64)| bias.minus(&weight.times(&T::of(centre)));
        let bias = weights.iter().zip(&self.centres).fold(offset, shift);
        Line { weights: weights.iter().map(T::float).collect(), bias: bias.float() }
    }
}

/// About `count` rows, evenly spread.
pub fn sample(rows: &Rows, count: usize) -> impl Iterator<Item = usize> + use<> {
    (0..rows.len()).step_by((rows.len() / count).max(1))
}

/// The power of two that brings a size to between a half and one, as far as floats reach.
pub fn unit_scale(size: f64) -> f64 {
    libm::scalbn(1.0, (-libm::frexp(size).1).clamp(-1022, 1022))
}

fn medians(rows: &Rows) -> Vec<f64> {
    let median = |feature: usize| {
        let mut values: Vec<f64> = sample(rows, SAMPLE).map(|row| rows.x(row)[feature]).collect();
        let middle = values.len() / 2;
        *values.select_nth_unstable_by(middle, f64::total_cmp).1
    };
    (0..rows.features()).map(median).collect()
}

/// How far each feature gets from its centre. Written values may differ where their floats do not,
/// so it is never less than an ulp.
fn reaches(rows: &Rows, centres: &[f64]) -> Vec<f64> {
    let mut reaches: Vec<f64> = centres.iter().map(|centre| centre.abs() * f64::EPSILON).collect();
    for (x, _) in rows.iter() {
        for ((reach, value), centre) in reaches.iter_mut().zip(x).zip(centres) {
            let distance = (value - centre).abs();
            *reach = if distance > *reach { distance } else { *reach };
        }
    }
    reaches.iter().map(|reach| reach.min(f64::MAX)).collect()
}
