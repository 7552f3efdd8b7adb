//! A page's results as its manifest records them, with the grounds that they came from.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::page::results::{ResultKind, Shown, digest};
use crate::project::{Input, TEMPLATES};

const UNRECORDED: &str = "\0digest ";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accepted {
    /// The digest of the write-up or notebook.
    pub(super) source: String,
    /// The digest of each other file read, and of each section of the front matter.
    pub(super) files: Digests,
    pub(super) settings: Digests,
    pub(super) results: Vec<Record>,
    /// The page's text, which shows what a sentence was before a branch or a loop changed.
    pub(super) passages: Vec<String>,
    /// The digest of the page's markup, if it has a branch, which may change only a link or what is bold.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) markup: String,
    /// A notebook's numbers in prose, with the values that they agree with.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub ties: serde_json::Value,
}

pub type Digests = BTreeMap<String, String>;

/// All that one expression gave: in a loop or a macro, several values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub kind: ResultKind,
    pub id: String,
    pub expression: String,
    /// See `Origin::place`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub place: String,
    pub values: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub looks: Vec<String>,
}

impl Record {
    pub fn agrees_at(&self, other: &Self, turn: usize) -> bool {
        self.values[turn] == other.values[turn]
            || self.looks.get(turn).is_some_and(|look| other.looks.get(turn) == Some(look))
    }

    pub fn agrees(&self, other: &Self) -> bool {
        self.values.len() == other.values.len()
            && (0..self.values.len()).all(|turn| self.agrees_at(other, turn))
    }
}

/// A result as it was accepted.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub value: &'a str,
    pub wording: &'a str,
}

impl<'a> Earlier<'a> {
    pub fn at(record: &'a Record, turn: usize) -> Self {
        Self {
            value: &record.values[turn],
            wording: record.wordings.get(turn).map_or("", |text| text),
        }
    }

    /// Whether a claim showed its other wording.
    pub fn has_flipped(self, claim: &Shown) -> bool {
        self.value.split('\t').next() != claim.value.split('\t').next()
    }

    /// Each operand of a claim whose value differs, with its old value and its new one.
    pub fn moved(self, claim: &'a Shown) -> impl Iterator<Item = (&'a String, &'a str, &'a str)> {
        let values = claim.operand_values().zip(self.value.split('\t').skip(1));
        values.filter_map(|((operand, new), old)| (old != new).then_some((operand, old, new)))
    }
}

/// Whether a recorded value is the text itself.
pub fn is_whole(value: &str) -> bool {
    !value.starts_with(UNRECORDED)
}

pub fn unrecorded(value: &str) -> String {
    format!("{UNRECORDED}{}", digest(value))
}

/// What can have made results differ from the accepted ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Only a new version of this program.
    Version,
    /// The author's edits to the text, over the same data and settings.
    Edits,
    /// The data or the settings, under the same text.
    Grounds,
    Both,
}

impl Accepted {
    pub(super) fn cause(&self, present: &Self) -> Cause {
        let is_edited = self.source != present.source;
        let have_moved = have_moved(&self.files, &present.files)
            || (is_edited && have_moved(&self.settings, &present.settings));
        match (is_edited, have_moved) {
            (false, false) if self.files == present.files => Cause::Version,
            (false, _) => Cause::Grounds,
            (true, false) => Cause::Edits,
            (true, true) => Cause::Both,
        }
    }
}

/// The digests of a page's source and of the other files behind its results.
pub fn grounds(source: &str, inputs: &[Input]) -> (String, Digests) {
    let theme = format!("{TEMPLATES}/theme/");
    let inputs = inputs.iter().filter(|input| !input.path.starts_with(&theme));
    let mut files: Digests =
        inputs.map(|input| (input.path.clone(), input.sha256.clone())).collect();
    (files.remove(source).unwrap_or_default(), files)
}

/// Whether something changed or was replaced. To add, remove or rename one moves nothing.
fn have_moved(old: &Digests, new: &Digests) -> bool {
    let [gone, added] = [(old, new), (new, old)].map(|(these, others)| {
        let only = these.iter().filter(|(name, _)| !others.contains_key(*name));
        only.map(|(_, digest)| digest).collect::<BTreeSet<_>>()
    });
    old.iter().any(|(name, digest)| new.get(name).is_some_and(|now| now != digest))
        || !(gone.is_subset(&added) || added.is_subset(&gone))
}
