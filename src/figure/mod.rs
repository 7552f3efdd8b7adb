//! Facts to SVG.

mod bars;
mod boundary;
mod certificate;
mod cloud;
mod draw;
mod example;
mod features;
mod history;
mod key;
mod plane;
mod plot;
mod scores;
mod steps;
mod sweep;

pub use boundary::{Beside, boundary, points};
pub use certificate::certificate;
pub use example::example;
pub use features::features;
pub use history::{mistakes, weights};
pub use plot::{Kind, Series, X, YScale, plot};
pub use scores::scores;
pub use steps::{step, steps};
pub use sweep::sweep;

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
    fn new(canvas: &Canvas, alt: String, notes: &[String]) -> Self {
        Self::with_html(canvas.image(&canvas.take(), &alt), alt, notes)
    }

    fn with_html(html: String, alt: String, notes: &[String]) -> Self {
        Self { html, alt, note: (!notes.is_empty()).then(|| notes.join(" ")) }
    }
}
