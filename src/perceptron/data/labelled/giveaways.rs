//! Finds the columns that alone give the label away.

use rustc_hash::FxHashMap;

use super::Reason;
use super::features::Choice;
use super::ranges::Ranges;
use crate::files::table::body::Body;
use crate::files::table::grid::{self, Grid, Other};
use crate::files::table::kinds::ColumnKind;

/// `sides` has each row's class, or `None` for a row to pass over.
pub fn find(
    body: &Body,
    grid: &Grid,
    choice: &Choice,
    ranges: &Ranges,
    sides: &[Option<bool>],
) -> Vec<usize> {
    let used = choice.used.iter().map(|&(column, kind)| (column, kind == ColumnKind::Text));
    let texts = choice.skipped.iter().filter(|(_, reason)| {
        matches!(reason, Reason::Text | Reason::FreeText | Reason::ManyCategories)
    });
    let mut columns: Vec<usize> = used
        .chain(texts.map(|&(column, _)| (column, true)))
        .filter(|&(column, is_text)| {
            if is_text {
                maps_onto_label(body, grid, column, sides)
            } else {
                ranges.splits(grid.position(column))
            }
        })
        .map(|(column, _)| column)
        .collect();
    let flags = choice.skipped.iter().filter(|(_, reason)| *reason == Reason::Flag);
    columns.extend(flags.map(|flag| flag.0).filter(|&column| marks_a_class(grid, column, sides)));
    columns.sort_unstable();
    columns
}

/// Whether a column is filled in for one class, and blank for the other.
fn marks_a_class(grid: &Grid, column: usize, sides: &[Option<bool>]) -> bool {
    let mut agrees =
        grid.column(column).zip(sides).filter_map(|(cell, side)| Some(cell.is_nan() == (*side)?));
    let first = agrees.next();
    agrees.all(|other| Some(other) == first)
}

/// Whether each text goes with one class, though texts repeat. Missing values count as one text, as they do once encoded.
fn maps_onto_label(body: &Body, grid: &Grid, column: usize, sides: &[Option<bool>]) -> bool {
    let rows = sides.iter().flatten().count();
    let mut side_of = FxHashMap::default();
    grid.column(column).zip(sides).all(|(cell, side)| {
        side.is_none_or(|side| {
            let is_missing = Other::of(cell) == Some(Other::Missing);
            *side_of
                .entry(if is_missing { "" } else { grid::field(body, cell).raw })
                .or_insert(side)
                == side
                && side_of.len() * 2 <= rows
        })
    })
}
