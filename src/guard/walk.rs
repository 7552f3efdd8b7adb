//! Walks a template's statements, taken or not, and notes what can reach the page.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::{Id, Key, Origin};
use super::scopes::{Extent, Meaning, Scopes};
use super::survey::{Bit, Condition, Context, Literal, Passage, Role, Survey, Typed};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::template::tree::{Call, Expr, ExprKind, LOOP_FIELDS, Macro, Node, Span, Tree};

/// `None` if the template's variables are too tangled to follow.
pub fn survey(tree: &Tree) -> Option<Survey<'_>> {
    let mut walker = Walker { source: &tree.source, roots: &tree.roots, ..Walker::default() };
    walker.survey.values.resize(tree.spans.len(), None);
    for (role, nodes) in
        [(Role::Title, &tree.title), (Role::Prose, &tree.description), (Role::Prose, &tree.body)]
    {
        walker.passage(role, |walker| walker.scope(Extent::Block, |walker| walker.nodes(nodes)));
    }
    walker.link_calls();
    let Walker { mut survey, .. } = walker;
    if !survey.flow.solve(limits::GUARD_WORK) {
        return None;
    }
    let fed = survey
        .values
        .iter()
        .enumerate()
        .filter(|(_, value)| value.is_some_and(|(id, _)| survey.flow.is_fed(id)));
    survey.plan.fed = fed.map(|(expression, _)| expression).collect();
    let decided = survey.flow.decided();
    let is_chosen = |(_, value): &(usize, &Option<(Id, Context)>)| {
        value.is_some_and(|(id, _)| decided[id] && !survey.flow.is_fed(id))
    };
    survey.plan.chosen = survey
        .values
        .iter()
        .enumerate()
        .filter(is_chosen)
        .map(|(expression, _)| expression)
        .collect();
    Some(survey)
}

type Parameters<'t> = Vec<(&'t str, Id)>;

#[derive(Default)]
pub(super) struct Walker<'t> {
    pub source: &'t str,
    pub roots: &'t [&'t str],
    pub survey: Survey<'t>,
    /// What each macro that only prints a value gives back.
    pub results: BTreeMap<&'t str, Id>,
    pub scopes: Scopes,
    pub context: Context,
    bits: Vec<(Bit, Context)>,
    /// Macros whose bodies are walked when their scope ends, once every name that they may see is known.
    deferred: Vec<(&'t Macro, Parameters<'t>, Context)>,
    definitions: BTreeMap<&'t str, Vec<Parameters<'t>>>,
    /// Each attribute of a namespace that has been set so far.
    changed: Vec<&'t Expr>,
    /// Each call of a macro, `caller` or `loop`, with the values of its arguments.
    pub calls: Vec<(&'t Call, Vec<Id>)>,
}

impl<'t> Walker<'t> {
    pub fn passage(&mut self, role: Role<'t>, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.bits);
        walk(self);
        let bits = std::mem::replace(&mut self.bits, outer);
        self.survey.passages.push(Passage { role, bits });
    }

    pub fn emit(&mut self, bit: Bit) {
        self.bits.push((bit, self.context));
    }

    pub fn literal(&mut self, span: &Span, typed: Typed) -> Id {
        self.survey.literals.push(Literal { span: span.clone(), typed, context: self.context });
        self.survey.flow.leaf(Origin::Literal(self.survey.literals.len() - 1))
    }

    pub fn count(&mut self, span: &Span, of: Id) -> Id {
        let literal = self.literal(span, Typed::Count);
        self.survey.flow.add(Origin::Count, vec![literal], vec![of])
    }

    /// Makes what follows depend on an expression, until the context is restored.
    pub fn depend_on(&mut self, expr: &'t Expr, is_test: bool) -> Id {
        let value = self.value(expr);
        self.survey.conditions.push(Condition { outer: self.context.condition, value, is_test });
        self.context.condition = Some(self.survey.conditions.len() - 1);
        value
    }

