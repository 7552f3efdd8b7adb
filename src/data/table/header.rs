//! Tells titles, the header and a row of units from the first row of data.

use std::collections::BTreeSet;

use super::delimiter;
use super::numerals::{self, Mark};
use super::records::{Delimited, Record};

/// A header is looked for among this many records.
const TOP_RECORDS: usize = 50;
/// This many of the sample's last rows show what each column holds.
const PROFILED_ROWS: usize = 24;

/// Positions are those of records in the sample.
pub struct Layout {
    pub header: Option<usize>,
    /// One past the sample if there are no rows.
    pub first_row: usize,
    /// How many fields a row has.
    pub width: usize,
    /// R leaves the column of row names out of the header.
    pub unnamed_first: bool,
}

/// A record that could be the header or the first row.
pub struct Ambiguous(pub usize);

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Nothing,
    Numbers,
    Text,
}

struct Top<'a> {
    file: Delimited<'a>,
    records: &'a [Record],
    cells: Vec<Vec<&'a str>>,
    width: usize,
    columns: Vec<Holds>,
}

pub fn find(file: Delimited, records: &[Record], given: Option<bool>) -> Result<Layout, Ambiguous> {
    let top = Top::new(file, records);
    let first = top.first_full_record();
    let has_header = match given {
        Some(given) => given,
        None => top.is_header(first).ok_or(Ambiguous(first))?,
    };
    let mut layout =
        Layout { header: None, first_row: first, width: top.width, unnamed_first: false };
    if !has_header {
        // A short first row is to be reported, not taken for a title.
        while layout.first_row > 0 && top.is_mostly_numbers(layout.first_row - 1) {
            layout.first_row -= 1;
        }
        return Ok(layout);
    }
    let header = top.best_header(first);
    layout.header = Some(header);
    layout.first_row = header + 1 + usize::from(top.is_units(header + 1));
    let named = top.cells[header].iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
    let filled =
        top.columns.iter().rposition(|&holds| holds != Holds::Nothing).map_or(0, |at| at + 1);
    let fields = records[header].fields;
    layout.unnamed_first =
        fields + 1 == top.width && filled == top.width && top.has_row_names(header);
    if !layout.unnamed_first && (named > top.width || filled > fields) {
        layout.width = fields;
    }
    Ok(layout)
}

fn value(cell: &str) -> Option<f64> {
    let read = |mark| numerals::read(cell, mark);
    let with_unit = |mark| numerals::read_with_unit(cell, mark);
    let truth = || numerals::boolean(cell).map(f64::from);
    read(Mark::Point)
        .or_else(|| with_unit(Mark::Comma))
        .or_else(|| with_unit(Mark::Point))
        .or_else(truth)
}

fn is_word(cell: &str) -> bool {
    !numerals::is_missing(cell) && value(cell).is_none()
}

impl<'a> Top<'a> {
    fn new(file: Delimited<'a>, records: &'a [Record]) -> Self {
        let split =
            |record: &Record| file.fields(record.span.start).map(|field| field.raw).collect();
        let cells: Vec<Vec<&str>> = records.iter().map(split).collect();
        let lone = records.iter().filter(|record| record.fields == 1).count();
        let several = records.len() - lone;
        let width = delimiter::usual_width(records.iter())
            .filter(|_| lone <= several * TOP_RECORDS && (several > 1 || lone < 3))
            .unwrap_or(1);
        let rows: Vec<_> = cells.iter().skip(1).filter(|row| row.len() == width).collect();
        let rows = if rows.is_empty() { cells.iter().collect() } else { rows };
        let rows = &rows[rows.len().saturating_sub(PROFILED_ROWS).max(rows.len() / 3)..];
        let holds = |column: usize| {
            let cells = rows
                .iter()
                .filter_map(|row| row.get(column))
                .filter(|cell| !numerals::is_missing(cell));
            match (cells.clone().count(), cells.filter(|cell| value(cell).is_some()).count()) {
                (0, _) => Holds::Nothing,
                (filled, numbers) if numbers * 2 >= filled => Holds::Numbers,
                _ => Holds::Text,
            }
        };
        let columns = (0..width).map(holds).collect();
        Self { file, records, cells, width, columns }
    }

