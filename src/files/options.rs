//! What an author can say about a file of results.

use super::table::Format;
use crate::diagnostic::{Diagnostic, Result, suggest};

/// All that its reading depends on.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Format,
    /// The columns or keys whose values stay as the file spells them.
    pub text: Vec<String>,
    /// The columns that hold numbers, however they are spelled.
    pub numbers: Vec<String>,
    /// More words that stand for no value.
    pub missing: Vec<String>,
    /// Whether the last row holds totals, and so is left out.
    pub totals: Option<bool>,
}

/// Fails unless the file has all the names that the setting `key` lists.
pub fn check_names(
    path: &str,
    key: &'static str,
    listed: &[String],
    known: &[String],
) -> Result<()> {
    listed.iter().find(|name| !known.contains(name)).map_or(Ok(()), |name| {
        Err(Diagnostic::invalid(format!("{path} has no `{name}`, which `{key}` names"))
            .key(key)
            .hint(suggest(name, known)))
    })
}
