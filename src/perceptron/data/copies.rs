//! Rows of a table that have the same value for every feature.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Rows;

/// With fewer distinct rows than this, holding some out whole would leave no test worth the name.
const FEW_DISTINCT_ROWS: usize = 20;

/// How a table's rows repeat. It is worked out when first asked.
#[derive(Debug)]
pub struct Copies {
    rows: Arc<Rows>,
    /// How many features each of the table's columns became.
    widths: Vec<usize>,
    distinct_rows: OnceLock<usize>,
    are_inevitable: OnceLock<bool>,
}

impl Copies {
    pub fn new(rows: Arc<Rows>, widths: Vec<usize>) -> Self {
        Self { rows, widths, distinct_rows: OnceLock::new(), are_inevitable: OnceLock::new() }
    }

    pub fn distinct_rows(&self) -> usize {
        *self.distinct_rows.get_or_init(|| {
            // Most large tables have no copies, which sorted hashes show in a fraction of the memory.
            let hash = |(x, _)| FxBuildHasher.hash_one(Values(x));
            let mut hashes: Vec<u64> = self.rows.iter().map(hash).collect();
            hashes.sort_unstable();
            if hashes.is_sorted_by(|a, b| a < b) {
                return hashes.len();
            }
            distinct(&self.rows, 0..self.rows.features())
        })
    }

    /// Whether the table has so few distinct rows that new rows would repeat them too.
    pub fn are_natural(&self) -> bool {
        self.are_most_rows() && (self.distinct_rows() < FEW_DISTINCT_ROWS || self.are_inevitable())
    }

    /// The share of the rows that are evidence of their own.
    pub fn independent_share(&self) -> f64 {
        if self.are_most_rows() && self.are_inevitable() {
            return 1.0;
        }
        self.distinct_rows() as f64 / self.rows.len() as f64
    }

    fn are_most_rows(&self) -> bool {
        self.distinct_rows() * 2 <= self.rows.len()
    }

    /// Whether the columns' values allow no more combinations than there are rows.
    fn are_inevitable(&self) -> bool {
        *self.are_inevitable.get_or_init(|| {
            let (mut end, mut combinations) = (0, 1usize);
            self.widths.iter().all(|width| {
                end += width;
                combinations = combinations.saturating_mul(distinct(&self.rows, end - width..end));
                combinations <= self.rows.len()
            })
        })
    }

    /// The sets of copies among some of the table's rows, which a split must keep together. There
    /// are none to keep if those rows have no copies, or the table has them by nature.
    pub fn groups(&self, rows: &Rows) -> Option<Vec<Vec<usize>>> {
        if self.distinct_rows() == self.rows.len() || self.are_natural() {
            return None;
        }
        let mut positions = FxHashMap::with_capacity_and_hasher(rows.len(), FxBuildHasher);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for row in 0..rows.len() {
            match *positions.entry(Values(rows.x(row))).or_insert(groups.len()) {
                new if new == groups.len() => groups.push(vec![row]),
                known => groups[known].push(row),
            }
        }
        (groups.len() < rows.len()).then_some(groups)
    }
}

fn distinct(rows: &Rows, features: std::ops::Range<usize>) -> usize {
    let mut seen = FxHashSet::default();
    rows.iter().filter(|(x, _)| seen.insert(Values(&x[features.clone()]))).count()
}

#[derive(PartialEq)]
struct Values<'a>(&'a [f64]);

/// A row holds no NaN.
impl Eq for Values<'_> {}

impl Hash for Values<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for value in self.0 {
            // Adding zero turns -0 into 0. A short decimal's low bits are often all zero.
            let bits = (value + 0.0).to_bits();
            state.write_u64(bits ^ (bits >> 32));
        }
    }
}
