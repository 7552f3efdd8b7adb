//! Passes over the rows that are surely right, so that the perceptron is shown only the rest.
//!
//! A tile of rows is scored at once, in 32-bit floats. An update adds a row to the line, and so
//! adds that row's product with each other row to their scores. Those products are kept, so no
//! update makes a tile be scored again. A row is passed over only if its score clears a bound on
//! all the rounding, which is why no result depends on the screen or on the processor.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rayon::prelude::*;

use crate::memory;
use crate::perceptron::arithmetic::Number;
use crate::perceptron::data::Rows;

const TILE_ROWS: usize = 16;
const MOST_BYTES: usize = 256 << 20;
/// Fewer weights than this stay in registers, which is quicker.
const FEWEST_FEATURES: usize = 8;
/// Past this size, each suspect's row is a wait for memory, as long as it takes to read so many values.
const CACHE_BYTES: usize = 1 << 20;
const VALUES_PER_MISS: usize = 400;
/// A thread lays out about this many numbers at a time.
const SHARE: usize = 1 << 17;
/// With the rate and the columns' sizes between these, whatever underflows is far below the bound.
const TINY: f64 = 1e-9;
const HUGE: f64 = 1e12;
/// Below this reach, no weight or score can overflow in 32 bits.
const MOST_REACH: f64 = 1e29;

/// One number for each row of a tile.
type Lanes = [f32; TILE_ROWS];

pub struct Screen {
    /// For each tile: each column of its rows `y·(x, 1)`, then each row's products with them all.
    tiles: Vec<f32>,
    rows: usize,
    /// The largest magnitude of each feature.
    sizes: Vec<f64>,
    rate: f64,
    /// The most that the updates within a tile can add to a score.
    drift: f64,
}

impl Screen {
    /// Whether it is quicker than showing every row, in an epoch with about so many mistakes.
    pub fn pays(rows: &Rows, mistakes: usize) -> bool {
        let is_cached =
            rows.len() * (3 * rows.features() + TILE_ROWS) * size_of::<f32>() < CACHE_BYTES;
        rows.len() >= 2 * TILE_ROWS
            && rows.features() >= FEWEST_FEATURES
            && (is_cached || mistakes * VALUES_PER_MISS < rows.values().len())
    }

    /// None where it would be too large, or 32 bits would not do.
    pub fn new(rows: &Rows, rate: f64) -> Option<Self> {
        let tile = (rows.features() + 1 + TILE_ROWS) * TILE_ROWS;
        let length = rows.len().div_ceil(TILE_ROWS) * tile;
        let fits = length * size_of::<f32>() <= MOST_BYTES;
        if !(fits && rows.largest() <= HUGE && (TINY..=HUGE).contains(&rate)) {
            return None;
        }
        let (mut tiles, tiles_each) = (memory::zeros(length), SHARE.div_ceil(tile));
        let fill = |(share, tiles): (usize, &mut [f32])| {
            let first = share * tiles_each * TILE_ROWS;
            dispatch!(Level::new(), simd => lay_out(simd, rows, first, tiles.as_chunks_mut().0))
        };
        let sizes = if length > 2 * SHARE {
            let shares = tiles.par_chunks_mut(tiles_each * tile).enumerate();
            shares
                .map(fill)
                .reduce_with(|one, other| one.iter().zip(other).map(|(a, b)| a.max(b)).collect())?
        } else {
            fill((0, &mut tiles))
        };
        let drift = TILE_ROWS as f64 * rate * sizes.iter().fold(1.0, |sum, size| sum + size * size);
        Some(Self { tiles, rows: rows.len(), sizes, rate, drift })
    }

    /// Starts an epoch.
    #[inline(always)]
    pub fn suspects<V: Simd>(&self, simd: V) -> Suspects<'_, V> {
        Suspects {
            screen: self,
            line: vec![0.0; self.sizes.len() + 1],
            has_moved: true,
            tolerance: 0.0,
            next_tile: 0,
            products: &[],
            margins: f32x16::splat(simd, 0.0),
            unseen: 0,
        }
    }
}

/// The rows of one epoch that may be mistakes, in order.
pub struct Suspects<'a, V: Simd> {
    screen: &'a Screen,
    /// The weights and the bias, rounded, as they were when the tile was scored.
    line: Vec<f32>,
    has_moved: bool,
    /// A margin above this is surely positive.
    tolerance: f32,
    next_tile: usize,
    products: &'a [Lanes],
    /// `y·score` for each row of the tile.
    margins: f32x16<V>,
    /// A bit for each of those rows that is still to come.
    unseen: u64,
}

