//! What a text holds that the page must know before it renders anything, since a reference may point ahead.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::maths::{Equation, Macros};
use super::numbered::Numbered;
use super::syntax::{self, Dialect, Item, UNNUMBERED};
use crate::placeholder;

/// Labels and keys may hold placeholders.
pub enum Entry {
    Placeholder(usize),
    Comment,
    Heading {
        level: usize,
        text: String,
        label: Option<String>,
        is_numbered: bool,
    },
    /// Of an image or a typed table.
    Caption {
        kind: Numbered,
        label: Option<String>,
    },
    /// The labels that share one number, and the tag that the author gave in its place.
    Equation {
        labels: Vec<String>,
        tag: Option<String>,
    },
    Citation(String),
}

/// In order. A placeholder inside a comment is not listed. `macros` gains those that the text defines.
pub fn outline(markdown: &str, macros: &mut Macros) -> Vec<(Entry, Range<usize>)> {
    let is_plain = !markdown.contains(['<', '@', '#', '\\', '\n'])
        || super::render::check_size(markdown).is_err();
    let items = if is_plain { Vec::new() } else { syntax::parse(markdown, Dialect::WriteUp) };
    let mut entries = Vec::new();
    for (at, (item, span)) in items.iter().enumerate() {
        let mut push = |entry| entries.push((entry, span.clone()));
        match item {
            Item::Comment(_) => push(Entry::Comment),
            Item::Reference(reference) if !reference.is_label => {
                push(Entry::Citation(reference.key.clone()))
            }
            Item::Caption { label, image } => push(Entry::Caption {
                kind: if image.is_some() { Numbered::Figure } else { Numbered::Table },
                label: label.clone(),
            }),
            Item::Markdown(Event::Start(Tag::Heading { level, id, classes, .. })) => {
                let words = items[at + 1..].iter().map_while(|(item, _)| match item {
                    Item::Markdown(Event::End(TagEnd::Heading(_))) => None,
                    Item::Markdown(Event::Text(text)) => Some(&**text),
                    _ => Some(""),
                });
                push(Entry::Heading {
                    level: *level as usize,
                    text: words.collect(),
                    label: id.as_deref().map(str::to_owned),
                    is_numbered: !classes.iter().any(|class| &**class == UNNUMBERED),
                });
            }
            // A formula that does not parse is reported when it is drawn.
            Item::Formula(formula) if formula.label.is_some() || formula.tex.contains('\\') => {
                let equation = Equation::read(&formula.tex, formula.label.as_deref(), macros)
                    .unwrap_or_default();
                for (labels, tag) in equation.labels() {
                    push(Entry::Equation { labels: labels.to_vec(), tag: tag.map(str::to_owned) });
                }
            }
            _ => {}
        }
    }
    let comments = entries.iter().filter(|(entry, _)| matches!(entry, Entry::Comment));
    let comments: Vec<_> = comments.map(|(_, span)| span.clone()).collect();
    for (index, span) in placeholder::find(markdown) {
        let next = comments.partition_point(|comment| comment.end <= span.start);
        if !comments.get(next).is_some_and(|comment| comment.contains(&span.start)) {
            entries.push((Entry::Placeholder(index), span));
        }
    }
    entries.sort_by_key(|(_, span)| span.start);
    entries
}
