//! Drawing that knows nothing about perceptrons: scales, axes, marks and labels.
//!
//! A figure is `WIDTH` units wide. It is laid out for the type size that a phone needs, and the
//! style sheet makes the type smaller where the figure is shown larger.

mod canvas;
mod cells;
mod envelope;
mod frame;
mod labels;
mod scale;
mod style;
mod svg;
mod ticks;

pub use canvas::{Anchor, Canvas};
pub use cells::Cells;
pub use envelope::{Curve, Envelope};
pub use frame::{Frame, Size};
pub use labels::{LINE_HEIGHT, Space, fit, signed, spread, text_width};
pub use scale::{Extent, Scale};
pub use style::{Ink, Shape, Style};

pub const WIDTH: f64 = 500.0;

/// A place in the figure, from its top left corner, or a pair of data values.
pub type Point = (f64, f64);

/// The point that lies a share of the way from one point to another.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

pub fn distance(from: Point, to: Point) -> f64 {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    (across * across + down * down).sqrt()
}
