//! Stratified splits: a hold-out, and folds for cross-validation.

use std::cmp::Reverse;

use super::random::{Random, Stream};
use super::{HoldOut, Rows};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{count, counted, decimal_product};

/// Sets of rows that must stay together. Each row is in one.
type Groups = [Vec<usize>];

/// Whether each row is held out. At least one is.
///
/// `classes` numbers each row's class in its file, if it has one. Where a side is made of several,
/// each keeps its share, so every class against the rest holds out the same rows.
pub fn hold_out(
    rows: &Rows,
    classes: &[u32],
    groups: Option<&Groups>,
    amount: HoldOut,
    seed: u64,
) -> Result<Vec<bool>> {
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
    let mut random = Random::new(seed, Stream::HoldOut);
    if let Some(groups) = groups {
        return hold_groups(&strata, shares, groups, &mut random);
    }
    let mut is_held = vec![false; total];
    for (stratum, held) in strata.iter_mut().zip(shares) {
        for &row in random.sample(stratum, held) {
            is_held[row] = true;
        }
    }
    Ok(is_held)
}

/// Holds whole groups, in a random order, for as long as each stratum has `room` for them. A stratum
/// whose groups are all larger than that gives one anyway, if it can spare one.
fn hold_groups(
    strata: &[Vec<usize>],
    room: Vec<usize>,
    groups: &Groups,
    random: &mut Random,
) -> Result<Vec<bool>> {
    let mut stratum_of = vec![0; strata.iter().map(Vec::len).sum()];
    for (stratum, rows) in strata.iter().enumerate() {
        rows.iter().for_each(|&row| stratum_of[row] = stratum);
    }
    let mut order: Vec<usize> = (0..groups.len()).collect();
    random.shuffle(&mut order);
    let (mut is_held, mut held) = (vec![false; stratum_of.len()], vec![0; strata.len()]);
    let spare: Vec<usize> = strata.iter().map(|rows| rows.len().saturating_sub(1)).collect();
    for (most, is_last_resort) in [(&room, false), (&spare, true)] {
        for group in order.iter().map(|&group| &groups[group]) {
            let members = || group.iter().map(|&row| stratum_of[row]);
            if is_last_resort && members().all(|own| held[own] > 0 || room[own] == 0) {
                continue;
            }
            members().for_each(|own| held[own] += 1);
            if members().all(|own| held[own] <= most[own]) {
                group.iter().for_each(|&row| is_held[row] = true);
            } else {
                members().for_each(|own| held[own] -= 1);
            }
        }
    }
    if is_held.contains(&true) {
        return Ok(is_held);
    }
    Err(Diagnostic::invalid(
        "holding out any row with its copies leaves a class with none to train on",
    )
    .key("hold_out")
    .hint("remove `hold_out`"))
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
    let mut random = Random::new(seed, Stream::Folds);
    let mut classes = by_class(labels);
    classes.iter_mut().for_each(|class| random.shuffle(class));
    let mut assigned = vec![0; labels.len()];
    for (dealt, &row) in classes.iter().flatten().enumerate() {
        assigned[row] = dealt % folds;
    }
    assigned
}

/// As `assign_folds`, but dealing whole groups, the largest first.
pub fn assign_groups(labels: &[bool], groups: &Groups, folds: usize, seed: u64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..groups.len()).collect();
    Random::new(seed, Stream::Folds).shuffle(&mut order);
    order.sort_by_key(|&group| (labels[groups[group][0]], Reverse(groups[group].len())));
    let mut assigned = vec![0; labels.len()];
    for (dealt, &group) in order.iter().enumerate() {
        groups[group].iter().for_each(|&row| assigned[row] = dealt % folds);
    }
    assigned
}

/// How many of the chosen rows repeat an earlier one.
pub fn copies_among(groups: Option<&Groups>, is_chosen: impl Fn(usize) -> bool) -> usize {
    let chosen = groups.into_iter().flatten().filter(|group| is_chosen(group[0]));
    chosen.map(|group| group.len() - 1).sum()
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
