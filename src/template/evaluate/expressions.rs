//! The value of each kind of expression.

use super::scopes::Slot;
use super::{Evaluated, Evaluator, Reported};
use crate::diagnostic::Diagnostic;
use crate::facts::{Entries, Fact};
use crate::template::builtins::{self, Carries, FILTERS, FUNCTIONS, Group, Run, TESTS};
use crate::template::piece::Piece;
use crate::template::settle::settled;
use crate::template::tree::{Call, Expr, ExprKind};
use crate::template::{arithmetic, compare, literals, values};
use crate::{analysis, limits, number};

impl<'t> Evaluator<'t> {
    /// Pays for an expression, unless it is already known to be at fault.
    pub(super) fn enter(&mut self, expr: &Expr) -> Evaluated<()> {
        if self.context.is_halted || self.plan.faulty.contains(&expr.id) {
            return Err(Reported);
        }
        let paid = self.context.spend(1);
        self.check(&expr.span, paid)
    }

    /// It may be absent.
    pub(super) fn value(&mut self, expr: &'t Expr) -> Evaluated {
        self.enter(expr)?;
        let fact = self.compute(expr)?;
        match fact.plain() {
            Fact::List(_) | Fact::Record(_) if fact.depth() > limits::NESTING => {
                let message = format!(
                    "this value is past the limit of {} levels of nesting",
                    limits::NESTING
                );
                return Err(self.report(&expr.span, Diagnostic::invalid(message)));
            }
            // What a list means goes for its length alone.
            Fact::List(_) => {}
            _ => self.context.notice(&fact),
        }
        Ok(fact)
    }

    /// It must have a value, though that may be `none`.
    pub(super) fn needed(&mut self, expr: &'t Expr) -> Evaluated {
        let fact = self.value(expr)?;
        let problem = match fact.plain() {
            Fact::Absent(reason)
                if fact.meaning().is_none_or(|meaning| meaning.misnamed.is_none()) =>
            {
                if values::is_none(&fact) {
                    return Ok(fact);
                }
                let written = self.written(expr);
                Diagnostic::untrue(format!("`{written}` is absent: {reason}")).hint(format!(
                    "rewrite the sentence, or put it inside `{{% if {written} is defined %}}`"
                ))
            }
            _ => match fact.usable() {
                Ok(_) => return Ok(fact),
                Err(problem) => problem,
            },
        };
        Err(self.report(&expr.name_span(), problem))
    }

    /// Each is evaluated even if an earlier one fails, so that all their problems are reported.
    fn each_needed(&mut self, exprs: impl IntoIterator<Item = &'t Expr>) -> Evaluated<Vec<Fact>> {
        let facts: Vec<_> = exprs.into_iter().map(|expr| self.operand(expr)).collect();
        facts.into_iter().collect()
    }

