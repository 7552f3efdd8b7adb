//! Labelled points, stored row after row.

use std::fmt;
use std::sync::Arc;

use dashu::rational::RBig;

use crate::number;

/// Every value is finite, and there is at least one feature.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    features: usize,
    values: Vec<f64>,
    labels: Vec<bool>,
    /// Each row's line in its file. Empty for rows that came from no file.
    lines: Vec<u32>,
    decimals: Decimals,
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
        Self { features, values, labels, lines: Vec::new(), decimals: Decimals::default() }
    }

    pub fn with_lines(self, lines: Vec<u32>) -> Self {
        Self { lines, ..self }
    }

    pub(super) fn with_decimals(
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
        &self.values
    }

    pub fn x(&self, row: usize) -> &[f64] {
        &self.values[row * self.features..][..self.features]
    }

    /// True for the positive class.
    pub fn labels(&self) -> &[bool] {
        &self.labels
    }

    pub fn line(&self, row: usize) -> Option<u32> {
        self.lines.get(row).copied()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[f64], bool)> + Clone {
        self.values.chunks_exact(self.features).zip(self.labels.iter().copied())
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
        let mut values = Vec::with_capacity(rows.len() * self.features);
        for &row in rows {
            values.extend_from_slice(self.x(row));
        }
        Self {
            features: self.features,
            values,
            labels: rows.iter().map(|&row| self.labels[row]).collect(),
            lines: rows.iter().filter_map(|&row| self.line(row)).collect(),
            decimals: self.decimals.clone(),
        }
    }

    /// Replaces each value, given its column. The file's own digits no longer apply.
    pub(super) fn map_values(mut self, change: impl Fn(usize, f64) -> f64) -> Self {
        for x in self.values.chunks_exact_mut(self.features) {
            x.iter_mut().enumerate().for_each(|(column, value)| *value = change(column, *value));
        }
        Self { decimals: Decimals::default(), ..self }
    }

    pub fn flip_label(&mut self, row: usize) {
        self.labels[row] = !self.labels[row];
    }
}
