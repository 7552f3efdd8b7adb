//! Parses a table's cells into one block of floats, in parallel when it is large.

use std::ops::Range;

use rayon::prelude::*;

use super::body::Body;
use super::numerals::{self, Mark};
use super::records::Field;
use super::{floats, marks};
use crate::progress::Task;

/// A thread takes about this many cells at a time. A table of fewer than two blocks starts none.
const BLOCK_CELLS: usize = 1 << 16;

/// What stands in a cell in place of a finite number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Other {
    Missing,
    Text,
    Bool,
    Infinite,
    /// A number whose value depends on the decimal mark, which is not known.
    Ambiguous,
}

const OTHERS: [Other; 5] =
    [Other::Missing, Other::Text, Other::Bool, Other::Infinite, Other::Ambiguous];

impl Other {
    /// A NaN that carries the kind of the cell and where its field starts.
    pub fn boxed(self, start: usize) -> f64 {
        f64::from_bits(f64::NAN.to_bits() | (self as u64) << 32 | start as u64)
    }

    #[inline]
    pub fn of(cell: f64) -> Option<Self> {
        cell.is_nan().then(|| OTHERS[(cell.to_bits() >> 32) as usize & 7])
    }
}

/// How many of a column's cells are of each `Other` kind.
#[derive(Clone, Copy, Default)]
pub struct Tally([u32; OTHERS.len()]);

impl Tally {
    pub fn of(&self, other: Other) -> usize {
        self.0[other as usize] as usize
    }
}

/// Some adjacent columns, row after row, so that it can become a data set's storage without a copy.
pub struct Grid {
    pub columns: Range<usize>,
    pub cells: Vec<f64>,
    tallies: Vec<Tally>,
}

/// How many rows of `width` cells make a thread's share of work.
pub fn block_rows(width: usize) -> usize {
    (BLOCK_CELLS / width).max(64)
}

/// Whether `cells` are enough to repay starting threads.
pub fn is_large(cells: usize) -> bool {
    cells > 2 * BLOCK_CELLS
}

impl Grid {
    pub fn parse(body: &Body, columns: Range<usize>) -> Self {
        let (rows, width) = (body.starts.len(), columns.len());
        let task = Task::start("reading the table", rows as u64);
        let mut cells = vec![0.0; rows * width];
        let block = block_rows(body.columns.len());
        let parse = |(cells, starts): (&mut [f64], &[u32])| {
            let tallies = parse_rows(body, columns.clone(), starts, cells);
            task.advance(starts.len() as u64);
            tallies
        };
        let tallies = if is_large(rows * body.columns.len()) {
            let blocks = cells.par_chunks_mut(block * width).zip(body.starts.par_chunks(block));
            blocks.map(parse).reduce(|| vec![Tally::default(); width], add)
        } else {
            parse((&mut cells, &body.starts))
        };
        Self { columns, cells, tallies }
    }

    pub fn tally(&self, column: usize) -> Tally {
        self.tallies[column - self.columns.start]
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f64 {
        self.cells[row * self.columns.len() + column - self.columns.start]
    }

    pub fn set(&mut self, row: usize, column: usize, cell: f64) {
        self.cells[row * self.columns.len() + column - self.columns.start] = cell;
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.cells[column - self.columns.start..].iter().copied().step_by(self.columns.len())
    }
}

/// The field of a cell that is not a number.
#[inline]
pub fn field(body: &Body, cell: f64) -> Field<'_> {
    body.file().field(cell.to_bits() as u32 as usize)
}

fn add(mut sums: Vec<Tally>, more: Vec<Tally>) -> Vec<Tally> {
    let more = more.iter().flat_map(|tally| tally.0);
    sums.iter_mut().flat_map(|tally| &mut tally.0).zip(more).for_each(|(sum, count)| *sum += count);
    sums
}

fn parse_rows(body: &Body, columns: Range<usize>, starts: &[u32], cells: &mut [f64]) -> Vec<Tally> {
    let (file, bytes) = (body.file(), body.text.as_bytes());
    // For each column: how many fields to pass over first, and the mark of its unquoted numbers.
    let plan: Vec<(usize, Option<Mark>)> = columns
        .clone()
        .map(|column| {
            let previous =
                if column == columns.start { 0 } else { body.columns[column - 1].field + 1 };
            let mark = match body.delimiter {
                b',' => Some(Mark::Point).filter(|_| {
                    body.sheet.is_some() || body.columns[column].mark != Some(Mark::Comma)
                }),
                b';' => body.columns[column].mark,
                b'\t' | b'|' => body.columns[column].mark.or(Some(Mark::Point)),
                _ => None,
            };
            (body.columns[column].field - previous, mark)
        })
        .collect();
    let mut tallies = vec![Tally::default(); plan.len()];
    for (&start, row) in starts.iter().zip(cells.chunks_exact_mut(plan.len())) {
        let mut at = start as usize;
        for (index, (cell, &(skipped, mark))) in row.iter_mut().zip(&plan).enumerate() {
            for _ in 0..skipped {
                at = file.field(at).end + 1;
            }
            match floats::leading(&bytes[at..], mark) {
                Some((value, length)) if file.ends_field(at + length) => {
                    *cell = value;
                    at += length + 1;
                }
                _ => {
                    let field = file.field(at);
                    *cell = classify(body, columns.start + index, &field).unwrap_or_else(|other| {
                        tallies[index].0[other as usize] += 1;
                        other.boxed(at)
                    });
                    at = field.end + 1;
                }
            }
        }
    }
    tallies
}

#[inline(never)]
fn classify(body: &Body, column: usize, field: &Field) -> Result<f64, Other> {
    let mark = body.mark(column, field);
    match numerals::read(field.raw, mark.unwrap_or(Mark::Point)) {
        Some(value) if value.is_infinite() => Err(Other::Infinite),
        Some(_) if mark.is_none() && marks::is_ambiguous(field.raw, body.delimiter) => {
            Err(Other::Ambiguous)
        }
        Some(value) => Ok(value),
        None if numerals::is_missing(field.raw) => Err(Other::Missing),
        None if numerals::boolean(field.raw).is_some() => Err(Other::Bool),
        None => Err(Other::Text),
    }
}
