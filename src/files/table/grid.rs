//! Parses a table's cells into one block of floats, in parallel when it is large.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::body::Body;
use super::lanes::{self, LANES};
use super::marks;
use super::numerals::{self, Mark};
use super::records::Field;
use crate::memory;
use crate::progress::Task;

/// A thread takes about this many cells at a time. A table of fewer than two blocks starts none.
const BLOCK_CELLS: usize = 1 << 16;
/// A cell's start is known only once the cell before it is read. So this many rows advance
/// together, and the processor works on one while it waits for another.
const ROWS_ABREAST: usize = 2 * LANES;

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
pub struct OtherCounts([u32; OTHERS.len()]);

impl OtherCounts {
    pub fn of(&self, other: Other) -> usize {
        self.0[other as usize] as usize
    }
}

/// Some columns, row after row, so that it can become a data set's storage without a copy.
pub struct Grid {
    pub cells: Vec<f64>,
    pub width: usize,
    /// Where each of the table's columns lies in a row, if it is here.
    positions: Vec<Option<usize>>,
    tallies: Vec<OtherCounts>,
}

/// How to read one column of a row.
struct Step {
    column: usize,
    /// How many fields to pass over first.
    skipped: usize,
    /// The mark of its unquoted numbers.
    mark: Option<Mark>,
    /// Which grid it goes to, and where in a row of that.
    grid: usize,
    position: usize,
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
    /// The given columns, which are in ascending order.
    pub fn parse(body: &Body, columns: &[usize]) -> Self {
        let [grid, _] = Self::parse_both(body, [columns, &[]]);
        grid
    }

    /// Two grids in one pass over the text.
    pub fn parse_both(body: &Body, columns: [&[usize]; 2]) -> [Self; 2] {
        let rows = body.starts.len();
        let task = Task::start("reading the table", rows as u64);
        let steps = steps(body, columns);
        let widths = columns.map(<[_]>::len);
        let mut cells = widths.map(|width| memory::zeros(rows * width));
        let block = block_rows(body.columns.len());
        let mut rest = cells.each_mut().map(Vec::as_mut_slice);
        let blocks = body.starts.chunks(block).map(|starts| {
            let share = |grid: usize| rest[grid].split_off_mut(..starts.len() * widths[grid]);
            (starts, [0, 1].map(share).map(Option::unwrap_or_default))
        });
        let parse = |(starts, cells): (&[u32], [&mut [f64]; 2])| {
            let tallies =
                dispatch!(Level::new(), simd => parse_rows(simd, body, &steps, starts, cells));
            task.advance(starts.len() as u64);
            tallies
        };
        let none = || vec![OtherCounts::default(); body.columns.len()];
        let tallies = if is_large(rows * body.columns.len()) {
            Vec::from_iter(blocks).into_par_iter().map(parse).reduce(none, add)
        } else {
            blocks.map(parse).fold(none(), add)
        };
        [0, 1].map(|grid| {
            let mut positions = vec![None; body.columns.len()];
            for (position, &column) in columns[grid].iter().enumerate() {
                positions[column] = Some(position);
            }
            let cells = std::mem::take(&mut cells[grid]);
            Self { cells, width: widths[grid], positions, tallies: tallies.clone() }
        })
    }

    pub fn tally(&self, column: usize) -> OtherCounts {
        self.tallies[column]
    }

    /// Where a column lies in each row.
    #[inline]
    pub fn position(&self, column: usize) -> usize {
        self.positions[column].expect("the column was parsed")
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f64 {
        self.cells[row * self.width + self.position(column)]
    }

    pub fn set(&mut self, row: usize, column: usize, cell: f64) {
        let at = row * self.width + self.position(column);
        self.cells[at] = cell;
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.cells[self.position(column)..].iter().copied().step_by(self.width)
    }
}

/// The field of a cell that is not a number.
#[inline]
pub fn field(body: &Body, cell: f64) -> Field<'_> {
    body.file().field(cell.to_bits() as u32 as usize)
}