    fn compute(&mut self, expr: &'t Expr) -> Evaluated {
        let tree = self.tree;
        let result = match &expr.kind {
            ExprKind::Name(name) => return self.read(expr, self.scopes.look_up(name).cloned()),
            ExprKind::Text(text) => self.context.text(text),
            ExprKind::Number(value) => Ok(literals::integer(&tree.source[expr.span.clone()])
                .map_or((*value).into(), Fact::Integer)),
            ExprKind::Boolean(value) => Ok((*value).into()),
            ExprKind::None => Ok(values::none()),
            ExprKind::Captured => return self.captured.take().ok_or(Reported),
            ExprKind::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                Ok(Fact::list(items.into_iter().collect::<Evaluated<Vec<_>>>()?))
            }
            ExprKind::Map(pairs) => {
                let mut entries = Entries::open();
                for (key, value) in pairs {
                    let (name, value) = (self.needed(key), self.value(value));
                    let added = entries.insert_by(&name?, value?);
                    self.check(&key.span, added)?;
                }
                self.context.spend(4 * pairs.len()).map(|()| Fact::of_fields(entries))
            }
            ExprKind::Attribute(owner, name) => {
                if let ExprKind::Name(variable) = &owner.kind
                    && let Some(Slot::Namespace(fields)) = self.scopes.look_up(variable)
                {
                    let slot = fields.borrow().get(name).cloned();
                    return self.read(expr, slot);
                }
                let found = values::field(&self.value(owner)?, name, &|| tree.written(owner.id));
                return self.found(expr, found);
            }
            ExprKind::Item(owner, key) => {
                let (whole, key) = (self.value(owner), self.needed(key));
                let whole = whole?;
                let found = self.context.scan(whole.as_text().map_or(0, str::len));
                let key = key?;
                return self.found(
                    expr,
                    found.and_then(|()| values::item(&whole, &key, &|| tree.written(owner.id))),
                );
            }
            ExprKind::Slice(owner, bounds) => {
                let (whole, mut ends) = (self.needed(owner)?, [None; 3]);
                for (end, bound) in ends.iter_mut().zip(&**bounds) {
                    let Some(bound) = bound else { continue };
                    let given = Some(self.needed(bound)?).filter(|given| !values::is_none(given));
                    *end =
                        self.check(&bound.span, given.as_ref().map(values::whole).transpose())?;
                }
                values::slice(&mut self.context, &whole, ends)
            }
            ExprKind::Not(inner) => Ok((!self.truth(inner)?.0).into()),
            ExprKind::Negative(inner) => {
                let fact = self.needed(inner)?;
                arithmetic::calculate(&mut self.context, "-", &Fact::Integer(0), &fact)
            }
            ExprKind::Arithmetic(operator, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                arithmetic::calculate(&mut self.context, operator, &left?, &right?)
            }
            ExprKind::Compare(operator, left, right) => {
                return self.comparison(expr, operator, left, right);
            }
            ExprKind::Logic(operator, operands) => {
                let (last, others) = operands.split_last().expect("an operator has operands");
                for operand in others {
                    // `note or "none"` gives text, which is still no condition.
                    let takes_text = *operator == "or" && self.operands.is_none();
                    let (holds, fact) = self.truth_or_text(operand, takes_text)?;
                    if holds == (*operator == "or") {
                        return Ok(fact);
                    }
                }
                return if self.operands.is_some() {
                    Ok(self.truth(last)?.1)
                } else {
                    self.value(last)
                };
            }
            ExprKind::Concat(parts) => {
                let (facts, mut text) = (self.each_needed(parts)?, String::new());
                for (index, (part, fact)) in parts.iter().zip(&facts).enumerate() {
                    if values::is_share(fact)
                        && facts
                            .get(index + 1)
                            .and_then(Fact::as_text)
                            .is_some_and(values::is_percent_sign)
                    {
                        return Err(self.report(&part.span, values::not_a_percentage()));
                    }
                    let printed = self.context.print(fact);
                    text += &self.check(&part.span, printed)?;
                }
                self.context.text(&text)
            }
            ExprKind::Choice { condition, then, otherwise } => {
                let outer = self.operands.take();
                let holds = self.truth(condition);
                self.operands = outer;
                let holds = holds?.0;
                self.record_branch(condition, holds.into());
                let chosen = if holds { Some(then) } else { otherwise.as_ref() };
                return chosen.map_or(Ok("".into()), |chosen| self.value(chosen));
            }
            ExprKind::Filter(input, call) => return self.filter(expr, &FILTERS, input, call),
            ExprKind::Test(input, call) => return self.filter(expr, &TESTS, input, call),
            ExprKind::Call(call) if self.is_macro(call) => return self.macro_value(expr, call),
            ExprKind::Call(call) if call.name == "namespace" => Err(namespace_as_value()),
            ExprKind::Call(call) => return self.call_function(expr, call, values::none()),
            ExprKind::Claim { .. } => {
                return self.claim(expr).map(|placeholder| Fact::Text(placeholder.into()));
            }
            ExprKind::Background(inner) => {
                let markdown = self.markdown(inner)?;
                self.context.rendered.background.push((expr.id, markdown.clone()));
                self.context
                    .spend(40)
                    .and(self.context.count_text(markdown.len()))
                    .map(|()| Fact::Text(markdown.into()))
            }
        };
        self.check(&expr.span, result)
    }

    fn read(&mut self, expr: &Expr, slot: Option<Slot>) -> Evaluated {
        match slot {
            Some(Slot::Value(fact, met)) => {
                met.inspect(|met| self.context.met.add(&met.needs, &met.states, &met.notes));
                Ok(fact)
            }
            Some(Slot::Recursion(state, ..)) => Ok(state),
            // `{% if caller %}` asks whether a macro was given a body.
            Some(Slot::Macro(..)) => Ok(true.into()),
            Some(Slot::Namespace(_)) => Err(self.report(&expr.span, namespace_as_value())),
            Some(Slot::Spoilt) => Err(Reported),
            None => Ok(values::unset()),
        }
    }

    /// The hint for an unknown name weighs it against every other, which has to be paid for.
    fn found(&mut self, expr: &Expr, found: crate::diagnostic::Result<Fact>) -> Evaluated {
        let is_misnamed = found.as_ref().map_or(true, Fact::is_misnamed);
        let paid = self.context.spend(if is_misnamed { 200 } else { 0 });
        self.check(&expr.name_span(), paid.and(found))
    }

    fn comparison(
        &mut self,
        expr: &Expr,
        operator: &str,
        left: &'t Expr,
        right: &'t Expr,
    ) -> Evaluated {
        // `x == none` asks whether there is a value.
        let mut side = |own: &'t Expr, other: &Expr| {
            if let ExprKind::None = other.kind { self.value(own) } else { self.operand(own) }
        };
        let (one, other) = (side(left, right), side(right, left));
        let (one, other) = (one?, other?);
        if let "==" | "!=" = operator {
            self.check_spelling(right, left, &one)?;
            self.check_spelling(left, right, &other)?;
        }
        let holds = compare::compare(&mut self.context, operator, &one, &other).and_then(|holds| {
            if let ("in", false, Some(word), Fact::List(list)) =
                (operator, holds, left.text(), other.plain())
            {
                analysis::check_spelling(word, &list.cells()?)?;
            }
            Ok(holds.into())
        });
        self.check(&expr.span, holds)
    }

    fn filter(
        &mut self,
        expr: &'t Expr,
        group: &Group,
        input: &'t Expr,
        call: &'t Call,
    ) -> Evaluated {
        let builtin = self.check(&call.name_span, group.find(&call.name))?;
        let is_test = matches!(expr.kind, ExprKind::Test(..));
        // A claim shows the values that it tests, and not what they were computed from.
        let outer = if is_test { None } else { self.operands.take() };
        let fact = match builtin.run {
            Run::Probe(_) => self.value(input),
            _ => self.operand(input),
        };
        let result = match fact {
            // `{{ x | round }}%` gets the care that `percent` takes over 0% and 100%.
            Ok(fact) if self.is_rounded_percentage(expr, call, &fact) => {
                self.rounded_percentage(expr, call, &fact)
            }
            Ok(fact) => self.run(expr, builtin, call, fact),
            Err(reported) => self.each_needed(call.arguments()).and(Err(reported)),
        };
        self.operands = outer.or(self.operands.take());
        result
    }

    fn is_rounded_percentage(&self, expr: &Expr, call: &Call, fact: &Fact) -> bool {
        ["fixed", "round"].contains(&call.name.as_str())
            && matches!(fact.plain(), Fact::Number(_))
            && !values::is_share(fact)
            && call.named.is_empty()
            && call.positional.len() < 2
            && call
                .positional
                .iter()
                .all(|places| places.constant().is_none_or(|places| places >= 0.0))
            && self.tree.precedes_percent_sign(expr)
    }

    fn rounded_percentage(&mut self, expr: &Expr, call: &'t Call, fact: &Fact) -> Evaluated {
        let places = self.each_needed(&call.positional)?.first().map_or(Ok(0), values::whole);
        let places = self.check(&expr.span, places)?.clamp(0, limits::DECIMAL_PLACES as i128);
        let percent =
            number::percent(fact.as_f64().unwrap_or_default() / 100.0, Some(places as usize));
        Ok(percent.trim_end_matches('%').into())
    }

    pub(super) fn call_function(
        &mut self,
        expr: &'t Expr,
        call: &'t Call,
        body: Fact,
    ) -> Evaluated {
        let builtin = self.check(&call.name_span, FUNCTIONS.find(&call.name))?;
        let outer = self.operands.take();
        let result = self.run(expr, builtin, call, body);
        self.operands = outer;
        result
    }

    /// A needed value, with plain text in place of what macros and claims printed into it.
    fn plain(&mut self, expr: &'t Expr) -> Evaluated {
        let fact = self.needed(expr)?;
        let plain = settled(&mut self.context, &fact);
        Ok(self.check(&expr.span, plain)?.unwrap_or(fact))
    }

    fn run(
        &mut self,
        expr: &Expr,
        builtin: &'static builtins::Builtin,
        call: &'t Call,
        input: Fact,
    ) -> Evaluated {
        let names = (0..call.positional.len())
            .map(|at| builtin.parameter(at))
            .chain(call.named.iter().map(|(name, _)| Some(name.as_str())));
        let mut decided = String::new();
        let argument = |(name, argument): (Option<&str>, &'t Expr)| match (builtin.carries, name) {
            (Carries::Block(_), Some("caption")) => {
                let markdown = self.markdown(argument)?;
                Ok(Fact::Text(markdown.into()))
            }
            (Carries::Block(labels), Some(name)) if labels.contains(&name) => {
                let label = self.plain(argument)?;
                let text = label.print().unwrap_or_default();
                self.record_wording(argument, &text);
                if self.plan.is_decided(argument.id) {
                    decided += &text;
                }
                Ok(label)
            }
            (Carries::Block(_), Some("thing" | "columns")) => self.plain(argument),
            (Carries::Record | Carries::Namespace, _) => self.value(argument),
            _ => self.operand(argument),
        };
        let given: Vec<_> = names.zip(call.arguments()).map(argument).collect();
        let mut positional = given.into_iter().collect::<Evaluated<Vec<_>>>()?;
        let named = call
            .named
            .iter()
            .map(|(name, _)| name.as_str())
            .zip(positional.split_off(call.positional.len()));
        let (context, named) = (&mut self.context, named.collect::<Vec<_>>());
        let result = builtins::Call {
            context,
            builtin,
            others: [&FILTERS, &TESTS],
            expression: expr.id,
            input,
            positional: &positional,
            named: &named,
        }
        .run();
        if let Some(Piece::Figure { titles, expression, .. }) =
            self.context.rendered.pieces.last_mut()
            && *expression == expr.id
        {
            *titles = decided;
        }
        self.check(&expr.span, result)
    }
}

pub fn namespace_as_value() -> Diagnostic {
    Diagnostic::invalid("a namespace cannot be put inside another value, or used as one")
        .hint("use its parts, or make a record with `dict(…)`")
}
