//! Finds one column's cells without looking at the others, and reads them the quick ways.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::super::body::Body;
use super::super::lanes::{self, LANES};
use super::super::numerals::Mark;
use super::super::records::{Delimited, Field};
use crate::facts::EXACT_FLOATS;
use crate::files::dictionary;
use crate::files::parallel::{self, PART_ROWS};
use crate::memory;

/// The fields between one place for a bookmark and the next.
const STRIDE: usize = 64;

/// A field's start in every row, so that reading all of a wide table does not pass its left side again and again.
#[derive(Default)]
pub struct Bookmark(Mutex<(usize, Arc<Vec<u32>>)>);

pub struct Cells<'a> {
    file: Delimited<'a>,
    rows: &'a [u32],
    /// Nearer to the column than the rows' starts.
    bookmark: Option<Arc<Vec<u32>>>,
    /// How many fields lie between those and the column.
    skipped: usize,
}

impl Bookmark {
    pub fn cells<'a>(&self, body: &'a Body, column: usize) -> Cells<'a> {
        let (file, field) = (body.file(), body.columns[column].field);
        let skipped = field % STRIDE;
        let bookmark = (field >= STRIDE).then(|| {
            let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let wanted = field - skipped;
            if kept.0 != wanted {
                let is_on_the_way = (1..wanted).contains(&kept.0);
                let (from, starts) = if is_on_the_way { (kept.0, &*kept.1) } else { (0, &body.starts) };
                let moved = dispatch!(Level::new(), simd => {
                    starts.iter().map(|&start| skip(simd, file, start as usize, wanted - from) as u32).collect()
                });
                *kept = (wanted, Arc::new(moved));
            }
            Arc::clone(&kept.1)
        });
        Cells { file, rows: &body.starts, bookmark, skipped }
    }
}

impl<'a> Cells<'a> {
    fn starts(&self) -> &[u32] {
        self.bookmark.as_ref().map_or(self.rows, |starts| starts)
    }

    /// One by one, which is slow.
    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        self.starts().iter().filter_map(|&start| self.file.fields(start as usize).nth(self.skipped))
    }

    /// `None` unless each cell is a plain number that a float holds, or one that `other` reads.
    pub fn numbers(
        &self,
        mark: Option<Mark>,
        other: impl Fn(&str) -> Option<f64> + Sync,
    ) -> Option<Vec<f64>> {
        let mut numbers = memory::zeros(self.rows.len());
        let parts = self.starts().chunks(PART_ROWS).zip(numbers.chunks_mut(PART_ROWS));
        let filled = parallel::map(
            parts,
            |(starts, numbers)| dispatch!(Level::new(), simd => self.fill(simd, starts, numbers, mark, &other)),
        );
        filled.iter().all(Option::is_some).then_some(numbers)
    }

    #[inline(always)]
    fn fill<V: Simd>(
        &self,
        simd: V,
        starts: &[u32],
        numbers: &mut [f64],
        mark: Option<Mark>,
        other: &impl Fn(&str) -> Option<f64>,
    ) -> Option<()> {
        let (file, bytes) = (self.file, self.file.text.as_bytes());
        for (starts, numbers) in starts.chunks(LANES).zip(numbers.chunks_mut(LANES)) {
            let mut cells = [0; LANES];
            for (cell, &start) in cells.iter_mut().zip(starts) {
                *cell = skip(simd, file, start as usize, self.skipped);
            }
            let parsed = lanes::parse(simd, bytes, &cells, mark, file.delimiter);
            for (lane, number) in numbers.iter_mut().enumerate() {
                let (start, value) = (cells[lane], parsed.values[lane]);
                let is_plain = (parsed.failed >> lane & 1 == 0)
                    & (value.abs() < EXACT_FLOATS)
                    & !super::spelling::is_padded(&bytes[start..]);
                *number = if is_plain { value } else { other(file.field(start).raw)? };
            }
        }
        Some(())
    }

    /// What `read` makes of each cell, unless it gives up on one.
    pub fn each<T: Send>(&self, read: impl Fn(&Field) -> Option<T> + Sync) -> Option<Vec<T>> {
        let parts = parallel::map(self.starts().chunks(PART_ROWS), |starts| {
            let mut part = Vec::with_capacity(starts.len());
            dispatch!(Level::new(), simd => {
                for &start in starts {
                    part.push(read(&self.file.field(skip(simd, self.file, start as usize, self.skipped)))?);
                }
                Some(part)
            })
        });
        let mut all = memory::with_capacity(self.rows.len());
        for part in parts {
            all.append(&mut part?);
        }
        Some(all)
    }

    /// Each row's position among the column's different fields, which come in order of first appearance.
    pub fn spellings(&self) -> (Vec<u32>, Vec<Field<'a>>) {
        let file = self.file;
        let mut codes = memory::zeros(self.rows.len());
        let parts = self.starts().chunks(PART_ROWS).zip(codes.chunks_mut(PART_ROWS));
        let spellings = dictionary::encode(parts, |starts, codes, dictionary| {
            dispatch!(Level::new(), simd => for (code, &start) in codes.iter_mut().zip(starts) {
                let start = skip(simd, file, start as usize, self.skipped);
                *code = dictionary.code(file.text, start..end(simd, file, start));
            });
        });
        let field =
            |spelling: &str| file.field(spelling.as_ptr().addr() - file.text.as_ptr().addr());
        (codes, spellings.into_iter().map(field).collect())
    }
}

/// The next 64 bytes, and a bit for each of them that comes before any quote.
#[inline(always)]
fn window<V: Simd>(simd: V, file: Delimited, at: usize) -> Option<(u8x64<V>, u64)> {
    let bytes = u8x64::from_slice(simd, file.text.as_bytes()[at..].first_chunk::<64>()?);
    let quotes = bytes.simd_eq(b'"').to_bitmask();
    Some((bytes, !quotes & quotes.wrapping_sub(1)))
}

/// Where the field starts that lies so many after the one at `start`. The row has that many.
#[inline(always)]
fn skip<V: Simd>(simd: V, file: Delimited, mut start: usize, mut fields: usize) -> usize {
    while fields > 0 {
        let mut delimiters = match window(simd, file, start) {
            Some((bytes, unquoted)) => bytes.simd_eq(file.delimiter).to_bitmask() & unquoted,
            None => 0,
        };
        if delimiters == 0 {
            (start, fields) = (file.field(start).end + 1, fields - 1);
            continue;
        }
        let passed = fields.min(delimiters.count_ones() as usize);
        for _ in 1..passed {
            delimiters &= delimiters - 1;
        }
        (start, fields) = (start + delimiters.trailing_zeros() as usize + 1, fields - passed);
    }
    start
}

#[inline(always)]
fn end<V: Simd>(simd: V, file: Delimited, start: usize) -> usize {
    if let Some((bytes, unquoted)) = window(simd, file, start) {
        let ends = bytes.simd_eq(file.delimiter) | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        let ends = ends.to_bitmask() & unquoted;
        if ends != 0 {
            return start + ends.trailing_zeros() as usize;
        }
    }
    file.field(start).end
}
