//! A printed fact passes through Markdown as a placeholder and is filled in afterwards, so it stays text.
//!
//! Placeholders are spelt in Unicode noncharacters, which no filter alters and no input may hold.

use std::borrow::Cow;
use std::ops::Range;

const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';
/// The first of sixteen hexadecimal digits.
const ZERO: u32 = 0xfde0;

pub enum Part<'a> {
    Text(&'a str),
    Placeholder(usize),
}

pub fn spell(index: usize) -> String {
    let hex = format!("{index:x}");
    let digits = hex.chars().filter_map(|digit| char::from_u32(ZERO + digit.to_digit(16)?));
    std::iter::once(OPEN).chain(digits).chain([CLOSE]).collect()
}

pub fn is_reserved(character: char) -> bool {
    ('\u{fdd0}'..='\u{fdef}').contains(&character)
}

pub fn is_in(text: &str) -> bool {
    text.contains(OPEN)
}

/// Text that cannot be taken for a placeholder.
pub fn disarm(text: &str) -> Cow<'_, str> {
    if text.contains(is_reserved) {
        text.replace(is_reserved, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// The index and the bytes of each placeholder.
pub fn find(text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
    text.match_indices(OPEN).filter_map(|(start, _)| {
        let Part::Placeholder(index) = split(&text[start..]).next()? else { return None };
        Some((index, start..start + text[start..].find(CLOSE)? + CLOSE.len_utf8()))
    })
}

pub fn split(mut text: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let Some(opened) = text.strip_prefix(OPEN) else {
            let (plain, rest) = text.split_at(text.find(OPEN).unwrap_or(text.len()));
            text = rest;
            return (!plain.is_empty()).then_some(Part::Text(plain));
        };
        let digit =
            |character: char| (character as u32).checked_sub(ZERO).filter(|&digit| digit < 16);
        let (digits, rest) =
            opened.split_at(opened.find(|c| digit(c).is_none()).unwrap_or(opened.len()));
        let index = digits
            .chars()
            .filter_map(digit)
            .fold(0usize, |index, digit| index.wrapping_shl(4) | digit as usize);
        text = rest.strip_prefix(CLOSE).unwrap_or(rest);
        // A template can slice a placeholder in two.
        Some(if text.len() < rest.len() {
            Part::Placeholder(index)
        } else {
            Part::Text("\u{fffd}")
        })
    })
}

/// The element around a result in HTML that is not yet a page. No input may hold one.
pub const MARK: &str = "x-result";

/// HTML that shows these results, by their positions among the page's.
pub fn mark(results: &[usize], html: &str) -> String {
    if results.is_empty() {
        return html.to_owned();
    }
    let positions: String = results.iter().map(|result| format!(" {result}")).collect();
    format!("<{MARK}{positions}>{html}</{MARK}>")
}

pub fn unmark(html: &str) -> String {
    let html = html.replace(&format!("</{MARK}>"), "");
    let opening = format!("<{MARK}");
    let mut parts = html.split(&opening);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.filter_map(|part| part.split_once('>')).fold(first, |html, (_, rest)| html + rest)
}
