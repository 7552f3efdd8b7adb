//! A data file's bytes as text, and places within that text.

use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::diagnostic::Place;

/// The detector is slow, and this much is plenty for it.
const EVIDENCE_BYTES: usize = 256 << 10;

/// UTF-8 is taken over without a copy; the libraries decode anything else.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + EVIDENCE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
    });
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    text
}

/// How many lines end within `bytes`, by LF, CRLF or a bare CR.
pub fn line_breaks(bytes: &[u8]) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
        .count()
}

/// The place of a byte range. It counts lines from the top, so it is for errors only.
pub fn place(path: &str, text: &str, span: Range<usize>) -> Place {
    let (before, after) = text.as_bytes().split_at(span.start.min(text.len()));
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
    let end = before.len() + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len());
    let within = before.len() - start..span.end.saturating_sub(start);
    Place::new(path, line_breaks(before) + 1, &text[start..end], within)
}

/// What follows the last dot of a path, in lower case.
pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or_else(String::new, |(_, ending)| ending.to_ascii_lowercase())
}
