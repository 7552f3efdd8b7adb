//! Where a line goes wrong: on which class, and on which rows.

use std::sync::Arc;

use super::Fact;
use super::scored::{HasLine, NO_HOLD_OUT};
use crate::diagnostic::Result;
use crate::perceptron::evidence::Confusion;
use crate::perceptron::experiment::{Assessment, Scored};

/// These restate the tallies in more detail, so they are listed only when asked for.
pub const NAMES: [&str; 2] = ["confusion", "misclassified"];

/// A row that a line gets wrong.
pub struct Miss {
    /// Among the training rows or the held-out ones, counted from 0.
    pub row: usize,
    /// In the file, if the rows came from one.
    pub line: Option<u32>,
    pub label: bool,
    pub score: f64,
    pub is_held_out: bool,
}

/// Training and held-out rows together, from the furthest on the wrong side to the nearest.
pub fn misses(scored: &Scored) -> Vec<Miss> {
    let parts = [(Some(scored.train()), false), (scored.held_out(), true)];
    let mut misses = Vec::new();
    for (part, is_held_out) in parts.into_iter().filter_map(|(part, is)| Some((part?, is))) {
        misses.extend(part.wrong_rows().map(|row| Miss {
            row,
            line: part.rows().line(row),
            label: part.rows().labels()[row],
            score: part.scores()[row],
            is_held_out,
        }));
    }
    misses.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
    misses
}

pub fn misclassified<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    let scored = owner.scored()?;
    let (misses, classes) = (misses(scored), scored.data().class_names.clone());
    Ok(Fact::lazy_list(misses.len(), move |index| {
        let miss = &misses[index];
        Ok(Fact::record([
            ("line", Fact::or_absent(miss.line.map(u64::from), "the rows came from no file")),
            ("row", (miss.row + 1).into()),
            ("class", (&classes[usize::from(miss.label)]).into()),
            ("score", miss.score.into()),
            ("held_out", miss.is_held_out.into()),
        ]))
    }))
}

pub fn confusion<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    let scored = owner.scored()?;
    let held_out = scored.held_out().map(Assessment::confusion);
    Ok(Fact::record([
        ("train", scored.train().confusion().into()),
        ("held_out", Fact::or_absent(held_out, NO_HOLD_OUT)),
    ]))
}

impl From<Confusion> for Fact {
    fn from(confusion: Confusion) -> Self {
        let recall =
            |class| Self::or_absent(confusion.recall(class), "that class has none of these rows");
        let [[true_negatives, false_positives], [false_negatives, true_positives]] =
            confusion.counts;
        Self::record([
            ("true_negatives", true_negatives.into()),
            ("false_positives", false_positives.into()),
            ("false_negatives", false_negatives.into()),
            ("true_positives", true_positives.into()),
            ("recall", Self::record([("negative", recall(false)), ("positive", recall(true))])),
        ])
    }
}
