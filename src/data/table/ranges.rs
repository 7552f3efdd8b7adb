//! The range of every column within each class, which shows the constant and the telltale ones.

use rayon::prelude::*;

use super::grid::{self, Grid};

/// Indexed by class, negative first, and then by column.
pub struct Ranges {
    low: [Vec<f64>; 2],
    high: [Vec<f64>; 2],
}

impl Ranges {
    /// `sides` has each row's class, or `None` for a row to pass over.
    pub fn new(grid: &Grid, sides: &[Option<bool>]) -> Self {
        let width = grid.columns.len();
        let empty = || Self {
            low: [(); 2].map(|()| vec![f64::INFINITY; width]),
            high: [(); 2].map(|()| vec![f64::NEG_INFINITY; width]),
        };
        let scan = |(cells, sides): (&[f64], &[Option<bool>])| {
            let mut ranges = empty();
            for (row, side) in cells.chunks_exact(width).zip(sides) {
                if let Some(side) = *side {
                    ranges.widen(usize::from(side), row, row);
                }
            }
            ranges
        };
        if !grid::is_large(grid.cells.len()) {
            return scan((&grid.cells, sides));
        }
        let block = grid::block_rows(width);
        let blocks = grid.cells.par_chunks(block * width).zip(sides.par_chunks(block));
        blocks.map(scan).reduce(empty, |mut all, more| {
            (0..2).for_each(|side| all.widen(side, &more.low[side], &more.high[side]));
            all
        })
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
    pub fn overall(&self, column: usize) -> Option<(f64, f64)> {
        let low = self.low[0][column].min(self.low[1][column]);
        let high = self.high[0][column].max(self.high[1][column]);
        (low <= high).then_some((low, high))
    }

    /// Whether a threshold on the column puts the classes on opposite sides.
    pub fn splits(&self, column: usize) -> bool {
        self.high[0][column] < self.low[1][column] || self.high[1][column] < self.low[0][column]
    }
}
