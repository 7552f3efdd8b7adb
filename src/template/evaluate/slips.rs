//! Typed text that a fact nearly equals. `status == "FAILED"` is never true of "failed", and would hide the failure.

use super::{Evaluated, Evaluator};
use crate::diagnostic::Diagnostic;
use crate::facts::{Column, Fact};
use crate::template::tree::Expr;
use crate::text;

impl Evaluator<'_> {
    /// `typed` is tested for equality with `fact`, the value of `read`.
    pub(super) fn check_spelling(
        &mut self,
        typed: &Expr,
        read: &Expr,
        fact: &Fact,
    ) -> Evaluated<()> {
        let Some((word, found)) = typed.text().zip(fact.as_text()) else { return Ok(()) };
        // `== ""` and `== "-"` ask about the marks themselves.
        let is_near = word != found
            && word.contains(char::is_alphabetic)
            && text::bare_letters(word).eq(text::bare_letters(found));
        if !is_near || !self.plan.fed.contains(&read.id) || fact.is_word() {
            return Ok(());
        }
        // Both spellings may be real, as `Aa` and `AA` are.
        let search = || self.roots.iter().any(|root| spells(root, word));
        if *self.real_spellings.entry(word.to_owned()).or_insert_with(search) {
            return Ok(());
        }
        let [word, found] = [word, found].map(|each| text::shorten(each, 60));
        let problem = Diagnostic::invalid(format!(
            "this is \"{word}\", but the results spell it \"{found}\""
        ))
        .hint(format!("if they mean the same, write \"{found}\". If not, use `is eq(\"{word}\")`"));
        Err(self.report(&typed.span, problem))
    }
}

/// Whether a value or a key in what another program wrote is this very text.
fn spells(fact: &Fact, word: &str) -> bool {
    let is_within = |column: Column| match column {
        Column::Coded { values, .. } => values.iter().any(|value| spells(value, word)),
        Column::Numbers(_) => false,
    };
    match fact.plain() {
        Fact::Text(text) => **text == *word,
        Fact::Record(record) if record.is_foreign() || record.holds_sections() => {
            let has = |name: &str| {
                record.get(name).is_some_and(|part| part.is_ok_and(|part| spells(&part, word)))
            };
            record.names().into_iter().any(|name| name == word || has(name))
        }
        Fact::List(list) => {
            match list.columns() {
                Some(columns) => columns.names().iter().enumerate().any(|(index, name)| {
                    name == word || columns.column(index).is_ok_and(is_within)
                }),
                None => list.cells().is_ok_and(is_within),
            }
        }
        _ => false,
    }
}
