//! Which lines of a program's table are rows: not a repeated header, but a row of empty cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use memchr::memmem;

use super::super::body::{Body, too_large};
use super::super::header::Layout;
use super::super::numerals::is_missing;
use super::super::records::Record;
use super::super::sample::{is_value, is_word};
use crate::diagnostic::Result;
use crate::limits;

/// This many rows are each looked at for a second header.
const FIRST_ROWS: usize = 50;

/// `empty_rows` has the start and line of each.
pub fn settle(
    body: &mut Body,
    sample: &[Record],
    layout: &Layout,
    empty_rows: Vec<(u32, u32)>,
) -> Result<()> {
    let mut repeats = Vec::new();
    for header in &sample[layout.header_records()] {
        repeats.extend(repeats_of(body, header)?);
    }
    if repeats.len() >= body.starts.len() {
        return Err(body.no_rows());
    } else if !repeats.is_empty() {
        repeats.sort_unstable();
        body.drop_rows(&repeats);
    }
    if body.sheet.is_none() && !empty_rows.is_empty() {
        restore(body, empty_rows, layout.width);
    }
    if body.starts.len() > limits::ROWS {
        return Err(too_large(&body.path, limits::ROWS, "rows"));
    }
    Ok(())
}

/// The rows that repeat a header, as a log does when its run is resumed. One of numbers could be a row.
/// A header with other names is an error, since the rows below it would be read from the wrong columns.
fn repeats_of(body: &Body, header: &Record) -> Result<Vec<usize>> {
    let (file, line) = (body.file(), &body.text[header.span.clone()]);
    let cells = |start: usize| file.fields(start).map(|field| field.raw);
    if !cells(header.span.start).any(is_word) {
        return Ok(Vec::new());
    }
    // Past the first rows, a header is found by the name that it starts with.
    let is_named = cells(header.span.start).next().is_some_and(is_word);
    let first_end = line.find(char::from(file.delimiter)).filter(|_| is_named);
    let opening = first_end.map_or(line, |end| &line[..=end]);
    let row = |start: usize| {
        let before = &body.text[..start];
        let before = before.strip_suffix('\u{feff}').unwrap_or(before);
        before
            .ends_with(['\n', '\r'])
            .then(|| body.starts.binary_search(&(before.len() as u32)).ok())?
    };
    let mut rows: BTreeSet<usize> = (0..body.starts.len().min(FIRST_ROWS)).collect();
    rows.extend(memmem::find_iter(body.text.as_bytes(), opening).filter_map(row));
    let names: BTreeSet<&str> = cells(header.span.start).filter(|name| is_word(name)).collect();
    let mut repeats = Vec::new();
    for row in rows {
        let start = body.starts[row] as usize;
        let rest = body.text[start..].trim_start_matches('\u{feff}').strip_prefix(line);
        if rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['\n', '\r'])) {
            repeats.push(row);
        } else if row > 0
            && cells(start).any(|cell| names.contains(cell))
            && cells(start).skip(1).all(is_word)
            && !cells(start).any(is_value)
            && cells(body.starts[row - 1] as usize).skip(1).any(is_value)
        {
            return Err(body.second_table(header, &file.record(start, body.lines[row] as usize)));
        }
    }
    Ok(repeats)
}

/// pandas writes a row without values as `,,` or `""`, and then gives every number a point. A spreadsheet
/// writes the first for a gap between rows, and pads its end with it.
fn restore(body: &mut Body, mut rows: Vec<(u32, u32)>, width: usize) {
    rows.retain(|(start, _)| width == 1 || Some(start) < body.starts.last());
    let is_decimal = |cell: &str| is_missing(cell) || (is_value(cell) && cell.contains(['.', 'e']));
    if width > 1 && !body.file().fields(body.starts[0] as usize).all(|field| is_decimal(field.raw))
    {
        body.ignored_lines.extend(rows.iter().map(|(_, line)| line));
        return body.ignored_lines.sort_unstable();
    }
    rows.extend(body.starts.iter().copied().zip(body.lines.iter().copied()));
    rows.sort();
    let (starts, lines) = rows.into_iter().unzip();
    (body.starts, body.lines) = (starts, Arc::new(lines));
}
