//! Which lines of a program's table are rows: not a repeated header, but a row of empty cells.

use std::sync::Arc;

use memchr::memmem;

use super::super::body::{Body, too_large};
use super::super::header::Layout;
use super::super::numerals::is_missing;
use super::super::records::Record;
use super::super::sample::{is_value, is_word};
use crate::diagnostic::Result;
use crate::limits;

/// `empty_rows` has the start and line of each.
pub fn settle(
    body: &mut Body,
    sample: &[Record],
    layout: &Layout,
    empty_rows: Vec<(u32, u32)>,
) -> Result<()> {
    let repeats = sample[layout.header_records()].iter().flat_map(|header| repeats(body, header));
    let mut repeats: Vec<usize> = repeats.collect();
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
fn repeats(body: &Body, header: &Record) -> Vec<usize> {
    let (file, line) = (body.file(), &body.text[header.span.clone()]);
    if !file.fields(header.span.start).any(|field| is_word(field.raw)) {
        return Vec::new();
    }
    let row = |start: usize| {
        let is_whole =
            matches!(body.text.as_bytes().get(start + line.len()), None | Some(b'\n' | b'\r'));
        let marked = body.text[..start].strip_suffix('\u{feff}').map_or(start, str::len);
        is_whole.then(|| body.starts.binary_search(&(marked as u32)).ok())?
    };
    memmem::find_iter(body.text.as_bytes(), line).filter_map(row).collect()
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