impl<V: Simd> Suspects<'_, V> {
    #[inline(always)]
    pub fn next<N: Number>(&mut self, weights: &[N], bias: N) -> Option<usize> {
        loop {
            let suspects = self.unseen & !self.margins.simd_gt(self.tolerance).to_bitmask();
            if suspects != 0 {
                self.unseen &= !(suspects ^ (suspects - 1));
                return Some((self.next_tile - 1) * TILE_ROWS + suspects.trailing_zeros() as usize);
            }
            let left = self.screen.rows.checked_sub(self.next_tile * TILE_ROWS + 1)? + 1;
            if std::mem::take(&mut self.has_moved) {
                self.round(weights, bias);
            }
            let tiles = self.screen.tiles.as_chunks().0;
            let tile = &tiles[self.next_tile * (self.line.len() + TILE_ROWS)..];
            let (columns, products) = tile.split_at(self.line.len());
            self.margins = scores(self.margins.simd, columns, &self.line);
            (self.products, self.unseen) = (products, (1 << left.min(TILE_ROWS)) - 1);
            self.next_tile += 1;
        }
    }

    /// Follows an update on the row that `next` gave.
    #[inline(always)]
    pub fn follow_update(&mut self, row: usize) {
        self.margins += f32x16::from_slice(self.margins.simd, &self.products[row % TILE_ROWS])
            * self.screen.rate as f32;
        self.has_moved = true;
    }

    #[inline(always)]
    fn round<N: Number>(&mut self, weights: &[N], bias: N) {
        let Screen { sizes, drift, .. } = self.screen;
        self.line.iter_mut().zip(weights).for_each(|(rough, w)| *rough = w.to_f64() as f32);
        self.line[weights.len()] = bias.to_f64() as f32;
        let (weight_fours, size_fours) = (weights.as_chunks::<4>(), sizes.as_chunks::<4>());
        let term = |(weight, size): (&N, &f64)| weight.to_f64().abs() * size;
        let mut sums = [0.0; 4];
        for (weights, sizes) in weight_fours.0.iter().zip(size_fours.0) {
            sums = std::array::from_fn(|at| sums[at] + term((&weights[at], &sizes[at])));
        }
        let rest = weight_fours.1.iter().zip(size_fours.1).map(term).sum::<f64>();
        // The most that the terms of a margin can total, in magnitude.
        let reach =
            (sums[0] + sums[1]) + (sums[2] + sums[3]) + (rest + (bias.to_f64().abs() + drift));
        // No term is rounded more often than this, by half an epsilon each time.
        let roundings = weights.len() / 4 + TILE_ROWS + 12;
        let tolerance = reach * (roundings as f64 * f64::from(f32::EPSILON));
        self.tolerance = if reach < MOST_REACH { tolerance as f32 } else { f32::INFINITY };
    }
}

/// Fills the tiles of the rows from `first`, and returns the largest magnitude of each feature.
#[inline(always)]
fn lay_out<V: Simd>(simd: V, rows: &Rows, first: usize, tiles: &mut [Lanes]) -> Vec<f64> {
    let features = rows.features();
    let mut sizes = vec![TINY; features];
    let mut signed = vec![0.0; TILE_ROWS * (features + 1)];
    let mut remaining = first..rows.len();
    for tile in tiles.chunks_exact_mut(features + 1 + TILE_ROWS) {
        let (columns, products) = tile.split_at_mut(features + 1);
        for ((lane, signed), row) in
            signed.chunks_exact_mut(features + 1).enumerate().zip(&mut remaining)
        {
            let y = 2.0 * f32::from(rows.labels()[row]) - 1.0;
            for ((signed, size), &value) in signed.iter_mut().zip(&mut sizes).zip(rows.x(row)) {
                *signed = y * value as f32;
                *size = if value.abs() > *size { value.abs() } else { *size };
            }
            signed[features] = y;
            columns.iter_mut().zip(&*signed).for_each(|(column, &value)| column[lane] = value);
        }
        for (products, signed) in products.iter_mut().zip(signed.chunks_exact(features + 1)) {
            scores(simd, columns, signed).store_slice(products);
        }
    }
    sizes
}

/// Each row's product with `line`, in four sums that do not wait for each other.
#[inline(always)]
fn scores<V: Simd>(simd: V, columns: &[Lanes], line: &[f32]) -> f32x16<V> {
    let ((columns, last_columns), (line, last)) = (columns.as_chunks::<4>(), line.as_chunks::<4>());
    let mut sums = [f32x16::splat(simd, 0.0); 4];
    for (columns, line) in columns.iter().zip(line) {
        for at in 0..4 {
            sums[at] += f32x16::from_slice(simd, &columns[at]) * line[at];
        }
    }
    for (column, &weight) in last_columns.iter().zip(last) {
        sums[0] += f32x16::from_slice(simd, column) * weight;
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}
