//! Finds where every row starts and checks its length, in parallel when the text is long.

use rayon::prelude::*;

use super::plain;
use super::records::{Delimited, Record};
use super::sample::is_value;
use crate::{limits, memory};

const PART_BYTES: usize = 1 << 20;
/// Limits are checked after this many parts, before a huge file can fill the memory.
const PARTS_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Index {
    /// Where each row starts in the text.
    pub starts: Vec<u32>,
    pub lines: Vec<u32>,
    pub comment_lines: Vec<u32>,
    /// The start and line of each row that has all its cells, and nothing in them.
    pub empty_rows: Vec<(u32, u32)>,
    /// The first row with an unclosed quote or the wrong length, which may yet prove a footnote.
    pub malformed: Option<usize>,
    /// The bytes that were scanned.
    start: usize,
    end: usize,
    /// The line that starts at `end`. A part counts its lines from 0.
    next_line: u32,
}

/// A limit, and what it counts.
pub struct Exceeded(pub usize, pub &'static str);

/// The rows from `first` on.
pub fn rows(file: Delimited, first: &Record, width: usize) -> Result<Index, Exceeded> {
    let (bytes, start) = (file.text.as_bytes(), first.span.start);
    let after_break = |at: usize| Some(at + memchr::memchr(b'\n', bytes.get(at..)?)? + 1);
    let mut cuts = vec![start];
    while let Some(&last) = cuts.last().filter(|&&last| last < bytes.len()) {
        cuts.push(after_break(last + PART_BYTES).unwrap_or(bytes.len()));
    }
    let spans: Vec<(usize, usize)> = cuts.windows(2).map(|pair| (pair[0], pair[1])).collect();
    let mut index = Index { end: start, next_line: first.line as u32, ..Index::default() };
    let scan = |&(from, to): &(usize, usize)| scan(file, from, to, width);
    for spans in spans.chunks(PARTS_AT_ONCE) {
        let parts: Vec<Index> = if spans.len() > 2 {
            spans.par_iter().map(scan).collect()
        } else {
            spans.iter().map(scan).collect()
        };
        let rows = parts.iter().map(|part| part.starts.len()).sum();
        if index.starts.is_empty() {
            (index.starts, index.lines) =
                (memory::with_capacity(rows), memory::with_capacity(rows));
        }
        for (part, &(_, to)) in parts.into_iter().zip(spans) {
            // A cut within a quoted field gave its part a false start.
            index.append(if part.start == index.end { part } else { scan(&(index.end, to)) });
            index.check(width)?;
        }
    }
    Ok(index)
}

/// The records that start within `from..to`.
fn scan(file: Delimited, from: usize, to: usize, width: usize) -> Index {
    let mut part = Index { start: from, end: from, ..Index::default() };
    while part.end < to && part.check(width).is_ok() {
        part.end = plain::rows(file, part.end, to, width, &mut part.starts);
        let first_line = part.next_line;
        part.next_line += (part.starts.len() - part.lines.len()) as u32;
        part.lines.extend(first_line..part.next_line);
        if part.end >= to {
            break;
        }
        let record = file.record(part.end, part.next_line as usize);
        (part.end, part.next_line) = (file.after(&record), record.last_line as u32 + 1);
        if file.is_blank(&record) {
            if record.fields == width && !file.text[record.span.clone()].trim().is_empty() {
                part.empty_rows.push((record.span.start as u32, record.line as u32));
            }
            continue;
        }
        if !is_well_formed(file, &record, width) {
            if is_comment(file, &record) {
                part.comment_lines.push(record.line as u32);
                continue;
            }
            part.malformed.get_or_insert(part.starts.len());
        }
        part.starts.push(record.span.start as u32);
        part.lines.push(record.line as u32);
    }
    part
}

impl Index {
    fn append(&mut self, part: Self) {
        let line = |within: &u32| self.next_line + within;
        self.malformed = self.malformed.or(part.malformed.map(|row| self.starts.len() + row));
        self.starts.extend(&part.starts);
        self.lines.extend(part.lines.iter().map(line));
        self.comment_lines.extend(part.comment_lines.iter().map(line));
        self.empty_rows
            .extend(part.empty_rows.iter().map(|(start, within)| (*start, line(within))));
        (self.end, self.next_line) = (part.end, line(&part.next_line));
    }

    #[inline]
    fn check(&self, width: usize) -> Result<(), Exceeded> {
        if self.starts.len() > limits::ROWS {
            Err(Exceeded(limits::ROWS, "rows"))
        } else if self.starts.len() * width > limits::CELLS {
            Err(Exceeded(limits::CELLS, "cells"))
        } else if self.next_line as usize > limits::LINES {
            Err(Exceeded(limits::LINES, "lines"))
        } else {
            Ok(())
        }
    }
}

/// A short row that starts with `#12` is no comment.
fn is_comment(file: Delimited, record: &Record) -> bool {
    let mut cells = file.fields(record.span.start).map(|field| field.raw.trim_start_matches('#'));
    file.is_comment(record) && (record.fields == 1 || !cells.any(is_value))
}

#[inline]
fn is_well_formed(file: Delimited, record: &Record, width: usize) -> bool {
    let ends_in_separators = || {
        let mut rest =
            file.fields(record.span.start).skip(width - 1).map(|field| field.raw.is_empty());
        rest.next() == Some(false) && rest.all(|empty| empty)
    };
    // Two stray quotes in one column make one legal field of all the rows between them.
    let swallows_rows = || {
        let lines =
            file.text[record.span.clone()].split(['\n', '\r']).filter(|line| !line.is_empty());
        let separators = |line: &str| memchr::memchr_iter(file.delimiter, line.as_bytes()).count();
        let lines: Vec<usize> = lines.map(separators).collect();
        width > 1 && lines.len() > 1 && lines.iter().all(|separators| separators + 1 == width)
    };
    record.unclosed.is_none()
        && (record.fields == width || ends_in_separators())
        && (record.last_line == record.line || !swallows_rows())
}
