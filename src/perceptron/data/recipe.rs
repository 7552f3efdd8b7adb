//! What a `[data.X]` section asks for.

use super::Rows;
use super::labelled::Selection;
use crate::files::table::Format;

#[derive(Clone, Debug)]
pub struct Recipe {
    pub origin: Origin,
    pub seed: u64,
    pub hold_out: Option<HoldOut>,
    /// How many training labels to flip.
    pub flip: usize,
    /// A factor for each feature.
    pub stretch: Option<Vec<f64>>,
    pub feature_names: Option<Vec<String>>,
    /// Negative, then positive.
    pub class_names: Option<[String; 2]>,
}

impl Recipe {
    /// Whether another seed would draw other rows, another hold-out or other flips.
    pub fn is_seeded(&self) -> bool {
        matches!(self.origin, Origin::TwoLines { .. } | Origin::Blobs { .. })
            || self.hold_out.is_some()
            || self.flip > 0
    }
}

#[derive(Clone, Debug)]
pub enum Origin {
    TwoLines { points: usize },
    Blobs { points: usize, features: usize, gap: f64 },
    Gate(Gate),
    Inline { train: Rows, held_out: Option<Rows> },
    File(TableFile),
}

#[derive(Clone, Debug)]
pub struct TableFile {
    pub path: String,
    pub format: Format,
    pub selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    And,
    Or,
    Nand,
    Nor,
    Xor,
    Xnor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HoldOut {
    Rows(usize),
    Share(f64),
}
