//! From a table and an author's choices to a data set, with an account of what was left out.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::features::{self, Choice};
use super::ranges::Ranges;
use super::{Class, Labelled, Reading, Reason, Selection, Skipped};
use super::{encode, labels};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::table::body::Body;
use crate::files::table::grid::{self, Grid, Other};
use crate::files::table::kinds::Kind;
use crate::files::table::{ColumnRef, Table, names};
use crate::{number, text};

/// How many columns a message names.
const NAMED: usize = 12;

/// The classes of a label column, in sort order.
pub fn classes(table: &Table, label: &ColumnRef) -> Result<Vec<Class>> {
    let body = &table.body;
    let column = names::column(body, label, "label")?;
    let explain = |error| names::explain_number(body, label, error);
    let labels = labels::read(body, &Grid::parse(body, &[column]), column).map_err(explain)?;
    labels::check_are_classes(&labels, &body.names[column]).map_err(explain)?;
    Ok(labels.classes)
}

pub fn select(table: &Table, selection: &Selection) -> Result<Labelled> {
    let body = &table.body;
    let file_rows = table.len();
    let label = names::column(body, &selection.label, "label")?;
    let others = Vec::from_iter((0..body.columns.len()).filter(|&column| column != label));
    let [mut grid, label_grid] = Grid::parse_both(body, [&others, &[label]]);
    let explain = |error| names::explain_number(body, &selection.label, error);
    let labels = labels::read(body, &label_grid, label).map_err(explain)?;
    drop(label_grid);
    let pair = labels::sides(&labels, &body.names[label], selection).map_err(explain)?;
    let side_of: Vec<Option<bool>> =
        (0..labels.classes.len()).map(|class| pair.of(class)).collect();
    let mut sides: Vec<Option<bool>> = (0..file_rows).map(|row| side_of[labels.of(row)?]).collect();
    let other_classes = labels.classes.iter().zip(&side_of).filter(|(_, side)| side.is_none());
    let other_class_rows = other_classes.map(|(class, _)| class.rows).sum();

    let mut choice = match &selection.features {
        Some(features) => features::named(body, &mut grid, label, features)?,
        None => features::inferred(body, &mut grid, others)?,
    };
    let survey = |sides: &[Option<bool>], choice: &mut Choice| {
        let ranges = Ranges::new(&grid, sides);
        if selection.features.is_none() {
            choice.skip_constants(&grid, &ranges);
        }
        ranges
    };
    // Constant columns go first, so that a gap in one costs no row.
    let mut ranges = survey(&sides, &mut choice);
    let mut gaps = drop_incomplete(&grid, &choice, &mut sides);
    if !gaps.is_empty() {
        ranges = survey(&sides, &mut choice);
    }
    choice.explain_constants(body, &grid, &sides);
    gaps.push((label, grid.tally(label).of(Other::Missing)));
    gaps.sort_by_key(|&(column, rows)| (Reverse(rows), column));
    let name = |column: usize| body.names[column].clone();
    let dropped_by_column: Vec<_> =
        gaps.iter().filter(|gap| gap.1 > 0).map(|&(column, rows)| (name(column), rows)).collect();
    let skipped_columns: Vec<_> = choice
        .skipped
        .iter()
        .map(|&(column, reason)| Skipped { name: name(column), reason })
        .collect();
    if let Some(side) = [false, true].into_iter().find(|&side| !sides.contains(&Some(side))) {
        return Err(class_lost(&pair.names[usize::from(side)], &dropped_by_column));
    }
    if choice.used.is_empty() {
        return Err(no_features(body, &skipped_columns));
    }

    let giveaways =
        giveaways(body, &grid, &choice, &ranges, &sides).into_iter().map(name).collect();
    let (rows, feature_names) = encode::encode(body, grid, &choice.used, &sides)?;
    let (classes, row_classes) = labels.into_parts(|row| sides[row].is_some());
    let reading = Reading {
        label: name(label),
        file_rows,
        dropped_rows: file_rows - other_class_rows - rows.len(),
        dropped_by_column,
        other_class_rows,
        skipped_columns,
        giveaways,
        classes,
        ignored_lines: body.ignored_lines.clone(),
    };
    Ok(Labelled {
        rows: rows.into(),
        row_classes: row_classes.into(),
        feature_names,
        class_names: pair.names,
        reading,
    })
}

/// Takes its side from each row that lacks a used value, and counts those rows by column.
fn drop_incomplete(
    grid: &Grid,
    choice: &Choice,
    sides: &mut [Option<bool>],
) -> Vec<(usize, usize)> {
    let columns = choice.used.iter().map(|&(column, _)| column);
    let mut gaps: Vec<(usize, usize)> = columns
        .filter(|&column| grid.tally(column).of(Other::Missing) > 0)
        .map(|column| (column, 0))
        .collect();
    if gaps.is_empty() {
        return gaps;
    }
    for (row, side) in sides.iter_mut().enumerate().filter(|(_, side)| side.is_some()) {
        for (column, count) in &mut gaps {
            if Other::of(grid.get(row, *column)) == Some(Other::Missing) {
                *count += 1;
                *side = None;
            }
        }
    }
    gaps
}

fn giveaways(
    body: &Body,
    grid: &Grid,
    choice: &Choice,
    ranges: &Ranges,
    sides: &[Option<bool>],
) -> Vec<usize> {
    let used = choice.used.iter().map(|&(column, kind)| (column, kind == Kind::Text));
    let texts = choice.skipped.iter().filter(|(_, reason)| *reason == Reason::Text);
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

/// Whether each text goes with one class, though texts repeat. An empty cell counts as a text.
fn maps_onto_label(body: &Body, grid: &Grid, column: usize, sides: &[Option<bool>]) -> bool {
    let rows = sides.iter().flatten().count();
    let mut side_of = FxHashMap::default();
    grid.column(column).zip(sides).all(|(cell, side)| {
        side.is_none_or(|side| {
            *side_of.entry(grid::field(body, cell).raw).or_insert(side) == side
                && side_of.len() * 2 <= rows
        })
    })
}

fn class_lost(class: &str, dropped_by_column: &[(String, usize)]) -> Diagnostic {
    let causes = dropped_by_column.iter().take(NAMED);
    let causes: Vec<_> = causes
        .map(|(name, rows)| format!("`{name}` in {}", number::counted(*rows, "row")))
        .collect();
    Diagnostic::invalid(format!("every row of the class `{class}` has a missing value"))
        .key("features")
        .note(format!("values are missing from {}", text::list(&causes)))
        .hint("fill them in, or name the columns to use in `features` (`--features`)")
}

fn no_features(body: &Body, skipped: &[Skipped]) -> Diagnostic {
    let error = Diagnostic::invalid(format!("{} has no column to use as a feature", body.path))
        .key("features");
    if skipped.is_empty() {
        return error.hint(
            "the label is its only column; if it should have more, set `delimiter` (`--delimiter`)",
        );
    }
    let reasons = skipped
        .iter()
        .take(NAMED)
        .map(|column| format!("`{}` ({})", column.name, column.reason.phrase()));
    error
        .note(format!("skipped {}", text::list(&reasons.collect::<Vec<_>>())))
        .hint("name the columns to use in `features` (`--features`); text is then one-hot encoded")
}
