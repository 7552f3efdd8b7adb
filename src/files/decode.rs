//! A data file's bytes as text, and places within that text.

use std::ops::Range;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::project::Content;

/// The detector is slow, and this much is plenty for it.
const EVIDENCE_BYTES: usize = 256 << 10;
/// €, £, °, ±, ², µ and × in Windows-1252.
const SYMBOLS: &[u8] = b"\x80\xa3\xb0\xb1\xb2\xb5\xd7";

/// An encoding by the name that the web, or Python, has for it.
pub fn encoding(name: &str) -> Option<&'static Encoding> {
    let name = name.to_ascii_lowercase().replace("latin-", "latin").replace("-sig", "");
    Encoding::for_label_no_replacement(name.as_bytes())
}

/// UTF-8 is shared without a copy; the libraries decode anything else.
pub fn decode(
    path: &str,
    content: &Content,
    given: Option<&'static Encoding>,
) -> Result<Arc<String>> {
    let encoding = match (content.utf8(), given) {
        (Some(text), _) if given.is_none_or(|given| given == UTF_8) => {
            let unmarked = text.strip_prefix('\u{feff}');
            return Ok(unmarked.map_or_else(|| Arc::clone(text), |text| Arc::new(text.to_owned())));
        }
        (_, Some(given)) => given,
        (_, None) => detect(content.bytes()),
    };
    let (text, _, is_damaged) = encoding.decode(content.bytes());
    if let Some(at) = text.find('\u{fffd}').filter(|_| is_damaged && given.is_some()) {
        return Err(Diagnostic::invalid(format!("{path} is not in {}", encoding.name()))
            .at(place(path, &text, at..at + 1))
            .hint("correct `encoding`, or save the file as UTF-8 and leave it out"));
    }
    Ok(Arc::new(text.into_owned()))
}

/// The detector knows languages, and would take a lone symbol for a letter of one. So it sees none.
fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + EVIDENCE_BYTES);
    let is_symbol = |at: usize| {
        let (before, after) = (bytes[..at].last(), bytes.get(at + 1));
        // In Polish, the byte of £ starts a word.
        let is_letter = bytes[at] == b'\xa3' && after.is_some_and(u8::is_ascii_alphabetic);

        SYMBOLS.contains(&bytes[at])
            && before.into_iter().chain(after).all(u8::is_ascii)
            && !is_letter
    };
    let evidence: Vec<u8> =
        (0..end).map(|at| if is_symbol(at) { b' ' } else { bytes[at] }).collect();
    if evidence.is_ascii() {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&evidence, end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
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