fn add(mut sums: Vec<OtherCounts>, more: Vec<OtherCounts>) -> Vec<OtherCounts> {
    let more = more.iter().flat_map(|tally| tally.0);
    sums.iter_mut().flat_map(|tally| &mut tally.0).zip(more).for_each(|(sum, count)| *sum += count);
    sums
}

/// In the order of the file.
fn steps(body: &Body, columns: [&[usize]; 2]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (grid, columns) in columns.iter().enumerate() {
        steps.extend(columns.iter().enumerate().map(|(position, &column)| {
            let own = body.columns[column].mark;
            let mark = match body.delimiter {
                b',' => {
                    Some(Mark::Point).filter(|_| body.sheet.is_some() || own != Some(Mark::Comma))
                }
                b';' => own,
                b'\t' | b'|' => own.or(Some(Mark::Point)),
                _ => None,
            };
            Step { column, skipped: 0, mark, grid, position }
        }));
    }
    steps.sort_by_key(|step| step.column);
    let mut next_field = 0;
    for step in &mut steps {
        step.skipped = body.columns[step.column].field - next_field;
        next_field += step.skipped + 1;
    }
    steps
}

/// Fills the cells of the rows at `starts`, and returns a tally for each column of the table.
#[inline(always)]
fn parse_rows<V: Simd>(
    simd: V,
    body: &Body,
    steps: &[Step],
    starts: &[u32],
    cells: [&mut [f64]; 2],
) -> Vec<OtherCounts> {
    let (file, bytes) = (body.file(), body.text.as_bytes());
    let widths = cells.each_ref().map(|cells| cells.len() / starts.len());
    let mut tallies = vec![OtherCounts::default(); body.columns.len()];
    for (first, starts) in (0..).step_by(ROWS_ABREAST).zip(starts.chunks(ROWS_ABREAST)) {
        fetch(&bytes[starts[0] as usize..starts[starts.len() - 1] as usize]);
        let mut cursors = [0; ROWS_ABREAST];
        cursors.iter_mut().zip(starts).for_each(|(at, &start)| *at = start as usize);
        for step in steps {
            for _ in 0..step.skipped {
                cursors[..starts.len()].iter_mut().for_each(|at| *at = file.field(*at).end + 1);
            }
            let mut values = [0.0; ROWS_ABREAST];
            let mut failed = 0;
            for (group, cursors) in cursors.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let parsed = lanes::parse(simd, bytes, cursors, step.mark, file.delimiter);
                values[group * LANES..][..LANES].copy_from_slice(&parsed.values);
                cursors.iter_mut().zip(parsed.steps).for_each(|(at, step)| *at += step as usize);
                failed |= parsed.failed << (group * LANES);
            }
            failed &= (1 << starts.len()) - 1;
            while failed != 0 {
                let row = failed.trailing_zeros() as usize;
                (values[row], cursors[row]) =
                    unusual(body, step, cursors[row], &mut tallies[step.column]);
                failed &= failed - 1;
            }
            let (cells, width) = (&mut *cells[step.grid], widths[step.grid]);
            for (row, &value) in (first..).zip(&values[..starts.len()]) {
                cells[row * width + step.position] = value;
            }
        }
    }
    tallies
}

/// Brings text into the cache in order, which is much quicker than hopping between its rows.
#[inline(always)]
fn fetch(bytes: &[u8]) {
    const CACHE_LINE: usize = 64;
    std::hint::black_box(bytes.iter().step_by(CACHE_LINE).fold(0, |all, byte| all | byte));
}

/// A cell that is no plain number, and where the next one starts.
#[inline(never)]
fn unusual(body: &Body, step: &Step, at: usize, tally: &mut OtherCounts) -> (f64, usize) {
    if let Some((value, length)) = numerals::leading(&body.text.as_bytes()[at..], step.mark)
        && body.file().ends_field(at + length)
    {
        return (value, at + length + 1);
    }
    let field = body.file().field(at);
    let cell = classify(body, step.column, &field).unwrap_or_else(|other| {
        tally.0[other as usize] += 1;
        other.boxed(at)
    });
    (cell, field.end + 1)
}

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
