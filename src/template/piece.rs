//! What a rendered template hands on: Markdown with placeholders, what fills them, and what was claimed.

use crate::analysis::PlotRequest;
use crate::diagnostic::Diagnostic;
use crate::facts::{FigureRequest, Subject};
use crate::grid::Grid;
use std::sync::Arc;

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
}

/// One evaluation of a claim.
pub struct Claimed {
    /// The `id` of the whole claim.
    pub expression: usize,
    pub holds: bool,
    /// The Markdown that it printed, or would have.
    pub markdown: String,
    /// The value of each operand of its condition, by `id`.
    pub operands: Vec<(usize, serde_json::Value)>,
    /// What lies behind a yes or no, such as the tally behind `separates`.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Rendered {
    pub title: String,
    pub description: String,
    pub body: String,
    pub pieces: Vec<Piece>,
    /// Each printed fact, by its expression's `id`.
    pub facts: Vec<(usize, serde_json::Value)>,
    pub claims: Vec<Claimed>,
    /// Each background passage, as Markdown, by its expression's `id`.
    pub background: Vec<(usize, String)>,
    /// Each read of a run's fact that says how it ended, or that misleads without that.
    pub reads: Vec<RunRead>,
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunRead {
    /// The `id` of the expression that was being printed, tested or stored.
    pub expression: usize,
    pub run: String,
    pub fact: &'static str,
}
