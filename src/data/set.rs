//! A data set that is ready to train on.

use std::sync::Arc;

use super::Rows;

#[derive(Clone, Debug)]
pub struct DataSet {
    pub train: Arc<Rows>,
    pub held_out: Option<Arc<Rows>>,
    pub feature_names: Vec<String>,
    /// Negative, then positive.
    pub class_names: [String; 2],
    /// The training rows, counted from 0, whose labels were flipped.
    pub flipped: Vec<usize>,
}
