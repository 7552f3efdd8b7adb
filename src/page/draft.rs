//! A page before its review: what a write-up and a notebook both become.

use serde_json::{Map, Value as Json};

use super::compose::Phrase;
use super::export::Export;
use super::manifest::Claim;
use super::results::{Origin, ResultKind, Results, digest};
use super::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::markdown::Heading;
use crate::placeholder;
use crate::project::WriteUp;

pub struct Draft {
    pub write_up: WriteUp,
    pub language: String,
    pub author: Option<String>,
    pub date: Option<String>,
    pub title: Phrase,
    pub description: Option<Phrase>,
    pub body: String,
    pub sections: Vec<Heading>,
    pub ledger: String,
    /// Rules that the page needs under any theme.
    pub style: String,
    /// What to keep with the results, if they are accepted.
    pub ties: Json,
    /// While there are any, the page is unread. One with a number to write also keeps it from being accepted.
    pub stale: Vec<StaleNumber>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// A draft that has any gives no page. It is kept so that its other changes can be listed.
    pub problems: Vec<Diagnostic>,
    pub(super) results: Results,
    /// Absent when the source holds its own results, as a notebook does.
    pub(super) settings: Option<Settings>,
    pub(super) facts: Map<String, Json>,
    pub(super) claims: Vec<Claim>,
    pub(super) export: Option<Export>,
}

/// One output of a notebook's cell.
pub struct Output {
    /// Tells it from the others while its cell moves.
    pub key: String,
    /// What the review calls it.
    pub name: String,
    pub line: usize,
    /// See `Origin::place`.
    pub place: String,
    /// What is compared, and shown line by line when it changes.
    pub text: Option<String>,
    /// What is compared, for a picture.
    pub digest: Option<String>,
}

/// A number in a notebook's prose that no longer agrees with the value that it was tied to.
pub struct StaleNumber {
    /// Of its cell.
    pub name: String,
    pub line: usize,
    pub sentence: String,
    pub typed: String,
    /// `None` if its output is gone.
    pub write: Option<String>,
}

impl Draft {
    pub fn new(write_up: &WriteUp) -> Self {
        Self {
            write_up: write_up.clone(),
            language: "en".to_owned(),
            author: None,
            date: None,
            title: Phrase::default(),
            description: None,
            body: String::new(),
            sections: Vec::new(),
            ledger: String::new(),
            style: String::new(),
            ties: Json::Null,
            stale: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            problems: Vec::new(),
            results: Results::default(),
            settings: None,
            facts: Map::new(),
            claims: Vec::new(),
            export: None,
        }
    }

    /// Records an output as a result, and gives its HTML as the body must hold it.
    pub fn output(&mut self, output: Output, html: &str) -> String {
        let Output { key, name, line, place, text, digest: picture } = output;
        let origin = Origin {
            id: digest(key),
            expression: name,
            line: Some(line),
            place,
            ..Origin::default()
        };
        let text = text.unwrap_or_default();
        let result = match picture {
            Some(picture) => {
                self.results.add(origin, ResultKind::Figure, digest(picture + &text), text)
            }
            None => self.results.add(origin, ResultKind::Output, text, String::new()),
        };
        placeholder::mark(&[result], html)
    }
}
