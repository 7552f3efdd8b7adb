//! `pivot`: a table of mean ± sd, with a row for each value of some columns and a column for each value of others.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::buckets::{Buckets, combinations, pooled_keys};
use super::tabulate::{CellFormat, check_size};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, List, order_numbers, ordered_bits};
use crate::grid::{Cell, Grid};
use crate::number::{self, count, counted, places_for, statistics};
use crate::text;

pub struct PivotRequest {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Without one, each cell counts its rows.
    pub value: Option<String>,
    pub format: Option<CellFormat>,
    /// `Greater` if the highest mean of each column is its best.
    pub best: Option<Ordering>,
}

#[derive(Clone, Copy)]
struct Pool {
    count: usize,
    mean: f64,
    sd: Option<f64>,
}

pub fn pivot(list: &List, request: &PivotRequest) -> Result<Grid> {
    let PivotRequest { rows, columns, value, format, best } = request;
    let numbers = match value {
        None if matches!(format, Some(CellFormat::Percent | CellFormat::PValue)) => {
            return Err(Diagnostic::invalid(
                "without `value`, the cells are counts, which this format would misstate",
            )
            .hint("leave out `format`, or name a column to average with `value`"));
        }
        Some(value) => list.numbers(Some(value))?,
        None => vec![0.0; list.len()].into(),
    };
    let buckets = Buckets::new(list, &[&rows[..], columns].concat(), &numbers)?;
    let firsts = list.pick(buckets.firsts.clone());
    let ((down, row_names), (mut across, mut column_names)) =
        (names(&firsts, rows)?, names(&firsts, columns)?);
    if column_names.iter().flatten().any(|name| name.parse::<f64>().is_err()) {
        follow(&row_names, &mut column_names, &mut across);
    }
    check_size("pivot", row_names.len(), column_names.len())?;
    let mut pools = vec![vec![None; row_names.len()]; column_names.len()];
    for (group, numbers) in buckets.iter().enumerate() {
        let mean = if value.is_some() {
            statistics::mean(numbers).unwrap_or_default()
        } else {
            numbers.len() as f64
        };
        let sd = value.as_ref().and_then(|_| statistics::sd(numbers));
        if !mean.is_finite() || sd.is_some_and(|sd| !sd.is_finite()) {
            return Err(Diagnostic::invalid("a cell of this pivot overflows"));
        }
        pools[across[group] as usize][down[group] as usize] =
            Some(Pool { count: numbers.len(), mean, sd });
    }
    let mut cells: Vec<Vec<Cell>> =
        row_names.iter().map(|names| names.iter().cloned().map(Cell::Text).collect()).collect();
    for column in &pools {
        let printed = print(column, *format, *best, value.is_none())?;
        cells.iter_mut().zip(printed).for_each(|(row, cell)| row.push(cell));
    }
    let heading = |names: &Vec<String>| match (&names[..], value) {
        ([], value) => value.clone().unwrap_or_else(|| "rows".to_owned()),
        (names, _) => names.join(", "),
    };
    let headings = rows.iter().cloned().chain(column_names.iter().map(heading)).collect();
    let mut grid = Grid::new(headings, &cells, |_| 0);
    let name_cell = |row: usize, column: usize| {
        [&row_names[row][..], &column_names[column]].concat().join(", ")
    };
    let pooled = pooled_keys(list, &buckets.codes, &buckets.firsts)?;
    let mut note = note(request, &pools, &pooled, name_cell);
    // A name explains itself, unless the rows have it too. A number or an answer does not.
    let is_vague = |name: &String| {
        name.parse::<f64>().is_ok()
            || text::is_among("yes no true false y n", &name.to_lowercase())
            || row_names.iter().any(|names| names.contains(name))
    };
    if column_names.iter().flatten().any(is_vague) {
        note += &format!(" The columns are values of {}.", text::list(columns).replace('_', " "));
    }
    grid.note = Some(note);
    Ok(grid)
}

/// Each row's place among the combinations of some columns, and each combination's values as they print.
/// Names come in the order of the rows, and numbers from the least, as in a chart.
fn names(list: &List, keys: &[String]) -> Result<(Vec<u32>, Vec<Vec<String>>)> {
    let (mut codes, mut firsts) = combinations(list, keys)?;
    let columns = keys.iter().map(|key| list.column(key)).collect::<Result<Vec<_>>>()?;
    let order = |column: &Column| -> Result<Vec<u64>> {
        Ok(match column.numbers() {
            Ok(numbers) => numbers.iter().copied().map(ordered_bits).collect(),
            Err(_) => column.groups()?.codes.into_iter().map(u64::from).collect(),
        })
    };
    let orders = columns.iter().map(order).collect::<Result<Vec<_>>>()?;
    firsts.sort_by_cached_key(|&row| Vec::from_iter(orders.iter().map(|all| all[row as usize])));
    let mut places = vec![0; firsts.len()];
    firsts.iter().zip(0..).for_each(|(&row, place)| places[codes[row as usize] as usize] = place);
    codes.iter_mut().for_each(|code| *code = places[*code as usize]);
    let print =
        |&row: &u32| columns.iter().map(|column| column.get(row as usize).print()).collect();
    Ok((codes, firsts.iter().map(print).collect::<Result<_>>()?))
}

