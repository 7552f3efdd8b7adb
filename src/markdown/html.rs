//! Raw HTML as tokens. The guard and the page both read it here, so they cannot read it differently.

use std::ops::Range;

use html5gum::{DefaultEmitter, Tokenizer};

use crate::text::{self, is_among};

/// Takes the place of a `<` that is only a sign, while the tokenizer runs.
const SIGN: &str = "\u{1}";

const INLINE_ELEMENTS: &str = "a abbr b bdi big cite code data del dfn em font i ins kbd mark q s samp \
    small span strike strong sub sup time tt u var wbr";

pub enum Token {
    Tag(Tag),
    Comment,
}

#[derive(Clone)]
pub struct Tag {
    pub name: String,
    pub is_end: bool,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    pub span: Range<usize>,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|found| found.name == name).map(|found| found.value.as_str())
    }

    /// Whether it can lie within a word.
    pub fn is_inline(&self) -> bool {
        is_among(INLINE_ELEMENTS, &self.name)
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut tag = self.clone();
        let attribute = tag.attributes.iter_mut().find(|found| found.name == name);
        attribute.into_iter().for_each(|attribute| attribute.value = value.to_owned());
        tag
    }

    /// Written afresh from what was read of it, so that a browser cannot read it differently.
    pub fn html(&self) -> String {
        let attributes = self
            .attributes
            .iter()
            .map(|Attribute { name, value, .. }| format!(" {name}=\"{}\"", text::escape(value)));
        let slash = if self.is_end { "/" } else { "" };
        format!("<{slash}{}{}>", self.name, attributes.collect::<String>())
    }
}

/// The comments, and the tags whose names pass `is_element`. All between them is text, as `Vec<f64>` and `x<y` are.
pub fn tokens(html: &str, is_element: fn(&str) -> bool) -> Vec<(Token, Range<usize>)> {
    let mut masked = html.to_owned();
    for (at, _) in html.match_indices('<') {
        if !opens_markup(&html[at + 1..], is_element) {
            masked.replace_range(at..=at, SIGN);
        }
    }
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(SIGN, "<");
    let read = |token| {
        let (token, span) = match token {
            html5gum::Token::StartTag(tag) => {
                let attributes = tag.attributes.iter().map(|(name, value)| Attribute {
                    name: string(name),
                    value: string(value),
                    span: value.span.start..html.ceil_char_boundary(value.span.end),
                });
                let mut attributes: Vec<_> = attributes.collect();
                attributes.sort_by_key(|attribute| attribute.span.start);
                (Token::Tag(Tag { name: string(&tag.name), is_end: false, attributes }), tag.span)
            }
            html5gum::Token::EndTag(tag) => {
                let name = string(&tag.name);
                (Token::Tag(Tag { name, is_end: true, attributes: Vec::new() }), tag.span)
            }
            html5gum::Token::Comment(comment) => (Token::Comment, comment.span),
            _ => return None,
        };
        Some((token, html.floor_char_boundary(span.start)..html.ceil_char_boundary(span.end)))
    };
    Tokenizer::new_with_emitter(&masked, emitter).flatten().filter_map(read).collect()
}

fn opens_markup(after: &str, is_element: fn(&str) -> bool) -> bool {
    let named = after.strip_prefix('/').unwrap_or(after);
    let (name, rest) = named
        .split_at(named.bytes().take_while(|&b| b.is_ascii_alphanumeric() || b == b'-').count());
    after.starts_with("!--")
        || name.starts_with(|first: char| first.is_ascii_alphabetic())
            && rest.starts_with([' ', '\t', '\n', '/', '>'])
            && is_element(&name.to_ascii_lowercase())
}

/// Text cut at each line and each character reference, with the references resolved.
pub fn text(html: &str) -> impl Iterator<Item = (String, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, &html[at..]);
        let text = if let Some(name) = rest.strip_prefix('&') {
            let length =
                name.bytes().take_while(|&b| b.is_ascii_alphanumeric() || b == b'#').count();
            at += 1 + length + usize::from(name[length..].starts_with(';'));
            let text = |token| match token {
                html5gum::Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
                _ => None,
            };
            Tokenizer::new(&html[start..at]).flatten().filter_map(text).collect()
        } else {
            let stop = rest.find(['&', '\n']);
            at +=
                stop.map_or(rest.len(), |stop| stop + usize::from(rest[stop..].starts_with('\n')));
            html[start..at].to_owned()
        };
        (at > start).then_some((text, start..at))
    })
}
