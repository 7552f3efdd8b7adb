//! Labelled points, stored row after row.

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
}

impl Rows {
    pub fn new(features: usize, values: Vec<f64>, labels: Vec<bool>) -> Self {
        assert!(features > 0 && values.len() == features * labels.len());
        Self { features, values, labels, lines: Vec::new() }
    }

    pub fn with_lines(self, lines: Vec<u32>) -> Self {
        Self { lines, ..self }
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
        self.x(row).iter().map(|&value| number::exact(value)).collect()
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
        }
    }

    pub fn flip_label(&mut self, row: usize) {
        self.labels[row] = !self.labels[row];
    }
}
