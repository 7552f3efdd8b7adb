//! Markdown takes `3*4*5` for emphasis, which a reader sees as 345. Here those marks stay.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::item::{HOLE, Item, Items};
use crate::placeholder;

/// Makes text again of each pair of marks that starts within a word, and would join two numbers, or that both follow one.
pub fn keep<'a>(markdown: &'a str, items: &mut Items<'a>) {
    let is_number = |c: char| c.is_ascii_digit() || c == HOLE || placeholder::is_reserved(c);
    let mut open = Vec::new();
    for (item, span) in items {
        let kept = match item {
            Item::Markdown(Event::Start(
                tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough),
            )) => {
                let width = if *tag == Tag::Strong || markdown[span.start..].starts_with("~~") {
                    2
                } else {
                    1
                };
                let [first, last] = [span.start, span.end - width].map(|at| at..at + width);
                let joins = |mark: &std::ops::Range<usize>| {
                    markdown[..mark.start].ends_with(is_number)
                        && markdown[mark.end..].starts_with(is_number)
                };
                let is_within = markdown[..span.start]
                    .ends_with(|c: char| c.is_ascii_alphabetic() || is_number(c));
                let multiplies = |mark: &std::ops::Range<usize>| {
                    markdown[..mark.start].ends_with(|c| c == ')' || is_number(c))
                        && markdown[mark.end..].starts_with(|c: char| {
                            c == '(' || c.is_ascii_alphabetic() || is_number(c)
                        })
                };
                let is_kept = is_within && (joins(&first) || joins(&last))
                    || multiplies(&first) && multiplies(&last);
                open.push(is_kept.then_some(last));
                is_kept.then_some(first)
            }
            Item::Markdown(Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough,
            )) => open.pop().flatten(),
            _ => None,
        };
        if let Some(mark) = kept {
            (*item, *span) = (Item::Markdown(Event::Text(markdown[mark.clone()].into())), mark);
        }
    }
}
