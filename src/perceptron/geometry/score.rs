//! Scores of a printed line on the written rows: floats with an error bound, then exact if need be.

use std::cell::OnceCell;
use std::cmp::Ordering;

use dashu::rational::RBig;

use super::Line;
use crate::number;
use crate::perceptron::data::Rows;

/// The sign of each row's score, in exact arithmetic. A line that is not finite has no exact
/// value, and gets the signs of its float scores.
pub fn exact_signs(line: &Line, rows: &Rows) -> Vec<Ordering> {
    let scorer = Scorer::new(line, rows);
    let is_finite = line.is_finite();
    let sign = |row: usize| {
        let (low, high) = scorer.range(row);
        let towards_label = if low > 0.0 {
            Ordering::Greater
        } else if high < 0.0 {
            Ordering::Less
        } else if is_finite {
            scorer.exact(row).cmp(&RBig::ZERO)
        } else {
            return line.score(rows.x(row)).partial_cmp(&0.0).unwrap_or(Ordering::Equal);
        };
        if rows.labels()[row] { towards_label } else { towards_label.reverse() }
    };
    (0..rows.len()).map(sign).collect()
}

pub fn exact_dot(left: &[RBig], right: &[RBig]) -> RBig {
    left.iter().zip(right).fold(RBig::ZERO, |sum, (a, b)| sum + a * b)
}

/// Gives `y·score`, which is positive for a row on its own side.
pub struct Scorer<'a> {
    line: &'a Line,
    rows: &'a Rows,
    /// The most that each feature adds to the error, for each unit of its size.
    slack: Vec<f64>,
    /// The error from the bias and from underflow.
    least_error: f64,
    printed: OnceCell<(Vec<RBig>, RBig)>,
}

/// Where the lowest score of some rows lies, and the rows that may have it.
pub struct Lowest {
    pub floor: f64,
    pub ceiling: f64,
    pub contenders: Vec<usize>,
}

impl<'a> Scorer<'a> {
    pub fn new(line: &'a Line, rows: &'a Rows) -> Self {
        // In half-ulps, a term is off by two for its value, one for its weight, one for the product
        // and one for each addition. This allows about twice that.
        let relative = (rows.features() + 8) as f64 * f64::EPSILON;
        let tiniest = f64::from_bits(2);
        let slack =
            |weight: f64| if weight == 0.0 { 0.0 } else { weight.abs() * relative + tiniest };
        let total = line.weights.iter().map(|weight| weight.abs() + 2.0).sum::<f64>();
        Self {
            line,
            rows,
            slack: line.weights.iter().map(|&weight| slack(weight)).collect(),
            least_error: slack(line.bias) + total * tiniest,
            printed: OnceCell::new(),
        }
    }

    /// Bounds on the exact score. They are infinite if the floats overflow.
    #[inline]
    pub fn range(&self, row: usize) -> (f64, f64) {
        let (x, x_rest) = self.rows.x(row).as_chunks::<4>();
        let (weights, weights_rest) = self.line.weights.as_chunks::<4>();
        let (slack, slack_rest) = self.slack.as_chunks::<4>();
        let (mut scores, mut errors) = ([0.0; 4], [0.0; 4]);
        for ((x, weights), slack) in x.iter().zip(weights).zip(slack) {
            for lane in 0..4 {
                scores[lane] += weights[lane] * x[lane];
                errors[lane] += slack[lane] * x[lane].abs();
            }
        }
        let total = |[a, b, c, d]: [f64; 4]| (a + c) + (b + d);
        let (mut score, mut error) =
            (total(scores) + self.line.bias, total(errors) + self.least_error);
        for ((x, weight), slack) in x_rest.iter().zip(weights_rest).zip(slack_rest) {
            score += weight * x;
            error += slack * x.abs();
        }
        if !(score.abs() + error).is_finite() {
            return (f64::NEG_INFINITY, f64::INFINITY);
        }
        // Flipping the sign bit spares a branch that no processor could predict.
        let score = f64::from_bits(score.to_bits() ^ (u64::from(!self.rows.labels()[row]) << 63));
        (score - error, score + error)
    }

    pub fn exact(&self, row: usize) -> RBig {
        let (weights, bias) = self.printed.get_or_init(|| self.line.printed());
        let score = exact_dot(weights, &self.rows.written(row)) + bias;
        if self.rows.labels()[row] { score } else { -score }
    }

    /// The lowest score in each class, the negative one first.
    pub fn lowest(&self, among: impl Iterator<Item = usize>) -> [Lowest; 2] {
        let (mut ceilings, mut seen) = ([f64::INFINITY; 2], [Vec::new(), Vec::new()]);
        for row in among {
            let ((low, high), class) = (self.range(row), usize::from(self.rows.labels()[row]));
            if low <= ceilings[class] {
                ceilings[class] = ceilings[class].min(high);
                seen[class].push((row, low));
            }
        }
        [0, 1].map(|class| {
            let near = seen[class].iter().filter(|(_, low)| *low <= ceilings[class]);
            Lowest {
                floor: near.clone().fold(f64::INFINITY, |floor, (_, low)| floor.min(*low)),
                ceiling: ceilings[class],
                contenders: near.map(|(row, _)| *row).collect(),
            }
        })
    }

    pub fn exact_lowest(&self, lowest: &Lowest) -> Option<RBig> {
        lowest.contenders.iter().map(|&row| self.exact(row)).min()
    }
}

impl Line {
    pub fn is_finite(&self) -> bool {
        self.bias.is_finite() && self.weights.iter().all(|weight| weight.is_finite())
    }

    /// The weights and the bias as the decimals that they print as.
    pub fn printed(&self) -> (Vec<RBig>, RBig) {
        (
            self.weights.iter().map(|&weight| number::exact(weight)).collect(),
            number::exact(self.bias),
        )
    }
}
