//! Statements: conditions, loops, assignments and macros.

use std::rc::Rc;

use super::scopes::Slot;
use super::{Evaluated, Evaluator, Reported};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Fact, Fields, List};
use crate::limits;
use crate::template::tree::{Call, Expr, ExprKind, Node};
use crate::template::values;

/// What a loop does after some statements.
#[derive(PartialEq, Eq)]
pub enum Next {
    Proceed,
    Continue,
    Break,
}

impl<'t> Evaluator<'t> {
    pub(super) fn nodes(&mut self, nodes: &'t [Node]) -> Next {
        for node in nodes {
            match self.node(node) {
                _ if self.context.is_halted => return Next::Break,
                Ok(Next::Proceed) | Err(Reported) => {}
                Ok(leaving) => return leaving,
            }
        }
        Next::Proceed
    }

    fn node(&mut self, node: &'t Node) -> Evaluated<Next> {
        match node {
            Node::Text(span) => self.write(span, &self.tree.source[span.clone()])?,
            Node::Print(expr) => {
                let markdown = self.markdown(expr)?;
                if let Some(sign) = self.equals_before_bound(expr, &self.out) {
                    self.out.replace_range(sign, " ");
                }
                self.write(&expr.span, &markdown)?;
            }
            Node::If { branches, otherwise } => return self.branch(branches, otherwise),
            Node::For { items, .. } => {
                let list = self.apart(|evaluator| evaluator.needed(items)).0?;
                return self.each(node, &list, 0);
            }
            Node::Set { target, value } => self.set(target, value)?,
            Node::With { bindings, body } => {
                return Ok(self.scoped(None, |evaluator| {
                    bindings.iter().for_each(|(target, value)| drop(evaluator.set(target, value)));
                    evaluator.nodes(body)
                }));
            }
            Node::Capture { target, value, body } => {
                let (text, next) = self.capture(&value.span, |evaluator| evaluator.nodes(body))?;
                self.captured = Some(Fact::Text(text.into()));
                match target {
                    Some(target) => self.set(target, value)?,
                    None => self
                        .markdown(value)
                        .and_then(|markdown| self.write(&value.span, &markdown))?,
                }
                return Ok(next);
            }
            Node::Macro(definition) => {
                self.scopes
                    .bind(&definition.name, Slot::Macro(definition, self.scopes.innermost()));
            }
            Node::CallBlock { call: expr, caller } => {
                let ExprKind::Call(call) = &expr.kind else {
                    return Err(self.report(
                        &expr.span,
                        Diagnostic::invalid("only a macro or `answer` takes a body"),
                    ));
                };
                self.enter(expr)?;
                let markdown = if self.is_macro(call) {
                    self.call_macro(expr, call, Some(Slot::Macro(caller, self.scopes.innermost())))?
                } else {
                    let body = |evaluator: &mut Self| {
                        evaluator.scoped(None, |evaluator| evaluator.nodes(&caller.body))
                    };
                    let body = Fact::Text(self.capture(&expr.span, body)?.0.into());
                    self.call_function(expr, call, body)?.as_text().unwrap_or_default().to_owned()
                };
                self.write(&expr.span, &markdown)?;
            }
            Node::Break => return Ok(Next::Break),
            Node::Continue => return Ok(Next::Continue),
        }
        Ok(Next::Proceed)
    }

    fn branch(
        &mut self,
        branches: &'t [(Expr, Vec<Node>)],
        otherwise: &'t [Node],
    ) -> Evaluated<Next> {
        let (outer, mut taken) = (self.tested.len(), Ok(otherwise));
        for (condition, body) in branches {
            match self.condition(condition, &mut branches.iter().map(|(condition, _)| condition)) {
                Ok(false) => continue,
                Ok(true) => taken = Ok(body),
                Err(reported) => taken = Err(reported),
            }
            break;
        }
        // What a branch that was not chosen would have set is no further error.
        if taken.is_err() {
            let bodies = branches.iter().map(|(_, body)| &body[..]).chain([otherwise]);
            bodies.for_each(|body| self.spoil(body));
        }
        let next = taken.map(|body| self.nodes(body));
        self.tested.truncate(outer);
        next
    }

    fn spoil(&mut self, nodes: &'t [Node]) {
        for node in nodes {
            match node {
                Node::Set { target, .. } | Node::Capture { target: Some(target), .. } => {
                    drop(self.assign(target, Slot::Spoilt))
                }
                Node::If { branches, otherwise } => {
                    branches
                        .iter()
                        .map(|(_, body)| body)
                        .chain([otherwise])
                        .for_each(|body| self.spoil(body));
                }
                _ => {}
            }
        }
    }

