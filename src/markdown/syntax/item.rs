//! What the stream is made of.

use std::ops::Range;

use pulldown_cmark::Event;

use crate::markdown::html;

/// Stands wherever a fact is printed, in the text that the guard reads.
pub const HOLE: char = '\u{e000}';
/// The class of a heading that takes no number.
pub const UNNUMBERED: &str = "unnumbered";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    WriteUp,
    /// No references, and any tag is an element.
    Notebook,
}

#[derive(Clone)]
pub enum Item<'a> {
    /// Never raw HTML. A heading's `id` is its label.
    Markdown(Event<'a>),
    Formula(Formula),
    Tag(html::Tag),
    /// As it was written.
    Comment(String),
    Reference(Reference),
    /// The `[` or `]` around references, and whether one of them cites a work.
    Bracket {
        opens: bool,
        cites: bool,
    },
    /// Starts the caption of the table before it, or of an image.
    Caption {
        label: Option<String>,
        image: Option<String>,
    },
    CaptionEnd,
    /// A `{#fig-x}` that follows nothing which it could label, or `None` for `{-}`.
    Label(Option<String>),
    /// The name in a `[^name]` that nothing defines.
    MissingFootnote(String),
}

#[derive(Clone)]
pub struct Formula {
    pub tex: String,
    pub is_display: bool,
    pub label: Option<String>,
}

#[derive(Clone)]
pub struct Reference {
    pub key: String,
    pub form: ReferenceForm,
    /// Whether it names a part of the page, and not a work.
    pub is_label: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceForm {
    /// `@key`
    Running,
    /// `[@key]`
    Bracketed,
    /// `[-@key]` and `\ref{key}`
    Number,
    /// `\eqref{key}`
    Equation,
}

pub type Items<'a> = Vec<(Item<'a>, Range<usize>)>;
