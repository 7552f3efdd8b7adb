//! Charts on plotters. Nothing here knows of facts or of any experiment.
//!
//! A figure is `WIDTH` units wide. It is laid out for the type size that a phone needs, and the
//! style sheet makes the type smaller where the figure is shown larger.

mod axes;
pub mod bars;
mod canvas;
mod cells;
pub mod dates;
mod drawing;
mod elements;
mod envelope;
mod extent;
mod fingerprint;
pub mod key;
mod labels;
mod palette;
pub mod plot;
mod scale;
mod series;
mod space;
mod style;
mod svg;
mod ticks;

pub use axes::{Chart, Size};
pub use canvas::{Anchor, Canvas};
pub use cells::Cells;
pub use drawing::Drawing;
pub use envelope::{Curve, Envelope};
pub use extent::Extent;
pub use fingerprint::Fingerprint;
pub use labels::{fit, fit_apart, signed, text_width};
pub use scale::Scale;
pub use series::{Bar, Direction};
pub use space::Space;
pub use style::{Ink, Shape, Style};
pub use ticks::Step;

pub const WIDTH: f64 = 500.0;

/// A pair of data values, or a place in the figure, from its top left corner.
pub type Point = (f64, f64);

/// The point that lies a share of the way from one point to another.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    // In halves, because the whole difference can overflow.
    let mix = |from: f64, to: f64| {
        let half = (to / 2.0 - from / 2.0) * share;
        from + half + half
    };
    (mix(from.0, to.0), mix(from.1, to.1))
}

pub fn distance(from: Point, to: Point) -> f64 {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    (across * across + down * down).sqrt()
}
