//! Review: which of a page's results differ from the accepted ones, and what to reread for them.

mod accepted;
mod changes;
mod diff;
mod first_format;
mod marks;
mod pairing;

pub use accepted::Accepted;
pub use diff::{Line, Words};
pub use marks::{STYLE, banner, list};

use super::edits::Edits;
use super::outline::Outline;
use super::results::ResultKind;
use super::{Draft, Standing};
use accepted::Cause;

/// What to reread on one page.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The page's name, and the path of its source.
    pub name: String,
    pub source: String,
    /// Stale numbers, then sentences, then tables and figures.
    pub changes: Vec<Change>,
    /// How many more there are than are listed.
    pub unlisted: usize,
    /// The author's other passages, in the sections where something changed.
    pub passages: Vec<Excerpt>,
}

impl Review {
    pub fn count(&self) -> usize {
        self.changes.len() + self.unlisted
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// In the source.
    pub line: Option<usize>,
    /// The heading that it stands under.
    pub section: Option<String>,
    /// What changed, unless it is a sentence.
    pub subject: Option<String>,
    pub lines: Vec<Line>,
    /// The passages before and after a table or figure.
    pub around: Vec<String>,
    /// Whether the page has an anchor for it.
    is_on_page: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub line: usize,
    pub text: String,
}

/// A number in a notebook's prose that no longer agrees with the value that it was tied to.
pub struct StaleNumber {
    /// Of its cell.
    pub name: String,
    pub line: usize,
    pub sentence: String,
    pub typed: String,
    pub write: String,
}

/// A draft, with its results as they would be recorded.
pub struct Present<'a> {
    draft: &'a Draft,
    html: &'a str,
    outline: &'a Outline,
    accepted: Accepted,
    /// For each record, the positions of its values among the draft's results.
    members: Vec<Vec<usize>>,
}

impl<'a> Present<'a> {
    pub(super) fn new(draft: &'a Draft, html: &'a str, outline: &'a Outline) -> Self {
        let (accepted, members) = Accepted::of(draft, outline);
        Self { draft, html, outline, accepted, members }
    }
}

/// The results to record, and what there is to reread. An unread page is marked through `edits`.
pub(super) fn decide(
    present: Present,
    standing: Standing,
    edits: &mut Edits,
) -> (Accepted, Option<Review>) {
    let Some(earlier) = standing.earlier else { return (present.accepted, None) };
    let converted = earlier.accepted.is_none().then(|| first_format::accepted(earlier, &present));
    let Some(old) = earlier.accepted.as_ref().or(converted.as_ref()) else {
        return (present.accepted, None);
    };
    let (new, is_notebook) = (&present.accepted, present.draft.settings.is_none());
    let cause = old.cause(new);
    let mut differences = pairing::differences(&old.results, &new.results, cause, is_notebook);
    let is_branch = |&(before, now): &pairing::Difference| {
        let record = now.map(|now| &new.results[now]).or(before.map(|before| &old.results[before]));
        record.is_some_and(|record| record.kind == ResultKind::Branch)
    };
    // A branch may go the other way and print the same.
    if cause == Cause::Grounds && old.passages == new.passages && differences.iter().all(is_branch)
    {
        differences.clear();
    }
    if differences.is_empty() && present.draft.stale.is_empty() {
        return (present.accepted, None);
    }
    if standing.is_accepted {
        let review = changes::review(&present, old, &differences, &mut Edits::default());
        return (present.accepted, Some(review));
    }
    (old.clone(), Some(changes::review(&present, old, &differences, edits)))
}
