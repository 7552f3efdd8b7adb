//! `NAME.json`: what a page was built from, what it says, and what it said when it was accepted.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Accepted;
use super::mark::GENERATOR;
use crate::diagnostic::{Diagnostic, Result};
use crate::guard;
use crate::project::{Input, WriteUp};

pub const FORMAT: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub generator: String,
    /// The write-up's path.
    pub source: String,
    pub format: u64,
    pub title: String,
    pub description: Option<String>,
    /// Whether its results differ from the accepted ones.
    #[serde(default)]
    pub unread: bool,
    pub inputs: Vec<Input>,
    /// Each expression printed, with its value, in page order.
    pub facts: Map<String, Value>,
    pub claims: Vec<Claim>,
    /// Absent in format 1, whose `facts` and `claims` count as accepted.
    pub accepted: Option<Accepted>,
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

impl Claim {
    /// Whether it holds, then each value that it read as the page prints it, with tabs between.
    pub fn value(&self) -> String {
        self.values
            .values()
            .fold(self.holds.to_string(), |all, value| all + "\t" + &guard::show(value))
    }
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
    pub fn new(write_up: &WriteUp, title: String) -> Self {
        Self {
            generator: GENERATOR.to_owned(),
            source: write_up.path.clone(),
            format: FORMAT,
            title,
            description: None,
            unread: false,
            inputs: write_up.inputs(),
            facts: Map::new(),
            claims: Vec::new(),
            accepted: None,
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
                    "{shown} has format {format}, and this `report` knows only formats up to {FORMAT}"
                ),
            )
            .hint(
                "a newer version wrote it: upgrade `report`, or delete the file and build again",
            )),
            Some(_) => {
                let is_whole = |manifest: &Self| manifest.format == 1 || manifest.accepted.is_some();
                Ok(serde_json::from_slice(json).ok().filter(is_whole))
            }
            None => Ok(None),
        }
    }

    /// How its inputs differ from those of an earlier manifest of the same page.
    pub fn changes_since(&self, old: &Self) -> Vec<InputChange> {
        changed_inputs(&old.inputs, &self.inputs)
    }
}

fn changed_inputs(old: &[Input], new: &[Input]) -> Vec<InputChange> {
    let [old, new] = [old, new].map(|inputs| {
        inputs.iter().map(|input| (&input.path, &input.sha256)).collect::<BTreeMap<_, _>>()
    });
    let paths: BTreeSet<&String> = old.keys().chain(new.keys()).copied().collect();
    let change = |path: &String| match (old.get(path), new.get(path)) {
        (None, _) => Some(InputChange::Added(path.clone())),
        (_, None) => Some(InputChange::Removed(path.clone())),
        (old, new) => (old != new).then(|| InputChange::Changed(path.clone())),
    };
    paths.into_iter().filter_map(change).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputChange {
    Changed(String),
    Added(String),
    Removed(String),
}

impl fmt::Display for InputChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Changed(path) => write!(out, "{path} changed"),
            Self::Added(path) => write!(out, "{path} is a new input"),
            Self::Removed(path) => write!(out, "{path} is no longer an input"),
        }
    }
}
