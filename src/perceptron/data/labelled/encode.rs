//! Turns the chosen columns of the kept rows into features.

use std::sync::Arc;

use super::categories::Categories;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::table::body::{Body, too_large};
use crate::files::table::grid::Grid;
use crate::files::table::kinds::ColumnKind;
use crate::files::table::numerals::{self, Mark};
use crate::perceptron::data::Rows;
use crate::{limits, memory, number};

enum Encoding {
    Column(usize),
    /// One feature for each of `classes`, those that the kept rows have.
    OneHot {
        categories: Categories,
        classes: Vec<usize>,
    },
}

impl Encoding {
    fn width(&self) -> usize {
        if let Self::OneHot { classes, .. } = self { classes.len() } else { 1 }
    }
}

/// The rows that have a side, the names of their features, and how many features each column gave.
pub fn encode(
    body: &Arc<Body>,
    grid: Grid,
    used: &[(usize, ColumnKind)],
    sides: &[Option<bool>],
) -> Result<(Rows, Vec<String>, Vec<usize>)> {
    let kept = || (0..sides.len()).filter(|&row| sides[row].is_some());
    let (mut encodings, mut names, mut written) = (Vec::new(), Vec::new(), Vec::new());
    for &(column, kind) in used {
        let name = &body.names[column];
        if kind == ColumnKind::Text {
            let (categories, classes) = present_classes(body, &grid, column, kept())
                .ok_or_else(|| too_many_values(name))?;
            names.extend(
                classes.iter().map(|&class| format!("{name} = {}", categories.classes[class].name)),
            );
            encodings.push(Encoding::OneHot { categories, classes });
        } else {
            names.push(name.clone());
            encodings.push(Encoding::Column(column));
        }
        written.resize(names.len(), (kind == ColumnKind::Numbers).then_some(column));
    }
    let (labels, lines): (Vec<bool>, _) = if sides.contains(&None) {
        let labels = sides.iter().flatten().copied().collect();
        (labels, Arc::new(memory::collect(sides.len(), kept().map(|row| body.lines[row]))))
    } else {
        (sides.iter().map(|&side| side == Some(true)).collect(), Arc::clone(&body.lines))
    };
    if names.len() > limits::COLUMNS {
        return Err(too_large(&body.path, limits::COLUMNS, "columns once its text is encoded"));
    }
    let one_hot = encodings.iter().zip(used).filter(|(_, (_, kind))| *kind == ColumnKind::Text);
    let one_hot = one_hot.map(|(encoding, &(column, _))| (encoding.width(), &body.names[column]));
    check_one_hot_cells(&one_hot.collect::<Vec<_>>(), labels.len())?;
    if names.len() * labels.len() > limits::CELLS {
        return Err(too_large(&body.path, limits::CELLS, "cells once its text is encoded"));
    }
    let in_order = used.is_sorted_by_key(|(column, _)| column)
        && used.iter().all(|(_, kind)| *kind != ColumnKind::Text);
    let values = if in_order && names.len() * labels.len() == grid.cells.len() {
        grid.cells
    } else if in_order {
        compact(grid, used, kept())
    } else {
        gather(&grid, &encodings, kept(), names.len() * labels.len())
    };
    let body = Arc::clone(body);
    let rows =
        Rows::new(names.len(), values, labels).with_lines(lines).with_decimals(move |line| {
            let row = body.lines.partition_point(|&earlier| earlier < line);
            let fields: Vec<_> = body.fields(row).collect();
            let decimal = |column: usize| {
                let field = &fields[column];
                numerals::exact(field.raw, body.mark(column, field).unwrap_or(Mark::Point))
            };
            written.iter().map(|column| column.and_then(decimal)).collect()
        });
    Ok((rows, names, encodings.iter().map(Encoding::width).collect()))
}

/// A text column's classes, and those that `rows` have, unless they are over the limit.
fn present_classes(
    body: &Body,
    grid: &Grid,
    column: usize,
    rows: impl Iterator<Item = usize>,
) -> Option<(Categories, Vec<usize>)> {
    let categories = Categories::of_feature(body, grid, column, limits::LABELS)?;
    let mut present = vec![false; categories.classes.len()];
    rows.filter_map(|row| categories.of(row)).for_each(|class| present[class] = true);
    let classes: Vec<usize> = (0..present.len()).filter(|&class| present[class]).collect();
    (classes.len() <= limits::CATEGORIES).then_some((categories, classes))
}

/// A small file can encode to gigabytes, and training holds several copies. `columns` are each text
/// column's number of values, and its name.
fn check_one_hot_cells(columns: &[(usize, &String)], rows: usize) -> Result<()> {
    let cells = columns.iter().map(|(values, _)| values).sum::<usize>() * rows;
    let Some((values, name)) = columns.iter().max().filter(|_| cells > limits::ONE_HOT_CELLS)
    else {
        return Ok(());
    };
    let [limit, values, rows] = [limits::ONE_HOT_CELLS, *values, rows].map(number::count);
    Err(Diagnostic::invalid(format!(
        "one-hot encoding the text columns is over the limit of {limit} cells"
    ))
    .key("features")
    .note(format!("`{name}` has {values} values, and each takes a cell in all {rows} rows"))
    .hint("group its values, or leave the column out"))
}

fn too_many_values(name: &str) -> Diagnostic {
    let limit = number::count(limits::CATEGORIES);
    Diagnostic::invalid(format!(
        "the text column `{name}` is over the limit of {limit} different values"
    ))
    .key("features")
    .hint("each value becomes a feature: group them, or leave the column out")
}

/// Closes up the grid's own storage, so that a large table is never held twice.
fn compact(
    grid: Grid,
    used: &[(usize, ColumnKind)],
    rows: impl Iterator<Item = usize>,
) -> Vec<f64> {
    let positions = Vec::from_iter(used.iter().map(|&(column, _)| grid.position(column)));
    let runs: Vec<(usize, usize)> =
        positions.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run.len())).collect();
    let (width, mut cells) = (grid.width, grid.cells);
    let mut end = 0;
    for row in rows {
        for &(position, length) in &runs {
            let start = row * width + position;
            cells.copy_within(start..start + length, end);
            end += length;
        }
    }
    cells.truncate(end);
    cells.shrink_to_fit();
    cells
}

fn gather(
    grid: &Grid,
    encodings: &[Encoding],
    rows: impl Iterator<Item = usize>,
    size: usize,
) -> Vec<f64> {
    let mut values = memory::with_capacity(size);
    for row in rows {
        for encoding in encodings {
            match encoding {
                Encoding::Column(column) => values.push(grid.get(row, *column)),
                Encoding::OneHot { categories, classes } => {
                    values.extend(
                        classes.iter().map(|&class| f64::from(categories.of(row) == Some(class))),
                    );
                }
            }
        }
    }
    values
}
