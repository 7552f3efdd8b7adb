//! Splits delimited text into records and fields.
//!
//! Everything is a position in the one text, so no cell is copied, any row can be read again by
//! itself, and every error has its true place.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::files::decode::line_breaks;

#[derive(Clone, Copy)]
pub struct Delimited<'a> {
    pub text: &'a str,
    pub delimiter: u8,
}

/// One row of the file: a line, or several if a quoted field holds line breaks.
#[derive(Clone, Debug)]
pub struct Record {
    pub span: Range<usize>,
    pub line: usize,
    pub last_line: usize,
    pub fields: usize,
    /// Where a quote opens that is never closed.
    pub unclosed: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// Without padding or enclosing quotes. Quotes within are still doubled.
    pub raw: &'a str,
    pub quoted: bool,
    pub start: usize,
    /// Where its delimiter or line break is.
    pub end: usize,
}

impl<'a> Field<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        if self.quoted && self.raw.contains('"') {
            Cow::Owned(self.raw.replace("\"\"", "\""))
        } else {
            Cow::Borrowed(self.raw)
        }
    }
}

enum Quote {
    Closed {
        close: usize,
        field_end: usize,
    },
    /// Part of the text, as in `"Big" Jim`.
    Literal,
    Unclosed,
}

impl<'a> Delimited<'a> {
    pub fn records(self) -> impl Iterator<Item = Record> {
        std::iter::successors(Some(self.record(0, 1)), move |record| {
            let start = self.after(record);
            (start < self.text.len()).then(|| self.record(start, record.last_line + 1))
        })
    }

    /// Where the next record starts.
    #[inline]
    pub fn after(self, record: &Record) -> usize {
        let end = record.span.end;
        end + 1 + usize::from(self.text.as_bytes()[end..].starts_with(b"\r\n"))
    }

    #[inline(always)]
    pub fn record(self, start: usize, line: usize) -> Record {
        let bytes = self.text.as_bytes();
        let mut record =
            Record { span: start..start, line, last_line: line, fields: 1, unclosed: None };
        let mut at = start;
        loop {
            let stop = memchr3(b'\n', b'\r', b'"', &bytes[at..]).map_or(bytes.len(), |n| at + n);
            record.fields += self.count_delimiters(at..stop);
            if bytes.get(stop) != Some(&b'"') {
                record.span.end = stop;
                return record;
            }
            at = stop + 1;
            let before = bytes[start..stop].iter().rfind(|&&byte| !self.is_padding(byte));
            if before.is_none_or(|&byte| byte == self.delimiter) {
                match self.quote(stop) {
                    Quote::Closed { close, .. } => {
                        record.last_line += line_breaks(&bytes[stop..close]);
                        at = close + 1;
                    }
                    Quote::Literal => {}
                    Quote::Unclosed => record.unclosed = record.unclosed.or(Some(stop)),
                }
            }
        }
    }

    /// The fields of the record that starts at byte `start`.
    pub fn fields(self, start: usize) -> impl Iterator<Item = Field<'a>> {
        std::iter::successors(Some(self.field(start)), move |field| {
            let more = self.text.as_bytes().get(field.end) == Some(&self.delimiter);
            more.then(|| self.field(field.end + 1))
        })
    }

    #[inline]
    pub fn field(self, start: usize) -> Field<'a> {
        let bytes = self.text.as_bytes();
        let open = self.skip_padding(start);
        if bytes.get(open) == Some(&b'"')
            && let Quote::Closed { close, field_end } = self.quote(open)
        {
            let raw = trim(&self.text[open + 1..close]);
            return Field { raw, quoted: true, start, end: field_end };
        }
        let mut end = open;
        while !self.ends_field(end) {
            end += 1;
        }
        Field { raw: trim(&self.text[open..end]), quoted: false, start, end }
    }

    #[inline]
    pub fn ends_field(self, at: usize) -> bool {
        let ends = |&byte: &u8| byte == self.delimiter || byte == b'\n' || byte == b'\r';
        self.text.as_bytes().get(at).is_none_or(ends)
    }

    /// Whether a record holds nothing but separators, padding and empty quotes.
    #[inline]
    pub fn is_blank(self, record: &Record) -> bool {
        let visible = |byte: u8| byte.is_ascii_graphic() && byte != self.delimiter && byte != b'"';
        !self.text[record.span.clone()].bytes().any(visible)
            && self.fields(record.span.start).all(|field| field.raw.is_empty())
    }

    /// A `#` comment, or the fence around a table that was copied from Markdown.
    pub fn is_comment(self, record: &Record) -> bool {
        let line = &self.text[record.span.clone()];
        line.starts_with('#') || line.starts_with("```")
    }

    /// A short stretch is counted in a window of fixed size, which takes no branch on its length.
    #[inline]
    fn count_delimiters(self, span: Range<usize>) -> usize {
        const WINDOW: usize = 64;
        let bytes = self.text.as_bytes();
        match bytes[span.start..].first_chunk::<WINDOW>() {
            Some(window) if span.len() <= WINDOW => {
                let counts =
                    |at: usize| (window[at] == self.delimiter) & ((at as u8) < span.len() as u8);
                usize::from((0..WINDOW).fold(0u8, |count, at| count + u8::from(counts(at))))
            }
            _ => memchr_iter(self.delimiter, &bytes[span]).count(),
        }
    }

    fn is_padding(self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && byte != self.delimiter
    }

    fn skip_padding(self, from: usize) -> usize {
        let rest = &self.text.as_bytes()[from..];
        from + rest.iter().take_while(|&&byte| self.is_padding(byte)).count()
    }

    fn quote(self, open: usize) -> Quote {
        let bytes = self.text.as_bytes();
        let mut at = open + 1;
        while let Some(offset) = memchr(b'"', &bytes[at..]) {
            let close = at + offset;
            if bytes.get(close + 1) == Some(&b'"') {
                at = close + 2;
                continue;
            }
            let field_end = self.skip_padding(close + 1);
            if self.ends_field(field_end) {
                return Quote::Closed { close, field_end };
            }
            let within = &bytes[open..close];
            if memchr(self.delimiter, within).or(memchr2(b'\n', b'\r', within)).is_none() {
                return Quote::Literal;
            }
            break;
        }
        Quote::Unclosed
    }
}

#[inline]
fn trim(text: &str) -> &str {
    let solid = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if solid(text.as_bytes().first()) && solid(text.as_bytes().last()) {
        return text;
    }
    text.trim_matches(|character: char| {
        character.is_whitespace() || matches!(character, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
    })
}
