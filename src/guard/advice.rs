//! What to write in place of a typed result. A fact is offered only when its name fits the words
//! and its meaning fits the filter, since a wrong one, pasted, builds a false page.

use std::cell::OnceCell;
use std::cmp::Reverse;

use serde_json::Value as Json;

use super::correction::show;
use super::wording::{Form, ResultKind, Topic};
use super::words::{self, Word};
use crate::diagnostic::Diagnostic;
use crate::facts::Facts;

const BACKGROUND: &str = "If it is not about this run, mark it with `| background`";

/// How many words may lie between a number and the noun that says what it is.
const REACH: usize = 4;
/// Last words of a name that make a value from 0 to 1 a share, where its file does not say.
const SHARES: &str = "accuracy acc precision recall share fraction proportion error f1 auc";

pub struct Adviser<'a> {
    facts: Option<&'a Facts>,
    glossary: OnceCell<Vec<(String, Json)>>,
}

/// A typed result, within its sentence.
pub struct Typed<'a> {
    pub before: &'a str,
    pub written: &'a str,
    pub after: &'a str,
}

struct Candidate<'a> {
    path: &'a str,
    value: &'a Json,
    /// The least is the likeliest: distance, then words of the path that fit, then those that do not.
    rank: (usize, Reverse<usize>, usize),
}

impl<'a> Adviser<'a> {
    pub fn new(facts: Option<&'a Facts>) -> Self {
        Self { facts, glossary: OnceCell::new() }
    }

    pub fn advise(&self, problem: Diagnostic, kind: ResultKind, typed: &Typed) -> Diagnostic {
        let (problem, hint) = match kind {
            ResultKind::Quantity { value, form } => self.quantity(problem, value, form, typed),
            ResultKind::Verdict(topic) => self.verdict(problem, topic, typed),
        };
        problem.hint(format!("{hint}. {BACKGROUND}"))
    }

    fn quantity(
        &self,
        mut problem: Diagnostic,
        number: Option<f64>,
        form: Form,
        typed: &Typed,
    ) -> (Diagnostic, String) {
        let (sentence, neighbours) = (typed.sentence(), typed.neighbours());
        let candidates = self.likeliest(&sentence, |path, value| {
            self.filter(path, value, number, form)?;
            let name = words::split(field(path));
            let is_named = name.iter().all(|part| sentence.iter().any(|word| word.means(part)));
            let noun = name.last().filter(|_| is_named)?;
            neighbours.iter().find(|(_, word)| word.means(noun)).map(|(distance, _)| *distance)
        });
        for Candidate { path, value, .. } in &candidates {
            problem = problem.note(format!("`{path}` is {}", show(value)));
        }
        let hint = match &candidates[..] {
            [only] => {
                let filter = self.filter(only.path, only.value, number, form).unwrap_or_default();
                format!("print the fact: `{{{{ {}{filter} }}}}`", only.path)
            }
            _ => "print the fact that you mean; `report facts` lists them".to_owned(),
        };
        (problem, hint)
    }

