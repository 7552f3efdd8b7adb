//! Rows that add up others, or average them. Each may be a total, or one more measure such as a total loss.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::super::body::Body;
use super::super::records::Field;
use super::super::{footer, sample};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{self, statistics};
use crate::text::is_among;

/// Rounded parts may miss their total by this share of it.
const ROUNDING: f64 = 0.01;
/// A longer table is no summary, so only its first and last rows could be totals.
const SUMMARY_ROWS: usize = 1_000;
/// A row's label is among this many cells.
const LABEL_CELLS: usize = 8;

/// What may follow a row of means.
const SPREADS: &str = "count max median min n sd se sem std stdev sum total var";

#[derive(Default)]
pub struct Doubts {
    /// The error for computing with each row that may be a total or a statistic.
    pub rows: BTreeMap<usize, Arc<Diagnostic>>,
    /// The statistics among them. To read one by itself counts nothing twice.
    pub statistics: Range<usize>,
}

/// Leaves the totals out if `given` says so, or else the last row. If nothing is said, they are in doubt.
pub fn settle(body: &mut Body, given: Option<bool>) -> Result<Doubts> {
    let last = body.starts.len() - 1;
    let (mut found, mut statistics) = (Vec::new(), 0..0);
    if given != Some(false) && last >= 2 {
        found = find(body);
        statistics = first_statistic(body)
            .filter(|row| !found.contains(row))
            .map_or(0..0, |row| row..last + 1);
        found.retain(|row| !statistics.contains(row));
        found.extend(statistics.clone());
    }
    if given == Some(true) {
        if last == 0 {
            let problem = Diagnostic::invalid(format!("{} has only one row", body.path));
            return Err(problem.key("totals").hint("leave out `totals`"));
        }
        let is_last_too = found.first() != Some(&0) && !found.contains(&last);
        body.drop_rows(&[found, Vec::from_iter(is_last_too.then_some(last))].concat());
        return Ok(Doubts::default());
    }
    let doubt = |row: usize| {
        let (start, line) = (body.starts[row] as usize, body.lines[row]);
        let side = if row == 0 { "below" } else { "above" };
        let what = if statistics.contains(&row) { "may be a summary" } else { "is the total" };
        let message = format!("line {line} of {} {what} of the rows {side} it", body.path);
        let problem = body.error(body.file().record(start, 0).span, message).hint(
            "say which it is: `totals = false` keeps it as a row like the others, and `totals = true` leaves it out",
        );
        (row, Arc::new(problem))
    };
    Ok(Doubts { rows: found.into_iter().map(doubt).collect(), statistics })
}

/// A total stands above all the other rows, below them, or below those since the last total.
fn find(body: &Body) -> Vec<usize> {
    let count = body.starts.len();
    let (last, step) = (count - 1, if count > SUMMARY_ROWS { count - 1 } else { 1 });
    let named: Vec<usize> = (0..count).step_by(step).filter(|&row| is_named(body, row)).collect();
    let is_total = |&(at, &row): &(usize, &usize)| {
        let since = at.checked_sub(1).map_or(0, |before| named[before] + 1);
        let adds = |parts| adds_up(body, row, parts, &named);
        if row == 0 { adds(1..count) } else { adds(since..row) || (row == last && adds(0..last)) }
    };
    let found: Vec<usize> =
        named.iter().enumerate().filter(is_total).map(|(_, &row)| row).collect();
    if found.len() * 2 > named.len() {
        return found;
    }
    // Here `Total` is a category like any other, and its rows add up only by chance.
    Vec::from_iter(
        named.last().copied().filter(|&row| row == last && adds_up(body, last, 0..last, &[])),
    )
}

fn is_named(body: &Body, row: usize) -> bool {
    let is_last = row + 1 == body.starts.len();
    // pandas calls its margins `All`.
    let says_total = |cell: &str| {
        footer::is_total(cell.split(" (").next().unwrap_or(cell))
            || cell.eq_ignore_ascii_case("subtotal")
            || (is_last && (cell == "All" || cell.eq_ignore_ascii_case("overall")))
    };
    let label = |row: usize| body.fields(row).next().map_or("", |field| field.raw);
    let is_unlabelled =
        is_last && label(row).is_empty() && (0..row).all(|row| sample::is_word(label(row)));
    is_unlabelled || body.fields(row).take(LABEL_CELLS).any(|field| says_total(field.raw))
}

fn adds_up(body: &Body, total: usize, parts: Range<usize>, other_totals: &[usize]) -> bool {
    let values = |row: usize| body.fields(row).map(|field| sample::value(field.raw));
    let mut sums = vec![0.0; body.columns.len()];
    for row in parts.filter(|row| other_totals.binary_search(row).is_err()) {
        sums.iter_mut().zip(values(row)).for_each(|(sum, value)| *sum += value.unwrap_or(0.0));
    }
    let agrees = |own: f64, sum: f64| own != 0.0 && (own - sum).abs() <= ROUNDING * own.abs();
    let index = usize::from(body.columns[0].heading.as_deref() == Some(""));
    values(total).zip(sums).skip(index).any(|(own, sum)| own.is_some_and(|own| agrees(own, sum)))
}

/// The row of means that ends a table, or that only other statistics follow.
fn first_statistic(body: &Body) -> Option<usize> {
    let count = Some(body.starts.len()).filter(|&count| count <= SUMMARY_ROWS)?;
    let is_called = |names: &str, row: usize| {
        is_among(
            names,
            &body.fields(row).next().map_or(String::new(), |field| field.raw.to_lowercase()),
        )
    };
    let row = (2..count).rfind(|&row| !is_called(SPREADS, row))?;
    let is_margin = is_called("all overall", row);
    if !is_margin && !is_called("average avg mean", row) {
        return None;
    }
    let values =
        |row: usize| Vec::from_iter(body.fields(row).map(|field| sample::value(field.raw)));
    let above: Vec<_> = (0..row).map(values).collect();
    let agrees = |(column, field): (usize, Field)| {
        let own = sample::value(field.raw)?;
        let others: Vec<f64> = above.iter().filter_map(|row| *row.get(column)?).collect();
        let [low, high] = [f64::min, f64::max].map(|pick| others.iter().copied().reduce(pick));
        let (low, high) = low.zip(high).filter(|(low, high)| low < high)?;
        // pandas weighs its margins by rows that the table does not show.
        if is_margin {
            return Some(low < own && own < high);
        }
        let places = number::decimal_places(own).min(12) as f64;
        Some((own - statistics::mean(&others)?).abs() <= 0.6 * libm::pow(10.0, -places))
    };
    let agreements: Vec<bool> = body.fields(row).enumerate().filter_map(agrees).collect();
    (!agreements.is_empty() && !agreements.contains(&false)).then_some(row)
}
