//! Groups a column's cells into classes, or into a feature's categories.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::files::table::body::Body;
use crate::files::table::grid::{self, Grid, Other};
use crate::files::table::names::fold;
use crate::files::table::numerals::{self, Mark};
use crate::text;
use crate::{limits, memory, number};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    pub rows: usize,
    /// The other ways in which the file spells it.
    pub also_spelt: Vec<String>,
}

pub struct Categories {
    /// In sort order, which is numeric if all are numbers.
    pub classes: Vec<Class>,
    /// Each class's value, if all are numbers.
    pub numbers: Option<Vec<f64>>,
    /// Each row's class, or `MISSING`.
    codes: Vec<u32>,
}

const MISSING: u32 = u32::MAX;
/// Slots in the table of numbers lately seen, as a power of two.
const RECENT_BITS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling<'a> {
    Number(u64),
    Text(&'a str),
}

/// The form in which two spellings of one class are equal.
pub fn key(name: &str) -> String {
    let folded = fold(name);
    match numerals::read(&folded, Mark::Point).filter(|value| value.is_finite()) {
        Some(value) => number::shortest(value),
        None => folded.strip_suffix('.').unwrap_or(&folded).to_owned(),
    }
}

impl Categories {
    /// Classes, in which `Yes` and `yes.` are one. `None` past `limits::LABELS` spellings.
    pub fn of_labels(body: &Body, grid: &Grid, column: usize) -> Option<Self> {
        let mut labels =
            Self::merged(spellings(body, grid, column, limits::LABELS)?, |_| String::new());
        if labels.numbers.iter().flatten().any(|value| value.fract() != 0.0) {
            labels.note_decimals(body, column);
        }
        Some(labels)
    }

    /// `1.1` and `1.10` are one number, but may be two versions, so the page must say that they were merged.
    fn note_decimals(&mut self, body: &Body, column: usize) {
        let mut spelt = vec![BTreeSet::new(); self.classes.len()];
        for row in 0..self.codes.len() {
            if let Some((class, field)) = self.of(row).zip(body.fields(row).nth(column)) {
                spelt[class].insert(field.raw);
            }
        }
        for (class, spelt) in self.classes.iter_mut().zip(spelt).filter(|(_, all)| all.len() > 1) {
            let others = spelt.into_iter().filter(|spelling| *spelling != class.name);
            class.also_spelt = others.map(str::to_owned).collect();
        }
    }

    /// Categories, in which `AA` and `Aa` are two. `None` past `most` spellings.
    pub fn of_feature(body: &Body, grid: &Grid, column: usize, most: usize) -> Option<Self> {
        Some(Self::merged(spellings(body, grid, column, most)?, |name| {
            text::unpadded(name).nfc().collect()
        }))
    }

    /// Spellings with one `key` are one class, unless `detail` tells them apart.
    fn merged((mut codes, spelt): (Vec<u32>, Vec<Class>), detail: impl Fn(&str) -> String) -> Self {
        // A class takes the name of its commonest spelling.
        let mut merged = BTreeMap::<(String, String), (Class, usize, Vec<usize>)>::new();
        for (code, spelling) in spelt.iter().enumerate() {
            let empty = (Class::default(), 0, Vec::new());
            let (class, most, members) =
                merged.entry((key(&spelling.name), detail(&spelling.name))).or_insert(empty);
            class.rows += spelling.rows;
            members.push(code);
            if spelling.rows > *most {
                (class.name, *most) = (spelling.name.clone(), spelling.rows);
            }
        }
        let value = |key: &str| key.parse::<f64>().ok().filter(|value| value.is_finite());
        let mut sorted: Vec<_> = merged
            .into_iter()
            .map(|((key, _), (mut class, _, members))| {
                let names = members.iter().map(|&code| spelt[code].name.clone());
                class.also_spelt = names.filter(|name| *name != class.name).collect();
                (value(&key), class, members)
            })
            .collect();
        let mut numbers: Option<Vec<f64>> = sorted.iter().map(|(value, ..)| *value).collect();
        if let Some(numbers) = &mut numbers {
            numbers.sort_by(f64::total_cmp);
            sorted.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("the values are finite"));
        }
        let mut class_of = vec![0; spelt.len()];
        for (class, (.., members)) in (0..).zip(&sorted) {
            members.iter().for_each(|&code| class_of[code] = class);
        }
        for code in &mut codes {
            *code = class_of.get(*code as usize).copied().unwrap_or(MISSING);
        }
        let classes = sorted.into_iter().map(|(_, class, _)| class).collect();
        Self { classes, numbers, codes }
    }

    /// A row's class, unless its cell is missing.
    #[inline]
    pub fn of(&self, row: usize) -> Option<usize> {
        Some(self.codes[row]).filter(|&code| code != MISSING).map(|code| code as usize)
    }

    /// The classes, and the class of each row that is kept. Such a row must have one.
    pub fn into_parts(mut self, is_kept: impl Fn(usize) -> bool) -> (Vec<Class>, Vec<u32>) {
        let mut rows = 0..;
        self.codes.retain(|_| rows.next().is_some_and(&is_kept));
        (self.classes, self.codes)
    }

    pub fn names(&self) -> Vec<&str> {
        self.classes.iter().map(|class| class.name.as_str()).collect()
    }
}

/// Each row's spelling, and the spellings in order of first use.
fn spellings(
    body: &Body,
    grid: &Grid,
    column: usize,
    most: usize,
) -> Option<(Vec<u32>, Vec<Class>)> {
    let mut known = FxHashMap::default();
    let mut spelt: Vec<Class> = Vec::new();
    let mut codes = memory::zeros(body.starts.len());
    // Looking here takes no branch on which class a row has, as the map would. No cell is infinite.
    let mut recent = [(f64::INFINITY.to_bits(), 0); 1 << RECENT_BITS];
    for (cell, code) in grid.column(column).zip(&mut codes) {
        let bits = cell.to_bits();
        let slot =
            &mut recent[(bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize];
        if slot.0 == bits {
            *code = slot.1;
            spelt[*code as usize].rows += 1;
            continue;
        }
        let spelling = match Other::of(cell) {
            Some(Other::Missing) => {
                *code = MISSING;
                continue;
            }
            Some(_) => Spelling::Text(grid::field(body, cell).raw),
            None => Spelling::Number(bits),
        };
        *code = match known.get(&spelling) {
            Some(&code) => code,
            None if spelt.len() == most => return None,
            None => {
                let name = match spelling {
                    Spelling::Number(_) => number::shortest(cell),
                    Spelling::Text(_) => grid::field(body, cell).text().into_owned(),
                };
                let code = spelt.len() as u32;
                known.insert(spelling, code);
                spelt.push(Class { name, ..Class::default() });
                code
            }
        };
        *slot = (bits, *code);
        spelt[*code as usize].rows += 1;
    }
    Some((codes, spelt))
}
