//! What each code cell showed, and which cell of a later version is the same one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

use crate::notebook::numeral::numerals;
use crate::text;

/// The results of one code cell, as the manifest keeps them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CellResults {
    /// Its place among all the cells, from 1.
    pub cell: usize,
    /// A digest, since the page may leave the code out.
    code: String,
    /// A bit for each name in its last lines, by which it is known after an edit.
    names: u64,
    /// The numbers that its code spells out.
    #[serde(skip)]
    pub constants: Vec<f64>,
    /// Its text, without noise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<String>,
    /// The numbers in the prose, as typed, that agree with a value in `lines`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub tied: BTreeSet<String>,
}

/// The lines by which an output is known again.
const OPENING_LINES: usize = 3;

impl CellResults {
    pub fn new(cell: usize, code: &str, lines: Vec<String>) -> Self {
        let last_lines = code.lines().rev().filter(|line| !line.trim().is_empty()).take(3);
        let names = last_lines.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
        let bit = |name: &str| {
            let hash = name.bytes().fold(0u64, |hash, byte| (hash * 31 + u64::from(byte)) % 65_521);
            1 << (hash % 53)
        };
        let names = names.filter(|name| !name.is_empty()).fold(0, |bits, name| bits | bit(name));
        let constants = numerals(code).map(|numeral| numeral.value).collect();
        let code = text::digest(code.trim());
        Self { cell, code, names, constants, lines, tied: BTreeSet::new() }
    }

    /// The percentage of the names in their last lines that two cells share.
    pub fn likeness(&self, other: &Self) -> usize {
        let shared = 2 * (self.names & other.names).count_ones();
        let all = self.names.count_ones() + other.names.count_ones();
        (100 * shared).checked_div(all).unwrap_or(100) as usize
    }

    /// Only the output of a cell with ties is needed whole.
    pub fn shortened(mut self) -> Self {
        if self.tied.is_empty() {
            self.lines = self.opening().iter().map(|line| text::shorten(line, 200)).collect();
        }
        self
    }

    fn opening(&self) -> &[String] {
        &self.lines[..self.lines.len().min(OPENING_LINES)]
    }

    /// The words of its opening, which stay when its numbers move.
    fn words(&self) -> BTreeSet<&str> {
        let words = self.opening().iter().flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
        words.filter(|word| word.len() > 1 && !["np", "float", "int"].contains(word)).collect()
    }
}

/// A longer run of edited cells is a new notebook.
const COMPARED_PAIRS: usize = 2_500;

/// One shared word, such as `array`, says little.
const FEWEST_WORDS: usize = 3;

/// The earlier self of each new cell. Ids are no help: old notebooks have none, and tools redraw them.
pub fn pair<'a>(old: &'a [CellResults], new: &[CellResults]) -> Vec<Option<&'a CellResults>> {
    let codes = |cells: &[CellResults]| cells.iter().map(|c| c.code.clone()).collect::<Vec<_>>();
    let edits = similar::capture_diff_slices(Algorithm::Patience, &codes(old), &codes(new));
    let mut pairs = Pairs { old, earlier: vec![None; new.len()], taken: vec![false; old.len()] };
    for edit in edits.iter().filter(|edit| edit.tag() == DiffTag::Equal) {
        edit.old_range().zip(edit.new_range()).for_each(|(was, is)| pairs.join(was, is));
    }
    // Cells that were moved.
    for (is, cell) in new.iter().enumerate() {
        let is_moved = |was: &usize| !pairs.taken[*was] && old[*was].code == cell.code;
        if pairs.earlier[is].is_none()
            && let Some(was) = (0..old.len()).find(is_moved)
        {
            pairs.join(was, is);
        }
    }
    for edit in edits.iter().filter(|edit| edit.tag() == DiffTag::Replace) {
        let was = edit.old_range().filter(|&at| !pairs.taken[at] && !old[at].lines.is_empty());
        let is =
            edit.new_range().filter(|&at| pairs.earlier[at].is_none() && !new[at].lines.is_empty());
        let (was, is): (Vec<_>, Vec<_>) = (was.collect(), is.collect());
        match (&was[..], &is[..]) {
            ([was], [is]) if edit.old_range().len() == edit.new_range().len() => {
                pairs.join(*was, *is)
            }
            _ => pairs.join_edited(was, is, new),
        }
    }
    pairs.earlier
}

struct Pairs<'a> {
    old: &'a [CellResults],
    earlier: Vec<Option<&'a CellResults>>,
    taken: Vec<bool>,
}

impl Pairs<'_> {
    fn join(&mut self, was: usize, is: usize) {
        self.earlier[is] = Some(&self.old[was]);
        self.taken[was] = true;
    }

    /// Cells whose code was edited are known by their names and outputs, the most alike first.
    fn join_edited(&mut self, was: Vec<usize>, is: Vec<usize>, new: &[CellResults]) {
        let mut alike = Vec::new();
        if was.len() * is.len() <= COMPARED_PAIRS {
            let new_words: Vec<_> = is.iter().map(|&at| new[at].words()).collect();
            for (row, &old) in was.iter().enumerate() {
                let old_words = self.old[old].words();
                for (column, (&at, words)) in is.iter().zip(&new_words).enumerate() {
                    let code = self.old[old].likeness(&new[at]);
                    let shared = 2 * old_words.intersection(words).count();
                    let output =
                        100 * shared / (old_words.len() + words.len()).max(2 * FEWEST_WORDS);
                    let is_same = self.old[old].opening() == new[at].opening();
                    let likeness = code + if is_same { 100 } else { output };
                    alike.push((std::cmp::Reverse(likeness), row.abs_diff(column), old, at));
                }
            }
        }
        alike.sort_unstable();
        for (likeness, _, old, at) in alike {
            if likeness.0 >= 60 && !self.taken[old] && self.earlier[at].is_none() {
                self.join(old, at);
            }
        }
    }
}
