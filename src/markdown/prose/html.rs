//! The parts of raw HTML that a reader sees.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};

use super::{Passage, Style};

const SHOWN_ATTRIBUTES: &str = "title alt aria-label aria-description placeholder label value";
const INLINE_TAGS: &str = "a abbr b bdi big cite code data del dfn em font i ins kbd mark q s samp \
    small span strike strong sub sup time tspan tt u var wbr";
const SPACING_TAGS: &str = "br img";
const UNSEEN_CONTENT: &str = "script style";
const LONGEST_REFERENCE: usize = 32;

pub enum Part {
    Text(Range<usize>),
    Attribute(Range<usize>),
    /// A tag that parts two words.
    Gap(Range<usize>),
    /// A tag that starts or ends a block.
    Break,
}

pub fn parts(html: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut at = 0;
    while at < html.len() {
        let rest = &html[at..];
        if rest.starts_with("<!--") {
            at += rest[2..].find("-->").map_or(rest.len(), |end| end + 5);
        } else if opens_tag(rest) {
            at = tag(html, at, &mut parts);
        } else {
            let next = rest.match_indices('<').find(|(at, _)| opens_tag(&rest[*at..]));
            let end = next.map_or(html.len(), |(next, _)| at + next);
            parts.push(Part::Text(at..end));
            at = end;
        }
    }
    parts
}

fn opens_tag(text: &str) -> bool {
    matches!(text.as_bytes(), [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..])
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// Reads the tag at `start`, and returns where the text resumes.
fn tag(html: &str, start: usize, parts: &mut Vec<Part>) -> usize {
    let until = |from: usize, stop: &dyn Fn(char) -> bool| {
        html[from..].find(stop).map_or(html.len(), |at| from + at)
    };
    let ends_word = |c: char| c.is_whitespace() || c == '>';
    let mut at = until(start, &ends_word);
    let name = &html[start + 1..at];
    loop {
        let key = until(at, &|c| !c.is_whitespace());
        let key = key..until(key, &|c| ends_word(c) || c == '=');
        at = until(key.end, &|c| !c.is_whitespace());
        if html[at..].starts_with('=') {
            let from = until(at + 1, &|c| !c.is_whitespace());
            let quote = html[from..].chars().next().filter(|c| matches!(c, '"' | '\''));
            let value = match quote {
                Some(quote) => from + 1..until(from + 1, &|c| c == quote),
                None => from..until(from, &ends_word),
            };
            at = html.len().min(value.end + usize::from(quote.is_some()));
            if is_among(SHOWN_ATTRIBUTES, &html[key]) {
                parts.push(Part::Attribute(value));
            }
        } else if key.is_empty() {
            break;
        }
    }
    let end = html.len().min(at + 1);
    if is_among(SPACING_TAGS, name.trim_matches('/')) {
        parts.push(Part::Gap(start..end));
    } else if !is_among(INLINE_TAGS, name.trim_matches('/')) {
        parts.push(Part::Break);
    }
    if is_among(UNSEEN_CONTENT, name) {
        return html[end..].find("</").map_or(html.len(), |close| end + close);
    }
    end
}

/// Copies a range of HTML text, with its character references resolved.
pub fn decode(html: &Passage, range: Range<usize>, into: &mut Passage) {
    let mut at = range.start;
    while at < range.end {
        let rest = &html.text[at..range.end];
        let resolved = reference(rest);
        // One line at a time, since a quotation's marks may lie between lines in the source.
        let plain = || {
            let stop =
                |&(at, c): &(usize, char)| at > 0 && (c == '&' || rest.as_bytes()[at - 1] == b'\n');
            rest.char_indices().find(stop).map_or(rest.len(), |(at, _)| at)
        };
        let length = resolved.as_ref().map_or_else(plain, |(_, length)| *length);
        let text = resolved.as_ref().map_or(&rest[..length], |(text, _)| text);
        into.push(text, html.source(at..at + length), Style::Plain);
        at += length;
    }
}

/// The text and length of a leading character reference. Browsers do not insist on the `;`.
fn reference(text: &str) -> Option<(String, usize)> {
    let body = text.strip_prefix('&')?;
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
    let name = &body[..body.bytes().take(LONGEST_REFERENCE).take_while(is_name).count()];
    let written = format!("&{name};");
    let resolved = Parser::new(&written).find_map(|event| match event {
        Event::Text(resolved) if !resolved.starts_with('&') || name == "amp" => {
            Some(resolved.into_string())
        }
        _ => None,
    })?;
    let length = written.len() - usize::from(!text.starts_with(&written));
    (!written.ends_with(&resolved)).then_some((resolved, length))
}
