//! The range of every column within each class, which shows the constant and the telltale ones.

use std::ops::Range;

use rayon::prelude::*;

use crate::files::table::grid::{self, Grid};

/// About this many rows are looked at first. They mostly show that no column is of either kind.
const SAMPLE_ROWS: usize = 256;

/// Indexed by class, negative first, and then by position in the grid. They are only as wide as
/// it takes to answer for the whole table.
pub struct Ranges {
    low: [Vec<f64>; 2],
    high: [Vec<f64>; 2],
}

impl Ranges {
    /// `sides` has each row's class, or `None` for a row to pass over.
    pub fn new(grid: &Grid, sides: &[Option<bool>]) -> Self {
        let width = grid.width;
        let empty = || Self {
            low: [(); 2].map(|()| vec![f64::INFINITY; width]),
            high: [(); 2].map(|()| vec![f64::NEG_INFINITY; width]),
        };
        let scan = |rows: Range<usize>, step: usize| {
            let mut ranges = empty();
            for row in rows.step_by(step) {
                if let Some(side) = sides[row] {
                    let cells = &grid.cells[row * width..][..width];
                    ranges.widen(usize::from(side), cells, cells);
                }
            }
            ranges
        };
        if !grid::is_large(grid.cells.len()) {
            return scan(0..sides.len(), 1);
        }
        // An odd step meets both classes where they alternate.
        let sampled = scan(0..sides.len(), (sides.len() / SAMPLE_ROWS) | 1);
        let varies = |position| sampled.overall(position).is_some_and(|(low, high)| low < high);
        if (0..width).all(|position| varies(position) && !sampled.splits(position)) {
            return sampled;
        }
        let block = grid::block_rows(width);
        let firsts = (0..sides.len()).into_par_iter().step_by(block);
        firsts.map(|first| scan(first..sides.len().min(first + block), 1)).reduce(
            empty,
            |mut all, more| {
                (0..2).for_each(|side| all.widen(side, &more.low[side], &more.high[side]));
                all
            },
        )
    }

    /// A comparison with NaN is false, so cells that are not numbers change nothing.
    #[inline]
    fn widen(&mut self, side: usize, lows: &[f64], highs: &[f64]) {
        for (low, &value) in self.low[side].iter_mut().zip(lows) {
            *low = if value < *low { value } else { *low };
        }
        for (high, &value) in self.high[side].iter_mut().zip(highs) {
            *high = if value > *high { value } else { *high };
        }
    }

    /// The least and greatest value in either class, unless the column has none.
    pub fn overall(&self, position: usize) -> Option<(f64, f64)> {
        let low = self.low[0][position].min(self.low[1][position]);
        let high = self.high[0][position].max(self.high[1][position]);
        (low <= high).then_some((low, high))
    }

    /// Whether a threshold on the column puts the classes on opposite sides.
    pub fn splits(&self, position: usize) -> bool {
        let is_below = |side: usize| self.high[side][position] < self.low[1 - side][position];
        is_below(0) || is_below(1)
    }
}
