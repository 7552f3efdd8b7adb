//! Writes out one sheet of an xlsx workbook as comma-separated text, a line for each of its rows,
//! so that one reader serves both. Only text cells are quoted.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Write};
use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::body::too_large;
use super::names::{self, fold, listed};
use super::{Purpose, merged};
use crate::diagnostic::{Diagnostic, Result};
use crate::progress::Task;
use crate::{limits, number};

/// A small workbook may pack as well as it likes.
const SMALL_BYTES: usize = 16 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub struct Sheet {
    pub name: String,
    pub text: String,
    /// The columns, from 0, that have formulas without their values.
    pub uncomputed: BTreeSet<usize>,
    /// How many cells of each column are shown as percentages.
    pub percentages: BTreeMap<usize, usize>,
}

/// A sheet's rows, each only as long as its last value.
#[derive(Default)]
struct Ragged {
    text: String,
    /// Each row's index, where it ends in the text, and its number of fields.
    rows: Vec<(usize, usize, usize)>,
    width: usize,
    /// Whether each column has a value.
    is_used: Vec<bool>,
    values: usize,
    /// The rows with several values, one of them a number.
    data_rows: usize,
    uncomputed: BTreeSet<usize>,
}

pub fn sheet(path: &str, bytes: &[u8], wanted: Option<&str>, purpose: &Purpose) -> Result<Sheet> {
    check_unpacked_size(path, bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let shown = sheets.filter(|sheet| wanted.is_some() || sheet.visible == SheetVisible::Visible);
    let mut names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = wanted {
        names = vec![names[position(path, &names, wanted)?].clone()];
    }
    let mut budget = limits::UNPACKED_BYTES;
    let mut read = Vec::new();
    for name in names {
        let cells = read_cells(path, &mut workbook, &name, budget)?;
        budget = budget.saturating_sub(cells.text.len());
        read.push((name, cells));
    }
    // Notes and cover sheets give way to a sheet with numbers, or failing that with several columns.
    let rank = |cells: &Ragged| {
        (cells.data_rows > 1, cells.rows.len() > 1 && cells.width > 1, cells.width > 0)
    };
    let best = read.iter().map(|(_, cells)| rank(cells)).max();
    read.retain(|(_, cells)| Some(rank(cells)) == best);
    match &read[..] {
        [(first, cells), _, ..] if cells.width > 0 => {
            let names: Vec<&String> = read.iter().map(|(name, _)| name).collect();
            Err(Diagnostic::invalid(format!(
                "{path} has data on several sheets: {}",
                listed(&names)
            ))
            .key("sheet")
            .hint(format!("choose one with `sheet = \"{first}\"` (`--sheet`)")))
        }
        [(name, cells), ..] => Ok(Sheet {
            name: name.clone(),
            text: with_merged(path, &mut workbook, name, cells)?,
            uncomputed: cells.uncomputed.clone(),
            percentages: match purpose {
                Purpose::Facts => {
                    percentages(&mut workbook, name).map_err(|error| damaged(path, error))?
                }
                // It takes another pass, and a data set has no shares.
                Purpose::Data { .. } => BTreeMap::new(),
            },
        }),
        [] => Err(damaged(path, "it has no visible worksheet")),
    }
}

fn with_merged(path: &str, workbook: &mut Workbook, name: &str, cells: &Ragged) -> Result<String> {
    let text = cells.padded();
    let columns: BTreeSet<usize> =
        (0..cells.width).filter(|&column| cells.is_used[column]).collect();
    // Asking for the ranges takes another pass, and a sheet without a gap has none to fill.
    if cells.values == cells.rows.len() * columns.len() {
        return Ok(text);
    }
    let ranges = workbook.merge_cells_by_sheet_name(name).map_err(|error| damaged(path, error))?;
    if ranges.is_empty() {
        return Ok(text);
    }
    merged::spread(&text, &ranges, &columns).ok_or_else(|| unpacks_too_far(path))
}

fn percentages(
    workbook: &mut Workbook,
    name: &str,
) -> std::result::Result<BTreeMap<usize, usize>, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    // A sign in quotes or after a backslash is only a label, and does not scale the number.
    let scales = |code: &str| code.contains("0%");
    let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
    let are_percent: Vec<bool> =
        formats.map(|format| format.is_some_and(|it| scales(&it.format_code))).collect();
    let mut counts = BTreeMap::new();
    if are_percent.contains(&true) {
        while let Some((_, column, style)) = reader.next_style_id()? {
            *counts.entry(column as usize).or_default() += usize::from(are_percent[style]);
        }
    }
    Ok(counts)
}

fn position(path: &str, names: &[String], wanted: &str) -> Result<usize> {
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    names.iter().position(|name| fold(name) == fold(wanted)).or_else(by_number).ok_or_else(|| {
        let error = Diagnostic::invalid(format!("{path} has no sheet `{wanted}`")).key("sheet");
        names::with_choices(error, wanted, "sheets", names)
    })
}

