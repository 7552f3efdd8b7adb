//! Many points to few, in one pass, without losing the ones that stand out.

use super::{Point, WIDTH};
use crate::number;

/// Places in a figure, gathered into the squares of a grid.
pub struct Cells {
    side: f64,
    shift: f64,
    columns: usize,
    /// For each square, the sums of its places and their number.
    sums: Vec<(f64, f64, usize)>,
}

impl Cells {
    /// The grids of different series are shifted against each other, so that neither hides the other.
    pub fn new(side: f64, series: usize) -> Self {
        let shift = side * [0.0, 0.5, 0.25, 0.75][series % 4];
        Self { side, shift, columns: (WIDTH / side) as usize + 2, sums: Vec::new() }
    }

    pub fn push(&mut self, (x, y): Point) {
        let cell = |at: f64| ((at + self.shift) / self.side) as usize;
        let index = cell(y) * self.columns + cell(x);
        if index >= self.sums.len() {
            self.sums.resize(index + 1, (0.0, 0.0, 0));
        }
        let sum = &mut self.sums[index];
        *sum = (sum.0 + x, sum.1 + y, sum.2 + 1);
    }

    pub fn note(points: usize) -> String {
        format!(
            "The {} points are gathered on a grid, with a mark for each occupied cell that grows \
             with its count.",
            number::count(points)
        )
    }

    pub fn fullest(&self) -> usize {
        self.sums.iter().map(|sum| sum.2).max().unwrap_or(0)
    }

    /// A place and a radius for each square that holds anything. The place is the mean of its
    /// points, so it is on the same side of any line as they all are.
    pub fn marks(&self, fullest: usize) -> impl Iterator<Item = (Point, f64)> {
        let most = (fullest.max(4) as f64).sqrt();
        self.sums.iter().filter(|sum| sum.2 > 0).map(move |&(x, y, count)| {
            let count = count as f64;
            ((x / count, y / count), 1.3 + 2.1 * (count.sqrt() - 1.0) / (most - 1.0))
        })
    }
}
