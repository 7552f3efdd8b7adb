//! Finds what separates a file's fields.

use std::sync::Arc;

use super::numerals::{self, Mark};
use super::records::{Delimited, Record};
use super::sample;
use crate::diagnostic::{Diagnostic, Result};

/// In order of preference. The comma is last because it also occurs within numbers.
const USUAL: [u8; 4] = *b"\t;|,";

/// The text, ready to be split, and its delimiter. Lines keep their numbers.
pub fn settle(path: &str, mut text: Arc<String>, given: Option<u8>) -> Result<(Arc<String>, u8)> {
    let known = given.or(take_declaration(&mut text));
    match known.or_else(|| infer(&text)) {
        Some(mark @ (b';' | b'|')) if known.is_none() && could_be_one_column(&text, mark) => {
            let mark = char::from(mark);
            Err(Diagnostic::invalid(format!(
                "cannot tell whether {path} is one column, or has a title above columns that `{mark}` separates"
            ))
            .key("file")
            .hint(format!("say which with `delimiter = \",\"` or `delimiter = \"{mark}\"` (`--delimiter`)")))
        }
        Some(b' ') => Ok((Arc::new(blanks_to_tabs(&text)), b'\t')),
        Some(delimiter @ (b'"' | b'\n' | b'\r' | 0x80..)) => {
            let shown = delimiter.escape_ascii();
            Err(Diagnostic::invalid(format!("`{shown}` cannot separate fields"))
                .key("delimiter")
                .hint("use a comma, semicolon, tab, bar or space"))
        }
        Some(delimiter) => Ok((text, delimiter)),
        None => Ok((text, b',')),
    }
}

/// Removes Excel's `sep=;` from the first line, and returns what it names.
fn take_declaration(text: &mut Arc<String>) -> Option<u8> {
    let head = &text.as_bytes()[..text.len().min(64)];
    let end = memchr::memchr2(b'\n', b'\r', head)?;
    let line = head[..end].strip_prefix(b"\"").unwrap_or(&head[..end]);
    let (keyword, [delimiter, rest @ ..]) = line.split_at_checked(4)? else { return None };
    let delimiter = *delimiter;
    let declares = keyword.eq_ignore_ascii_case(b"sep=")
        && delimiter.is_ascii()
        && rest.iter().all(|byte| *byte == delimiter || b"\" ".contains(byte));
    declares.then(|| {
        Arc::make_mut(text).replace_range(..end, &" ".repeat(end));
        delimiter
    })
}

fn infer(text: &str) -> Option<u8> {
    let head = &text[..text.floor_char_boundary(16 * sample::MOST_BYTES)];
    let mut best = (0.0, None);
    for delimiter in USUAL {
        if memchr::memchr(delimiter, head.as_bytes()).is_some() {
            let share = agreement(Delimited { text: head, delimiter });
            // `1,5;2,5` splits evenly at its commas too.
            let in_numbers =
                || delimiter == b',' && best.0 >= 0.5 && has_decimal_commas(head, best.1);
            if share > best.0 && !in_numbers() {
                best = (share, Some(delimiter));
            }
        }
    }
    if best.0 < 0.5 && is_aligned_by_blanks(&head[..head.floor_char_boundary(sample::MOST_BYTES)]) {
        return Some(b' ');
    }
    best.1
}

/// One word right above lists of words, such as `genres` above `Action|Comedy`.
fn could_be_one_column(text: &str, delimiter: u8) -> bool {
    let file = Delimited { text, delimiter };
    let records = sample::records(file);
    let [top, next, ..] = &records[..] else { return false };
    let has_value =
        |record: &Record| file.fields(record.span.start).any(|field| sample::is_value(field.raw));
    top.fields == 1
        && !text[top.span.clone()].contains(' ')
        && next.line == top.last_line + 1
        && !records.iter().any(has_value)
}

/// The share of records that have the usual number of fields.
fn agreement(file: Delimited) -> f64 {
    let records = sample::records(file);
    let Some(width) = sample::usual_width(&records) else { return 0.0 };
    // R and pandas leave the column of row names out of the header.
    let is_programs_row = |row: &Record| {
        file.fields(row.span.start).skip(1).all(|field| field.quoted || sample::is_value(field.raw))
    };
    let is_header = |record: &Record| {
        record.span == records[0].span
            && record.fields + 1 == width
            && records.last().is_some_and(is_programs_row)
    };
    let agrees = |record: &&Record| {
        (record.fields == width || (width > 2 && is_header(record))) && record.unclosed.is_none()
    };
    let counted = records.iter().filter(|record| agrees(record) || !file.is_comment(record));
    records.iter().filter(agrees).count() as f64 / counted.count() as f64
}

fn has_decimal_commas(text: &str, delimiter: Option<u8>) -> bool {
    delimiter.is_some_and(|delimiter| {
        let file = Delimited { text, delimiter };
        sample::records(file).iter().rev().take(5).any(|record| {
            let mut fields = file.fields(record.span.start);
            fields.any(|field| {
                field.raw.contains(',') && numerals::read(field.raw, Mark::Comma).is_some()
            })
        })
    })
}

/// Prose has spaces too, so nearly every line must agree, and there must be numbers.
fn is_aligned_by_blanks(head: &str) -> bool {
    let text = blanks_to_tabs(head);
    let file = Delimited { text: &text, delimiter: b'\t' };
    let has_number = |record: &Record| {
        file.fields(record.span.start).any(|field| numerals::read(field.raw, Mark::Point).is_some())
    };
    let records = sample::records(file);
    let first = records.iter().find(|record| !file.is_comment(record));
    agreement(file) >= 0.75
        && first.is_some_and(|first| first.fields > 1)
        && records.iter().any(has_number)
}

/// Turns each run of blanks between two fields into one tab.
fn blanks_to_tabs(text: &str) -> String {
    let mut tabbed = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_end_matches(['\n', '\r']);
        let (mut quoted, mut gap) = (false, false);
        // The mark before numpy's header is no field.
        let fields = content.strip_prefix("# ").inspect(|_| tabbed.push_str("# "));
        for character in fields.unwrap_or(content).trim_ascii().chars() {
            if !quoted && matches!(character, ' ' | '\t') {
                gap = true;
                continue;
            }
            if std::mem::take(&mut gap) {
                tabbed.push('\t');
            }
            quoted ^= character == '"';
            tabbed.push(character);
        }
        tabbed.push_str(&line[content.len()..]);
    }
    tabbed
}
