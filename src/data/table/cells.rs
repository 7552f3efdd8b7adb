//! Every cell of a table with its column's type, for tables that are read as facts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::body::Body;
use super::grid::{self, Grid, Other};
use super::kinds::{self, Kind};
use crate::diagnostic::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Missing,
    Number(f64),
    Bool(bool),
    Text(&'a str),
}

pub struct Cells {
    grid: Grid,
    kinds: Vec<Kind>,
    /// The texts that had doubled quotes, by where their fields start.
    unescaped: BTreeMap<usize, String>,
}

impl Cells {
    pub fn new(body: &Body) -> Self {
        let mut grid = Grid::parse(body, 0..body.columns.len());
        let kinds = kinds::settle(body, &mut grid, &Vec::from_iter(0..body.columns.len()));
        let texts = grid.cells.iter().filter(|cell| Other::of(**cell) == Some(Other::Text));
        let unescaped = texts
            .map(|&cell| grid::field(body, cell))
            .filter_map(|field| match field.text() {
                Cow::Owned(text) => Some((field.start, text)),
                Cow::Borrowed(_) => None,
            })
            .collect();
        Self { grid, kinds, unescaped }
    }

    pub fn check(&self, body: &Body) -> Result<()> {
        let spoilt = self.kinds.iter().enumerate().filter_map(|(column, kind)| match kind {
            Kind::Spoilt { row } => Some((*row, column)),
            _ => None,
        });
        spoilt.min().map_or(Ok(()), |(row, column)| Err(kinds::spoilt(body, row, column)))
    }

    pub fn get<'a>(&'a self, body: &'a Body, row: usize, column: usize) -> Cell<'a> {
        let cell = self.grid.get(row, column);
        match Other::of(cell) {
            None if self.kinds[column] == Kind::Bools => Cell::Bool(cell == 1.0),
            None => Cell::Number(cell),
            Some(Other::Missing) => Cell::Missing,
            Some(_) => {
                let field = grid::field(body, cell);
                Cell::Text(self.unescaped.get(&field.start).map_or(field.raw, String::as_str))
            }
        }
    }
}
