//! What a fact means, beyond its value. The compiler's rules act on this, and never on a fact's name.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Default)]
pub struct Meaning {
    /// It lies from 0 to 1, so a `%` after it would misstate it.
    pub is_share: bool,
    /// All the words that it could have been. To compare it with any other is a slip.
    pub words: Vec<&'static str>,
    /// Set when this word settles nothing: the error for a condition that does not allow for it.
    pub unsettled: Option<Arc<Diagnostic>>,
    /// How it prints, where the usual rounding would mislead.
    pub printed: Option<Arc<dyn Fn() -> String + Send + Sync>>,
    /// What a page that uses it must also say. On a list, this goes for its length.
    pub needs: Option<Arc<Caveat>>,
    /// The topic of the caveats that using this fact answers.
    pub states: Option<Arc<str>>,
    /// What lies behind it, as a note for a false claim: "`line.guess` gets 13 of 16 rows right".
    pub behind: Option<Arc<str>>,
    /// For text from a file that might have been a number: the error if it is used as one.
    pub not_a_number: Option<Arc<Diagnostic>>,
    /// For a key that a file lacks, which only `is defined` may ask about: the error for any other use.
    pub misnamed: Option<Arc<Diagnostic>>,
    /// For a list whose items also have names.
    pub parts: &'static [&'static str],
}

/// Something that must be said beside a fact.
pub struct Caveat {
    pub topic: Arc<str>,
    /// The error for a page that leaves it out.
    pub unsaid: Diagnostic,
}
