//! Values on their way to the page. What a fact fed becomes a placeholder; typed text is the author's own Markdown.

use super::{Evaluated, Evaluator};
use crate::facts::{self, Fact, JsonBudget};
use crate::limits;
use crate::placeholder::{self, Part};
use crate::template::piece::Piece;
use crate::template::tree::{Call, Expr, ExprKind, Span};
use crate::template::values;

impl<'t> Evaluator<'t> {
    pub(super) fn write(&mut self, span: &Span, markdown: &str) -> Evaluated<()> {
        let mut fits = self.context.count_text(markdown.len());
        if self.depth == 0 && self.out.len() + markdown.len() > limits::MARKDOWN_BYTES {
            fits = Err(self
                .context
                .halt(&format!("{} MiB of Markdown", limits::MARKDOWN_BYTES >> 20)));
        }
        self.check(span, fits).map(|()| self.out.push_str(markdown))
    }

    pub(super) fn markdown(&mut self, expr: &'t Expr) -> Evaluated<String> {
        self.enter(expr)?;
        match &expr.kind {
            ExprKind::Concat(parts) => {
                let (mut joined, mut outcome) = (String::new(), Ok(()));
                for part in parts {
                    let printed = self.markdown(part);
                    if let Some(sign) = self.equals_before_bound(part, &joined) {
                        joined.replace_range(sign, " ");
                    }
                    outcome = printed.map(|printed| joined += &printed).and(outcome);
                }
                outcome?;
                let paid = self.context.count_text(joined.len());
                self.check(&expr.span, paid).map(|()| joined)
            }
            ExprKind::Choice { .. } => {
                let outer = self.tested.len();
                let markdown = self.chosen(expr).and_then(|chosen| {
                    chosen.map_or(Ok(String::new()), |chosen| self.markdown(chosen))
                });
                self.tested.truncate(outer);
                markdown
            }
            ExprKind::Call(call) if self.is_macro(call) => self.call_macro(expr, call, None),
            _ => {
                let (printed, met) = self.apart(|evaluator| {
                    let fact = evaluator.needed(expr)?;
                    let text = evaluator.context.print(&fact);
                    Ok((evaluator.check(&expr.span, text)?, fact))
                });
                let (text, fact) = printed?;
                self.publish(&met, expr)?;
                let placed = self.place_value(expr, &text, fact);
                self.check(&expr.span, placed)
            }
        }
    }

    /// The part of `a if p else b if q else c` that its conditions choose.
    fn chosen(&mut self, whole: &'t Expr) -> Evaluated<Option<&'t Expr>> {
        let mut rest = Some(whole);
        while let Some(Expr { kind: ExprKind::Choice { condition, then, otherwise }, .. }) = rest {
            if self.condition(condition, &mut whole.conditions())? {
                return Ok(Some(then));
            }
            rest = otherwise.as_deref();
        }
        Ok(rest)
    }

    fn place_value(
        &mut self,
        expr: &Expr,
        text: &str,
        fact: Fact,
    ) -> crate::diagnostic::Result<String> {
        let expression = self.plan.fed.contains(&expr.id).then_some(expr.id);
        if expression.is_none() {
            self.record_wording(expr, text);
        }
        if (expression.is_none() && fact.as_f64().is_none()) || self.starts_list_item(expr) {
            return Ok(text.to_owned());
        }
        // The page keeps the expression beside each value that it printed.
        self.context.count_text(text.len() + expr.span.len())?;
        if expression.is_some() && !placeholder::is_in(text) && !text.is_empty() {
            let is_list = matches!(fact.plain(), Fact::List(_));
            let json =
                if is_list { text.into() } else { facts::json(&fact, &mut JsonBudget::default())? };
            self.context.rendered.record(expr.id, json);
        }
        if values::is_share(&fact) {
            self.shares.insert(self.context.rendered.pieces.len(), expr.id);
        }
        self.last_printed = Some(fact);
        let place = |part| match part {
            Part::Placeholder(index) => Ok(placeholder::spell(index)),
            Part::Text(text) => self.context.place(Piece::Value {
                text: text.to_owned(),
                is_number: looks_numeric(text),
                expression,
            }),
        };
        placeholder::split(text).map(place).collect()
    }

    /// The `=` to take out of the text before a value, so that `p = {{ p | pvalue }}` can read "p < 0.001".
    pub(super) fn equals_before_bound(&self, expr: &Expr, before: &str) -> Option<Span> {
        let is_bound = matches!(&expr.kind, ExprKind::Filter(_, call) if call.name == "pvalue")
            && matches!(&self.last_printed, Some(Fact::Text(text)) if text.starts_with(['<', '>']));
        let signed = is_bound.then(|| before.trim_end_matches(['*', '_']))?;
        let named = signed.trim_end_matches(' ').strip_suffix('=')?.trim_end_matches(' ');
        let name = named.trim_end_matches(['*', '_', '$']);
        (name.ends_with(['p', 'P']) || name.ends_with("value")).then_some(named.len()..signed.len())
    }

    /// `{{ loop.index }}.` at the start of a line is Markdown's own marker.
    fn starts_list_item(&self, expr: &Expr) -> bool {
        let ExprKind::Attribute(owner, name) = &expr.kind else { return false };
        let after = self.tree.source[expr.span.end..].trim_start().strip_prefix("}}");
        matches!(&owner.kind, ExprKind::Name(owner) if owner == "loop")
            && name.contains("index")
            && after.is_some_and(|after| after.starts_with(". ") || after.starts_with(") "))
            && self
                .out
                .chars()
                .rev()
                .take(200)
                .take_while(|&c| c != '\n')
                .all(|c| " \t>".contains(c))
    }

    /// A macro that only prints a fact gives that fact.
    pub(super) fn macro_value(&mut self, expr: &'t Expr, call: &'t Call) -> Evaluated {
        let (first, problems) = (self.context.rendered.pieces.len(), self.reported.len());
        let markdown = self.call_macro(expr, call, None)?;
        if self.reported.len() > problems {
            return Err(super::Reported);
        }
        let rendered = &mut self.context.rendered;
        if self.plan.fed.contains(&expr.id)
            && matches!(rendered.pieces[first..], [Piece::Value { .. }])
            && markdown.trim() == placeholder::spell(first)
            && rendered.facts.last().is_some_and(|printed| printed.piece == first)
            && let Some(fact) = self
                .last_printed
                .take()
                .filter(|fact| !fact.as_text().is_some_and(placeholder::is_in))
        {
            rendered.pieces.pop();
            rendered.facts.pop();
            self.shares.remove(&first);
            return Ok(fact);
        }
        Ok(Fact::Text(markdown.into()))
    }

    /// The rules that need the whole page.
    pub(super) fn check_page(&mut self) {
        self.report_caveats();
        let mut misstated = Vec::new();
        for text in self.context.rendered.texts().filter(|_| !self.shares.is_empty()) {
            let parts: Vec<Part> = placeholder::split(text).collect();
            for pair in parts.windows(2) {
                if let [Part::Placeholder(piece), Part::Text(after)] = pair {
                    misstated.extend(
                        self.shares.get(piece).copied().filter(|_| values::is_percent_sign(after)),
                    );
                }
            }
        }
        for expression in misstated {
            self.report(&self.tree.spans[expression], values::not_a_percentage());
        }
    }
}

/// Whether text is a number as the number filters print one.
fn looks_numeric(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.trim_end_matches('%').replace(',', "").parse::<f64>().is_ok()
}
