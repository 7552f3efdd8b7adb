//! `merge`: each row with the fields of its one partner in another list.

use std::sync::{Arc, OnceLock};

use super::buckets::name_row;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, Columns, Groups, List};
use crate::limits;

const NO_ROW: u32 = u32::MAX;

struct Merged {
    /// The rows, and their partners.
    sides: [List; 2],
    names: Vec<String>,
    /// Each column's side, and its name there.
    origins: Vec<(usize, String)>,
    columns: Vec<OnceLock<Result<Column>>>,
}

/// A field that both lists have, other than a key, becomes `NAME_left` and `NAME_right`.
pub fn merge(list: &List, other: &List, on: &[String]) -> Result<List> {
    let sides = [list.clone(), other.pick(partners(list, other, on)?)];
    let own = [list.names()?, other.names()?];
    let (mut names, mut origins) = (Vec::new(), Vec::new());
    for (side, suffix) in [(0, "_left"), (1, "_right")] {
        for name in own[side].iter().filter(|name| side == 0 || !on.contains(name)) {
            let is_shared = own[1 - side].contains(name) && !on.contains(name);
            let mut renamed = if is_shared { format!("{name}{suffix}") } else { name.clone() };
            while renamed != *name && own.iter().any(|taken| taken.contains(&renamed)) {
                renamed += suffix;
            }
            names.push(renamed);
            origins.push((side, name.clone()));
        }
    }
    if names.len() > limits::COLUMNS {
        return Err(Diagnostic::invalid(format!(
            "this is past the limit of {} columns",
            limits::COLUMNS
        )));
    }
    let columns = vec![OnceLock::new(); names.len()];
    Ok(List::of_rows(Arc::new(Merged { sides, names, origins, columns })))
}

/// For each row of `list`, the one row of `other` with the same values in `on`.
pub(super) fn partners(list: &List, other: &List, on: &[String]) -> Result<Vec<u32>> {
    let both = |key: &String| {
        let [own, others] = [list, other].map(|side| {
            let column = side.column(key)?;
            side.require_present(&column, Some(key)).map(|()| column)
        });
        own?.followed_by(&others?).groups()
    };
    let parts = on.iter().map(both).collect::<Result<Vec<_>>>()?;
    let (codes, firsts) = Groups::combine(&parts, list.len() + other.len());
    let (own, others) = codes.split_at(list.len());
    let (mut first, mut second) = (vec![NO_ROW; firsts.len()], vec![NO_ROW; firsts.len()]);
    for (row, &code) in others.iter().enumerate().rev() {
        second[code as usize] = std::mem::replace(&mut first[code as usize], row as u32);
    }
    let is_unmatched =
        |&code: &u32| first[code as usize] == NO_ROW || second[code as usize] != NO_ROW;
    let Some(row) = own.iter().position(is_unmatched) else {
        return Ok(own.iter().map(|&code| first[code as usize]).collect());
    };
    let (place, values) = (list.place(row), name_row(list, on, row)?);
    Err(match [first[own[row] as usize], second[own[row] as usize]] {
        [NO_ROW, _] => Diagnostic::untrue(format!("{place} has no partner with {values}"))
            .hint("supply the missing row, and check that both sides spell these values alike"),
        found => {
            let [one, another] = found.map(|row| other.place(row as usize));
            Diagnostic::untrue(format!("{place} has several partners with {values}"))
                .note(format!("{one} and {another} both match"))
                .hint("name all the columns that tell the rows apart, as a list")
        }
    })
}

impl Columns for Merged {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn row_count(&self) -> usize {
        self.sides[0].len()
    }

    fn column(&self, index: usize) -> Result<Column> {
        let (side, name) = &self.origins[index];
        self.columns[index].get_or_init(|| self.sides[*side].column(name)).clone()
    }

    fn place(&self, row: usize) -> String {
        self.sides[0].place(row)
    }

    fn key(&self) -> &[String] {
        Some(self.sides[0].key())
            .filter(|key| key.iter().all(|name| self.names.contains(name)))
            .unwrap_or_default()
    }

    fn depth(&self) -> usize {
        self.sides[0].depth().max(self.sides[1].depth()) + 1
    }
}
