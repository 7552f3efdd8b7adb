//! Groups a column's cells into classes, merging the spellings of each.

use std::collections::{BTreeMap, HashMap};

use super::body::Body;
use super::grid::{self, Grid, Other};
use super::names::fold;
use super::numerals::{self, Mark};
use crate::number;

/// The first few spellings are searched in order, which is quicker than hashing every row.
const SEARCHED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    pub rows: usize,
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
    pub fn new(body: &Body, grid: &Grid, column: usize) -> Self {
        let (mut codes, spelt) = spellings(body, grid, column);
        // A class takes the name of its commonest spelling.
        let mut merged = BTreeMap::<String, (Class, usize, Vec<usize>)>::new();
        for (code, spelling) in spelt.iter().enumerate() {
            let empty = (Class { name: String::new(), rows: 0 }, 0, Vec::new());
            let (class, most, members) = merged.entry(key(&spelling.name)).or_insert(empty);
            class.rows += spelling.rows;
            members.push(code);
            if spelling.rows > *most {
                (class.name, *most) = (spelling.name.clone(), spelling.rows);
            }
        }
        let value = |key: &str| key.parse::<f64>().ok().filter(|value| value.is_finite());
        let mut sorted: Vec<_> = merged
            .into_iter()
            .map(|(key, (class, _, members))| (value(&key), class, members))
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
        for code in codes.iter_mut().filter(|code| **code != MISSING) {
            *code = class_of[*code as usize];
        }
        Self { classes: sorted.into_iter().map(|(_, class, _)| class).collect(), numbers, codes }
    }

    /// A row's class, unless its cell is missing.
    #[inline]
    pub fn of(&self, row: usize) -> Option<usize> {
        Some(self.codes[row]).filter(|&code| code != MISSING).map(|code| code as usize)
    }

    pub fn names(&self) -> Vec<&str> {
        self.classes.iter().map(|class| class.name.as_str()).collect()
    }
}

/// Each row's spelling, and the spellings in order of first use.
fn spellings(body: &Body, grid: &Grid, column: usize) -> (Vec<u32>, Vec<Class>) {
    let mut first = Vec::with_capacity(SEARCHED);
    let mut later = HashMap::new();
    let mut spelt: Vec<Class> = Vec::new();
    let code = |cell: f64| {
        let spelling = match Other::of(cell) {
            Some(Other::Missing) => return MISSING,
            Some(_) => Spelling::Text(grid::field(body, cell).raw),
            None => Spelling::Number(cell.to_bits()),
        };
        let known = first.iter().position(|known| *known == spelling);
        let code = known.or_else(|| later.get(&spelling).copied()).unwrap_or_else(|| {
            if first.len() < SEARCHED {
                first.push(spelling);
            } else {
                later.insert(spelling, spelt.len());
            }
            let name = match spelling {
                Spelling::Number(_) => number::shortest(cell),
                Spelling::Text(_) => grid::field(body, cell).text().into_owned(),
            };
            spelt.push(Class { name, rows: 0 });
            spelt.len() - 1
        });
        spelt[code].rows += 1;
        code as u32
    };
    (grid.column(column).map(code).collect(), spelt)
}
