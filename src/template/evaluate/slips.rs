//! Typed text that a fact nearly equals. `status == "FAILED"` is never true of "failed", and would hide the failure.

use std::collections::{BTreeMap, BTreeSet};

use super::Evaluator;
use crate::diagnostic::Diagnostic;
use crate::facts::Fact;
use crate::template::tree::{Expr, Span};
use crate::{analysis, text};

/// A near miss is judged at the end, because a later row may show that both spellings are real, as `Aa` and `AA` are.
#[derive(Default)]
pub struct Slips {
    matched: BTreeSet<String>,
    /// By the `id` of what was typed: its place, its text and the fact's.
    missed: BTreeMap<usize, (Span, String, String)>,
}

impl Evaluator<'_> {
    /// Notes that `typed` was tested for equality with `fact`, the value of `read`.
    pub(super) fn note_spelling(&mut self, typed: &Expr, read: &Expr, fact: &Fact) {
        let Some((word, found)) = typed.text().zip(fact.as_text()) else { return };
        let Slips { matched, missed } = &mut self.slips;
        if !self.plan.fed.contains(&read.id) || matched.contains(word) {
            return;
        }
        if word == found {
            matched.insert(word.to_owned());
        } else if !missed.contains_key(&typed.id) && !fact.is_word() && is_near(word, found) {
            missed.insert(typed.id, (typed.span.clone(), word.to_owned(), found.to_owned()));
        }
    }

    pub(super) fn report_slips(&mut self) {
        let Slips { matched, missed } = std::mem::take(&mut self.slips);
        for (span, word, found) in missed.into_values().filter(|slip| !matched.contains(&slip.1)) {
            let [word, found] = [word, found].map(|each| text::shorten(&each, 60));
            let problem = Diagnostic::invalid(format!(
                "this is \"{word}\", but the results spell it \"{found}\""
            ))
            .hint(format!(
                "write \"{found}\" or, if the two truly differ, use `is eq(\"{word}\")`"
            ));
            self.report(&span, problem);
        }
    }
}

/// `== ""` and `== "-"` ask about the marks themselves.
fn is_near(word: &str, found: &str) -> bool {
    word.contains(char::is_alphabetic) && analysis::is_slip(word, found)
}
