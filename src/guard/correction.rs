//! A false claim's message: the values that made it false, and a true claim to paste in its place.

use serde_json::Value as Json;

use super::wording::{self, Vocabulary};
use super::{Problem, claims};
use crate::diagnostic::Diagnostic;
use crate::template::Claimed;
use crate::template::tree::{Expr, Kind, Tree};
use crate::{number, text};

/// Wordings and their opposites, longest first where one holds another.
const OPPOSITES: [(&str, &str); 9] = [
    ("does not separate", "separates"),
    ("did not separate", "separated"),
    ("does not converge", "converges"),
    ("did not converge", "converged"),
    ("never converges", "converges"),
    ("never converged", "converged"),
    ("not separable", "separable"),
    ("inseparable", "separable"),
    ("does not beat", "beats"),
];

pub fn false_claim(
    tree: &Tree,
    claim: &Expr,
    claimed: &Claimed,
    vocabulary: &Vocabulary,
) -> Problem {
    let [condition, wording, ..] = claim.children()[..] else {
        unreachable!("a claim has a condition and a text")
    };
    let said = if let Kind::Text(said) = &wording.kind { Some(said.as_str()) } else { None };
    let quoted = said.map_or_else(|| tree.written(wording.id), |said| format!("\"{said}\""));
    let mut problem =
        Diagnostic::untrue(format!("this claim is false: {}", text::shorten(&quoted, 120)));
    for (operand, value) in &claimed.operands {
        problem = problem.note(format!("`{}` is {}", tree.written(*operand), show(value)));
    }
    problem.notes.extend(claimed.notes.iter().cloned());
    problem.notes.dedup();
    problem.notes.truncate(12);
    let corrector = Corrector { tree, claimed, vocabulary, said: said.unwrap_or("…") };
    let (test, words) = corrector.correct(claims::condition(claim));
    let hint = format!("write what is true: `{{{{ claim({test}, {}) }}}}`", Json::from(words));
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

struct Corrector<'a> {
    tree: &'a Tree,
    claimed: &'a Claimed,
    vocabulary: &'a Vocabulary,
    said: &'a str,
}

impl Corrector<'_> {
    fn correct(&self, condition: &Expr) -> (String, String) {
        let written = |expr: &Expr| self.tree.written(expr.id);
        let found = |expr: &Expr| {
            self.claimed.operands.iter().find(|(id, _)| *id == expr.id).map(|(_, value)| value)
        };
        let test = match &condition.kind {
            Kind::Compare("==", left, right) => {
                let (fact, expected) =
                    if found(left).is_some() { (left, right) } else { (right, left) };
                match (found(fact), found(expected)) {
                    (Some(actual), None) => return self.restate(&written(fact), expected, actual),
                    _ => format!("{} != {}", written(left), written(right)),
                }
            }
            Kind::Not(inner) => written(inner),
            Kind::Name(_) | Kind::Attribute(..) | Kind::Item(..) => {
                format!("not {}", written(condition))
            }
            _ => format!("not ({})", written(condition)),
        };
        (test, self.opposite())
    }

    /// The same sentence, about the value that the fact really has.
    fn restate(&self, fact: &str, expected: &Expr, actual: &Json) -> (String, String) {
        let is_noisy =
            actual.as_f64().is_some_and(|value| number::print(value) != number::shortest(value));
        let test = match actual.as_f64().filter(|_| is_noisy) {
            Some(value) => format!(
                "{fact} is near({})",
                number::shortest(number::round_significant(value, 11))
            ),
            None => format!("{fact} == {}", show(actual)),
        };
        let words =
            match (&expected.kind, actual.as_str(), expected.constant().zip(actual.as_f64())) {
                (Kind::Text(word), Some(actual), _) if self.said.contains(word) => {
                    self.said.replacen(word, actual, 1)
                }
                (.., Some((expected, actual))) if !is_noisy => {
                    self.with_number(expected, actual).unwrap_or_else(|| "…".to_owned())
                }
                _ => "…".to_owned(),
            };
        (test, words)
    }

    fn with_number(&self, expected: f64, actual: f64) -> Option<String> {
        let old = wording::numbers(self.said, self.vocabulary)
            .into_iter()
            .find(|number| number.value == expected)?;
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

    fn opposite(&self) -> String {
        let swaps =
            OPPOSITES.into_iter().chain(OPPOSITES.map(|(negative, positive)| (positive, negative)));
        let has_number = !wording::numbers(self.said, self.vocabulary).is_empty();
        swaps
            .filter(|_| !has_number)
            .find(|(from, _)| self.said.contains(from))
            .map_or("…".to_owned(), |(from, to)| self.said.replacen(from, to, 1))
    }
}
