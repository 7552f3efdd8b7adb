//! Markdown takes `3*4*5` for emphasis, which a reader sees as 345. Here those marks stay.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::item::{HOLE, Item, Items};
use crate::placeholder;

/// Makes text again of each pair of marks that are operators.
pub fn keep<'a>(markdown: &'a str, items: &mut Items<'a>) {
    let mut open = Vec::new();
    for (item, span) in items {
        let kept = match item {
            Item::Markdown(Event::Start(
                tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough),
            )) => {
                let is_double = *tag == Tag::Strong || markdown[span.start..].starts_with("~~");
                let width = 1 + usize::from(is_double);
                let [first, last] = [span.start, span.end - width].map(|at| at..at + width);
                let is_kept = are_operators(markdown, [&first, &last]);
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

/// Both marks follow a value, as in `2*x + 3*y`. Or they start within a word and would join two numbers, as in `n*4*5`.
fn are_operators(markdown: &str, marks: [&Range<usize>; 2]) -> bool {
    let is_number = |c: char| c.is_ascii_digit() || c == HOLE || placeholder::is_reserved(c);
    let is_term = |c: char| c.is_ascii_alphabetic() || is_number(c);
    let sides = marks.map(|mark| (&markdown[..mark.start], &markdown[mark.end..]));
    let multiplies = |&(before, after): &(&str, &str)| {
        before.ends_with(|c| c == ')' || is_number(c))
            && after.starts_with(|c| c == '(' || is_term(c))
    };
    let joins = |&(before, after): &(&str, &str)| {
        before.ends_with(is_number) && after.starts_with(is_number)
    };
    sides.iter().all(multiplies) || (sides[0].0.ends_with(is_term) && sides.iter().any(joins))
}
