//! What lets a typed verdict stand: a test of a fact around it, or a printed fact that is named for it.

use std::collections::BTreeSet;

use super::claims;
use super::flow::Id;
use super::survey::{Context, Survey};
use super::wording::{self, Topic};
use super::words;
use crate::limits;
use crate::template::tree::{Expr, ExprKind};
use crate::text::is_among;

/// Tests that ask whether a fact is there, or what kind it is, and nothing of its value.
const PRESENCE: &str =
    "defined undefined none number integer int float string boolean mapping sequence iterable";

pub struct Licences<'a> {
    pub survey: &'a Survey<'a>,
    /// See `Rendered::fractions_tested`.
    pub fractions_tested: &'a BTreeSet<usize>,
}

impl<'a> Licences<'a> {
    pub fn is_claim(&self, value: Id) -> bool {
        let mut expr = self.survey.definitions.get(&value).copied();
        while let Some(Expr { kind: ExprKind::Filter(input, _), .. }) = expr {
            expr = Some(input);
        }
        expr.is_some_and(|expr| matches!(expr.kind, ExprKind::Claim { .. }))
    }

    /// Whether a value comes from a fact that exists only if the verdict holds, such as `diverged_at`.
    pub fn by_name(&self, value: Id, topic: Topic) -> bool {
        self.survey.field_names(value).iter().any(|name| is_named_for(name, topic))
    }

    pub fn by_context(&self, context: Context, topic: Topic) -> bool {
        let mut tests = self.survey.conditions_around(context).filter(|around| around.is_test);
        tests.any(|test| {
            let condition = self.survey.definitions.get(&test.value);
            self.survey.flow.is_fact(test.value)
                && condition.is_none_or(|condition| {
                    self.by_test(condition, topic, &mut { limits::NESTING })
                })
        })
    }

    pub fn by_claim(&self, claim: &'a Expr, topic: Topic) -> bool {
        self.by_test(claims::condition(claim), topic, &mut { limits::NESTING })
    }

    /// That a fact is there, or that a fraction is not zero, says nothing of how good it is. `steps` bounds the walk through names.
    fn by_test(&self, test: &'a Expr, topic: Topic, steps: &mut usize) -> bool {
        let Some(left) = steps.checked_sub(1) else { return true };
        *steps = left;
        match &self.survey.definition(test).kind {
            ExprKind::Not(inner) => self.by_test(inner, topic, steps),
            ExprKind::Logic("and", parts) => {
                parts.iter().any(|part| self.by_test(part, topic, steps))
            }
            // `a is not defined or a < 1` tests the value, but `a is defined or b < 1` need not.
            ExprKind::Logic(_, parts) => {
                let is_presence = |part: &Expr| matches!(&part.kind, ExprKind::Test(_, call) if call.name == "defined");
                let (presences, others): (Vec<_>, Vec<_>) =
                    parts.iter().partition(|part| is_presence(part));
                presences.iter().all(|part| self.by_test(part, topic, steps))
                    && (others.is_empty()
                        || others.iter().any(|part| self.by_test(part, topic, steps)))
            }
            ExprKind::Test(fact, call) if is_among(PRESENCE, &call.name) => {
                let value = self.survey.value(fact.id);
                topic == Topic::Absence || value.is_some_and(|value| self.by_name(value, topic))
            }
            _ => !self.fractions_tested.contains(&test.id),
        }
    }
}

/// Whether a name is a verdict in the past tense, and then when or where: `diverged_at`.
fn is_named_for(name: &str, topic: Topic) -> bool {
    match &words::split(name)[..] {
        [verdict, _, ..] if verdict.lower_case().ends_with("ed") => {
            wording::topic(verdict.lower_case()) == Some(topic) && topic != Topic::Other
        }
        _ => false,
    }
}
