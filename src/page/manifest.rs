//! `NAME.json`: what a page was built from and what it says, and how two of them differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::mark::GENERATOR;
use crate::diagnostic::{Diagnostic, Result};
use crate::project::{Input, WriteUp};
use crate::{number, text};

pub const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub generator: String,
    /// The write-up's path.
    pub source: String,
    pub format: u64,
    pub title: String,
    pub description: Option<String>,
    pub inputs: Vec<Input>,
    /// Each expression printed, with its value, in page order.
    pub facts: Map<String, Value>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// The wording on the page.
    pub text: String,
    pub condition: String,
    /// False when the page shows the `otherwise` wording.
    pub holds: bool,
    /// The facts that the condition read.
    pub values: Map<String, Value>,
}

/// The fields that every format keeps.
#[derive(Deserialize)]
struct Mark {
    generator: String,
    source: String,
    format: Option<u64>,
}

impl Mark {
    fn read(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok().filter(|mark: &Self| mark.generator == GENERATOR)
    }
}

impl Manifest {
    /// Call it once the page is rendered, when the write-up has read all its inputs.
    pub fn new(
        write_up: &WriteUp,
        title: String,
        description: Option<String>,
        facts: Map<String, Value>,
        claims: Vec<Claim>,
    ) -> Self {
        Self {
            generator: GENERATOR.to_owned(),
            source: write_up.path.clone(),
            format: FORMAT,
            title,
            description,
            inputs: write_up.inputs(),
            facts,
            claims,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest's keys are all text") + "\n"
    }

    /// The source that a file's generator mark names, if it has one.
    pub fn source_of(json: &[u8]) -> Option<String> {
        Mark::read(json).map(|mark| mark.source)
    }

    /// `None` if the file is not a whole manifest. `shown` is its name in messages.
    pub fn from_json(json: &[u8], shown: &str) -> Result<Option<Self>> {
        match Mark::read(json) {
            Some(Mark { format: Some(format), .. }) if format > FORMAT => Err(Diagnostic::invalid(
                format!(
                    "{shown} has format {format}, and this `report` knows only format {FORMAT}"
                ),
            )
            .hint(
                "a newer version wrote it: upgrade `report`, or delete the file and build again",
            )),
            Some(_) => Ok(serde_json::from_slice(json).ok()),
            None => Ok(None),
        }
    }

    /// What differs from an earlier manifest of the same page, the most telling first.
    pub fn changes_since(&self, old: &Self) -> Vec<Change> {
        let mut changes = flipped_claims(&old.claims, &self.claims);
        let (old_facts, new_facts) = (old.every_fact(), self.every_fact());
        let mut added = Vec::new();
        for (expression, new) in &new_facts {
            let fact =
                |old| Change::Fact { expression: expression.clone(), old, new: Some(new.clone()) };
            match old_facts.get(expression) {
                Some(old) if old == new => {}
                Some(old) => changes.push(fact(Some(old.clone()))),
                None => added.push(fact(None)),
            }
        }
        changes.extend(changed_inputs(&old.inputs, &self.inputs));
        changes.extend(added);
        let removed =
            old_facts.into_iter().filter(|(expression, _)| !new_facts.contains_key(expression));
        changes.extend(removed.map(|(expression, old)| Change::Fact {
            expression,
            old: Some(old),
            new: None,
        }));
        changes
    }

    /// The facts printed, then those that only claims read.
    fn every_fact(&self) -> Map<String, Value> {
        let mut facts = self.facts.clone();
        for (expression, value) in self.claims.iter().flat_map(|claim| &claim.values) {
            facts.entry(expression).or_insert_with(|| value.clone());
        }
        facts
    }
}

/// Claims in a loop share a condition, so they are paired in page order.
fn flipped_claims(old: &[Claim], new: &[Claim]) -> Vec<Change> {
    let mut earlier: BTreeMap<&str, Vec<&Claim>> = BTreeMap::new();
    for claim in old.iter().rev() {
        earlier.entry(&claim.condition).or_default().push(claim);
    }
    let flipped = |new: &Claim| {
        let old = earlier.get_mut(new.condition.as_str())?.pop()?;
        (old.holds != new.holds).then(|| Change::Claim {
            condition: new.condition.clone(),
            old: old.text.clone(),
            new: new.text.clone(),
        })
    };
    new.iter().filter_map(flipped).collect()
}

fn changed_inputs(old: &[Input], new: &[Input]) -> Vec<Change> {
    let [old, new] = [old, new].map(|inputs| {
        inputs.iter().map(|input| (&input.path, &input.sha256)).collect::<BTreeMap<_, _>>()
    });
    let paths: BTreeSet<&String> = old.keys().chain(new.keys()).copied().collect();
    let change = |path: &String| match (old.get(path), new.get(path)) {
        (None, _) => Some(Change::InputAdded(path.clone())),
        (_, None) => Some(Change::InputRemoved(path.clone())),
        (old, new) => (old != new).then(|| Change::InputChanged(path.clone())),
    };
    paths.into_iter().filter_map(change).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A fact that was added has no old value, and one that was removed has no new one.
    Fact {
        expression: String,
        old: Option<Value>,
        new: Option<Value>,
    },
    Claim {
        condition: String,
        old: String,
        new: String,
    },
    InputChanged(String),
    InputAdded(String),
    InputRemoved(String),
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fact { expression, old, new } => {
                let [old, new] = [old, new].map(|value| value.as_ref().map(spell));
                let (old, new) = match (old, new) {
                    (Some(old), Some(new)) => around_difference(&old, &new),
                    (old, new) => (brief(old, "(new)"), brief(new, "(gone)")),
                };
                write!(out, "{expression}: {old} → {new}")
            }
            Self::Claim { condition, old, new } => {
                write!(out, "claim {condition}: \"{old}\" → \"{new}\"")
            }
            Self::InputChanged(path) => write!(out, "{path} changed"),
            Self::InputAdded(path) => write!(out, "{path} is a new input"),
            Self::InputRemoved(path) => write!(out, "{path} is no longer an input"),
        }
    }
}

/// Characters of a value that a change shows.
const SHOWN: usize = 100;

/// With every digit, so that two values that differ never read alike.
fn spell(value: &Value) -> String {
    match value.as_f64() {
        Some(float) if value.is_f64() => number::shortest(float),
        _ => value.to_string(),
    }
}

fn brief(value: Option<String>, absent: &str) -> String {
    text::shorten(value.as_deref().unwrap_or(absent), SHOWN)
}

/// Two long values, cut to where they first differ.
fn around_difference(old: &str, new: &str) -> (String, String) {
    let shared = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    let skipped = if shared < SHOWN * 3 / 4 { 0 } else { shared - SHOWN / 4 };
    let cut = |value: &str| {
        let rest: String = value.chars().skip(skipped).take(SHOWN + 1).collect();
        format!("{}{}", if skipped > 0 { "…" } else { "" }, text::shorten(&rest, SHOWN))
    };
    (cut(old), cut(new))
}