fn damaged(path: &str, cause: impl Display) -> Diagnostic {
    Diagnostic::invalid(format!("{path} cannot be read as an xlsx workbook: {cause}"))
        .key("file")
        .hint("save it again as .xlsx without a password, or as CSV")
}

/// The claimed sizes are enough, since `zip` refuses to unpack a part past its claim.
fn check_unpacked_size(path: &str, bytes: &[u8]) -> Result<()> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?;
    let mut left =
        limits::UNPACKED_BYTES.min(SMALL_BYTES.max(bytes.len() * limits::UNPACKED_RATIO)) as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(path, error))?;
        left = left.checked_sub(part.size()).ok_or_else(|| unpacks_too_far(path))?;
    }
    Ok(())
}

fn unpacks_too_far(path: &str) -> Diagnostic {
    let (size, ratio) = (limits::UNPACKED_BYTES >> 20, limits::UNPACKED_RATIO);
    Diagnostic::invalid(format!(
        "{path} unpacks to more than the limit of {size} MiB, or of {ratio} times its size"
    ))
    .key("file")
    .hint("save the sheet as CSV")
}

fn read_cells(path: &str, workbook: &mut Workbook, name: &str, budget: usize) -> Result<Ragged> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(|error| damaged(path, error))?;
    let task = Task::start("reading the workbook", 0);
    let mut sheet = Ragged::default();
    let (mut values, mut numbers) = (0, 0);
    while let Some(cell) =
        reader.next_cell_with_formula_metadata().map_err(|error| damaged(path, error))?
    {
        let (row, column) = cell.pos;
        if cell.value == DataRef::Empty {
            sheet.uncomputed.extend(cell.formula.map(|_| column as usize));
            continue;
        }
        let (row, fields) = (row as usize, column as usize + 1);
        sheet.width = sheet.width.max(fields);
        if sheet.width > limits::COLUMNS {
            return Err(too_large(path, limits::COLUMNS, "columns"));
        }
        if sheet.width * (row + 1) > limits::CELLS {
            return Err(too_large(path, limits::CELLS, "cells"));
        }
        sheet.is_used.resize(sheet.width, false);
        sheet.is_used[fields - 1] = true;
        sheet.values += 1;
        let written = match sheet.rows.last() {
            Some(&(last, _, written)) if (last, written) >= (row, fields) => {
                return Err(damaged(path, "its cells are out of order"));
            }
            Some(&(last, _, written)) if last == row => {
                sheet.rows.pop();
                written
            }
            _ => {
                task.advance(1);
                (values, numbers) = (0, 0);
                1
            }
        };
        let was_data = values > 1 && numbers > 0;
        sheet.text.extend(std::iter::repeat_n(',', fields - written));
        let start = sheet.text.len();
        write_cell(&mut sheet.text, &cell.value);
        values += 1;
        numbers += usize::from(sheet.text[start..].trim_matches('"').parse::<f64>().is_ok());
        sheet.data_rows += usize::from(!was_data && values > 1 && numbers > 0);
        sheet.rows.push((row, sheet.text.len(), fields));
        // One long shared string can stand in every cell.
        if sheet.text.len() > budget {
            return Err(unpacks_too_far(path));
        }
    }
    Ok(sheet)
}

fn write_cell(text: &mut String, value: &DataRef) {
    let quoted = |cell: &str| cell.replace('"', "\"\"").replace(['\n', '\r'], " ");
    // Writing to a string cannot fail.
    let _ = match value {
        DataRef::Empty => Ok(()),
        DataRef::Int(value) => write!(text, "{value}"),
        DataRef::Float(value) => text.write_str(&number::shortest(*value)),
        DataRef::Bool(value) => text.write_str(if *value { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::DateTime(moment) => text.write_str(&moment_text(moment)),
        DataRef::SharedString(cell) => write!(text, "\"{}\"", quoted(cell)),
        DataRef::String(cell) | DataRef::DateTimeIso(cell) | DataRef::DurationIso(cell) => {
            write!(text, "\"{}\"", quoted(cell))
        }
    };
}

fn moment_text(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if moment.is_duration() || !(1.0..LAST_DAY).contains(&days) {
        let seconds = (days.abs() * 86_400.0).round() as u64;
        let sign = if days < 0.0 { "-" } else { "" };
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

impl Ragged {
    fn padded(&self) -> String {
        let mut text = String::with_capacity(self.text.len() + self.rows.len());
        let (mut line, mut start) = (0, 0);
        for &(row, end, fields) in &self.rows {
            text.extend(std::iter::repeat_n('\n', row - line));
            text.push_str(&self.text[start..end]);
            text.extend(std::iter::repeat_n(',', self.width - fields));
            (line, start) = (row, end);
        }
        text
    }
}