/// Where the columns have mostly the rows' names, as predicted classes do, puts them in the rows' order,
/// so that the diagonal is where they agree.
fn follow(rows: &[Vec<String>], columns: &mut Vec<Vec<String>>, across: &mut [u32]) {
    let places: BTreeMap<_, _> = rows.iter().zip(0..).collect();
    if columns.iter().filter(|name| places.contains_key(name)).count() * 2 <= columns.len() {
        return;
    }
    let mut order: Vec<usize> = (0..columns.len()).collect();
    order.sort_by_key(|&column| places.get(&columns[column]).copied().unwrap_or(usize::MAX));
    let mut moved = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&column, place)| moved[column] = place);
    across.iter_mut().for_each(|column| *column = moved[*column as usize]);
    *columns = order.iter().map(|&column| columns[column].clone()).collect();
}

/// One column, at one precision.
fn print(
    pools: &[Option<Pool>],
    format: Option<CellFormat>,
    best: Option<Ordering>,
    counts: bool,
) -> Result<Vec<Cell>> {
    let present = || pools.iter().flatten();
    let numbers: Vec<f64> =
        present().flat_map(|pool| [Some(pool.mean), pool.sd]).flatten().collect();
    // Three digits of the largest mean, two of the smallest, and one of the largest spread.
    let magnitudes = || present().map(|pool| pool.mean.abs()).filter(|size| *size > 0.0);
    let wanted = magnitudes()
        .map(|size| places_for(3.0, size))
        .min()
        .max(magnitudes().map(|size| places_for(2.0, size)).max());
    let spread = present()
        .filter_map(|pool| pool.sd)
        .filter(|sd| *sd > 0.0)
        .map(|sd| places_for(1.0, sd))
        .min();
    let fitted = match wanted.max(spread).unwrap_or(0) {
        _ if counts => CellFormat::Places(0),
        places @ ..=8 => CellFormat::Places(places),
        _ => CellFormat::Scientific,
    };
    let print = format.unwrap_or(fitted).for_column(&numbers)?;
    let top = best.and_then(|best| {
        present().map(|pool| pool.mean).reduce(if best.is_gt() { f64::max } else { f64::min })
    });
    let cell = |pool: &Option<Pool>| {
        let Some(pool) = pool else {
            return if counts { Cell::Printed(print(0.0)) } else { Cell::Absent };
        };
        let text =
            pool.sd.map_or(print(pool.mean), |sd| format!("{} ± {}", print(pool.mean), print(sd)));
        if top.is_some_and(|top| order_numbers(top, pool.mean).is_eq()) {
            Cell::Best(text)
        } else {
            Cell::Printed(text)
        }
    };
    Ok(pools.iter().map(cell).collect())
}

/// How many values stand behind a cell, over which key columns, and where that count changes.
fn note(
    request: &PivotRequest,
    pools: &[Vec<Option<Pool>>],
    pooled: &[String],
    name_cell: impl Fn(usize, usize) -> String,
) -> String {
    const NAMED: usize = 6;
    let cells = || {
        pools.iter().enumerate().flat_map(|(column, pools)| {
            pools
                .iter()
                .enumerate()
                .filter_map(move |(row, pool)| Some((row, column, pool.as_ref()?.count)))
        })
    };
    let mut tally = BTreeMap::new();
    cells().for_each(|(.., count)| *tally.entry(count).or_insert(0usize) += 1);
    let usual = tally.iter().max_by_key(|(_, cells)| **cells).map_or(0, |(count, _)| *count);
    let over =
        if pooled.is_empty() { String::new() } else { format!(", over {}", text::list(pooled)) };
    let mut note = match &request.value {
        None => "Each cell counts rows.".to_owned(),
        Some(value) => {
            let value = value.replace('_', " ");
            let unusual: Vec<_> = cells().filter(|cell| cell.2 != usual).collect();
            let mean = format!("Each cell is the mean ± standard deviation of {value}");
            match (unusual.len(), tally.keys().next().zip(tally.keys().next_back())) {
                (0, _) if usual == 1 => format!("Each cell is one value of {value}."),
                (0, _) => format!("{mean}, from {}{over}.", counted(usual, "value")),
                (many, Some((least, most)))
                    if many > NAMED || (many > 2 && many * 2 > cells().count()) =>
                {
                    let (row, column, _) =
                        cells().find(|cell| cell.2 == *least).unwrap_or_default();
                    let [least, most] = [*least, *most].map(count);
                    format!(
                        "{mean}, from {least} to {most} values{over}; {} has {least}.",
                        name_cell(row, column)
                    )
                }
                _ => {
                    let name = |&(row, column, own): &(usize, usize, usize)| {
                        format!("{} has {}", name_cell(row, column), number::count(own))
                    };
                    let unusual: Vec<String> = unusual.iter().map(name).collect();
                    format!(
                        "{mean}, from {}{over}, except that {}.",
                        counted(usual, "value"),
                        unusual.join("; ")
                    )
                }
            }
        }
    };
    if request.value.is_some() && pools.iter().flatten().any(Option::is_none) {
        note += " A dash means that there are no such rows.";
    }
    if let Some(best) = request.best {
        let end = if best.is_gt() { "highest" } else { "lowest" };
        note += &format!(" Bold marks the {end} of each column, before rounding.");
    }
    note
}
