//! What a review lists.

use super::diff::Line;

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
    pub(super) is_on_page: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub line: usize,
    pub text: String,
}
