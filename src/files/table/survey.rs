//! Makes a `Body` of a table's text: finds its header, its rows and its columns.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::body::{Body, Column, too_large};
use super::header::{self, Ambiguous, Layout};
use super::index::{self, Exceeded};
use super::numerals::Mark;
use super::records::{Delimited, Record};
use super::results::{header as results_header, rows as results_rows};
use super::sample::{self, Sample};
use super::{ColumnRef, Format, Purpose, footer, marks, names};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

/// The decimal marks are judged on about this many cells.
const MARK_CELLS: usize = 20_000;

impl Body {
    pub(super) fn new(
        path: &str,
        sheet: Option<String>,
        text: Arc<String>,
        delimiter: u8,
        format: &Format,
        purpose: &Purpose,
    ) -> Result<Self> {
        if u32::try_from(text.len()).is_err() {
            return Err(too_large(path, u32::MAX as usize, "bytes of text"));
        }
        let mut body = Self {
            path: path.to_owned(),
            sheet,
            text,
            delimiter,
            uncomputed: BTreeSet::new(),
            percentages: Default::default(),
            names: Vec::new(),
            columns: Vec::new(),
            starts: Vec::new(),
            lines: Arc::default(),
            ignored_lines: Vec::new(),
        };
        let sample = sample::records(body.file());
        let layout = body.layout(&sample, format, purpose)?;
        let empty_rows = body.index_rows(&sample, &layout, purpose)?;
        if *purpose == Purpose::Facts {
            results_rows::settle(&mut body, &sample, &layout, empty_rows)?;
        }
        body.columns = body.find_columns(&sample, &layout, format);
        body.names = names::unique(&body.columns);
        Ok(body)
    }

    fn layout(&self, sample: &[Record], format: &Format, purpose: &Purpose) -> Result<Layout> {
        if sample.iter().any(|record| record.fields > limits::COLUMNS) {
            return Err(too_large(&self.path, limits::COLUMNS, "columns"));
        }
        if sample.is_empty() {
            return Err(self.no_rows());
        }
        let (profile, given) = (Sample::new(self.file(), sample), format.header);
        let layout = match purpose {
            Purpose::Data { label: ColumnRef::Name(name) } => {
                header::find(&profile, given, Some(name))
            }
            Purpose::Data { .. } => header::find(&profile, given, None),
            Purpose::Facts => results_header::find(&profile, given),
        };
        let layout = layout.map_err(|Ambiguous(record)| {
            let message = "cannot tell whether this line is the header or a row of data".to_owned();
            self.error(sample[record].span.clone(), message).hint(
                "say which with `header = true` or `header = false` (`--header true`, `--header false`)",
            )
        })?;
        let tables = layout.header.and_then(|at| Some((header::table_above(&profile, at)?, at)));
        let Some((first, second)) = tables else { return Ok(layout) };
        Err(self.second_table(&sample[first], &sample[second]))
    }

    /// Gives the start and line of each row that has only empty cells, which it leaves out.
    fn index_rows(
        &mut self,
        sample: &[Record],
        layout: &Layout,
        purpose: &Purpose,
    ) -> Result<Vec<(u32, u32)>> {
        let file = Delimited { text: &self.text, delimiter: self.delimiter };
        if let Some(header) = layout.header {
            if sample[header].unclosed.is_some() {
                return Err(self.malformed(&sample[header], layout));
            }
            let units = &sample[layout.header_records().end..layout.first_row];
            self.ignored_lines.extend(units.iter().map(|record| record.line as u32));
        }
        let first = sample.get(layout.first_row).ok_or_else(|| self.no_rows())?;
        // Empty rows may come first.
        let above = layout.first_row.checked_sub(1).map(|above| &sample[above]);
        let first = above
            .map_or(first.clone(), |above| file.record(file.after(above), above.last_line + 1));
        let mut index = index::rows(file, &first, layout.width)
            .map_err(|Exceeded(limit, things)| too_large(&self.path, limit, things))?;
        let rows = footer::rows_above(file, &index.starts, &index.lines, layout.width, purpose);
        if let Some(row) = index.malformed.filter(|&row| row < rows) {
            let record = file.record(index.starts[row] as usize, index.lines[row] as usize);
            return Err(self.malformed(&record, layout));
        }
        if rows == 0 {
            return Err(self.no_rows());
        }
        index.starts.truncate(rows);
        self.ignored_lines.extend(index.lines.drain(rows..).chain(index.comment_lines));
        self.ignored_lines.sort_unstable();
        (self.starts, self.lines) = (index.starts, index.lines.into());
        Ok(index.empty_rows)
    }

    fn malformed(&self, record: &Record, layout: &Layout) -> Diagnostic {
        let fields = || self.file().fields(record.span.start);
        let heading =
            if layout.header.is_some() { "the header has" } else { "the other rows have" };
        let runaway =
            || fields().find(|field| field.raw.contains(['\n', '\r'])).map(|field| field.start);
        if let Some(open) = record.unclosed.or_else(runaway) {
            let column = fields().take_while(|field| field.start <= open).count();
            return self
                .error(
                    open..open + 1,
                    format!("the quote in column {column} is not closed on line {}", record.line),
                )
                .hint(
                    "close it, or double it (\"\") inside a quoted field if it is part of the text",
                );
        }
        let (found, width) = (record.fields, layout.width);
        let counted = number::counted(found, "field");
        let message = format!("line {} has {counted}, but {heading} {width}", record.line);
        match fields().nth(width) {
            Some(extra) => self
                .error(extra.start..record.span.end, message)
                .note(format!("column {} is the first one too many", width + 1))
                .hint("put quotes around a value that holds the separator, or name the separator with `delimiter` (`--delimiter`)"),
            None => self
                .error(record.span.end..record.span.end, message)
                .note(format!("the row ends before column {}", found + 1))
                .hint("give the row a field for every column; an empty one counts as missing"),
        }
    }

    /// The columns from the first to the last that has a heading or a value.
    fn find_columns(&self, sample: &[Record], layout: &Layout, format: &Format) -> Vec<Column> {
        let file = self.file();
        let headings = layout.headings(file, sample);
        let cells = |rows: usize| {
            let starts = self.starts.iter().take(rows);
            starts
                .flat_map(move |&start| file.fields(start as usize).enumerate().take(layout.width))
        };
        let mut used: Vec<bool> = headings
            .iter()
            .map(|heading| heading.as_ref().is_some_and(|text| !text.is_empty()))
            .collect();
        let mut unused = used.iter().filter(|used| !**used).count();
        for (at, field) in cells(self.starts.len()) {
            if unused == 0 {
                break;
            }
            if !field.raw.is_empty() && !std::mem::replace(&mut used[at], true) {
                unused -= 1;
            }
        }
        let marks = match format.decimal {
            Some(b',') => vec![Some(Mark::Comma); layout.width],
            Some(_) => vec![Some(Mark::Point); layout.width],
            None => {
                let sampled = cells(sample.len().max(MARK_CELLS / layout.width));
                marks::infer(
                    sampled.filter(|(_, field)| self.sheet.is_none() || field.quoted),
                    layout.width,
                )
            }
        };
        let first = used.iter().position(|&used| used).unwrap_or(0);
        let end = used.iter().rposition(|&used| used).map_or(0, |last| last + 1);
        let columns = headings.into_iter().zip(marks).enumerate().take(end).skip(first);
        // The bar that opens each row of a Markdown table is a border.
        let border = usize::from(self.delimiter == b'|' && first > 0);
        columns
            .map(|(field, (heading, mark))| Column {
                field,
                number: field + 1 - border,
                heading,
                mark,
            })
            .collect()
    }
}
