//! Many points to few, in one pass, without losing the ones that stand out.

use super::{Chart, Point};
use crate::number;

/// Points of a chart, gathered into the squares of a grid.
pub struct Cells {
    /// For each occupied square, the mean of its points and their number.
    means: Vec<(Point, usize)>,
}

impl Cells {
    /// The grids of different series are shifted against each other, so that neither hides the other.
    pub fn gather(
        chart: &Chart,
        side: f64,
        series: usize,
        points: impl Iterator<Item = Point>,
    ) -> Self {
        let squares = ((chart.right - chart.left) / side, (chart.bottom - chart.top) / side);
        let shift = [0.0, 0.5, 0.25, 0.75][series % 4];
        let (columns, rows) = (squares.0 as usize + 2, squares.1 as usize + 2);
        let mut means = vec![((0.0, 0.0), 0); columns * rows];
        for (x, y) in points {
            let column = ((chart.x.share(x) * squares.0 + shift) as usize).min(columns - 1);
            let row = ((chart.y.share(y) * squares.1 + shift) as usize).min(rows - 1);
            let (mean, count): &mut (Point, usize) = &mut means[row * columns + column];
            *count += 1;
            let weight = 1.0 / *count as f64;
            *mean = (mean.0 + (x - mean.0) * weight, mean.1 + (y - mean.1) * weight);
        }
        means.retain(|cell| cell.1 > 0);
        Self { means }
    }

    pub fn note(points: usize) -> String {
        format!(
            "The {} points are gathered on a grid, with a mark for each occupied cell that grows \
             with its count.",
            number::count(points)
        )
    }

    pub fn fullest(&self) -> usize {
        self.means.iter().map(|cell| cell.1).max().unwrap_or(0)
    }

    /// A point and a radius for each square that holds anything. The point is the mean of those in
    /// the square, so it is on the same side of any line as they all are.
    pub fn marks(&self, fullest: usize) -> impl Iterator<Item = (Point, f64)> {
        let most = (fullest.max(4) as f64).sqrt();
        let radius = move |count: usize| 1.3 + 2.1 * ((count as f64).sqrt() - 1.0) / (most - 1.0);
        self.means.iter().map(move |&(mean, count)| (mean, radius(count)))
    }
}
