//! Follows each expression that gave a result back through the write-up's own names, to the
//! sections of the front matter and the files that it reads.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::printed;
use super::results::{Origin, Shown, digest};
use super::settings::Settings;
use crate::diagnostic::Source;
use crate::template::tree::{Call, Expr, ExprKind, Macro, Node, Tree};
use crate::text;

/// Arguments that are the author's words, so that rewording one changes no result.
const PROSE: [&str; 5] = ["alt", "caption", "label", "x_label", "y_label"];
/// The most definitions and sections that are kept for one expression.
const KEPT: usize = 12;
/// Characters of a definition.
const SHOWN: usize = 300;

/// The origin of each result, by the `id` of its expression.
pub fn trace(
    source: &Source,
    tree: &Tree,
    settings: &Settings,
    results: &[Shown],
) -> BTreeMap<usize, Origin> {
    let wanted: BTreeSet<usize> = results.iter().map(|shown| shown.origin).collect();
    let (names, hidden, arguments, found) = Default::default();
    let mut tracer = Tracer { tree, settings, wanted: &wanted, names, hidden, arguments, found };
    for part in [&tree.title, &tree.description, &tree.body] {
        tracer.nodes(part, false);
    }
    let origin = |&id: &usize| {
        let (expression, lineage) = tracer.found.get(&id).cloned().unwrap_or_else(|| {
            (tree.written(id), Lineage { shape: tree.written(id), ..Lineage::default() })
        });
        let sections = tracer.sections(&lineage);
        let origin = Origin {
            place: String::new(),
            id: digest(&lineage.shape),
            expression,
            key: printed::key(tree, id),
            line: Some(source.line(tree.spans[id].start)),
            definitions: lineage.definitions.iter().map(|text| text.to_string()).collect(),
            files: settings.files(&sections),
            settings: sections,
        };
        (id, origin)
    };
    wanted.iter().map(origin).collect()
}

/// What an expression or a name stands for.
#[derive(Clone, Default)]
struct Lineage {
    /// Its text, with a digest of each name's own shape in that name's place.
    shape: String,
    definitions: Vec<Rc<str>>,
    /// Sections of the front matter, and the macros whose parameters it uses.
    roots: Vec<Rc<str>>,
}

impl Lineage {
    fn absorb(&mut self, other: &Self) {
        self.shape += &other.shape;
        keep(&mut self.definitions, &other.definitions);
        keep(&mut self.roots, &other.roots);
    }
}

fn keep(kept: &mut Vec<Rc<str>>, more: &[Rc<str>]) {
    for text in more {
        if kept.len() < KEPT && !kept.contains(text) {
            kept.push(Rc::clone(text));
        }
    }
}

struct Tracer<'a> {
    tree: &'a Tree,
    settings: &'a Settings,
    wanted: &'a BTreeSet<usize>,
    names: BTreeMap<&'a str, Lineage>,
    /// What each name meant before it was bound, to be restored when its scope ends.
    hidden: Vec<(&'a str, Option<Lineage>)>,
    /// The roots of all that is passed to each macro.
    arguments: BTreeMap<&'a str, Vec<Rc<str>>>,
    found: BTreeMap<usize, (String, Lineage)>,
}

impl<'a> Tracer<'a> {
    /// `may_skip` is set within an `if`, where a name may also keep its earlier definition.
    fn nodes(&mut self, nodes: &'a [Node], may_skip: bool) {
        for node in nodes {
            match node {
                Node::Print(expr) => drop(self.follow(expr)),
                Node::If { branches, otherwise } => {
                    for (condition, body) in branches {
                        self.follow(condition);
                        self.nodes(body, true);
                    }
                    self.nodes(otherwise, true);
                }
                Node::For { target, items, condition, body, otherwise, .. } => {
                    self.scope(|tracer| {
                        tracer.define(target, "is each of", items, false);
                        condition.iter().for_each(|condition| drop(tracer.follow(condition)));
                        tracer.nodes(body, false);
                    });
                    self.nodes(otherwise, true);
                }
                Node::Set { target, value } => self.define(target, "=", value, may_skip),
                Node::With { bindings, body } => self.scope(|tracer| {
                    for (target, value) in bindings {
                        tracer.define(target, "=", value, false);
                    }
                    tracer.nodes(body, false);
                }),
                Node::Capture { target, value, body } => {
                    self.nodes(body, may_skip);
                    let lineage = self.follow(value);
                    target.iter().for_each(|target| self.bind(target, lineage.clone(), may_skip));
                }
                Node::Macro(definition) => self.macro_body(definition),
                Node::CallBlock { call, caller } => {
                    self.follow(call);
                    self.macro_body(caller);
                }
                Node::Text(_) | Node::Break | Node::Continue => {}
            }
        }
    }

    fn scope(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.hidden.len();
        walk(self);
        for (name, before) in self.hidden.drain(outer..).rev() {
            match before {
                Some(before) => self.names.insert(name, before),
                None => self.names.remove(name),
            };
        }
    }

