//! What a rendered template hands on: Markdown with placeholders, what fills them, and what was claimed.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::analysis::PlotRequest;
use crate::diagnostic::Diagnostic;
use crate::facts::{FigureRequest, Subject};
use crate::grid::Grid;

/// What stands behind one placeholder. Strings called `markdown` may hold earlier placeholders.
#[derive(Clone)]
pub enum Piece {
    /// A printed value. `expression` is absent for text that no fact fed.
    Value {
        text: String,
        is_number: bool,
        expression: Option<usize>,
    },
    Claim {
        markdown: String,
        condition: usize,
    },
    Answer {
        markdown: String,
        label: Option<String>,
    },
    Equation {
        tex: String,
        expression: usize,
    },
    Listing {
        path: String,
        anchor: Option<String>,
        caption: Option<String>,
        expression: usize,
    },
    Figure {
        picture: Box<Picture>,
        /// The titles of its axes that a fact decided, which are results as its data are.
        titles: String,
        caption: Option<String>,
        label: Option<String>,
        expression: usize,
    },
    Table {
        grid: Box<Grid>,
        caption: Option<String>,
        label: Option<String>,
        expression: usize,
    },
}

/// What a figure shows.
#[derive(Clone)]
pub enum Picture {
    Of(Arc<dyn Subject>, FigureRequest),
    Plot(PlotRequest),
    /// A file, by its path from the write-up.
    Image(String),
}

/// One evaluation of a claim.
#[derive(Clone)]
pub struct Claimed {
    /// Its position among the pieces.
    pub piece: usize,
    /// The `id` of the whole claim.
    pub expression: usize,
    pub holds: bool,
    /// The Markdown that it printed, or would have.
    pub markdown: String,
    /// The value of each operand of its condition, by `id`.
    pub operands: Vec<(usize, serde_json::Value)>,
    /// The `id` of each operand that is a share.
    pub shares: Vec<usize>,
    /// What lies behind a yes or no, such as a tally.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Rendered {
    pub title: String,
    pub description: String,
    pub body: String,
    pub pieces: Vec<Piece>,
    pub facts: Vec<Printed>,
    pub claims: Vec<Claimed>,
    /// Each background passage, as Markdown, by its expression's `id`.
    pub background: Vec<(usize, String)>,
    /// Each time that a fact decided a branch or a loop: the `id` of the condition with 0 or 1, or of the list with its turns.
    pub branches: Vec<(usize, usize)>,
    /// The `id` of each fraction that was taken for a condition, which says only that it is not zero.
    pub fractions_tested: BTreeSet<usize>,
    pub problems: Vec<Diagnostic>,
}

/// A fact that was printed.
#[derive(Clone)]
pub struct Printed {
    /// Its position among the pieces.
    pub piece: usize,
    pub expression: usize,
    pub value: serde_json::Value,
}

impl Rendered {
    /// Notes the fact behind the next piece.
    pub(super) fn record(&mut self, expression: usize, value: serde_json::Value) {
        self.facts.push(Printed { piece: self.pieces.len(), expression, value });
    }

    /// Notes that the next piece is an earlier one, reworded. Only a value's new text is published.
    pub(super) fn repeat(&mut self, earlier: usize, text: Option<&str>) {
        let piece = self.pieces.len();
        if let Ok(at) = self.facts.binary_search_by_key(&earlier, |fact| fact.piece) {
            let Printed { expression, value, .. } = self.facts[at].clone();
            self.facts.push(Printed { piece, expression, value: text.map_or(value, Into::into) });
        }
        if let Ok(at) = self.claims.binary_search_by_key(&earlier, |claim| claim.piece) {
            self.claims.push(Claimed { piece, ..self.claims[at].clone() });
        }
    }

    /// All the Markdown: the page's own, and that within pieces.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let within = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Claim { markdown, .. } | Piece::Answer { markdown, .. } => Some(markdown),
            Piece::Listing { caption, .. }
            | Piece::Figure { caption, .. }
            | Piece::Table { caption, .. } => caption.as_ref(),
            Piece::Value { .. } | Piece::Equation { .. } => None,
        });
        [&self.title, &self.description, &self.body].into_iter().chain(within)
    }
}
