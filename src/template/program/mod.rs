//! Writes our tree out as the minijinja template that is run, with a hook around every print, test and comparison.

mod expression;

use std::collections::BTreeSet;
use std::fmt::Write;

use super::Plan;
use super::tree::{Expr, Kind, Macro, Node, Tree};

/// Bytes of typed text that are too few to count against a limit.
const SHORT_TEXT: usize = 16;

pub struct Program<'a> {
    tree: &'a Tree,
    plan: &'a Plan,
    /// Expressions that have already failed, and are left out so that the rest can be checked.
    dropped: &'a BTreeSet<usize>,
    pub code: String,
    /// The text that `code` refers to as `__text[i]`.
    pub texts: Vec<String>,
    /// Where in `code` each tag starts, with the `id` of its expression.
    pub tags: Vec<(usize, usize)>,
    /// The `Node::Capture` whose filters are being written.
    capture: usize,
    in_claim: bool,
}

impl<'a> Program<'a> {
    pub fn new(tree: &'a Tree, plan: &'a Plan, dropped: &'a BTreeSet<usize>) -> Self {
        Self {
            tree,
            plan,
            dropped,
            code: String::new(),
            texts: Vec::new(),
            tags: Vec::new(),
            capture: 0,
            in_claim: false,
        }
    }

    pub fn write_up(mut self) -> Self {
        for (part, nodes) in [&self.tree.title, &self.tree.description].into_iter().enumerate() {
            let _ = write!(self.code, "{{% filter __heading({part}) %}}");
            self.nodes(nodes);
            self.code.push_str("{% endfilter %}");
        }
        self.nodes(&self.tree.body);
        self
    }

    pub fn expression(mut self, expr: &Expr) -> Self {
        let value = self.framed("__result", expr);
        self.tag(expr, format!("{{{{ {value} }}}}"));
        self
    }

    fn tag(&mut self, expr: &Expr, code: String) {
        self.tags.push((self.code.len(), expr.id));
        self.code.push_str(&code);
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            self.node(node);
        }
    }

    fn block(&mut self, body: &[Node], end: &str) {
        self.nodes(body);
        let _ = write!(self.code, "{{% {end} %}}");
    }

    fn node(&mut self, node: &Node) {
        let dropped = |expr: &Expr| self.dropped.contains(&expr.id);
        match node {
            Node::Text(span) => {
                let text = self.text(&self.tree.source[span.clone()]);
                let hook = if span.len() > SHORT_TEXT { "__passage" } else { "" };
                let _ = write!(self.code, "{{{{ {hook}({text}) }}}}");
            }
            Node::Print(expr) => {
                let markdown = self.markdown(expr);
                self.tag(expr, format!("{{{{ {markdown} }}}}"));
            }
            Node::If { branches, .. }
                if branches.iter().any(|(condition, _)| dropped(condition)) => {}
            Node::If { branches, otherwise } => {
                for (index, (condition, body)) in branches.iter().enumerate() {
                    let test = self.framed("__test", condition);
                    self.tag(
                        condition,
                        format!("{{% {} {test} %}}", if index == 0 { "if" } else { "elif" }),
                    );
                    self.nodes(body);
                }
                self.code.push_str("{% else %}");
                self.block(otherwise, "endif");
            }
            Node::For { items, condition, .. }
                if dropped(items) || condition.as_deref().is_some_and(dropped) => {}
            Node::For { target, items, condition, recursive, body, otherwise } => {
                let mut head = format!("{} in {}", place(target), self.framed("__items", items));
                if let Some(condition) = condition {
                    let _ = write!(head, " if {}", self.framed("__test", condition));
                }
                self.tag(
                    items,
                    format!("{{% for {head}{} %}}", if *recursive { " recursive" } else { "" }),
                );
                self.block(body, "else");
                self.block(otherwise, "endfor");
            }
            Node::Set { target, value } => self.set(target, value),
            Node::With { bindings, body } => {
                self.code.push_str("{% with %}");
                for (target, value) in bindings {
                    self.set(target, value);
                }
                self.block(body, "endwith");
            }
            Node::Capture { target, value, body } => {
                let _ = write!(self.code, "{{% set __captured{} %}}", value.id);
                self.block(body, "endset");
                self.capture = value.id;
                match target {
                    Some(target) => self.set(target, value),
                    None => {
                        let markdown = self.markdown(value);
                        self.tag(value, format!("{{{{ {markdown} }}}}"));
                    }
                }
            }
            Node::Macro(definition) => {
                let parameters = self.parameters(definition);
                let _ = write!(self.code, "{{% macro {}({parameters}) %}}", definition.name);
                self.block(&definition.body, "endmacro");
            }
            Node::CallBlock { call, .. } if dropped(call) => {}
            Node::CallBlock { call, caller } => {
                let (parameters, callee) = (self.parameters(caller), self.value(call));
                self.tag(call, format!("{{% call({parameters}) {callee} %}}"));
                self.block(&caller.body, "endcall");
            }
            Node::Break => self.code.push_str("{% break %}"),
            Node::Continue => self.code.push_str("{% continue %}"),
        }
    }

    fn set(&mut self, target: &Expr, value: &Expr) {
        let mut stored = self.stored(value);
        if matches!(target.kind, Kind::Attribute(..)) {
            stored = format!("__leave(__enter({}), __held({stored}))", value.id);
        }
        if !self.dropped.contains(&value.id) || matches!(target.kind, Kind::Name(_)) {
            self.tag(value, format!("{{% set {} = {stored} %}}", place(target)));
        }
    }

    fn parameters(&mut self, definition: &Macro) -> String {
        let parameter = |(name, default): &(String, Option<Expr>)| match default {
            Some(default) => format!("{name}={}", self.stored(default)),
            None => name.clone(),
        };
        definition.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ")
    }
}

/// The left side of an assignment.
fn place(target: &Expr) -> String {
    match &target.kind {
        Kind::List(targets) => {
            format!("({},)", targets.iter().map(place).collect::<Vec<_>>().join(", "))
        }
        Kind::Attribute(namespace, name) => format!("{}.{name}", place(namespace)),
        Kind::Name(name) => name.clone(),
        _ => unreachable!("minijinja assigns only to names, attributes and lists of them"),
    }
}
