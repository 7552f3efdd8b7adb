//! A write-up's template: parsed once, and evaluated once.
//!
//! `parse` gives the tree, which the guard reads and `evaluate` runs over facts. minijinja is its parser, and the
//! theme's engine.

mod arithmetic;
mod builtins;
mod compare;
mod context;
mod evaluate;
mod literals;
mod parse;
mod piece;
mod settle;
mod syntax;
mod theme;
pub mod tree;
mod values;

use std::collections::BTreeSet;

pub use builtins::{Builtin, Carries, FILTERS, FUNCTIONS, Group, TESTS};
pub use evaluate::{evaluate, render};
pub use piece::*;
pub use settle::misplaced;
pub use theme::render_theme;
pub use values::not_a_percentage;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::placeholder;
use crate::spec::{Spanned, Spec};
use tree::{Expr, ExprKind, Node, Span, Tree};

/// What the guard worked out about each expression, by its `id`.
#[derive(Default)]
pub struct Plan {
    /// A fact can feed it.
    pub fed: BTreeSet<usize>,
    /// It is something that was typed, but a fact can choose which.
    pub chosen: BTreeSet<usize>,
    /// It is already known to be at fault, and is not run.
    pub faulty: BTreeSet<usize>,
}

impl Plan {
    fn is_decided(&self, expression: usize) -> bool {
        self.fed.contains(&expression) || self.chosen.contains(&expression)
    }
}

pub fn parse(source: &Source, spec: &Spec) -> Result<Tree> {
    let located = |fault: syntax::Fault| fault.1.at(source.place(fault.0));
    if let Some(at) = source.text.find(placeholder::is_reserved) {
        return Err(Diagnostic::invalid("this is a Unicode noncharacter")
            .at(source.place(at..at + 1))
            .hint("delete it"));
    }
    let mut tree = Tree::new(source, spec);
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

/// `source` is an expression of `length` bytes and then a whole write-up. The tree's body ends with the
/// expression. Before it comes the write-up's own body, if the expression needs that and it parses.
pub fn parse_expression(source: &Source, length: usize, spec: &Spec) -> Result<Tree> {
    let mut tree = Tree::new(source, spec);
    let expr: Expr =
        parse::expression(&tree.source[..length], &mut tree.spans).map_err(|fault| {
            fault.1.at(source.place(fault.0.start.min(length.saturating_sub(1))..fault.0.end))
        })?;
    let is_own = |part: &Expr| match &part.kind {
        ExprKind::Name(name) => !spec.roots.contains(&name.as_str()),
        ExprKind::Call(call) => FUNCTIONS.find(&call.name).is_err(),
        _ => false,
    };
    if expr.parts().any(is_own) {
        let body = length + 1 + spec.body_start..source.text.len();
        tree.body = parse::template(&tree.source, body, &mut tree.spans).unwrap_or_default();
    }
    tree.body.push(Node::Print(expr));
    Ok(tree)
}

impl Tree {
    fn new(source: &Source, spec: &Spec) -> Self {
        Self { source: source.text.to_string(), roots: spec.roots.clone(), ..Self::default() }
    }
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