    pub fn restoring<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        let result = walk(self);
        self.context = outer;
        result
    }

    fn scope(&mut self, extent: Extent, walk: impl FnOnce(&mut Self)) {
        let first = self.deferred.len();
        self.scopes.open(extent);
        self.restoring(walk);
        for (definition, parameters, context) in self.deferred.split_off(first) {
            self.restoring(|walker| {
                walker.context = context;
                walker.macro_body(definition, &parameters, Extent::Macro);
            });
        }
        self.scopes.close();
    }

    fn nodes(&mut self, nodes: &'t [Node]) {
        for node in nodes {
            self.restoring(|walker| walker.node(node));
        }
    }

    fn node(&mut self, node: &'t Node) {
        match node {
            Node::Text(span) => self.emit(Bit::Source(span.clone())),
            Node::Print(expr) => self.print(expr),
            Node::If { branches, otherwise } => {
                let mut assigned = Vec::new();
                for (condition, body) in branches
                    .iter()
                    .map(|(condition, body)| (Some(condition), body))
                    .chain([(None, otherwise)])
                {
                    if let Some(condition) = condition {
                        self.depend_on(condition, true);
                    }
                    if !assigned.is_empty() && !body.is_empty() {
                        self.emit(Bit::Fork);
                    }
                    let start = self.scopes.start_branch();
                    self.nodes(body);
                    assigned.push(self.scopes.end_branch(start));
                }
                self.scopes.merge(&mut self.survey.flow, assigned);
            }
            Node::For { target, items, condition, recursive, body, otherwise } => {
                let given = self.depend_on(items, false);
                let list = self.survey.flow.either(vec![given]);
                if *recursive {
                    self.definitions.entry("loop").or_default().push(vec![("", list)]);
                }
                self.scope(Extent::Loop, |walker| {
                    let item = walker.survey.flow.part(list, Key::Element);
                    walker.assign(target, item);
                    let test =
                        condition.as_ref().map(|condition| walker.depend_on(condition, true));
                    test.inspect(|&test| walker.survey.flow.choose(item, test));
                    let visited = walker.survey.flow.add(
                        Origin::Either,
                        vec![list],
                        test.into_iter().collect(),
                    );
                    let state = walker.loop_state(&items.span, visited, item);
                    walker.scopes.bind(&mut walker.survey.flow, "loop", Meaning::Value(state));
                    let first = walker.changed.len();
                    walker.nodes(body);
                    condition.iter().for_each(|condition| walker.check_filter(condition, first));
                });
                if !otherwise.is_empty() {
                    // The `else` of a loop is a test that its list is empty.
                    self.depend_on(items, true);
                    self.emit(Bit::Fork);
                    let start = self.scopes.start_branch();
                    self.nodes(otherwise);
                    let assigned = vec![self.scopes.end_branch(start), BTreeMap::new()];
                    self.scopes.merge(&mut self.survey.flow, assigned);
                }
            }
            Node::Set { target, value } => self.set(target, value),
            Node::With { bindings, body } => self.scope(Extent::Block, |walker| {
                bindings.iter().for_each(|(target, value)| walker.set(target, value));
                walker.nodes(body);
            }),
            Node::Capture { target, value, body } => {
                self.context.is_background |= marks_background(value);
                if let Some(target) = target {
                    self.passage(Role::Prose, |walker| walker.nodes(body));
                    self.set(target, value);
                } else {
                    self.nodes(body);
                    self.passage(Role::Loose, |walker| walker.print(value));
                }
            }
            Node::Macro(definition) => {
                self.scopes.bind(&mut self.survey.flow, &definition.name, Meaning::Macro);
                let parameters = self.define(definition);
                if prints(self.source, &definition.body) == Some(1) {
                    let result = self.add(Origin::Derived, Vec::new(), Vec::new());
                    self.results.entry(&definition.name).or_insert(result);
                }
                self.deferred.push((definition, parameters, self.context));
            }
            Node::CallBlock { call, caller } => {
                self.print(call);
                let parameters = self.define(caller);
                self.macro_body(caller, &parameters, Extent::Block);
            }
            Node::Break | Node::Continue => {}
        }
    }

    /// A loop's `if` chooses all of its items before the first turn, so it never sees what a turn sets.
    fn check_filter(&mut self, condition: &Expr, first: usize) {
        let written = |expr: &Expr| &self.source[expr.span.clone()];
        let changed: BTreeSet<&str> =
            self.changed[first..].iter().map(|target| written(target)).collect();
        if let Some(part) = condition.parts().find(|part| changed.contains(written(part))) {
            let problem = Diagnostic::invalid(format!(
                "this `if` is tested before the loop starts to change `{}`",
                written(part)
            ));
            self.refuse(
                condition,
                &part.span,
                problem.hint("test it with `{% if %}` inside the loop"),
            );
        }
    }

    /// `loop.previtem` and `loop.nextitem` are items, and everything else about a loop is a count.
    fn loop_state(&mut self, span: &Span, list: Id, item: Id) -> Id {
        let (count, key) = (self.count(span, list), self.survey.flow.leaf(Origin::Checked));
        let names = LOOP_FIELDS;
        let values =
            names.iter().map(|name| if name.ends_with("item") { item } else { count }).collect();
        let keys = names.iter().map(|name| (Some((*name).to_owned()), key)).collect();
        self.survey.flow.add(Origin::Record(keys), values, Vec::new())
    }

    fn set(&mut self, target: &'t Expr, value: &'t Expr) {
        if let (ExprKind::Name(name), ExprKind::Arithmetic("+", sum, _)) =
            (&target.kind, &value.kind)
            && matches!(&sum.kind, ExprKind::Name(own) if own == name)
            && self.scopes.is_from_before_loop(name)
        {
            let problem = Diagnostic::invalid(format!(
                "`{name}` starts afresh in each turn of the loop, so this adds nothing up"
            ))
            .hint("use a filter such as `sum`, or a `namespace`; or give this value another name");
            self.refuse(value, &target.span, problem);
        }
        let value = self.value(value);
        if let ExprKind::Name(name) = &target.kind {
            self.scopes.note_assignment(name, &target.span);
        }
        self.assign(target, value);
    }

    fn assign(&mut self, target: &'t Expr, value: Id) {
        match &target.kind {
            ExprKind::Name(name) => {
                self.scopes.bind(&mut self.survey.flow, name, Meaning::Value(value))
            }
            ExprKind::List(targets) => {
                for (index, target) in targets.iter().enumerate() {
                    let part = self.survey.flow.part(value, Key::Index(index));
                    self.assign(target, part);
                }
            }
            ExprKind::Attribute(namespace, name) => {
                self.changed.push(target);
                let namespace = self.value(namespace);
                let attribute = self.survey.flow.attribute(namespace, name);
                self.survey.flow.carry(attribute, value);
                // What is counted up inside a loop over facts is a fact.
                let around: Vec<Id> = self
                    .survey
                    .conditions_around(self.context)
                    .take(limits::NESTING)
                    .map(|condition| condition.value)
                    .collect();
                if !self.is_literal(value) {
                    around
                        .into_iter()
                        .for_each(|condition| self.survey.flow.depend(attribute, condition));
                }
            }
            _ => {}
        }
    }

    fn is_literal(&self, value: Id) -> bool {
        self.survey
            .flow
            .literal(value)
            .is_some_and(|literal| !matches!(self.survey.literals[literal].typed, Typed::Boolean))
    }

    fn define(&mut self, definition: &'t Macro) -> Parameters<'t> {
        let mut parameters = Vec::new();
        for (name, default) in &definition.parameters {
            let default = default.iter().map(|default| self.value(default)).collect();
            parameters.push((name.as_str(), self.survey.flow.either(default)));
        }
        self.definitions.entry(&definition.name).or_default().push(parameters.clone());
        parameters
    }

    fn macro_body(&mut self, definition: &'t Macro, parameters: &Parameters<'t>, extent: Extent) {
        self.scope(extent, |walker| {
            walker.scopes.bind(&mut walker.survey.flow, "caller", Meaning::Macro);
            for (name, value) in parameters {
                walker.scopes.bind(&mut walker.survey.flow, name, Meaning::Value(*value));
            }
            walker.passage(Role::Prose, |walker| {
                walker.nodes(&definition.body);
                let Some(&result) = walker.results.get(definition.name.as_str()) else { return };
                for (bit, _) in &walker.bits {
                    if let Bit::Value(value) = bit {
                        walker.survey.flow.depend(result, *value);
                    }
                }
            });
        });
    }

    /// Each parameter can have any argument that a call by that name gives it.
    fn link_calls(&mut self) {
        let flow = &mut self.survey.flow;
        let mut given: BTreeMap<(&str, Result<usize, &str>), Id> = BTreeMap::new();
        for (call, values) in &self.calls {
            let slots = (0..call.positional.len())
                .map(Ok)
                .chain(call.named.iter().map(|(name, _)| Err(name.as_str())));
            for (slot, &value) in slots.zip(values) {
                let arguments =
                    *given.entry((&call.name, slot)).or_insert_with(|| flow.either(Vec::new()));
                flow.carry(arguments, value);
            }
        }
        let called: BTreeSet<&str> =
            self.calls.iter().map(|(call, _)| call.name.as_str()).collect();
        // A macro that is never called is taken to be given facts, so that only its own text is judged.
        let fact = flow.leaf(Origin::Fact);
        for (name, definitions) in &self.definitions {
            for (index, (parameter, value)) in
                definitions.iter().flat_map(|parameters| parameters.iter().enumerate())
            {
                let arguments = [Ok(index), Err(*parameter)]
                    .into_iter()
                    .filter_map(|slot| given.get(&(*name, slot)).copied());
                arguments
                    .chain((!called.contains(name) && *name != "loop").then_some(fact))
                    .for_each(|argument| flow.carry(*value, argument));
            }
        }
    }
}

/// The most values that some statements print, unless they may print anything else but spaces.
fn prints(source: &str, nodes: &[Node]) -> Option<usize> {
    let count = |node: &Node| match node {
        Node::Text(span) => source[span.clone()].trim().is_empty().then_some(0),
        Node::Set { .. } => Some(0),
        Node::Print(expr) => (!matches!(expr.kind, ExprKind::Concat(_))).then_some(1),
        Node::With { body, .. } => prints(source, body),
        Node::If { branches, otherwise } => {
            let mut bodies = branches.iter().map(|(_, body)| body).chain([otherwise]);
            bodies.try_fold(0, |most, body| Some(prints(source, body)?.max(most)))
        }
        _ => None,
    };
    nodes.iter().map(count).sum()
}

fn marks_background(filters: &Expr) -> bool {
    match &filters.kind {
        ExprKind::Background(_) => true,
        ExprKind::Filter(input, _) => marks_background(input),
        _ => false,
    }
}
