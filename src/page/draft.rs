//! A page before its review: what a write-up and a notebook both become.

use serde_json::{Map, Value as Json};

use super::compose::Phrase;
use super::edits::Edits;
use super::manifest::{Claim, Manifest};
use super::outline::Outline;
use super::results::{Origin, ResultKind, Results, digest};
use super::review::{self, Present, Review, StaleNumber};
use super::settings::Settings;
use super::shell::{self, Parts};
use super::{Page, Problems, popovers};
use crate::diagnostic::{Diagnostic, Severity};
use crate::markdown::Heading;
use crate::placeholder;
use crate::project::WriteUp;

/// Parts the title, the description and the body while they are read as one text.
const PART: &str = "<x-part>";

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
    /// While there are any, the page is unread and cannot be accepted.
    pub stale: Vec<StaleNumber>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// A draft that has any gives no page. It is kept so that its other changes can be listed.
    pub problems: Problems,
    pub(super) results: Results,
    /// Absent when the source holds its own results, as a notebook does.
    pub(super) settings: Option<Settings>,
    pub(super) facts: Map<String, Json>,
    pub(super) claims: Vec<Claim>,
}

/// One output of a notebook's cell.
pub struct Output {
    /// Tells it from the others while its cell moves.
    pub key: String,
    /// What the review calls it.
    pub name: String,
    pub line: usize,
    /// What is compared, and shown line by line when it changes.
    pub text: Option<String>,
    /// What is compared, for a picture.
    pub digest: Option<String>,
}

/// How a draft stands to the folder that its page goes in.
#[derive(Clone, Copy, Default)]
pub struct Standing<'a> {
    /// The page's manifest from the last build.
    pub earlier: Option<&'a Manifest>,
    /// Whether its present results are to be recorded as read.
    pub is_accepted: bool,
    /// The address of the folder's index, if there is one.
    pub index: Option<&'a str>,
}

/// Why a draft gave no page, and what else had changed on it.
#[derive(Default)]
pub struct Failure {
    pub problems: Problems,
    pub review: Option<Box<Review>>,
}

impl<T: Into<Problems>> From<T> for Failure {
    fn from(problems: T) -> Self {
        Self { problems: problems.into(), review: None }
    }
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
        }
    }

    /// Records an output as a result, and gives its HTML as the body must hold it.
    pub fn output(&mut self, output: Output, html: &str) -> String {
        let Output { key, name, line, text, digest: picture } = output;
        let origin =
            Origin { id: digest(key), expression: name, line: Some(line), ..Origin::default() };
        let text = text.unwrap_or_default();
        let result = match picture {
            Some(picture) => {
                self.results.add(origin, ResultKind::Figure, digest(picture + &text), text)
            }
            None => self.results.add(origin, ResultKind::Output, text, String::new()),
        };
        placeholder::mark(&[result], html)
    }

    /// Reviews the results, and completes the page.
    pub fn finish(mut self, standing: Standing) -> Result<Page, Failure> {
        if self.problems.iter().any(|problem| problem.severity == Severity::Invalid) {
            return Err(self.problems.into());
        }
        let subtitle = self.description.as_ref().map_or("", |description| &description.html);
        let html = format!("<h1>{PART}{}{PART}</h1>{subtitle}{PART}{}", self.title.html, self.body);
        let outline = Outline::read(&html, &mut self.results);
        let present = Present::new(&self, &html, &outline);
        let mut edits = Edits::default();
        let (accepted, review) = review::decide(present, standing, &mut edits);
        if standing.is_accepted && !self.stale.is_empty() {
            self.problems.push(stale_numbers(&self.write_up));
        }
        if !self.problems.is_empty() {
            return Err(Failure {
                problems: self.problems,
                review: review.filter(|review| review.count() > 0).map(Box::new),
            });
        }
        let popovers = popovers::add(&html, &outline, &self.results, &mut edits);
        let html = edits.apply(&html);
        let mut parts = html.splitn(4, PART).skip(1);
        let [heading, subtitle, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let unread = review.as_ref().filter(|_| !standing.is_accepted);
        let banner = unread.map(review::banner).unwrap_or_default();
        let styles = [
            if popovers.is_empty() { "" } else { popovers::STYLE },
            if unread.is_some() { review::STYLE } else { "" },
            &self.style,
        ];
        let parts = Parts {
            heading,
            subtitle: subtitle.trim_start_matches("</h1>"),
            body,
            index: standing.index.unwrap_or_default(),
            style: &styles.concat(),
            first: &banner,
            last: &popovers,
        };
        let html = shell::page(&self, &parts)?;
        let manifest = Manifest {
            description: self.description.map(|description| description.text),
            unread: unread.is_some(),
            facts: self.facts,
            claims: self.claims,
            accepted: Some(accepted),
            ..Manifest::new(&self.write_up, self.title.text)
        };
        let Self { write_up, notes, warnings, .. } = self;
        Ok(Page { name: write_up.name, html, manifest, review, notes, warnings })
    }
}

fn stale_numbers(write_up: &WriteUp) -> Diagnostic {
    Diagnostic::untrue(format!(
        "{} cannot be accepted while a number in it is stale",
        write_up.path
    ))
    .hint("correct each one, or untie them all with `report accept --force`")
}