    fn filled(&self, record: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.cells[record].iter().copied().filter(|cell| !cell.is_empty())
    }

    /// A record's cells in the columns that hold `holds`.
    fn under(&self, record: usize, holds: Holds) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let cells = self.cells[record].iter().copied().enumerate();
        cells.filter(move |(column, _)| self.columns.get(*column) == Some(&holds))
    }

    /// A column's cells in the records below one.
    fn below(&self, record: usize, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.cells[record + 1..].iter().filter(move |row| **row != self.cells[record]);
        rows.filter_map(move |row| row.get(column).copied())
    }

    fn is_mostly_numbers(&self, record: usize) -> bool {
        let numbers = self.filled(record).filter(|cell| value(cell).is_some()).count();
        numbers * 2 > self.filled(record).count() && !self.file.is_comment(&self.records[record])
    }

    /// Whether a record fills enough of the table's width to be part of it.
    fn is_full(&self, record: usize) -> bool {
        let live = self.columns.iter().filter(|&&holds| holds != Holds::Nothing).count();
        self.filled(record).count() * 2 > live
    }

    fn is_row(&self, record: usize) -> bool {
        let cells = self.under(record, Holds::Numbers).map(|(_, cell)| cell);
        self.records[record].fields == self.width
            && cells.clone().any(|cell| value(cell).is_some())
            && !cells.clone().any(is_word)
    }

    /// The first record that is no title, comment or export detail.
    fn first_full_record(&self) -> usize {
        let top = 0..self.records.len().min(TOP_RECORDS);
        let is_remark = |at: usize| {
            let record = &self.records[at];
            // numpy writes its header as the last comment.
            self.file.is_comment(record)
                && (record.fields != self.width
                    || self.width == 1
                    || !top.contains(&(at + 1))
                    || !self.is_row(at + 1))
                && self.cells[at][0] != "#"
        };
        let Some(first) = (0..self.records.len()).find(|&at| !is_remark(at) && self.is_full(at))
        else {
            return 0;
        };
        // Details such as `Rows,12` can be as wide as a narrow table. Its header then comes later.
        let names = |at: usize| self.records[at].fields >= self.width && self.names_only(at);
        let set_apart = |at: usize| self.records[at].line > self.records[at - 1].last_line + 1;
        let rows_above = |at: usize| (first..at).filter(|&above| self.is_row(above)).count();
        let later = (first + 1..top.end.saturating_sub(1)).find(|&at| {
            let narrower = (first..at).all(|above| self.records[above].fields + 1 < self.width);
            names(at)
                && self.is_row(at + 1)
                && (narrower || (set_apart(at) && rows_above(at) < 2 && !self.is_units(at)))
        });
        let first = later.unwrap_or(first);
        // Rows with many empty cells, and a header with few names, are not titles.
        let mut start = first;
        while self.is_row(start) && start > 0 && !is_remark(start - 1) {
            let above = start - 1;
            let named = self.filled(above).count() > 1 || self.cells[above][0].is_empty();
            if !(self.is_row(above) || (named && self.records[above].fields == self.width)) {
                break;
            }
            start = above;
        }
        start
    }

    fn names_only(&self, record: usize) -> bool {
        self.is_full(record) && self.filled(record).all(|cell| value(cell).is_none())
    }

    /// `None` if it could be either.
    fn is_header(&self, record: usize) -> Option<bool> {
        let texts = self.under(record, Holds::Text).filter(|(_, cell)| !cell.is_empty());
        let recurs =
            |&(column, cell): &(usize, &str)| self.below(record, column).any(|other| other == cell);
        let recurring = texts.clone().filter(recurs).count();
        let numeric = self.under(record, Holds::Numbers).map(|(_, cell)| cell);
        let words = numeric.clone().filter(|cell| is_word(cell)).count();
        let numbers: Vec<f64> = self.filled(record).filter_map(value).collect();
        if numeric.count() == 0 {
            return Some(recurring * 2 <= texts.count());
        }
        if numbers.is_empty() {
            return Some(recurring == 0 || words > 0);
        }
        if recurring > 0 {
            return Some(false);
        }
        let counts_up =
            numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let rises = numbers.len() > 2
            && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b));
        let names_category = texts.clone().any(|(column, _)| {
            let cells = self.below(record, column);
            cells.clone().collect::<BTreeSet<_>>().len() * 2 <= cells.count()
        });
        let integers = self
            .filled(record)
            .all(|cell| value(cell).is_none() || cell.bytes().all(|byte| byte.is_ascii_digit()));
        if counts_up && integers && numbers[0] <= 1.0 {
            // pandas numbers its columns. That is a row only if each cell would fit its column.
            let fits = |(column, cell): (usize, &str)| {
                let below = self.below(record, column).filter_map(value);
                value(cell).is_some_and(|own| {
                    below.clone().all(|other| other.fract() == 0.0)
                        && below.clone().any(|other| other >= own)
                })
            };
            let could_be_row = numbers.len() < 6
                && !names_category
                && self.under(record, Holds::Numbers).all(fits);
            let from_zero = numbers[0] == 0.0;
            if from_zero || words > 0 || names_category {
                return (!could_be_row).then_some(true);
            }
        }
        let numbered = (counts_up && integers) || (rises && (integers || numbers.len() > 7));
        if words >= numbers.len()
            || (numbered && (words > 0 || names_category))
            || (words > 0 && names_category)
        {
            return Some(true);
        }
        (words == 0).then_some(false)
    }

    /// A row of group names may stand above the header, which then has more distinct names.
    fn best_header(&self, first: usize) -> usize {
        let distinct = |at: usize| self.filled(at).collect::<BTreeSet<_>>().len();
        let mut header = first;
        while header + 2 < self.records.len()
            && self.columns.contains(&Holds::Numbers)
            && self.names_only(header + 1)
            && self
                .under(header + 1, Holds::Numbers)
                .all(|(_, cell)| cell.is_empty() || is_word(cell))
            && self.under(header + 1, Holds::Numbers).any(|(_, cell)| is_word(cell))
            && distinct(header + 1) > distinct(header)
            && self
                .under(header + 1, Holds::Text)
                .all(|(column, cell)| !self.below(header + 1, column).any(|other| other == cell))
        {
            header += 1;
        }
        header
    }

    /// Units stand under numeric columns and leave the others empty.
    fn is_units(&self, record: usize) -> bool {
        if record + 1 >= self.records.len() || self.records[record].fields != self.width {
            return false;
        }
        let bracketed = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
        let numeric = self.under(record, Holds::Numbers).map(|(_, cell)| cell);
        let units = numeric.clone().filter(|cell| is_word(cell));
        numeric.clone().all(|cell| value(cell).is_none())
            && units.clone().any(|cell| {
                self.width > 1 && cell.contains(|c: char| c.is_alphabetic() || c == '%')
            })
            && units.clone().all(|cell| {
                bracketed(cell) || (cell.chars().count() <= 8 && !cell.starts_with('#'))
            })
            && self
                .under(record, Holds::Text)
                .all(|(_, cell)| matches!(cell, "" | "-") || bracketed(cell))
    }

    fn has_row_names(&self, header: usize) -> bool {
        let names = self.below(header, 0);
        let count = names.clone().count();
        self.width > 2
            && count > 2
            && names.clone().all(|name| value(name).is_none_or(|number| number.fract() == 0.0))
            && names.collect::<BTreeSet<_>>().len() == count
    }
}
