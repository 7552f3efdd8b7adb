//! What a text becomes.

use crate::diagnostic::Diagnostic;
use crate::markdown::headings::Heading;

#[derive(Default)]
pub struct Document {
    pub html: String,
    /// Its words, without markup.
    pub text: String,
    /// The first-level heading that it opens with, if it was asked to take one: as HTML, and as text.
    pub title: Option<(String, String)>,
    pub sections: Vec<Heading>,
    /// Each block of code in a named language, which the guard does not read: its language and its code.
    pub code: Vec<(String, String)>,
    /// Each typed link or citation that leads to a part of the page, as it is written: `#method`.
    pub links: Vec<String>,
    /// Each problem, with the Markdown that caused it.
    pub problems: Vec<(String, Diagnostic)>,
}
