//! A table's text with the position of every row, checked to be of one length.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::numerals::Mark;
use super::records::{Delimited, Field, Record};
use crate::diagnostic::Diagnostic;
use crate::files::decode;
use crate::number;

pub struct Body {
    pub path: String,
    /// The name of the worksheet, if the text was written out from one.
    pub sheet: Option<String>,
    pub text: Arc<String>,
    pub delimiter: u8,
    /// The fields in which a worksheet has formulas without their values.
    pub uncomputed: BTreeSet<usize>,
    /// How many cells of each field a worksheet shows as percentages.
    pub percentages: BTreeMap<usize, usize>,
    pub names: Vec<String>,
    pub columns: Vec<Column>,
    /// Where each row starts in the text.
    pub starts: Vec<u32>,
    pub lines: Arc<Vec<u32>>,
    /// The lines below the header that hold units, totals, comments or footnotes.
    pub ignored_lines: Vec<u32>,
}

pub struct Column {
    /// Its position among a record's fields, which include those of empty columns.
    pub field: usize,
    /// As someone who looks at the file or the sheet would count it, from 1.
    pub number: usize,
    /// What the header says, which may be nothing. `None` without a header.
    pub heading: Option<String>,
    pub mark: Option<Mark>,
}

/// The refusal of a table that has more of something than its limit allows.
pub fn too_large(path: &str, limit: usize, things: &str) -> Diagnostic {
    let limit = number::count(limit);
    Diagnostic::invalid(format!("{path} is over the limit of {limit} {things}"))
        .hint("save a smaller part of it to another file")
}

impl Body {
    pub fn file(&self) -> Delimited<'_> {
        Delimited { text: &self.text, delimiter: self.delimiter }
    }

    /// A row's field in each column.
    pub fn fields(&self, row: usize) -> impl Iterator<Item = Field<'_>> {
        let mut fields = self.file().fields(self.starts[row] as usize).enumerate();
        self.columns
            .iter()
            .filter_map(move |column| Some(fields.find(|(at, _)| *at == column.field)?.1))
    }

    /// The mark to read a field by. A worksheet's own numbers, which are not quoted, have a point.
    pub fn mark(&self, column: usize, field: &Field) -> Option<Mark> {
        if self.sheet.is_some() && !field.quoted {
            Some(Mark::Point)
        } else {
            self.columns[column].mark
        }
    }

    pub fn is_uncomputed(&self, column: usize) -> bool {
        self.uncomputed.contains(&self.columns[column].field)
    }

    /// Whether a worksheet shows the whole of a column as percentages.
    pub fn is_in_percent(&self, column: usize) -> bool {
        self.percentages
            .get(&self.columns[column].field)
            .is_some_and(|&cells| cells >= self.starts.len())
    }

    /// What to say of a column that has no values.
    pub fn emptiness(&self, column: usize) -> &'static str {
        if self.is_uncomputed(column) {
            "has formulas with no computed values in the workbook; save it from a spreadsheet program"
        } else {
            "is empty"
        }
    }

    /// An error in the file's content.
    pub fn error(&self, span: Range<usize>, message: String) -> Diagnostic {
        let error = Diagnostic::invalid(message).at(decode::place(&self.path, &self.text, span));
        match &self.sheet {
            Some(sheet) => error.note(format!("the line is that row of the sheet `{sheet}`")),
            None => error,
        }
    }

    pub(super) fn second_table(&self, first: &Record, second: &Record) -> Diagnostic {
        let message = format!(
            "line {} starts a table with other columns than the one on line {}",
            second.line, first.line
        );
        self.error(second.span.clone(), message)
            .hint("give each table a file of its own, or all the rows the same columns")
    }

    pub(super) fn no_rows(&self) -> Diagnostic {
        Diagnostic::invalid(format!("{} has no rows of data", self.path))
            .key("file")
            .hint("check that the export finished")
    }

    /// Passes over some rows, which are in ascending order.
    pub(super) fn drop_rows(&mut self, rows: &[usize]) {
        self.ignored_lines.extend(rows.iter().map(|&row| self.lines[row]));
        self.ignored_lines.sort_unstable();
        for places in [&mut self.starts, Arc::make_mut(&mut self.lines)] {
            let mut is_kept = (0..).map(|row| rows.binary_search(&row).is_err());
            places.retain(|_| is_kept.next() == Some(true));
        }
    }
}
