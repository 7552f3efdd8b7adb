//! Writes an expression as a value, as something to store, or as Markdown for the page.

use super::Program;
use crate::template::functions::BLOCKS;
use crate::template::tree::{Call, Expr, Kind};

impl Program<'_> {
    pub(super) fn text(&mut self, text: &str) -> String {
        self.texts.push(text.to_owned());
        format!("__text[{}]", self.texts.len() - 1)
    }

    /// Evaluates an expression in a frame of its own, which `hook` closes.
    pub(super) fn framed(&mut self, hook: &str, expr: &Expr) -> String {
        format!("{hook}(__enter({}), {})", expr.id, self.value(expr))
    }

    /// A value for a variable. An absent fact may be stored, since only using it is a fault.
    pub(super) fn stored(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            _ if self.dropped.contains(&expr.id) => "__spoilt".to_owned(),
            Kind::Name(name) => name.clone(),
            Kind::Attribute(..) | Kind::Item(..) => {
                format!("__leave(__enter({}), {})", expr.id, self.probed(expr))
            }
            Kind::Filter(..) => {
                format!("__leave(__enter({}), __built({}))", expr.id, self.value(expr))
            }
            _ => self.framed("__leave", expr),
        }
    }

    /// A path that stops quietly at an absent fact.
    fn probed(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            Kind::Name(name) => name.clone(),
            Kind::Attribute(record, name) => {
                format!("__probe({}, {})", self.probed(record), self.text(name))
            }
            Kind::Item(list, index) => {
                format!("__probe({}, {})", self.probed(list), self.value(index))
            }
            _ => self.value(expr),
        }
    }

    /// An expression whose value goes into the page.
    pub(super) fn markdown(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            _ if self.dropped.contains(&expr.id) => "''".to_owned(),
            Kind::Text(text) => self.text(text),
            Kind::Concat(parts) => format!("({})", self.list(parts, Self::markdown, " ~ ")),
            Kind::Choice { condition, .. } if self.dropped.contains(&condition.id) => {
                "''".to_owned()
            }
            Kind::Choice { condition, then, otherwise } => {
                let otherwise = otherwise
                    .as_ref()
                    .map_or("''".to_owned(), |otherwise| self.markdown(otherwise));
                format!(
                    "({} if {} else {otherwise})",
                    self.markdown(then),
                    self.framed("__test", condition)
                )
            }
            Kind::Claim { .. } | Kind::Background(_) | Kind::Captured => self.value(expr),
            Kind::Call(call)
                if self.plan.macro_calls.contains(&expr.id)
                    || BLOCKS.contains(&call.name.as_str()) =>
            {
                self.value(expr)
            }
            _ => self
                .framed(if self.plan.fed.contains(&expr.id) { "__fact" } else { "__typed" }, expr),
        }
    }

    fn list(
        &mut self,
        items: &[Expr],
        write: fn(&mut Self, &Expr) -> String,
        separator: &str,
    ) -> String {
        items.iter().map(|item| write(self, item)).collect::<Vec<_>>().join(separator)
    }

    /// Within a claim, records the value of something that is tested, to show beside the claim.
    fn operand(&mut self, expr: &Expr) -> String {
        let value = self.value(expr);
        let is_compound = matches!(
            expr.kind,
            Kind::Logic(..) | Kind::Not(_) | Kind::Compare(..) | Kind::Test(..)
        );
        let is_shown = self.in_claim && !is_compound && self.plan.fed.contains(&expr.id);
        if is_shown { format!("__operand({}, {value})", expr.id) } else { value }
    }

    fn truth(&mut self, expr: &Expr) -> String {
        format!("__truth({}, {})", self.operand(expr), self.in_claim)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> String {
        if self.dropped.contains(&expr.id) {
            return "(__usable(__spoilt) or __undefined)".to_owned();
        }
        match &expr.kind {
            Kind::Name(name) if self.plan.locals.contains(&expr.id) => {
                format!("({name} if __usable({name}) else __undefined)")
            }
            Kind::Name(name) => name.clone(),
            Kind::Text(text) => self.text(text),
            Kind::Number(_) => format!("({})", &self.tree.source[expr.span.clone()]),
            Kind::Boolean(value) => value.to_string(),
            Kind::None => "none".to_owned(),
            Kind::Captured => format!("__captured{}", self.capture),
            Kind::List(items) => format!("__built([{}])", self.list(items, Self::value, ", ")),
            Kind::Map(entries) => {
                let entries: Vec<_> = entries
                    .iter()
                    .map(|(key, value)| format!("{}: {}", self.value(key), self.value(value)))
                    .collect();
                format!("__built({{ {} }})", entries.join(", "))
            }
            Kind::Attribute(record, name) => format!("{}.{name}", self.value(record)),
            Kind::Item(list, index) => format!("{}[{}]", self.value(list), self.value(index)),
            Kind::Slice(list, bounds) => {
                let bounds: Vec<_> = bounds
                    .iter()
                    .map(|bound| {
                        bound.as_ref().map_or(String::new(), |bound| {
                            format!("__bound({})", self.value(bound))
                        })
                    })
                    .collect();
                format!("{}[{}]", self.value(list), bounds.join(":"))
            }
            Kind::Not(inner) => format!("(not {})", self.truth(inner)),
            Kind::Negative(inner) => format!("(-{})", self.value(inner)),
            Kind::Arithmetic(operator, left, right) => {
                // minijinja adds to a list without copying it.
                let is_builtin = ["//", "%"].contains(operator)
                    || (*operator == "+" && matches!(right.kind, Kind::List(_)));
                let (left, right) = (self.operand(left), self.operand(right));
                if is_builtin {
                    format!("__sized({left} {operator} {right})")
                } else {
                    format!("__calculate({left}, {right}, '{operator}')")
                }
            }
            Kind::Compare(operator, left, right) => {
                format!("__compare({}, {}, '{operator}')", self.operand(left), self.operand(right))
            }
            Kind::Logic(operator, operands) => {
                format!("({})", self.list(operands, Self::truth, &format!(" {operator} ")))
            }
            Kind::Concat(parts) => format!("([{}]|join)", self.list(parts, Self::value, ", ")),
            Kind::Choice { condition, then, otherwise } => {
                let otherwise =
                    otherwise.as_ref().map_or("''".to_owned(), |otherwise| self.value(otherwise));
                format!(
                    "({} if __truth({}, false) else {otherwise})",
                    self.value(then),
                    self.value(condition)
                )
            }
            Kind::Filter(input, call) if self.is_rounded_percentage(expr, call) => {
                format!(
                    "__percentage({}, {})",
                    self.value(input),
                    self.arguments(call, Self::value)
                )
            }
            // Words may stand in for an absent fact. A number may not: it would pass for a result.
            Kind::Filter(input, call) if call.name == "default" => match &call.positional[..] {
                [Expr { kind: Kind::Text(text), .. }] => {
                    format!("__default({}, {})", self.probed(input), self.text(text))
                }
                _ => format!(
                    "({}|default({}))",
                    self.value(input),
                    self.arguments(call, Self::value)
                ),
            },
            Kind::Filter(input, call) => format!(
                "({}|{}({}))",
                self.value(input),
                call.name,
                self.arguments(call, Self::value)
            ),
            Kind::Test(input, call) if call.name == "defined" => {
                format!("__defined({})", self.probed(input))
            }
            Kind::Test(input, call) if call.name == "undefined" => {
                format!("(not __defined({}))", self.probed(input))
            }
            Kind::Test(input, call) => format!(
                "({} is {}({}))",
                self.operand(input),
                call.name,
                self.arguments(call, Self::operand)
            ),
            Kind::Call(call) if self.plan.macro_calls.contains(&expr.id) => {
                format!("{}({})", call.name, self.arguments(call, Self::stored))
            }
            Kind::Call(call) if BLOCKS.contains(&call.name.as_str()) => {
                format!(
                    "__{}(__enter({}), {})",
                    call.name,
                    expr.id,
                    self.arguments(call, Self::value)
                )
            }
            Kind::Call(call) if ["dict", "namespace"].contains(&call.name.as_str()) => {
                format!("__built({}({}))", call.name, self.arguments(call, Self::value))
            }
            Kind::Call(call) => format!("{}({})", call.name, self.arguments(call, Self::value)),
            Kind::Claim { condition, text, otherwise } => {
                let outer = std::mem::replace(&mut self.in_claim, true);
                let test =
                    format!("__condition(__enter({}), {})", expr.id, self.operand(condition));
                self.in_claim = false;
                let text = self.markdown(text);
                // Only the wording that is printed is evaluated, since the other may name an absent fact.
                let otherwise = otherwise
                    .as_ref()
                    .map_or("''".to_owned(), |otherwise| self.markdown(otherwise));
                self.in_claim = outer;
                format!("__claim({text} if {test} else {otherwise}, {})", condition.id)
            }
            Kind::Background(inner) => {
                format!("__background({}, {})", expr.id, self.markdown(inner))
            }
        }
    }

    /// `{{ share * 100 | round }}%` gets the care that `percent` takes over 0% and 100%.
    fn is_rounded_percentage(&self, expr: &Expr, call: &Call) -> bool {
        ["fixed", "round"].contains(&call.name.as_str())
            && call.named.is_empty()
            && call.positional.len() < 2
            && self.tree.precedes_percent_sign(expr)
    }

    fn arguments(&mut self, call: &Call, write: fn(&mut Self, &Expr) -> String) -> String {
        let mut arguments: Vec<_> =
            call.positional.iter().map(|argument| write(self, argument)).collect();
        for (name, value) in &call.named {
            let is_caption = name == "caption" && BLOCKS.contains(&call.name.as_str());
            arguments.push(format!(
                "{name}={}",
                if is_caption { self.markdown(value) } else { write(self, value) }
            ));
        }
        arguments.join(", ")
    }
}
