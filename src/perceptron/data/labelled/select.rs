//! From a table and an author's choices to a data set, with an account of what was left out.

use std::cmp::Reverse;
use std::sync::Arc;

use super::features::{self, Choice};
use super::labels::{self, Sides};
use super::ranges::Ranges;
use super::{Labelled, Reading, Selection, Skipped};
use super::{encode, giveaways};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::table::body::Body;
use crate::files::table::grid::{Grid, Other};
use crate::files::table::kinds::ColumnKind;
use crate::files::table::{Table, names};
use crate::perceptron::data::Copies;
use crate::{number, text};

/// How many columns a message names.
const NAMED: usize = 12;

pub fn select(table: &Table, selection: &Selection) -> Result<Labelled> {
    read(table, selection, false).map(|mut only| only.remove(0))
}

/// As `select`. But where more than two classes have no positive one named, this sets each against
/// the rest in turn, unless all its rows were dropped.
pub fn contrasts(table: &Table, selection: &Selection) -> Result<Vec<Labelled>> {
    read(table, selection, true)
}

fn read(table: &Table, selection: &Selection, may_take_each: bool) -> Result<Vec<Labelled>> {
    let body = &table.body;
    let file_rows = table.len();
    let label = names::column(body, &selection.label, "label")?;
    let others = Vec::from_iter((0..body.columns.len()).filter(|&column| column != label));
    let [mut grid, label_grid] = Grid::parse_both(body, [&others, &[label]]);
    let explain = |error| names::explain_number(body, &selection.label, error);
    let labels = labels::read(body, &label_grid, label).map_err(explain)?;
    drop(label_grid);
    let takes_each = may_take_each && selection.positive.is_none() && labels.classes.len() > 2;
    let pair = if takes_each {
        labels::check_each_class(&labels, &body.names[label], selection).map_err(explain)?;
        // Whichever class is positive, the same rows are usable.
        let largest = (0..labels.classes.len()).max_by_key(|&class| labels.classes[class].rows);
        Sides::against_the_rest(&labels, largest.unwrap_or_default())
    } else {
        labels::sides(&labels, &body.names[label], selection).map_err(explain)?
    };
    let side_of: Vec<Option<bool>> =
        (0..labels.classes.len()).map(|class| pair.of(class)).collect();
    let mut sides: Vec<Option<bool>> = (0..file_rows).map(|row| side_of[labels.of(row)?]).collect();
    let other_classes = labels.classes.iter().zip(&side_of).filter(|(_, side)| side.is_none());
    let other_class_rows = other_classes.map(|(class, _)| class.rows).sum();

    let mut choice = match &selection.features {
        Some(features) => features::named(body, &mut grid, label, features)?,
        None => features::inferred(body, &mut grid, others, selection.categorical)?,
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
    // A text column that nobody asked for by name must not cost rows.
    let required = choice
        .used
        .iter()
        .filter(|(_, kind)| *kind != ColumnKind::Text || selection.features.is_some());
    let mut gaps = drop_incomplete(&grid, required.map(|&(column, _)| column), &mut sides);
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

    let giveaways = |ranges: &Ranges, sides: &[Option<bool>]| -> Vec<String> {
        giveaways::find(body, &grid, &choice, ranges, sides).into_iter().map(name).collect()
    };
    let against_the_rest = |class: usize| {
        let side =
            |(row, side): (usize, &Option<bool>)| side.map(|_| labels.of(row) == Some(class));
        let sides: Vec<_> = sides.iter().enumerate().map(side).collect();
        let found = || giveaways(&Ranges::new(&grid, &sides), &sides);
        sides.contains(&Some(true)).then(|| (Sides::against_the_rest(&labels, class), found()))
    };
    let pairs: Vec<_> = if takes_each {
        (0..labels.classes.len()).filter_map(against_the_rest).collect()
    } else {
        vec![(pair, giveaways(&ranges, &sides))]
    };
    let (rows, feature_names, widths) = encode::encode(body, grid, &choice.used, &sides)?;
    let (classes, row_classes) = labels.into_parts(|row| sides[row].is_some());
    let (rows, row_classes) = (Arc::new(rows), Arc::new(row_classes));
    let copies = Arc::new(Copies::new(Arc::clone(&rows), widths));
    let reading = Reading {
        label: name(label),
        file_rows,
        dropped_rows: file_rows - other_class_rows - rows.len(),
        dropped_by_column,
        other_class_rows,
        used_columns: choice.used.iter().map(|&(column, _)| name(column)).collect(),
        skipped_columns,
        giveaways: Vec::new(),
        classes,
        ignored_lines: body.ignored_lines.clone(),
    };
    let labelled = |(pair, giveaways): (Sides, Vec<String>)| {
        let labels = row_classes.iter().map(|&class| class as usize == pair.positive);
        Labelled {
            rows: if takes_each {
                Arc::new(rows.with_labels(labels.collect()))
            } else {
                Arc::clone(&rows)
            },
            row_classes: Arc::clone(&row_classes),
            copies: Arc::clone(&copies),
            feature_names: feature_names.clone(),
            class_names: pair.names,
            reading: Reading { giveaways, ..reading.clone() },
        }
    };
    Ok(pairs.into_iter().map(labelled).collect())
}

/// Takes its side from each row that lacks a value in `columns`, and counts those rows by column.
fn drop_incomplete(
    grid: &Grid,
    columns: impl Iterator<Item = usize>,
    sides: &mut [Option<bool>],
) -> Vec<(usize, usize)> {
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
