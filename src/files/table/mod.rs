//! Tables: CSV, TSV and xlsx.
//!
//! `read` finds the layout and where each row starts. Cells are parsed when they are asked for:
//! by `grid` and `kinds` for a person's data set, and by `results` for a program's results.

pub mod body;
mod delimiter;
mod footer;
pub mod grid;
mod header;
mod index;
pub mod kinds;
mod lanes;
mod marks;
mod merged;
pub(crate) mod names;
pub(crate) mod numerals;
mod options;
mod plain;
pub(crate) mod records;
pub(super) mod results;
mod sample;
mod survey;
mod workbook;

use std::sync::Arc;

pub(super) use body::too_large;
pub use options::{ColumnRef, Format, Purpose};

use super::decode::{decode, extension};
use super::syntax::{self, Syntax};
use crate::diagnostic::{Diagnostic, Result};
use crate::project::{Content, WriteUp};
use body::Body;

/// At least one row, with a cell in every column.
#[derive(Clone)]
pub struct Table {
    pub body: Arc<Body>,
}

/// A file that a write-up names. It is read once for all the sections and pages that read it so.
pub fn open(write_up: &WriteUp, file: &str, format: &Format, purpose: &Purpose) -> Result<Table> {
    let (path, content) = (write_up.shown(file), write_up.open(file)?);
    content.reading((&path, format, purpose), || read(&path, &content, format, purpose))
}

/// `path` names the file in messages, and its extension says what to expect.
pub fn read(path: &str, content: &Content, format: &Format, purpose: &Purpose) -> Result<Table> {
    read_body(path, content, format, purpose).map(|body| Table { body: Arc::new(body) })
}

fn read_body(path: &str, content: &Content, format: &Format, purpose: &Purpose) -> Result<Body> {
    let bytes = content.bytes();
    syntax::refuse_binary(path, bytes)?;
    if bytes.starts_with(b"PK\x03\x04") || matches!(&*extension(path), "xlsx" | "xlsm") {
        let sheet = workbook::sheet(path, bytes, format.sheet.as_deref(), purpose)?;
        let body = Body::new(path, Some(sheet.name), Arc::new(sheet.text), b',', format, purpose)?;
        return Ok(Body { uncomputed: sheet.uncomputed, percentages: sheet.percentages, ..body });
    }
    if Syntax::of(path) != Syntax::Table {
        let name = Syntax::of(path).name();
        return Err(Diagnostic::invalid(format!("{path} is {name}, not a table"))
            .key("file")
            .hint("save the table as CSV in UTF-8, or as .xlsx"));
    }
    if format.sheet.is_some() {
        return Err(Diagnostic::invalid(format!("{path} is not a workbook, so it has no sheets"))
            .key("sheet")
            .hint("leave out `sheet` (`--sheet`)"));
    }
    let text = decode(path, content, format.encoding)?;
    syntax::refuse_foreign(path, &text)?;
    // Whoever names the delimiter knows that it is a table.
    if format.delimiter.is_none() {
        syntax::refuse_misnamed(path, &text)?;
    }
    let (text, delimiter) = delimiter::settle(path, text, format.delimiter)?;
    Body::new(path, None, text, delimiter, format, purpose)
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
}

impl std::fmt::Debug for Table {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Table({}, {} rows)", self.body.path, self.len())
    }
}
