//! Labelled points, stored row after row.

use std::fmt;
use std::sync::{Arc, OnceLock};

use dashu::rational::RBig;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Scaling;
use crate::{memory, number};

const VALUES_PER_THREAD: usize = 1 << 18;

/// Every value is finite, and there is at least one feature.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    features: usize,
    values: Arc<Values>,
    labels: Vec<bool>,
    /// Each row's line in its file. Empty for rows that came from no file.
    lines: Arc<Vec<u32>>,
    decimals: Decimals,
}

/// Shared by rows that differ only in their labels, as they do for each class against the rest.
#[derive(Debug)]
struct Values {
    cells: Vec<f64>,
    largest: OnceLock<f64>,
    standardised: OnceLock<(Scaling, Arc<Values>)>,
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

/// Gives the decimals on a line of the file, for each feature that has one there.
type ReadLine = dyn Fn(u32) -> Vec<Option<RBig>> + Send + Sync;

/// The way back to a file's own digits, which a float may not hold. Few rows are ever asked for
/// theirs, so they are read again on demand.
#[derive(Clone, Default)]
struct Decimals(Option<Arc<ReadLine>>);

impl fmt::Debug for Decimals {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.0.is_some() { "from the file" } else { "as the floats print" })
    }
}

/// Rows are equal if their floats, labels and lines are.
impl PartialEq for Decimals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rows {
    pub fn new(features: usize, values: Vec<f64>, labels: Vec<bool>) -> Self {
        assert!(features > 0 && values.len() == features * labels.len());
        Self::of(
            features,
            Arc::new(Values {
                cells: values,
                largest: OnceLock::new(),
                standardised: OnceLock::new(),
            }),
            labels,
        )
    }

    fn of(features: usize, values: Arc<Values>, labels: Vec<bool>) -> Self {
        Self { features, values, labels, lines: Arc::default(), decimals: Decimals::default() }
    }

    /// Frees these rows' values if the other rows hold the same ones, and says whether they do.
    pub fn share_values(self: &mut Arc<Self>, other: &Self) -> bool {
        let are_same = self.features == other.features
            && self.lines == other.lines
            && (Arc::ptr_eq(&self.values, &other.values) || self.values == other.values);
        if are_same {
            let this = Arc::make_mut(self);
            (this.values, this.lines) = (Arc::clone(&other.values), Arc::clone(&other.lines));
        }
        are_same
    }

    /// The standard scaling of these rows, and the rows under it. Values that nobody else holds
    /// are scaled in place, and any others once for all who share them.
    pub fn standardised(self: Arc<Self>) -> (Scaling, Self) {
        let scale = |rows: Self| {
            let scaling = Scaling::fit(rows.values(), rows.features);
            let scaled = rows.map_values(|feature, value| scaling.apply(feature, value));
            (scaling, scaled)
        };
        if Arc::strong_count(&self) == 1 && Arc::strong_count(&self.values) == 1 {
            return scale(Arc::unwrap_or_clone(self));
        }
        let (scaling, values) = self.values.standardised.get_or_init(|| {
            let (scaling, scaled) = scale(Self::clone(&self));
            (scaling, scaled.values)
        });
        (scaling.clone(), Self::of(self.features, Arc::clone(values), self.labels.clone()))
    }

    /// The same values, held once, under other labels.
    pub fn with_labels(&self, labels: Vec<bool>) -> Self {
        Self { labels, ..self.clone() }
    }

    pub fn with_lines(self, lines: impl Into<Arc<Vec<u32>>>) -> Self {
        Self { lines: lines.into(), ..self }
    }

    pub fn with_decimals(
        self,
        read_line: impl Fn(u32) -> Vec<Option<RBig>> + Send + Sync + 'static,
    ) -> Self {
        Self { decimals: Decimals(Some(Arc::new(read_line))), ..self }
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    pub fn features(&self) -> usize {
        self.features
    }

    pub fn values(&self) -> &[f64] {
        &self.values.cells
    }

    /// The largest magnitude of any value.
    pub fn largest(&self) -> f64 {
        *self.values.largest.get_or_init(|| {
            let of = |values| dispatch!(Level::new(), _simd => number::largest_magnitude(values));
            match self.values() {
                few if few.len() <= VALUES_PER_THREAD => of(few),
                many => many.par_chunks(VALUES_PER_THREAD).map(of).reduce(|| 0.0, f64::max),
            }
        })
    }

    pub fn x(&self, row: usize) -> &[f64] {
        &self.values()[row * self.features..][..self.features]
    }

    /// True for the positive class.
    pub fn labels(&self) -> &[bool] {
        &self.labels
    }

    /// Rows of each class, negative first.
    pub fn class_rows(&self) -> [usize; 2] {
        let positives = self.labels.iter().filter(|&&label| label).count();
        [self.len() - positives, positives]
    }

    pub fn line(&self, row: usize) -> Option<u32> {
        self.lines.get(row).copied()
    }

    /// How a reader finds a row: by its line in the file, or else by its number from 1.
    pub fn place(&self, row: usize) -> (&'static str, usize) {
        self.line(row).map_or(("row", row + 1), |line| ("line", line as usize))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[f64], bool)> + Clone {
        self.values().chunks_exact(self.features).zip(self.labels.iter().copied())
    }

    /// A row as its author wrote it. Each value is within an ulp of its float.
    pub fn written(&self, row: usize) -> Vec<RBig> {
        let in_file = self.decimals.0.as_ref().zip(self.line(row)).map(|(read, line)| read(line));
        let mut decimals = in_file.into_iter().flatten();
        let written = |&value| decimals.next().flatten().unwrap_or_else(|| number::exact(value));
        self.x(row).iter().map(written).collect()
    }

    /// The given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut values = memory::with_capacity(rows.len() * self.features);
        for &row in rows {
            values.extend_from_slice(self.x(row));
        }
        let labels = rows.iter().map(|&row| self.labels[row]).collect();
        Self {
            lines: Arc::new(rows.iter().filter_map(|&row| self.line(row)).collect()),
            decimals: self.decimals.clone(),
            ..Self::new(self.features, values, labels)
        }
    }

    /// Replaces each value, given its column. The file's own digits no longer apply.
    pub(super) fn map_values(self, change: impl Fn(usize, f64) -> f64) -> Self {
        let own = Arc::try_unwrap(self.values);
        let mut values = own.map_or_else(
            |shared| memory::collect(shared.cells.len(), shared.cells.iter().copied()),
            |own| own.cells,
        );
        for x in values.chunks_exact_mut(self.features) {
            x.iter_mut().enumerate().for_each(|(column, value)| *value = change(column, *value));
        }
        Self { lines: self.lines, ..Self::new(self.features, values, self.labels) }
    }

    pub fn flip_label(&mut self, row: usize) {
        self.labels[row] = !self.labels[row];
    }
}