    /// The filter that prints a fact as the number was typed, if that would be true to the fact.
    fn filter(
        &self,
        path: &str,
        value: &Json,
        typed: Option<f64>,
        form: Form,
    ) -> Option<&'static str> {
        let value = value.as_f64()?;
        let is_named_a_share = || {
            let noun = words::split(field(path)).pop();
            noun.is_some_and(|noun| noun.is_among(SHARES))
        };
        let is_share = (0.0..=1.0).contains(&value)
            && (self.facts?.meaning(path).is_some_and(|meaning| meaning.is_share)
                || value.fract() != 0.0 && is_named_a_share());
        let is_count = !is_share && value >= 0.0 && value.fract() == 0.0;
        match form {
            Form::Percent => is_share.then_some(" | percent"),
            Form::Words => is_count.then_some(" | words"),
            Form::Ordinal => is_count.then_some(" | ordinal"),
            Form::Digits => (!is_share || typed.is_some_and(|typed| typed <= 1.0)).then_some(""),
        }
    }

    fn verdict(
        &self,
        mut problem: Diagnostic,
        topic: Topic,
        typed: &Typed,
    ) -> (Diagnostic, String) {
        let (sentence, verdict) = (typed.sentence(), words::split(typed.written));
        let is_said = |name: &str| {
            let parts = words::split(name);
            !parts.is_empty()
                && parts.iter().all(|part| verdict.iter().any(|word| word.means(part)))
        };
        let candidates = self.likeliest(&sentence, |path, value| {
            let fits = match value {
                Json::Bool(_) => is_said(field(path)),
                Json::String(_) => self.facts?.meaning(path)?.words.into_iter().any(is_said),
                _ => false,
            };
            fits.then_some(0)
        });
        for Candidate { path, value, .. } in &candidates {
            problem = problem.note(format!("`{path}` is {}", show(value)));
            problem.notes.extend(self.behind(path));
        }
        let written = Json::from(typed.written);
        let is_affirmed = !sentence.iter().any(Word::is_negation);
        let hint = match &candidates[..] {
            [Candidate { path, value: Json::Bool(true), .. }] if is_affirmed => {
                let name = Json::from(field(path).replace('_', " "));
                format!("claim it: `{{{{ claim({path}, {name}) }}}}`")
            }
            [Candidate { value: Json::Bool(false), .. }] if is_affirmed => {
                "the results say otherwise, so write what they do show, as a claim".to_owned()
            }
            [Candidate { path, value: word @ Json::String(_), .. }] if is_affirmed => {
                format!("claim what is true: `{{{{ claim({path} == {word}, {word}) }}}}`")
            }
            _ if topic == Topic::Direction => format!(
                "the facts may change and leave these words behind, so claim them: `{{{{ claim(A > B, {written}) }}}}`"
            ),
            _ => format!("claim it: `{{{{ claim(CONDITION, {written}) }}}}`"),
        };
        (problem, hint)
    }

    fn behind(&self, path: &str) -> Option<String> {
        Some(self.facts?.meaning(path)?.behind?.to_string())
    }

    /// The facts that fit a sentence best, among those to which `distance` gives one. Several tie.
    fn likeliest(
        &self,
        sentence: &[Word],
        distance: impl Fn(&str, &Json) -> Option<usize>,
    ) -> Vec<Candidate<'_>> {
        let glossary =
            self.glossary.get_or_init(|| self.facts.map(Facts::glossary).unwrap_or_default());
        let rank = |(path, value): &'_ (String, Json)| {
            let distance = distance(path, value)?;
            let parts = words::split(path);
            let fitting =
                parts.iter().filter(|part| sentence.iter().any(|word| word.means(part))).count();
            Some((distance, Reverse(fitting), parts.len() - fitting))
        };
        let mut candidates: Vec<_> = glossary
            .iter()
            .filter_map(|fact| Some(Candidate { rank: rank(fact)?, path: &fact.0, value: &fact.1 }))
            .collect();
        let best = candidates.iter().map(|candidate| candidate.rank).min();
        candidates.retain(|candidate| Some(candidate.rank) == best);
        candidates.truncate(4);
        candidates
    }
}

impl Typed<'_> {
    fn sentence(&self) -> Vec<Word> {
        [self.before, self.written, self.after].into_iter().flat_map(words::split).collect()
    }

    /// The words around a number, nearest first, up to the next number or clause.
    fn neighbours(&self) -> Vec<(usize, Word)> {
        let side = |words: Vec<Word>, first: usize| {
            let near = words.into_iter().take_while(|word| !word.ends_a_phrase()).take(REACH);
            (first..).step_by(2).zip(near)
        };
        let mut before = words::split(self.before.rsplit([',', ';']).next().unwrap_or_default());
        before.reverse();
        let after = words::split(self.after.split([',', ';']).next().unwrap_or_default());
        let mut near: Vec<_> =
            words::split(self.written).into_iter().map(|word| (0, word)).collect();
        near.extend(side(after, 1).chain(side(before, 2)));
        near.sort_by_key(|(distance, _)| *distance);
        near
    }
}

fn field(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
