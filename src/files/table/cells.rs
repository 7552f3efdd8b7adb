//! Every cell of a table with its column's type, for tables that are read as facts.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::body::Body;
use super::grid::{self, Grid, Other};
use super::kinds::{self, Kind};
use super::{Purpose, spelling};
use crate::diagnostic::{Diagnostic, Result};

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
    /// For each spoilt column. Placing an error takes a pass over the file, so it is done once.
    errors: Vec<OnceLock<Diagnostic>>,
    /// The texts that had doubled quotes, by where their fields start.
    unescaped: BTreeMap<usize, String>,
}

impl Cells {
    pub fn new(body: &Body) -> Self {
        let columns = Vec::from_iter(0..body.columns.len());
        let mut grid = Grid::parse(body, &columns);
        let mut kinds = kinds::settle(body, &mut grid, &columns);
        if body.purpose == Purpose::Facts {
            spelling::keep(body, &mut grid, &mut kinds);
        }
        let texts = grid.cells.iter().filter(|cell| Other::of(**cell) == Some(Other::Text));
        let unescaped = texts
            .map(|&cell| grid::field(body, cell))
            .filter_map(|field| match field.text() {
                Cow::Owned(text) => Some((field.start, text)),
                Cow::Borrowed(_) => None,
            })
            .collect();
        Self { grid, errors: vec![OnceLock::new(); kinds.len()], kinds, unescaped }
    }

    pub fn check(&self, body: &Body) -> Result<()> {
        let spoilt = self.kinds.iter().enumerate().filter_map(|(column, kind)| match kind {
            Kind::Spoilt { row } => Some((*row, column)),
            _ => None,
        });
        let can_wait = |column: usize| {
            let is_setting = |cell: f64| match Other::of(cell) {
                None => cell.fract() == 0.0,
                Some(Other::Infinite | Other::Ambiguous) => false,
                Some(Other::Text) => grid::field(body, cell).raw.starts_with(char::is_alphabetic),
                Some(Other::Missing | Other::Bool) => true,
            };
            body.purpose == Purpose::Facts && self.grid.column(column).all(is_setting)
        };
        let first = spoilt.filter(|&(_, column)| !can_wait(column)).min();
        first.map_or(Ok(()), |(_, column)| self.check_column(body, column))
    }

    pub fn check_column(&self, body: &Body, column: usize) -> Result<()> {
        let Kind::Spoilt { row } = self.kinds[column] else { return Ok(()) };
        Err(self.errors[column].get_or_init(|| kinds::spoilt(body, row, column)).clone())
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
