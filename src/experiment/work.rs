//! How much training is too much, and when it is worth threads.

use rayon::prelude::*;

use crate::data::Rows;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::number::counted;

/// Below this much work, starting threads takes longer than it saves.
const WORTH_THREADS: u64 = 2_000_000;
/// Fits that run at once hold about this many values between them, though two always may.
const VALUES_AT_ONCE: usize = 4_000_000;
/// So short a fit of a large table is not worth the memory of another copy beside it.
const FEW_EPOCHS: usize = 20;

/// The most that `fits` fits can cost, in the unit of `limits::TRAINING_WORK`.
pub fn amount(rows: &Rows, epochs: usize, fits: usize) -> u64 {
    let factors = [rows.len(), rows.features() + 1, epochs, fits];
    factors.iter().fold(1, |work, &factor| work.saturating_mul(factor as u64))
}

/// Refuses work past the limit. `key` is the setting to lower.
pub fn check(rows: &Rows, max_epochs: usize, fits: usize, key: &'static str) -> Result<()> {
    if amount(rows, max_epochs, fits) <= limits::TRAINING_WORK {
        return Ok(());
    }
    let sizes = [
        (rows.len(), "row"),
        (rows.features() + 1, "weight"),
        (max_epochs, "epoch"),
        (fits, "run"),
    ];
    let sizes: Vec<_> = sizes.iter().map(|&(size, noun)| counted(size, noun)).collect();
    let affordable = limits::TRAINING_WORK / amount(rows, 1, fits);
    let fewer_epochs = format!("set `max_epochs` to {affordable} or less");
    Err(Diagnostic::invalid("this is more training than the limit allows")
        .key(key)
        .note(format!("{} is past the limit of {:e}", sizes.join(" × "), limits::TRAINING_WORK))
        .hint(match key {
            "max_epochs" => fewer_epochs,
            _ if affordable == 0 => format!("use fewer `{key}`"),
            _ => format!("use fewer `{key}`, or {fewer_epochs}"),
        }))
}

/// Runs `fit` for each of `0..fits`, in order or on threads, with the same result either way.
/// `epochs` is how long one is expected to take.
pub fn each<T: Send>(
    rows: &Rows,
    epochs: usize,
    fits: usize,
    fit: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let is_mostly_copying = rows.values().len() > VALUES_AT_ONCE / 4 && epochs <= FEW_EPOCHS;
    if amount(rows, epochs, fits) < WORTH_THREADS || is_mostly_copying {
        return (0..fits).map(fit).collect();
    }
    let at_once = (VALUES_AT_ONCE / rows.values().len()).clamp(2, 4096);
    let mut results = Vec::with_capacity(fits);
    for first in (0..fits).step_by(at_once) {
        let batch: Vec<_> = (first..fits.min(first + at_once)).into_par_iter().map(&fit).collect();
        for result in batch {
            results.push(result?);
        }
    }
    Ok(results)
}
