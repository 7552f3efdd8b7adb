//! The account of what became of a table's rows and columns.

use std::sync::Arc;

use super::Class;
use crate::perceptron::data::{Copies, Rows};

/// A table as a data set.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// Shared with each data set that trains on all of them.
    pub rows: Arc<Rows>,
    /// Each row's class, as a position in `reading.classes`.
    pub row_classes: Arc<Vec<u32>>,
    pub copies: Arc<Copies>,
    pub feature_names: Vec<String>,
    /// Negative, then positive.
    pub class_names: [String; 2],
    pub reading: Reading,
}

impl Labelled {
    /// How many rows each of `reading.classes` has here.
    pub fn class_rows(&self) -> Vec<usize> {
        let mut counts = vec![0; self.reading.classes.len()];
        self.row_classes.iter().for_each(|&class| counts[class as usize] += 1);
        counts
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    /// The name of the label column.
    pub label: String,
    pub file_rows: usize,
    /// Rows with a missing label, or a missing value in a used column.
    pub dropped_rows: usize,
    /// How many of those rows lack each column, most first. A row can lack several.
    pub dropped_by_column: Vec<(String, usize)>,
    /// Rows of the classes that `negative` left out.
    pub other_class_rows: usize,
    /// In the order of their features.
    pub used_columns: Vec<String>,
    pub skipped_columns: Vec<Skipped>,
    /// The columns that alone give the label away, whether used or skipped as text.
    pub giveaways: Vec<String>,
    /// Every class in the file, with its rows there.
    pub classes: Vec<Class>,
    /// The lines below the header that hold units, totals, comments or footnotes.
    pub ignored_lines: Vec<u32>,
}

impl Reading {
    /// The classes that the file spells in more than one way.
    pub fn merged_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(|class| !class.also_spelt.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub name: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Id,
    /// An id, though its name does not say so.
    Counter,
    Text,
    FreeText,
    ManyCategories,
    Date,
    Constant,
    /// One value in some rows, and none in the others.
    Flag,
    /// Different numbers that all round to one float.
    TooFine,
    Empty,
    Uncomputed,
}

impl Reason {
    /// What the column holds, to follow its name.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Id => "a row number or id",
            Self::Counter => {
                "a row number, judged by its values alone; `--features` or `features` can keep it"
            }
            Self::Text => "text",
            Self::FreeText => "ids or free text",
            Self::ManyCategories => "too many categories",
            Self::Date => "dates or times",
            Self::Constant => "constant",
            Self::Flag => "one value or blank; fill the blanks to use it",
            Self::TooFine => "numbers that differ only past the 16 digits that a float holds",
            Self::Empty => "empty",
            Self::Uncomputed => {
                "formulas with no computed values in the workbook; save it from a spreadsheet program"
            }
        }
    }
}
