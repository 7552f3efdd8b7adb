//! A false claim's message: the values that made it false, and the same claim about the
//! true value. It never offers the opposite condition, which would make any words pass.

use serde_json::Value as Json;

use super::wording::{self, Vocabulary};
use super::{Problem, claims};
use crate::diagnostic::Diagnostic;
use crate::template::Claimed;
use crate::template::tree::{Expr, ExprKind, Tree};
use crate::{number, text};

const REWRITE: &str = "if the results are right, rewrite the sentence to say what they show. \
    To allow for either outcome, add `otherwise=\"…\"`";

/// A text of more words may say things that a new word in it would make false.
const MOST_WORDS: usize = 3;

pub fn false_claim(
    tree: &Tree,
    claim: &Expr,
    claimed: &Claimed,
    vocabulary: &Vocabulary,
) -> Problem {
    let [condition, wording, ..] = claim.children()[..] else {
        unreachable!("a claim has a condition and a text")
    };
    let said = if let ExprKind::Text(said) = &wording.kind { Some(said.as_str()) } else { None };
    let quoted = said.map_or_else(|| tree.written(wording.id), |said| format!("\"{said}\""));
    let mut problem =
        Diagnostic::untrue(format!("this claim is false: {}", text::shorten(&quoted, 120)));
    for (operand, value) in &claimed.operands {
        problem = problem.note(format!("`{}` is {}", tree.written(*operand), in_full(value)));
    }
    problem.notes.extend(claimed.notes.iter().cloned());
    problem.notes.dedup();
    problem.notes.truncate(12);
    let corrected = said.and_then(|said| {
        Corrector { tree, claimed, vocabulary, said }.correct(claims::condition(claim))
    });
    let hint = corrected.map_or(REWRITE.to_owned(), |(test, words)| {
        format!("write what is true: `{{{{ claim({test}, {}) }}}}`", Json::from(words))
    });
    (condition.span.clone(), problem.hint(hint))
}

/// A value as a message or the ledger shows it.
pub fn show(value: &Json) -> String {
    match value {
        Json::Number(number) if number.is_f64() => {
            number::print(number.as_f64().unwrap_or_default())
        }
        Json::Array(items) => {
            format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", "))
        }
        other => text::shorten(&other.to_string(), 200),
    }
}

/// A claim may fail on a digit that printing would round away.
fn in_full(value: &Json) -> String {
    value.as_f64().filter(|_| value.is_f64()).map_or_else(|| show(value), number::shortest)
}

struct Corrector<'a> {
    tree: &'a Tree,
    claimed: &'a Claimed,
    vocabulary: &'a Vocabulary,
    said: &'a str,
}

impl Corrector<'_> {
    /// The same condition and words, about the value that the fact really has.
    fn correct(&self, condition: &Expr) -> Option<(String, String)> {
        let ExprKind::Compare("==", left, right) = &condition.kind else { return None };
        let found = |expr: &Expr| {
            self.claimed.operands.iter().find(|(id, _)| *id == expr.id).map(|(_, value)| value)
        };
        let (fact, expected) = if found(left).is_some() { (left, right) } else { (right, left) };
        let (actual, fact) = (found(fact)?, self.tree.written(fact.id));
        let words = match (&expected.kind, actual) {
            (ExprKind::Text(word), Json::String(actual)) => {
                let is_short = self.said.split_whitespace().count() <= MOST_WORDS;
                (is_short && self.said.contains(word)).then(|| self.said.replacen(word, actual, 1))
            }
            _ => {
                let is_exact = |value: &f64| number::print(*value) == number::shortest(*value);
                self.with_number(expected.constant()?, actual.as_f64().filter(is_exact)?)
            }
        };
        Some((format!("{fact} == {}", show(actual)), words?))
    }

    fn with_number(&self, expected: f64, actual: f64) -> Option<String> {
        let old = wording::numbers(self.said, self.vocabulary)
            .into_iter()
            .find(|number| number.value == expected)?;
        if old.percent && number::decimal_places(actual) > 3 {
            // It would print rounded, and so not be the number that the condition tests.
            return None;
        }
        let typed = self.said[old.span.clone()].to_lowercase();
        let is_count = actual >= 0.0 && actual.fract() == 0.0;
        let new = if old.percent {
            number::percent(actual, None)
        } else if is_count
            && (typed == number::ordinal(expected as usize)
                || typed.ends_with(['t', 'd', 'h']) && typed.starts_with(char::is_numeric))
        {
            number::ordinal(actual as usize)
        } else if is_count && !typed.contains(char::is_numeric) {
            number::words(actual as usize)
        } else {
            number::print(actual)
        };
        Some([&self.said[..old.span.start], &new, &self.said[old.span.end..]].concat())
    }
}
