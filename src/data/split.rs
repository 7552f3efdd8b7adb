//! Stratified splits: a hold-out, and folds for cross-validation.

use super::random::{Purpose, Random};
use super::{HoldOut, Rows};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{count, counted, decimal_product};

/// The training rows and the held-out rows, each in their given order. At least one is held.
pub fn hold_out(rows: &Rows, amount: HoldOut, seed: u64) -> Result<(Rows, Rows)> {
    let total = rows.len();
    let wanted = match amount {
        HoldOut::Rows(wanted) => wanted,
        HoldOut::Share(share) => (decimal_product(share, total as f64).round() as usize).max(1),
    };
    let [mut negatives, mut positives] = by_class(rows.labels());
    // Each class keeps a row to train on.
    let [spare_negatives, spare_positives] =
        [&negatives, &positives].map(|class| class.len().saturating_sub(1));
    let spare = spare_negatives + spare_positives;
    if wanted > spare {
        let (wanted, total) = (count(wanted), counted(total, "row"));
        let message =
            format!("holding out {wanted} of {total} leaves a class with none to train on");
        return Err(Diagnostic::invalid(message).key("hold_out").hint(match spare {
            0 => "remove `hold_out`".to_owned(),
            _ => format!("hold out at most {}", counted(spare, "row")),
        }));
    }
    let fair_share = (wanted as f64 * positives.len() as f64 / total as f64).round() as usize;
    let held_positives = fair_share.clamp(wanted.saturating_sub(spare_negatives), spare_positives);

    let mut random = Random::new(seed, Purpose::HoldOut);
    let mut is_held = vec![false; total];
    for (class, held) in
        [(&mut negatives, wanted - held_positives), (&mut positives, held_positives)]
    {
        for &row in random.sample(class, held) {
            is_held[row] = true;
        }
    }
    Ok(split(rows, |row| is_held[row]))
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
