//! What to write in place of a typed result: the fact that the sentence seems to mean, and its value.

use std::cell::OnceCell;

use serde_json::Value as Json;

use super::correction::show;
use super::wording::{Form, Kind, Topic};
use crate::diagnostic::Diagnostic;
use crate::facts::Facts;

const BACKGROUND: &str = "If it is not about this run, mark it with `| background`";

/// Words in a sentence that point to words in a fact's path, and how strongly.
const CUES: [(&[&str], &str, usize); 12] = [
    (&["done", "finish", "converge", "clean", "settle", "stop", "took"], "converged", 3),
    (&["pass", "iteration", "sweep"], "epoch", 2),
    (&["update", "error", "wrong"], "mistakes", 1),
    (&["%", "percent", "per cent", "score", "accura"], "accuracy", 2),
    (&["right", "gets", "classif"], "correct", 1),
    (&["test", "held", "unseen", "hold"], "held_out", 2),
    (&["hand", "pick", "guess", "eye", "chose"], "line.", 4),
    (&["learn", "train", "perceptron", "model"], "run.", 1),
    (&["point", "sample", "example"], "rows", 1),
    (&["rate"], "learning_rate", 1),
    (&["weight"], "weights", 1),
    (&["separable"], "separability", 6),
];

pub struct Adviser<'a> {
    facts: Option<&'a Facts>,
    glossary: OnceCell<Vec<(String, Json)>>,
}

impl<'a> Adviser<'a> {
    pub fn new(facts: Option<&'a Facts>) -> Self {
        Self { facts, glossary: OnceCell::new() }
    }

    pub fn typed(
        &self,
        problem: Diagnostic,
        kind: &Kind,
        written: &str,
        sentence: &str,
    ) -> Diagnostic {
        let sentence = sentence.to_lowercase();
        match kind {
            Kind::Quantity { value, form } => self.quantity(problem, *value, form, &sentence),
            Kind::Verdict(topic) => self.verdict(problem, topic, written, &sentence),
        }
    }

    /// The facts that `weigh` accepts, likeliest first.
    fn likeliest(
        &self,
        sentence: &str,
        weigh: impl Fn(&str, &Json) -> Option<usize>,
    ) -> Vec<(usize, &str, &Json)> {
        let cues: Vec<_> = CUES
            .iter()
            .filter(|(words, ..)| words.iter().any(|word| sentence.contains(word)))
            .collect();
        let glossary =
            self.glossary.get_or_init(|| self.facts.map(Facts::glossary).unwrap_or_default());
        let mut ranked: Vec<_> = glossary
            .iter()
            .filter_map(|(path, value)| {
                let weight = weigh(path, value)?;
                let words = path.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3);
                let shared =
                    words.filter(|word| sentence.contains(word.trim_end_matches('s'))).count();
                let cued: usize = cues
                    .iter()
                    .filter(|(_, part, _)| path.contains(part))
                    .map(|(.., weight)| weight)
                    .sum();
                Some((weight + shared + cued, path.as_str(), value))
            })
            .collect();
        ranked.sort_by_key(|(weight, ..)| std::cmp::Reverse(*weight));
        ranked
    }

    fn quantity(
        &self,
        mut problem: Diagnostic,
        typed: Option<f64>,
        form: &Form,
        sentence: &str,
    ) -> Diagnostic {
        let weigh = |_: &str, value: &Json| {
            let value = value.as_f64().filter(|value| {
                !matches!(form, Form::Words | Form::Ordinal) || value.fract() == 0.0
            })?;
            Some(if typed.is_some_and(|typed| (value - typed).abs() <= 0.006 * typed.abs()) {
                3
            } else {
                0
            })
        };
        let ranked = self.likeliest(sentence, weigh);
        let Some(&(top, path, _)) = ranked.first().filter(|(weight, ..)| *weight >= 2) else {
            return problem.hint(format!("print the fact, as in `{{{{ run.main.mistakes }}}}`; `report facts` lists them. {BACKGROUND}"));
        };
        for (_, path, value) in ranked.iter().take(2).filter(|(weight, ..)| weight + 1 >= top) {
            problem = problem.note(format!("`{path}` is {}", show(value)));
        }
        let filter = match form {
            Form::Digits => "",
            Form::Percent => " | percent",
            Form::Words => " | words",
            Form::Ordinal => " | ordinal",
        };
        problem.hint(format!("print the fact: `{{{{ {path}{filter} }}}}`. {BACKGROUND}"))
    }

    fn verdict(
        &self,
        mut problem: Diagnostic,
        topic: &Topic,
        written: &str,
        sentence: &str,
    ) -> Diagnostic {
        let names: &[&str] = match topic {
            Topic::Convergence => &[".outcome"],
            Topic::Separation if sentence.contains("separable") => &[".separability"],
            Topic::Separation | Topic::Correctness | Topic::Optimality => &[".separates"],
            Topic::Comparison | Topic::Other => &[],
        };
        let ranked = self.likeliest(sentence, |path, _| {
            {
                // Only a learned line is ever taken for an optimum.
                let weight =
                    usize::from(*topic == Topic::Optimality && path.starts_with("run.")) * 10;
                names.iter().any(|name| path.ends_with(name)).then_some(weight)
            }
        });
        let Some(&(_, path, value)) = ranked.first() else {
            let test = if matches!(topic, Topic::Optimality) {
                "(ROWS | best(\"SCORE\")).NAME == \"…\""
            } else {
                "CONDITION"
            };
            return problem.hint(format!(
                "claim it: `{{{{ claim({test}, {}) }}}}`. {BACKGROUND}",
                Json::from(written)
            ));
        };
        problem = problem.note(format!("`{path}` is {}", show(value)));
        if let Some(behind) = self.facts.and_then(|facts| facts.meaning(path)?.behind) {
            problem = problem.note(&*behind);
        }
        let (test, words) = match (value.as_bool(), value.as_str()) {
            (Some(true), _) if matches!(topic, Topic::Optimality) => {
                problem = problem.note("no fact says that a line is optimal: training stops at the first one that separates the rows");
                (path.to_owned(), "separating")
            }
            (Some(true), _) if matches!(topic, Topic::Correctness) => {
                (path.to_owned(), "classifies every training row correctly")
            }
            (Some(true), _) => (path.to_owned(), "separates"),
            (Some(false), _) => (format!("not {path}"), "does not separate"),
            (None, word) => (format!("{path} == {value}"), word.unwrap_or(written)),
        };
        problem.hint(format!(
            "claim what is true: `{{{{ claim({test}, \"{words}\") }}}}`. {BACKGROUND}"
        ))
    }
}