    fn each(&mut self, node: &'t Node, given: &Fact, depth: usize) -> Evaluated<Next> {
        let Node::For { target, items, condition, recursive, body, otherwise } = node else {
            unreachable!("only a loop is run for each item")
        };
        let list = if given.as_text().is_some() {
            given.rows()
        } else {
            values::items(&mut self.context, given)
        };
        let mut list = self.check(&items.span, list)?;
        let (outer, around) = (self.tested.len(), self.scopes.innermost());
        if let Some(condition) = condition {
            let mut kept = Vec::new();
            for index in 0..list.len() {
                let passes = self.scoped(None, |evaluator| {
                    evaluator.visit(target, items, &list, index)?;
                    evaluator.test(condition, &mut [&**condition].into_iter())
                });
                kept.extend(
                    passes.inspect_err(|_| self.tested.truncate(outer))?.then_some(index as u32),
                );
            }
            kept.iter().for_each(|&index| self.record_branch(condition, index as usize));
            list = list.pick(kept);
        }
        let mut turns = 0;
        while turns < list.len() {
            let next = self.scoped(None, |evaluator| {
                evaluator.visit(target, items, &list, turns)?;
                let state = Fact::of_fields(Turn { list: list.clone(), index: turns, depth });
                let slot = if *recursive {
                    Slot::Recursion(state, node, around, depth)
                } else {
                    Slot::of(state)
                };
                evaluator.scopes.bind("loop", slot);
                Ok::<_, Reported>(evaluator.nodes(body))
            });
            turns += 1;
            if !matches!(next, Ok(Next::Proceed | Next::Continue)) {
                break;
            }
        }
        self.record_branch(items, turns);
        self.tested.truncate(outer);
        Ok(if list.is_empty() { self.nodes(otherwise) } else { Next::Proceed })
    }

    fn visit(
        &mut self,
        target: &'t Expr,
        items: &Expr,
        list: &List,
        index: usize,
    ) -> Evaluated<()> {
        let item = self.context.spend(3).and_then(|()| list.get(index));
        let item = self.check(&items.span, item)?;
        self.assign(target, Slot::of(item))
    }

    fn set(&mut self, target: &'t Expr, value: &'t Expr) -> Evaluated<()> {
        let slot = self.stored(value);
        self.assign(target, slot)
    }

