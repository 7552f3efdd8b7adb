//! Conditions and claims, and the caveats that facts bring with them.

use serde_json::Value as Json;

use super::{Evaluated, Evaluator};
use crate::diagnostic::Diagnostic;
use crate::facts::{self, Fact, JsonBudget};
use crate::template::context::Met;
use crate::template::piece::{Claimed, Piece};
use crate::template::tree::{Expr, ExprKind};
use crate::template::values;
use crate::{limits, number};

type Conditions<'c, 't> = &'c mut dyn Iterator<Item = &'t Expr>;

impl<'t> Evaluator<'t> {
    /// Evaluates something, and gives what its own facts meant.
    pub(super) fn apart<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> (T, Met) {
        let outer = std::mem::take(&mut self.context.met);
        let result = evaluate(self);
        (result, std::mem::replace(&mut self.context.met, outer))
    }

    /// A needed value. In a claim's condition it is kept, to be shown beside the claim.
    pub(super) fn operand(&mut self, expr: &'t Expr) -> Evaluated {
        let fact = self.needed(expr)?;
        let is_compound = matches!(
            expr.kind,
            ExprKind::Logic(..) | ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::Test(..)
        );
        if let Some(operands) = &mut self.operands
            && !is_compound
            && self.plan.fed.contains(&expr.id)
        {
            operands.push((expr.id, fact.clone()));
        }
        Ok(fact)
    }

    pub(super) fn truth(&mut self, expr: &'t Expr) -> Evaluated<(bool, Fact)> {
        self.truth_or_text(expr, false)
    }

    pub(super) fn truth_or_text(
        &mut self,
        expr: &'t Expr,
        takes_text: bool,
    ) -> Evaluated<(bool, Fact)> {
        let is_caller = matches!(&expr.kind, ExprKind::Name(name) if name == "caller");
        let fact = if is_caller {
            values::is_defined(&self.value(expr)?).into()
        } else {
            self.operand(expr)?
        };
        if let Some(text) = fact.as_text().filter(|_| takes_text) {
            return Ok((!text.is_empty(), fact.clone()));
        }
        if fact.as_f64().is_some_and(|number| number.fract() != 0.0) {
            let last = match &expr.kind {
                ExprKind::Logic(_, parts) => parts.last(),
                _ => None,
            };
            self.context.rendered.fractions_tested.insert(last.unwrap_or(expr).id);
        }
        if let Fact::List(list) = fact.plain() {
            let paid = self.context.spend(list.len().min(values::ANSWERS_READ) / 4);
            self.check(&expr.span, paid)?;
        }
        let holds = values::truth(&fact).and_then(|holds| match fact.plain() {
            Fact::Bool(_) => Ok(holds),
            _ if self.operands.is_none() => Ok(holds),
            _ => Err(Diagnostic::invalid(format!(
                "a claim's condition must be true or false, but this is {}",
                fact.kind()
            ))
            .hint("compare it with something, or test it with `is defined`")),
        });
        Ok((self.check(&expr.span, holds)?, fact))
    }

    /// The condition of a branch. `all` are those of its statement.
    pub(super) fn condition(&mut self, expr: &'t Expr, all: Conditions<'_, 't>) -> Evaluated<bool> {
        self.test(expr, all).inspect(|&holds| self.record_branch(expr, holds.into()))
    }

    /// The topics that it tests count as said, until `tested` is cut back.
    pub(super) fn test(&mut self, expr: &'t Expr, all: Conditions<'_, 't>) -> Evaluated<bool> {
        let (holds, met) = self.apart(|evaluator| evaluator.truth(expr));
        let holds = holds?.0;
        self.allow_for(&met, expr, all)?;
        for topic in &met.states {
            if !self.tested.contains(topic) {
                self.tested.push(topic.clone());
            }
        }
        self.owe(&met, expr);
        Ok(holds)
    }

    pub(super) fn record_branch(&mut self, expr: &Expr, way: usize) {
        let branches = &mut self.context.rendered.branches;
        if self.plan.is_decided(expr.id) && branches.len() < limits::PIECES {
            branches.push((expr.id, way));
        }
    }

    /// For text that reaches the page as no piece of its own, so that review still sees a fact change it.
    pub(super) fn record_wording(&mut self, expr: &Expr, text: &str) {
        let way =
            text.bytes().fold(0u32, |way, byte| (way ^ u32::from(byte)).wrapping_mul(16_777_619));
        self.record_branch(expr, way as usize);
    }

