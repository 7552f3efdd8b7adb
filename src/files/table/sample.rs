//! The first records of a file, and what their columns appear to hold.

use std::collections::{BTreeMap, BTreeSet};

use super::numerals::{self, Mark};
use super::records::{Delimited, Record};
use crate::limits;

const MOST_RECORDS: usize = 200;
pub const MOST_BYTES: usize = 128 << 10;
/// However long they are, a sample has enough records to get past any title.
const FEWEST_RECORDS: usize = 60;
/// This many of the sample's last rows show what each column holds.
const PROFILED_ROWS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Nothing,
    Numbers,
    Text,
}

pub struct Sample<'a> {
    pub file: Delimited<'a>,
    pub records: &'a [Record],
    pub cells: Vec<Vec<&'a str>>,
    pub width: usize,
    pub columns: Vec<Holds>,
    /// How many cells a typical row fills.
    pub usually_filled: usize,
}

/// The first records that are neither blank nor part of a long comment.
pub fn records(file: Delimited) -> Vec<Record> {
    let mut sample: Vec<Record> = Vec::new();
    for record in file.records().take(limits::LEADING_LINES) {
        let full = sample.len() >= FEWEST_RECORDS && record.span.start > MOST_BYTES;
        if full || sample.len() == MOST_RECORDS {
            break;
        }
        if record.fields > limits::COLUMNS {
            sample.push(record);
            break;
        }
        let is_prose = |record: &Record| file.text[record.span.clone()].starts_with("# ");
        if matches!(&sample[..], [only] if is_prose(only) && is_prose(&record)) {
            sample.clear();
        }
        if !file.is_blank(&record) {
            sample.push(record);
        }
    }
    sample
}

/// The number of fields that accounts for most cells, if any record has more than one.
pub fn usual_width(records: &[Record]) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    for record in records.iter().filter(|record| record.fields > 1) {
        *counts.entry(record.fields).or_default() += 1;
    }
    // One overlong row must not outweigh the few rows of a short table.
    let weight = |&(width, count): &(usize, usize)| (count > 1, width * count * count);
    counts.into_iter().max_by_key(weight).map(|(width, _)| width)
}

/// A cell's value by any convention.
pub fn value(cell: &str) -> Option<f64> {
    let with_unit = |mark| {
        let starts_word = cell.starts_with(|character: char| character.is_ascii_alphabetic());
        numerals::read_with_unit(Some(cell).filter(|_| !starts_word)?, mark)
    };
    numerals::read(cell, Mark::Point)
        .or_else(|| with_unit(Mark::Comma))
        .or_else(|| with_unit(Mark::Point))
        .or_else(|| numerals::boolean(cell).map(f64::from))
}

pub fn is_value(cell: &str) -> bool {
    value(cell).is_some()
}

pub fn is_word(cell: &str) -> bool {
    !numerals::is_missing(cell) && !is_value(cell)
}

impl<'a> Sample<'a> {
    pub fn new(file: Delimited<'a>, records: &'a [Record]) -> Self {
        let split =
            |record: &Record| file.fields(record.span.start).map(|field| field.raw).collect();
        let cells: Vec<Vec<&str>> = records.iter().map(split).collect();
        let lone = records.iter().filter(|record| record.fields == 1 && !file.is_comment(record));
        let is_one_column = records.iter().filter(|record| record.fields > 1).count() < 2
            && records[0].fields == 1
            && lone.count() > 2;
        let width = usual_width(records).filter(|_| !is_one_column).unwrap_or(1);
        let rows: Vec<_> = cells.iter().skip(1).filter(|row| row.len() == width).collect();
        let rows = if rows.is_empty() { cells.iter().collect() } else { rows };
        let rows = &rows[rows.len().saturating_sub(PROFILED_ROWS).max(rows.len() / 3)..];
        let holds = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            let cells = cells.filter(|cell| !numerals::is_missing(cell));
            match (cells.clone().count(), cells.filter(|cell| is_value(cell)).count()) {
                (0, _) => Holds::Nothing,
                (filled, numbers) if numbers * 2 >= filled => Holds::Numbers,
                _ => Holds::Text,
            }
        };
        let columns = (0..width).map(holds).collect();
        let mut filled: Vec<usize> =
            rows.iter().map(|row| row.iter().filter(|cell| !cell.is_empty()).count()).collect();
        filled.sort_unstable();
        let usually_filled = filled[filled.len() / 2];
        Self { file, records, cells, width, columns, usually_filled }
    }

    pub fn filled(&self, record: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.cells[record].iter().copied().filter(|cell| !cell.is_empty())
    }

    /// A record's cells in the columns that hold `holds`, each with its column.
    pub fn under(
        &self,
        record: usize,
        holds: Holds,
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let cells = self.cells[record].iter().copied().enumerate();
        cells.filter(move |(column, _)| self.columns.get(*column) == Some(&holds))
    }

    /// How many of a record's cells in numeric columns pass a test.
    pub fn count_numeric(&self, record: usize, test: fn(&str) -> bool) -> usize {
        self.under(record, Holds::Numbers).filter(|(_, cell)| test(cell)).count()
    }

    /// A column's cells in the records below one, but for copies of that record.
    pub fn below(&self, record: usize, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.cells[record + 1..].iter().filter(move |row| **row != self.cells[record]);
        rows.filter_map(move |row| row.get(column).copied())
    }

    /// How many of a record's cells in the columns that hold `holds` occur again below.
    pub fn recurring(&self, record: usize, holds: Holds) -> usize {
        let recurs = |&(column, cell): &(usize, &str)| {
            !cell.is_empty() && self.below(record, column).any(|other| other == cell)
        };
        self.under(record, holds).filter(recurs).count()
    }

    /// How many different cells, and how many in all, a column has below a record.
    pub fn variety(&self, record: usize, column: usize) -> (usize, usize) {
        let cells = self.below(record, column);
        (cells.clone().collect::<BTreeSet<_>>().len(), cells.count())
    }

    /// Whether blank lines come between a record and the one above.
    pub fn is_set_apart(&self, record: usize) -> bool {
        record > 0 && self.records[record].line > self.records[record - 1].last_line + 1
    }
}