    /// A value for a variable. An absent fact may be stored, since only using it is a fault.
    fn stored(&mut self, expr: &'t Expr) -> Slot<'t> {
        if let ExprKind::Name(name) = &expr.kind
            && let Some(namespace @ Slot::Namespace(_)) = self.scopes.look_up(name)
        {
            return namespace.clone();
        }
        let is_namespace = matches!(&expr.kind, ExprKind::Call(call) if call.name == "namespace" && !self.is_macro(call));
        let (value, met) = self.apart(|evaluator| match &expr.kind {
            ExprKind::Call(call) if is_namespace => evaluator
                .enter(expr)
                .and_then(|()| evaluator.call_function(expr, call, values::none())),
            _ => evaluator.value(expr),
        });
        let Ok(value) = value
            .and_then(|value| self.allow_for(&met, expr, &mut [expr].into_iter()).map(|()| value))
        else {
            return Slot::Spoilt;
        };
        let met = (!met.needs.is_empty() || !met.states.is_empty() || !met.notes.is_empty())
            .then(|| Rc::new(met));
        match value.as_record().filter(|_| is_namespace) {
            Some(record) => {
                let field = |name: &str| {
                    Some((name.to_owned(), Slot::Value(record.get(name)?.ok()?, met.clone())))
                };
                Slot::Namespace(Rc::new(
                    record
                        .names()
                        .into_iter()
                        .filter_map(field)
                        .collect::<rustc_hash::FxHashMap<_, _>>()
                        .into(),
                ))
            }
            None => Slot::Value(value, met),
        }
    }

    fn assign(&mut self, target: &'t Expr, slot: Slot<'t>) -> Evaluated<()> {
        match (&target.kind, slot) {
            (ExprKind::Name(name), slot) => self.scopes.bind(name, slot),
            (ExprKind::List(targets), Slot::Value(value, met)) => {
                let parts = value.rows().and_then(|parts| match parts.len() == targets.len() {
                    true => parts.iter().collect::<Result<Vec<_>>>(),
                    false => Err(Diagnostic::invalid(format!(
                        "there are {} names here, for a list of {}",
                        targets.len(),
                        parts.len()
                    ))),
                });
                let Ok(parts) = self.check(&target.span, parts) else {
                    return self.assign(target, Slot::Spoilt).and(Err(Reported));
                };
                for (target, part) in targets.iter().zip(parts) {
                    self.assign(target, Slot::Value(part, met.clone()))?;
                }
            }
            (ExprKind::List(targets), Slot::Spoilt) => {
                targets.iter().try_for_each(|target| self.assign(target, Slot::Spoilt))?
            }
            (ExprKind::Attribute(owner, name), slot @ (Slot::Value(..) | Slot::Spoilt)) => {
                let owner_slot = if let ExprKind::Name(owner) = &owner.kind {
                    self.scopes.look_up(owner)
                } else {
                    None
                };
                match owner_slot {
                    Some(Slot::Namespace(fields)) => {
                        drop(fields.borrow_mut().insert(name.clone(), slot))
                    }
                    Some(Slot::Spoilt) => {}
                    _ => {
                        let problem = Diagnostic::invalid("only a namespace can be changed")
                            .hint("make one with `{% set ns = namespace() %}`");
                        return Err(self.report(&target.span, problem));
                    }
                }
            }
            _ => return Err(self.report(&target.span, super::expressions::namespace_as_value())),
        }
        Ok(())
    }

    pub(super) fn is_macro(&self, call: &Call) -> bool {
        matches!(self.scopes.look_up(&call.name), Some(Slot::Macro(..) | Slot::Recursion(..)))
    }

    /// What a macro prints, or a recursive loop.
    pub(super) fn call_macro(
        &mut self,
        expr: &'t Expr,
        call: &'t Call,
        caller: Option<Slot<'t>>,
    ) -> Evaluated<String> {
        let (definition, scope) = match (self.scopes.look_up(&call.name), &call.positional[..]) {
            (Some(&Slot::Macro(definition, scope)), _) => (definition, scope),
            (Some(&Slot::Recursion(_, node, scope, depth)), [items]) => {
                let items = self.needed(items)?;
                let run = |evaluator: &mut Self| {
                    evaluator
                        .scoped(Some(scope), |evaluator| evaluator.each(node, &items, depth + 1))
                };
                return Ok(self.capture(&expr.span, run)?.0);
            }
            _ => return Err(self.report(&expr.span, Diagnostic::invalid("`loop` takes one list"))),
        };
        let names: Vec<&str> =
            definition.parameters.iter().map(|(name, _)| name.as_str()).collect();
        let mut given: Vec<Option<Slot>> =
            call.positional.iter().map(|argument| Some(self.stored(argument))).collect();
        let mut fits = given.len() <= names.len();
        given.resize(names.len(), None);
        for (name, argument) in &call.named {
            let at = names.iter().position(|known| known == name);
            fits &= at.is_some_and(|at| given[at].replace(self.stored(argument)).is_none());
        }
        if !fits {
            let problem =
                Diagnostic::invalid(format!("these are not the arguments of `{}`", call.name));
            return Err(self.report(
                &expr.span,
                problem.hint(format!("it is defined as `{}({})`", call.name, names.join(", "))),
            ));
        }
        let run = |evaluator: &mut Self| {
            evaluator.scoped(Some(scope), |evaluator| {
                // The body of a `call` block still sees the `caller` of the macro around it.
                if definition.name != "caller" {
                    evaluator.scopes.bind("caller", caller.unwrap_or(Slot::of(values::unset())));
                }
                for ((name, default), slot) in definition.parameters.iter().zip(given) {
                    let slot =
                        slot.or_else(|| default.as_ref().map(|default| evaluator.stored(default)));
                    evaluator.scopes.bind(name, slot.unwrap_or(Slot::of(values::unset())));
                }
                evaluator.nodes(&definition.body)
            })
        };
        Ok(self.capture(&expr.span, run)?.0)
    }

    /// What some statements print, in place of adding it to the page.
    fn capture<T>(
        &mut self,
        span: &crate::template::tree::Span,
        run: impl FnOnce(&mut Self) -> T,
    ) -> Evaluated<(String, T)> {
        if self.depth >= limits::NESTING {
            let problem = self.context.halt(&format!("{} levels of nesting", limits::NESTING));
            return Err(
                self.report(span, problem.hint("look for a macro that calls itself without end"))
            );
        }
        let (outer, operands) = (std::mem::take(&mut self.out), self.operands.take());
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        self.operands = operands;
        Ok((std::mem::replace(&mut self.out, outer), result))
    }
}

/// `loop`.
struct Turn {
    list: List,
    index: usize,
    depth: usize,
}

impl Fields for Turn {
    fn names(&self) -> Vec<&str> {
        crate::template::tree::LOOP_FIELDS.into()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        let (index, length) = (self.index, self.list.len());
        let neighbour = |at: Option<usize>| {
            at.filter(|&at| at < length)
                .map_or(Ok(Fact::absent("this is an end of the list")), |at| self.list.get(at))
        };
        Some(Ok(match name {
            "index" => (index + 1).into(),
            "index0" => index.into(),
            "revindex" => (length - index).into(),
            "revindex0" => (length - index - 1).into(),
            "length" => length.into(),
            "first" => (index == 0).into(),
            "last" => (index + 1 == length).into(),
            "depth" => (self.depth + 1).into(),
            "depth0" => self.depth.into(),
            "previtem" => return Some(neighbour(index.checked_sub(1))),
            "nextitem" => return Some(neighbour(Some(index + 1))),
            _ => return None,
        }))
    }

    fn depth(&self) -> usize {
        self.list.depth()
    }
}
