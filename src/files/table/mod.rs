//! Tables as people save them: CSV, TSV and xlsx.
//!
//! `read` finds the layout and where each row starts. Cells are parsed when they are asked for.

pub(crate) mod body;
mod cells;
mod delimiter;
mod footer;
pub(crate) mod grid;
mod header;
mod index;
pub(crate) mod kinds;
mod lanes;
mod marks;
pub(crate) mod names;
pub(crate) mod numerals;
mod options;
mod plain;
pub(crate) mod records;
mod sample;
mod spelling;
mod workbook;

use std::sync::{Arc, OnceLock};

pub use cells::Cell;
pub use options::{ColumnRef, Format, Purpose};

use super::decode::{decode, extension};
use crate::diagnostic::{Diagnostic, Result};
use body::Body;
use cells::Cells;

/// At least one row, with a cell in every column.
pub struct Table {
    pub(crate) body: Arc<Body>,
    cells: OnceLock<Cells>,
}

/// Reads a file's bytes. `path` names it in messages, and its extension says what to expect.
pub fn read(path: &str, bytes: Vec<u8>, format: &Format, purpose: &Purpose) -> Result<Table> {
    let extension = extension(path);
    let not_a_table = |what: &str| {
        Diagnostic::invalid(format!("{path} is {what}"))
            .key("file")
            .hint("save the table as CSV in UTF-8, or as .xlsx")
    };
    let body = if bytes.starts_with(b"PK\x03\x04") || matches!(&*extension, "xlsx" | "xlsm") {
        let sheet = workbook::sheet(path, &bytes, format.sheet.as_deref())?;
        let body = Body::new(path, Some(sheet.name), sheet.text, b',', format, purpose)?;
        Body { uncomputed: sheet.uncomputed, ..body }
    } else if super::json::is_json(path) {
        return Err(not_a_table("JSON, not a table"));
    } else if format.sheet.is_some() {
        return Err(Diagnostic::invalid(format!("{path} is not a workbook, so it has no sheets"))
            .key("sheet")
            .hint("leave out `sheet` (`--sheet`)"));
    } else {
        let text = decode(bytes);
        if is_binary(&text) {
            return Err(not_a_table("not text"));
        }
        let (text, delimiter) = delimiter::settle(text, format.delimiter)?;
        Body::new(path, None, text, delimiter, format, purpose)?
    };
    Ok(Table { body: Arc::new(body), cells: OnceLock::new() })
}

/// A stray control character occurs in text, but not one in every twenty.
fn is_binary(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls =
        head.iter().filter(|&&byte| byte < b'\t' || (0x0e..0x1a).contains(&byte)).count();
    controls > 2 && controls * 20 > head.len()
}

impl Table {
    /// All different. A column without a heading is called "column 1" and so on.
    pub fn columns(&self) -> &[String] {
        &self.body.names
    }

    #[expect(clippy::len_without_is_empty, reason = "a table is never empty")]
    pub fn len(&self) -> usize {
        self.body.starts.len()
    }

    /// The line of the file, or the row of the sheet, on which a row starts.
    pub fn line(&self, row: usize) -> u32 {
        self.body.lines[row]
    }

    /// The lines below the header that hold units, totals, comments or footnotes.
    pub fn ignored_lines(&self) -> &[u32] {
        &self.body.ignored_lines
    }

    /// Fails at the first stray text, infinity or ambiguous number in a numeric column. In facts,
    /// a word among whole numbers may be a setting such as `None`, and waits for `check_column`.
    pub fn check(&self) -> Result<()> {
        self.cells().check(&self.body)
    }

    pub fn check_column(&self, column: usize) -> Result<()> {
        self.cells().check_column(&self.body, column)
    }

    /// Once a column is checked, its cells that are not missing are all of one variant.
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.cells().get(&self.body, row, column)
    }

    fn cells(&self) -> &Cells {
        self.cells.get_or_init(|| Cells::new(&self.body))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Table({}, {} rows)", self.body.path, self.len())
    }
}
