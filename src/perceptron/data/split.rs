//! Stratified splits: a hold-out, and folds for cross-validation.

use super::random::{Purpose, Random};
use super::{HoldOut, Rows};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{count, counted, decimal_product};

/// The training rows and the held-out rows, each in their given order. At least one is held.
///
/// `classes` numbers each row's class in its file, if it has one. Where a side is made of several,
/// each keeps its share, so every class against the rest holds out the same rows.
pub fn hold_out(rows: &Rows, classes: &[u32], amount: HoldOut, seed: u64) -> Result<(Rows, Rows)> {
    let total = rows.len();
    let wanted = match amount {
        HoldOut::Rows(wanted) => wanted,
        HoldOut::Share(share) => (decimal_product(share, total as f64).round() as usize).max(1),
    };
    // Each class keeps a row to train on.
    let spare_in =
        |strata: &[Vec<usize>]| total - strata.iter().filter(|rows| !rows.is_empty()).count();
    let mut strata = Some(by_file_class(classes))
        .filter(|strata| strata.len() > 2 && spare_in(strata) >= wanted.max(total / 2))
        .unwrap_or_else(|| by_class(rows.labels()).into());
    let spare = spare_in(&strata);
    if wanted > spare {
        let (wanted, total) = (count(wanted), counted(total, "row"));
        let message =
            format!("holding out {wanted} of {total} leaves a class with none to train on");
        return Err(Diagnostic::invalid(message).key("hold_out").hint(match spare {
            0 => "remove `hold_out`".to_owned(),
            _ => format!("hold out at most {}", counted(spare, "row")),
        }));
    }
    let shares = shares(&strata, wanted, total, spare);
    let mut random = Random::new(seed, Purpose::HoldOut);
    let mut is_held = vec![false; total];
    for (stratum, held) in strata.iter_mut().zip(shares) {
        for &row in random.sample(stratum, held) {
            is_held[row] = true;
        }
    }
    Ok(split(rows, |row| is_held[row]))
}

/// How many rows to hold from each stratum: from the last, its fair share of what is still wanted.
fn shares(
    strata: &[Vec<usize>],
    mut wanted: usize,
    mut total: usize,
    mut spare: usize,
) -> Vec<usize> {
    let mut shares = vec![0; strata.len()];
    for (share, rows) in shares.iter_mut().zip(strata).rev().filter(|(_, rows)| !rows.is_empty()) {
        let fair = (wanted as f64 * rows.len() as f64 / total as f64).round() as usize;
        spare -= rows.len() - 1;
        *share = fair.clamp(wanted.saturating_sub(spare), rows.len() - 1);
        (wanted, total) = (wanted - *share, total - rows.len());
    }
    shares
}

/// Each row's fold, from 0. Folds differ by at most one row, both in all and in each class.
pub fn assign_folds(labels: &[bool], folds: usize, seed: u64) -> Vec<usize> {
    let mut random = Random::new(seed, Purpose::Folds);
    let mut classes = by_class(labels);
    classes.iter_mut().for_each(|class| random.shuffle(class));
    let mut assigned = vec![0; labels.len()];
    for (dealt, &row) in classes.iter().flatten().enumerate() {
        assigned[row] = dealt % folds;
    }
    assigned
}

/// The rows that stay and the rows that are held out.
pub fn split(rows: &Rows, is_held: impl Fn(usize) -> bool) -> (Rows, Rows) {
    let (held, kept): (Vec<_>, Vec<_>) = (0..rows.len()).partition(|&row| is_held(row));
    (rows.select(&kept), rows.select(&held))
}

/// The negative rows, then the positive.
fn by_class(labels: &[bool]) -> [Vec<usize>; 2] {
    let (positives, negatives) = (0..labels.len()).partition(|&row| labels[row]);
    [negatives, positives]
}

fn by_file_class(classes: &[u32]) -> Vec<Vec<usize>> {
    let mut strata = vec![Vec::new(); classes.iter().max().map_or(0, |&last| last as usize + 1)];
    classes.iter().enumerate().for_each(|(row, &class)| strata[class as usize].push(row));
    strata.retain(|rows| !rows.is_empty());
    strata
}
