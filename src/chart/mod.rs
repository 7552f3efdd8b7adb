//! Charts as SVG, on plotters.

pub mod bars;
pub mod draw;
pub mod key;
mod plot;

pub use plot::{Kind, Series, X, YScale, plot};

use draw::Canvas;

/// What goes inside a `<figure>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// The SVG, or the stepper's markup.
    pub html: String,
    pub alt: String,
    /// Plain text to follow the caption: what the marks mean, and what was thinned or left out.
    pub note: Option<String>,
}

impl Drawing {
    pub fn new(canvas: &Canvas, alt: String, notes: &[String]) -> Self {
        Self::with_html(canvas.image(&canvas.take(), &alt), alt, notes)
    }

    pub fn with_html(html: String, alt: String, notes: &[String]) -> Self {
        Self { html, alt, note: (!notes.is_empty()).then(|| notes.join(" ")) }
    }
}