    fn macro_body(&mut self, definition: &'a Macro) {
        self.scope(|tracer| {
            for (position, (name, _)) in definition.parameters.iter().enumerate() {
                let lineage = Lineage {
                    shape: format!("parameter {position}"),
                    definitions: vec![format!("{name} is passed to {}()", definition.name).into()],
                    roots: vec![definition.name.as_str().into()],
                };
                tracer.hidden.push((name, tracer.names.insert(name, lineage)));
            }
            tracer.nodes(&definition.body, false);
        });
    }

    fn define(&mut self, target: &'a Expr, verb: &str, value: &'a Expr, may_skip: bool) {
        let [name, written] = [target, value].map(|expr| self.tree.written(expr.id));
        let definition = text::shorten(&format!("{name} {verb} {written}"), SHOWN);
        let mut lineage = Lineage::default();
        lineage.shape.push_str(verb);
        lineage.definitions.push(definition.into());
        lineage.absorb(&self.follow(value));
        self.bind(target, lineage, may_skip);
    }

    fn bind(&mut self, target: &'a Expr, mut lineage: Lineage, may_skip: bool) {
        if let ExprKind::Name(name) = &target.kind {
            if let Some(earlier) = self.names.get(name.as_str()).filter(|_| may_skip) {
                lineage.absorb(earlier);
            }
            lineage.shape = digest(&lineage.shape);
            return self.hidden.push((name, self.names.insert(name, lineage)));
        }
        // Several names that are unpacked, or a field of one.
        let is_field = matches!(target.kind, ExprKind::Attribute(..));
        for (position, part) in target.children().into_iter().enumerate() {
            let shape = format!("{}[{position}]", lineage.shape);
            self.bind(part, Lineage { shape, ..lineage.clone() }, may_skip || is_field);
        }
    }

    fn follow(&mut self, expr: &'a Expr) -> Lineage {
        let mut lineage = Lineage::default();
        match &expr.kind {
            ExprKind::Name(name) => match self.names.get(name.as_str()) {
                Some(known) => lineage.absorb(known),
                None => lineage.shape.push_str(name),
            },
            ExprKind::Text(text) => lineage.shape = format!("{text:?}"),
            ExprKind::Call(call) => lineage = self.call(call),
            ExprKind::Filter(input, call) => {
                lineage = self.follow(input);
                lineage.shape.push('|');
                lineage.absorb(&self.call(call));
            }
            _ => {
                let (source, mut children) = (&self.tree.source, expr.children());
                let between = |start: usize, end: usize| {
                    source.get(start..end).unwrap_or_default().split_whitespace()
                };
                children.sort_by_key(|child| child.span.start);
                let mut read = expr.span.start;
                for child in children {
                    lineage.shape.extend(between(read, child.span.start));
                    lineage.absorb(&self.follow(child));
                    read = child.span.end;
                }
                lineage.shape.extend(between(read, expr.span.end));
                keep(&mut lineage.roots, self.section(expr).as_slice());
            }
        }
        if self.wanted.contains(&expr.id) {
            self.found.insert(expr.id, (self.without_prose(expr), lineage.clone()));
        }
        lineage
    }

    fn call(&mut self, call: &'a Call) -> Lineage {
        let mut lineage = Lineage { shape: format!("{}(", call.name), ..Lineage::default() };
        let named = call.named.iter().map(|(name, value)| (name.as_str(), value));
        for (name, value) in call.positional.iter().map(|value| ("", value)).chain(named) {
            let argument = self.follow(value);
            if !PROSE.contains(&name) {
                lineage.shape.extend([",", name, "="]);
                lineage.absorb(&argument);
            }
        }
        lineage.shape.push(')');
        keep(self.arguments.entry(&call.name).or_default(), &lineage.roots);
        lineage
    }

    /// The section of the front matter that an expression such as `facts.runs` names.
    fn section(&self, expr: &Expr) -> Option<Rc<str>> {
        let (group, name) = match &expr.kind {
            ExprKind::Attribute(group, name) => (group, name.as_str()),
            ExprKind::Item(group, name) => (group, name.text()?),
            _ => return None,
        };
        let ExprKind::Name(group) = &group.kind else { return None };
        let section = format!("{group}.{name}");
        (self.settings.has(&section) && !self.names.contains_key(group.as_str()))
            .then(|| section.into())
    }

    fn sections(&self, lineage: &Lineage) -> Vec<String> {
        let (mut roots, mut followed) = (lineage.roots.clone(), 0);
        while let Some(root) = roots.get(followed).cloned() {
            keep(&mut roots, self.arguments.get(&*root).map_or(&[], Vec::as_slice));
            followed += 1;
        }
        roots.iter().filter(|root| self.settings.has(root)).map(|root| root.to_string()).collect()
    }

    fn without_prose(&self, expr: &Expr) -> String {
        let ExprKind::Call(call) = &expr.kind else { return self.tree.written(expr.id) };
        let named = call.named.iter().filter(|(name, _)| !PROSE.contains(&name.as_str()));
        let named = named.map(|(name, value)| format!("{name}={}", self.tree.written(value.id)));
        let positional = call.positional.iter().map(|value| self.tree.written(value.id));
        format!("{}({})", call.name, positional.chain(named).collect::<Vec<_>>().join(", "))
    }
}
