//! The generator mark, by which a build tells its own outputs from the user's files.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// It holds no version, so that an upgrade alone makes no page stale.
pub const GENERATOR: &str = env!("CARGO_PKG_NAME");

/// The source that the index names, since it has no write-up.
pub const INDEX: &str = "the pages in this folder";

/// The mark lies within this many bytes of a document's start.
pub const REACH: usize = 16 << 10;

const OPENING: &str = concat!("<!-- generator: ", env!("CARGO_PKG_NAME"), "; source: ");
const CLOSING: &str = " -->";
const UNSAFE_IN_A_COMMENT: &AsciiSet = &CONTROLS.add(b'%').add(b'<').add(b'>');

pub fn comment(source: &str) -> String {
    format!("{OPENING}{}{CLOSING}", utf8_percent_encode(source, UNSAFE_IN_A_COMMENT))
}

/// The mark goes inside, since programs know an SVG file by its start. XML allows no `--` in a comment.
pub fn stamp_svg(svg: &str, source: &str) -> String {
    let source =
        utf8_percent_encode(source, UNSAFE_IN_A_COMMENT).to_string().replace("--", "%2D%2D");
    svg.replacen('>', &format!(">{OPENING}{source}{CLOSING}"), 1)
}

/// Marks a finished document, so that no theme can leave the mark out.
pub fn stamp(html: &str, source: &str) -> String {
    const DOCTYPE: &str = "<!doctype html>";
    let mark = comment(source);
    match html.split_at_checked(DOCTYPE.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(DOCTYPE) => {
            format!("{start}\n{mark}{rest}")
        }
        _ => format!("{mark}\n{html}"),
    }
}

/// The source that a document's mark names, if it has one.
pub fn source(html: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&html[..html.len().min(REACH)]);
    let (source, _) = start.split_once(OPENING)?.1.split_once(CLOSING)?;
    Some(percent_decode_str(source).decode_utf8_lossy().into_owned())
}
