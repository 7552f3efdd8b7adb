//! What a walk over a template finds, for the guard's checks to read.

use std::collections::BTreeMap;

use super::flow::{Flow, Id};
use crate::diagnostic::Diagnostic;
use crate::template::Plan;
use crate::template::tree::{Expr, ExprKind, Span};

#[derive(Default)]
pub struct Survey<'t> {
    pub flow: Flow,
    pub plan: Plan,
    /// Each expression's value and surroundings, by its `id`.
    pub values: Vec<Option<(Id, Context)>>,
    /// The expression that first gave each value.
    pub definitions: BTreeMap<Id, &'t Expr>,
    pub literals: Vec<Literal>,
    pub conditions: Vec<Condition>,
    pub passages: Vec<Passage<'t>>,
    pub claims: Vec<&'t Expr>,
    /// Each chain of attributes that starts at a root, such as `facts`.
    pub paths: Vec<&'t Expr>,
    /// The values that are fields, with their names.
    pub fields: BTreeMap<Id, String>,
    pub problems: Vec<(Span, Diagnostic)>,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    pub is_background: bool,
    /// The innermost of the `conditions` that this depends on.
    pub condition: Option<usize>,
}

/// The test of an `if`, or the list of a `for`.
pub struct Condition {
    pub outer: Option<usize>,
    pub value: Id,
    pub is_test: bool,
}

pub struct Literal {
    pub span: Span,
    pub typed: Typed,
    pub context: Context,
}

pub enum Typed {
    Text(String),
    Number(f64),
    /// The length of a typed list, or a position in one.
    Count,
    Boolean,
}

/// Text that reaches the page in one run, as far as the template shows.
pub struct Passage<'t> {
    pub role: Role<'t>,
    pub bits: Vec<(Bit, Context)>,
}

#[derive(Clone, Copy)]
pub enum Role<'t> {
    Prose,
    Title,
    /// The wording of this claim.
    Claim(&'t Expr),
    /// The cells of a table, or the arguments of a filter: each literal stands alone.
    Loose,
    /// Column headings and axis labels.
    Labels,
}

pub enum Bit {
    Source(Span),
    Value(Id),
    /// Where one branch of an `if` ends and the next begins.
    Fork,
}

impl<'t> Survey<'t> {
    /// What a variable was set to, where that is one expression. Anything else stands for itself.
    pub fn definition(&self, expr: &'t Expr) -> &'t Expr {
        let value = self.value(expr.id).filter(|_| matches!(expr.kind, ExprKind::Name(_)));
        value.and_then(|value| self.definitions.get(&value)).map_or(expr, |found| found)
    }

    pub fn value(&self, expression: usize) -> Option<Id> {
        self.values[expression].map(|(value, _)| value)
    }

    /// The names of the fields that a value is computed from, the nearest on each path.
    pub fn field_names(&self, value: Id) -> Vec<&str> {
        let (mut pending, mut seen, mut names) = (vec![value], Vec::new(), Vec::new());
        // A printed value is rarely more than a few steps from its fields.
        while let Some(id) = pending.pop().filter(|_| seen.len() < 200) {
            if !seen.contains(&id) {
                seen.push(id);
                match self.fields.get(&id) {
                    Some(name) => names.push(name.as_str()),
                    None => pending.extend(self.flow.carried(id)),
                }
            }
        }
        names
    }

    /// The conditions around something, innermost first.
    pub fn conditions_around(&self, context: Context) -> impl Iterator<Item = &Condition> {
        std::iter::successors(context.condition.map(|index| &self.conditions[index]), |inner| {
            Some(&self.conditions[inner.outer?])
        })
    }
}