    /// "Not separable" must not be read as "inseparable". So a word that settles nothing may be compared only
    /// by conditions that name it, or that name all the others.
    pub(super) fn allow_for(
        &mut self,
        met: &Met,
        expr: &Expr,
        all: Conditions<'_, 't>,
    ) -> Evaluated<()> {
        let Some((word, meaning)) =
            met.unsettled.as_ref().and_then(|fact| fact.as_text().zip(fact.meaning()))
        else {
            return Ok(());
        };
        let conditions: Vec<&Expr> = all.collect();
        let is_chain = conditions.len() > 1;
        let named: Vec<&str> =
            conditions.into_iter().flat_map(Expr::parts).filter_map(Expr::text).collect();
        let names_the_rest =
            is_chain && meaning.words.iter().all(|other| *other == word || named.contains(other));
        match &meaning.unsettled {
            Some(problem) if !named.contains(&word) && !names_the_rest => {
                Err(self.report(&expr.span, (**problem).clone()))
            }
            _ => Ok(()),
        }
    }

    fn owe(&mut self, met: &Met, expr: &Expr) {
        for caveat in met.needs.iter().filter(|caveat| !self.tested.contains(&caveat.topic)) {
            self.owed.insert((caveat.topic.clone(), expr.id), caveat.clone());
        }
    }

    /// For what a printed value or a claim was computed from.
    pub(super) fn publish(&mut self, met: &Met, expr: &'t Expr) -> Evaluated<()> {
        self.allow_for(met, expr, &mut [expr].into_iter())?;
        self.stated.extend(met.states.iter().cloned());
        self.owe(met, expr);
        Ok(())
    }

    pub(super) fn report_caveats(&mut self) {
        for ((topic, expression), caveat) in std::mem::take(&mut self.owed) {
            if !self.stated.contains(&topic) {
                self.report(&self.tree.spans[expression], caveat.unsaid.clone());
            }
        }
    }

    /// The claim's placeholder.
    pub(super) fn claim(&mut self, expr: &'t Expr) -> Evaluated<String> {
        let ExprKind::Claim { condition, text, otherwise } = &expr.kind else {
            unreachable!("this is a claim")
        };
        let outer = self.operands.replace(Vec::new());
        let (holds, met) = self.apart(|evaluator| evaluator.truth(condition));
        let tested = self.operands.take().unwrap_or_default();
        // Only the wording that is printed is evaluated, since the other may name an absent fact.
        let said = holds.and_then(|(holds, _)| {
            self.publish(&met, condition)?;
            let wording = if holds { Some(text) } else { otherwise.as_ref() };
            Ok((holds, wording.map_or(Ok(String::new()), |wording| self.markdown(wording))?))
        });
        self.operands = outer;
        let (holds, markdown) = said?;
        let piece = self.context.rendered.pieces.len();
        let searched: Vec<usize> = condition.parts().filter_map(searched).collect();
        self.context.rendered.claims.push(Claimed {
            expression: expr.id,
            piece,
            holds,
            markdown: markdown.clone(),
            operands: tested
                .iter()
                .map(|(id, fact)| (*id, shown(fact, searched.contains(id))))
                .collect(),
            shares: tested
                .iter()
                .filter(|(_, fact)| values::is_share(fact))
                .map(|(id, _)| *id)
                .collect(),
            notes: met.notes.iter().map(|note| note.to_string()).collect(),
        });
        let paid = self.context.count_text(markdown.len());
        let placed = paid
            .and_then(|()| self.context.place(Piece::Claim { markdown, condition: condition.id }));
        self.check(&expr.span, placed)
    }
}

/// The `id` of what a test only looks through.
fn searched(test: &Expr) -> Option<usize> {
    match &test.kind {
        ExprKind::Compare(operator, _, whole) if operator.ends_with("in") => Some(whole.id),
        ExprKind::Test(whole, call) if call.name.ends_with("ingwith") => Some(whole.id),
        _ => None,
    }
}

/// A claim's values are published, so what it only looked through is given by its size alone.
fn shown(fact: &Fact, is_searched: bool) -> Json {
    const LONGEST_TEXT: usize = 60;
    match fact.plain() {
        Fact::List(list) => format!("a list of {}", number::count(list.len())).into(),
        Fact::Record(_) => fact.kind().into(),
        Fact::Text(text) if is_searched || text.len() > LONGEST_TEXT => {
            format!("a text of {}", number::counted(text.chars().count(), "character")).into()
        }
        _ => facts::json(fact, &mut JsonBudget::default()).unwrap_or_default(),
    }
}
