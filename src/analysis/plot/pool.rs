//! Gathers the values that share an x.

use rayon::slice::ParallelSliceMut;
use rustc_hash::FxHashMap;

use crate::chart::{Extent, Point};
use crate::number::hash_key;

/// A hash table of more different values than this is slower than a sort.
const HASHED: usize = 1 << 15;

/// Calls `visit` with each x, from the least, and with what `add` made of its values.
pub fn by_x<Pool: Default>(
    mut points: Vec<Point>,
    add: impl Fn(&mut Pool, f64),
    mut visit: impl FnMut(f64, Pool),
) {
    if !points.is_sorted_by(|a, b| a.0 <= b.0) {
        let (mut positions, mut pools) = (FxHashMap::default(), Vec::new());
        let are_few = points.iter().all(|&(x, y)| {
            let position = *positions.entry(hash_key(x)).or_insert(pools.len());
            if position == pools.len() {
                pools.push((x, Pool::default()));
            }
            add(&mut pools[position].1, y);
            pools.len() <= HASHED
        });
        if are_few {
            pools.sort_by(|a, b| a.0.total_cmp(&b.0));
            return pools.into_iter().for_each(|(x, pool)| visit(x, pool));
        }
        // Points that compare equal are the same, so the order does not depend on the threads.
        points.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    }
    for shared in points.chunk_by(|a, b| a.0 == b.0) {
        let mut pool = Pool::default();
        shared.iter().for_each(|point| add(&mut pool, point.1));
        visit(shared[0].0, pool);
    }
}

/// Some values' count, mean and spread, by Welford's method, in one pass.
#[derive(Clone, Copy)]
pub struct Moments {
    pub count: usize,
    pub mean: f64,
    pub range: Extent,
    squares: f64,
}

impl Default for Moments {
    fn default() -> Self {
        Self { count: 0, mean: 0.0, range: Extent::EMPTY, squares: 0.0 }
    }
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let (before, weight) = (self.mean, 1.0 / self.count as f64);
        // Each is weighted first, because their difference can overflow.
        self.mean += value * weight - before * weight;
        self.squares += (value - before) * (value - self.mean);
        self.range = self.range.with(value);
    }

    /// The sample standard deviation, of two values or more.
    pub fn sd(&self) -> f64 {
        (self.squares.abs() / (self.count - 1) as f64).sqrt()
    }
}
