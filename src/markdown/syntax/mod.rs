//! Markdown as one stream of items, which the guard, the page and the export all read.
//!
//! Formulas, references and comments are *islands*: they are found first and hidden from the Markdown
//! parser, which would take a `+` inside `$$` for a list, or a `|` for the end of a cell.

mod attach;
mod blocks;
mod formulas;
mod islands;
mod item;
mod mask;
mod names;
mod operators;
mod survey;

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use blocks::{blocks, parser};
pub use item::{Dialect, Formula, HOLE, Item, Items, Reference, ReferenceForm, UNNUMBERED};
use mask::Masked;
pub use names::is_key;

/// Each item, with the bytes of `markdown` that it came from.
pub fn parse(markdown: &str, dialect: Dialect) -> Items<'_> {
    let islands = islands::find(markdown, dialect);
    let mut items = if islands.is_empty() {
        blocks(parser(markdown), dialect)
    } else {
        let masked = Masked::new(markdown, islands);
        masked.restore(blocks(parser(&masked.text), dialect))
    };
    if dialect == Dialect::WriteUp {
        operators::keep(markdown, &mut items);
    }
    attach::labels(items)
}

/// The text of a block of code, up to and including its end.
pub fn code<'a>(items: &mut impl Iterator<Item = (Item<'a>, Range<usize>)>) -> String {
    let text = |(item, _)| match item {
        Item::Markdown(Event::Text(text)) => Some(text.into_string()),
        _ => None,
    };
    items.map_while(text).collect()
}

/// Whether an element lies within a line of text.
pub fn is_inline(tag: &Tag) -> bool {
    matches!(
        tag,
        Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
    )
}
