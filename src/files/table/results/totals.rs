//! A last row that adds up the others. It may be a total, or one more measure such as a total loss.

use super::super::body::Body;
use super::super::{footer, sample};
use crate::diagnostic::{Diagnostic, Result};

/// Rounded parts may miss their total by this share of it.
const ROUNDING: f64 = 0.01;

/// Leaves the row out if `given` says so. If nothing is said, gives the error for computing with it.
pub fn settle(body: &mut Body, given: Option<bool>) -> Result<Option<Diagnostic>> {
    let last = body.starts.len() - 1;
    match given {
        Some(true) if last == 0 => {
            let problem = Diagnostic::invalid(format!("{} has only one row", body.path));
            Err(problem.key("totals").hint("leave out `totals`"))
        }
        Some(true) => {
            body.drop_rows(&[last]);
            Ok(None)
        }
        None if last > 1 && adds_up(body, last) => {
            let (start, line) = (body.starts[last] as usize, body.lines[last]);
            let message = format!("line {line} of {} is the total of the rows above it", body.path);
            Ok(Some(body.error(body.file().record(start, 0).span, message).hint(
                "leave it out with `totals = true`, or keep it as a row like the others with `totals = false`",
            )))
        }
        _ => Ok(None),
    }
}

fn adds_up(body: &Body, last: usize) -> bool {
    // pandas calls its margins `All`.
    if !body.fields(last).any(|field| footer::is_total(field.raw) || field.raw == "All") {
        return false;
    }
    let values = |row: usize| body.fields(row).map(|field| sample::value(field.raw));
    let mut sums = vec![0.0; body.columns.len()];
    for row in 0..last {
        sums.iter_mut().zip(values(row)).for_each(|(sum, value)| *sum += value.unwrap_or(0.0));
    }
    let agrees = |own: f64, sum: f64| own != 0.0 && (own - sum).abs() <= ROUNDING * own.abs();
    values(last).zip(sums).any(|(own, sum)| own.is_some_and(|own| agrees(own, sum)))
}
