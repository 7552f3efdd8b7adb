//! Rows that add up others, or average them. Each may be a total, or one more measure such as a total loss.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::super::body::Body;
use super::super::{footer, sample};
use crate::diagnostic::{Diagnostic, Result};
use crate::text::is_among;

/// Rounded parts may miss their total by this share of it.
const ROUNDING: f64 = 0.01;
/// A longer table is no summary, so only its first and last rows could be totals.
const SUMMARY_ROWS: usize = 1_000;
/// A row's label is among this many cells.
const LABEL_CELLS: usize = 8;

/// The error for computing with each row that may be a total.
pub type Doubts = BTreeMap<usize, Arc<Diagnostic>>;

/// Leaves the totals out if `given` says so, or else the last row. If nothing is said, they are in doubt.
pub fn settle(body: &mut Body, given: Option<bool>) -> Result<Doubts> {
    let last = body.starts.len() - 1;
    let mut found = Vec::new();
    if given != Some(false) && last >= 2 {
        found = find(body);
        found.extend((!found.contains(&last) && ends_in_means(body)).then_some(last));
    }
    if given == Some(true) {
        if last == 0 {
            let problem = Diagnostic::invalid(format!("{} has only one row", body.path));
            return Err(problem.key("totals").hint("leave out `totals`"));
        }
        let is_last_too = found.first() != Some(&0) && !found.contains(&last);
        body.drop_rows(&[found, Vec::from_iter(is_last_too.then_some(last))].concat());
        return Ok(Doubts::new());
    }
    let doubt = |row: usize| {
        let (start, line) = (body.starts[row] as usize, body.lines[row]);
        let side = if row == 0 { "below" } else { "above" };
        let what = if row == last && ends_in_means(body) { "mean" } else { "total" };
        let message = format!("line {line} of {} is the {what} of the rows {side} it", body.path);
        let problem = body.error(body.file().record(start, 0).span, message).hint(
            "leave it out with `totals = true`, or keep it as a row like the others with `totals = false`",
        );
        (row, Arc::new(problem))
    };
    Ok(found.into_iter().map(doubt).collect())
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
        footer::is_total(cell)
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

/// Whether the last row is named for all the others, and lies among them. pandas' margins are weighted means.
fn ends_in_means(body: &Body) -> bool {
    let last = body.starts.len() - 1;
    let is_named = |row: usize| {
        let label = body.fields(row).next().map_or("", |field| field.raw);
        is_among("all average avg mean overall", &label.to_lowercase())
    };
    if last > SUMMARY_ROWS || !is_named(last) || (0..last).any(is_named) {
        return false;
    }
    let values =
        |row: usize| Vec::from_iter(body.fields(row).map(|field| sample::value(field.raw)));
    let others: Vec<_> = (0..last).map(values).collect();
    let place = |(column, own): (usize, Option<f64>)| {
        let (own, others) = (own?, others.iter().filter_map(|row| *row.get(column)?));
        let (low, high) = (others.clone().reduce(f64::min)?, others.reduce(f64::max)?);
        (low < high).then_some(low < own && own < high)
    };
    let are_within: Vec<bool> = values(last).into_iter().enumerate().filter_map(place).collect();
    !are_within.is_empty() && !are_within.contains(&false)
}
