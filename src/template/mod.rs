//! All contact with minijinja.
//!
//! `parse` gives the tree that the guard reads. `render` runs that tree with hooks that log what each
//! expression printed, tested and claimed.

mod aggregates;
mod arithmetic;
mod compare;
mod filters;
mod functions;
mod growth;
mod hooks;
mod objects;
mod parse;
mod piece;
mod program;
mod recorder;
mod render;
mod rows;
mod selection;
mod syntax;
mod theme;
pub mod tree;
mod values;

use std::collections::BTreeSet;

pub use filters::{FILTERS, TESTS};
pub use functions::{BLOCKS, FUNCTIONS};
pub use piece::*;
pub use render::{evaluate, render};
pub use theme::render_theme;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::placeholder;
use crate::spec::{Spanned, Spec};
use tree::{Expr, Node, Span, Tree};

/// What the guard worked out about each expression, by its `id`.
#[derive(Default)]
pub struct Plan {
    /// A fact can feed it.
    pub fed: BTreeSet<usize>,
    /// It names a variable of the write-up's own.
    pub locals: BTreeSet<usize>,
    pub macro_calls: BTreeSet<usize>,
    /// It is already known to be at fault, and is not run.
    pub faulty: BTreeSet<usize>,
}

pub fn parse(source: &Source, spec: &Spec) -> Result<Tree> {
    let located = |fault: syntax::Fault| fault.1.at(source.place(fault.0));
    if let Some(at) = source.text.find(placeholder::is_reserved) {
        return Err(Diagnostic::invalid("this is a Unicode noncharacter")
            .at(source.place(at..at + 1))
            .hint("delete it"));
    }
    let mut tree = Tree { source: source.text.to_string(), ..Tree::default() };
    let [title, description] = [&spec.title, &spec.description]
        .map(|text| text.as_ref().map(|text| unquote(&mut tree.source, text)));
    let mut part = |span: Option<Span>| {
        span.map_or(Ok(Vec::new()), |span| parse::template(&tree.source, span, &mut tree.spans))
            .map_err(located)
    };
    (tree.title, tree.description, tree.body) =
        (part(title)?, part(description)?, part(Some(spec.body_start..source.text.len()))?);
    Ok(tree)
}

/// One expression, as the only thing in a tree's body.
pub fn parse_expression(source: &Source) -> Result<Tree> {
    let mut tree = Tree { source: source.text.to_string(), ..Tree::default() };
    let expr: Expr = parse::expression(&tree.source, &mut tree.spans)
        .map_err(|fault| fault.1.at(source.place(fault.0)))?;
    tree.body.push(Node::Print(expr));
    Ok(tree)
}

/// Writes a TOML string's value over its quoted form, which is never shorter, so that spans still point at it.
fn unquote(source: &mut String, text: &Spanned) -> Span {
    let value = placeholder::disarm(&text.value);
    let indent = source[text.span.clone()]
        .find(&*value)
        .unwrap_or(1)
        .min(text.span.len().saturating_sub(value.len()));
    let padding = text.span.len().saturating_sub(indent + value.len());
    source.replace_range(
        text.span.clone(),
        &format!("{}{value}{}", " ".repeat(indent), " ".repeat(padding)),
    );
    text.span.start + indent..text.span.start + indent + value.len()
}
