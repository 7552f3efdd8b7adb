//! How two texts differ, by sentence and by word, in any script.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, DiffTag};
use unicode_segmentation::UnicodeSegmentation;

/// The most items that are searched for what two lists share, since the work grows as their square.
const SEARCHED: usize = 4000;
/// How far ahead a reworded line's partner is looked for.
const REACH: usize = 8;

/// A stretch of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Words {
    Same(String),
    /// Either may be empty.
    Changed {
        old: String,
        new: String,
    },
}

pub type Line = Vec<Words>;

pub struct Run {
    pub is_same: bool,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Two lists as stretches that are the same or not, by turns.
pub fn runs<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<Run> {
    let same = |(old, new): &(&T, &T)| old == new;
    let start = old.iter().zip(new).take_while(same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    let [old_rest, new_rest] = [old, new].map(|items| &items[start..items.len() - end]);
    let mut runs: Vec<Run> = Vec::new();
    let mut push = |is_same: bool, olds: usize, news: usize| match runs.last_mut() {
        _ if olds + news == 0 => {}
        Some(last) if last.is_same == is_same => {
            (last.old.end, last.new.end) = (last.old.end + olds, last.new.end + news)
        }
        last => {
            let (old, new) = last.map_or((0, 0), |last| (last.old.end, last.new.end));
            runs.push(Run { is_same, old: old..old + olds, new: new..new + news })
        }
    };
    push(true, start, start);
    if old_rest.len().max(new_rest.len()) <= SEARCHED {
        for step in similar::capture_diff_slices(Algorithm::Myers, old_rest, new_rest) {
            push(step.tag() == DiffTag::Equal, step.old_range().len(), step.new_range().len());
        }
    } else if old_rest.len() == new_rest.len() {
        old_rest.iter().zip(new_rest).for_each(|(old, new)| push(old == new, 1, 1));
    } else {
        push(false, old_rest.len(), new_rest.len());
    }
    push(true, end, end);
    runs
}

/// Each line that differs, as the old one if there is one, and its place among the new: `Ok` if it
/// has a partner, and otherwise `Err` with where it would stand.
pub fn align(old: &[&str], new: &[&str]) -> Vec<(Option<usize>, Result<usize, usize>)> {
    let mut pairs = Vec::new();
    for Run { old: mut olds, new: news, .. } in
        runs(old, new).into_iter().filter(|run| !run.is_same)
    {
        let is_even = olds.len() == news.len();
        let mut added = Vec::new();
        for index in news.clone() {
            let is_partner = |&earlier: &usize| is_even || are_alike(old[earlier], new[index]);
            let Some(partner) = olds.clone().take(REACH).find(is_partner) else {
                added.push((None, Ok(index)));
                continue;
            };
            pairs.extend((olds.start..partner).map(|gone| (Some(gone), Err(index - added.len()))));
            pairs.extend(added.drain(..).chain([(Some(partner), Ok(index))]));
            olds.start = partner + 1;
        }
        pairs.extend(olds.map(|gone| (Some(gone), Err(news.end - added.len()))));
        pairs.append(&mut added);
    }
    pairs
}

/// Rows go by their first cell, and other lines by the words that they share.
fn are_alike(old: &str, new: &str) -> bool {
    if let [Some((old, _)), Some((new, _))] = [old, new].map(|row| row.split_once(" | ")) {
        return old == new;
    }
    let [old, new] = [old, new].map(|text| text.unicode_words().take(200).collect::<BTreeSet<_>>());
    2 * old.intersection(&new).count() >= old.len().min(new.len()).max(1)
}

/// The lines that differ, each with its words compared.
pub fn lines<'a>(old: &'a [&str], new: &'a [&str]) -> impl ExactSizeIterator<Item = Line> + 'a {
    align(old, new).into_iter().map(|(before, now)| {
        words(before.map_or("", |index| old[index]), now.map_or("", |index| new[index]))
    })
}

/// The sentences that differ.
pub fn sentences(old: &str, new: &str) -> Vec<Line> {
    let [old, new] = [old, new].map(|text| split(text).collect::<Vec<_>>());
    lines(&old, &new).collect()
}

pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split_sentence_bounds().map(str::trim)
}

pub fn words(old: &str, new: &str) -> Line {
    let [olds, news] = [old, new].map(tokens);
    let mut line: Line = Vec::new();
    let mut runs = runs(&olds, &news);
    widen(&mut runs, &news);
    let mut shared = 0;
    for (position, run) in runs.iter().enumerate() {
        let (old, new) = (olds[run.old.clone()].concat(), news[run.new.clone()].concat());
        // A phrase that changed reads better whole than word by word.
        let is_gap = new == " " && position > 0 && position + 1 < runs.len();
        match line.last_mut() {
            _ if run.is_same && !is_gap => {
                shared += new.len();
                line.push(Words::Same(new))
            }
            Some(Words::Changed { old: before, new: now }) => {
                before.push_str(&old);
                now.push_str(&new);
            }
            _ => line.push(Words::Changed { old, new }),
        }
    }
    let is_rewritten = 4 * shared < old.len().min(new.len()) && !new.contains('|');
    if is_rewritten { vec![Words::Changed { old: old.into(), new: new.into() }] } else { line }
}

/// Cuts the middle out of each very long stretch, such as a loop can print.
pub fn abridge(line: &mut Line) {
    const KEPT: usize = 250;
    for words in line {
        let texts = match words {
            Words::Same(text) => vec![text],
            Words::Changed { old, new } => vec![old, new],
        };
        for text in texts.into_iter().filter(|text| text.len() > 4 * KEPT) {
            let middle = text.floor_char_boundary(KEPT)..text.ceil_char_boundary(text.len() - KEPT);
            text.replace_range(middle, " … ");
        }
    }
}

/// Gives a word that came or went its neighbour, so that both wordings can be read.
fn widen(runs: &mut Vec<Run>, news: &[&str]) {
    let is_word = |index: usize| news[index].contains(char::is_alphanumeric);
    for at in 0..runs.len() {
        if runs[at].is_same || !(runs[at].old.is_empty() || runs[at].new.is_empty()) {
            continue;
        }
        let next = runs.get(at + 1).and_then(|next| next.new.clone().next());
        let previous = at.checked_sub(1).and_then(|at| runs[at].new.clone().next_back());
        let (left, step) = match (next, previous) {
            (Some(next), _) if is_word(next) => (at, 1),
            (_, Some(previous)) if is_word(previous) => (at - 1, -1),
            _ => continue,
        };
        let [old, new] =
            [&runs[left].old, &runs[left].new].map(|run| run.end.wrapping_add_signed(step));
        (runs[left].old.end, runs[left].new.end) = (old, new);
        (runs[left + 1].old.start, runs[left + 1].new.start) = (old, new);
    }
    runs.retain(|run| !(run.old.is_empty() && run.new.is_empty()));
}

/// Words as Unicode parts them, but a number keeps its sign and its `%`.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    for (start, word) in text.split_word_bound_indices() {
        let is_digit = |character: char| character.is_ascii_digit();
        let before = &text[..start];
        let is_joined = (word == "%" && before.ends_with(is_digit))
            || (word.starts_with(is_digit) && before.ends_with(['-', '−', '+']));
        match tokens.last_mut().filter(|_| is_joined) {
            Some(last) => last.end = start + word.len(),
            None => tokens.push(start..start + word.len()),
        }
    }
    tokens.into_iter().map(|range| &text[range]).collect()
}
