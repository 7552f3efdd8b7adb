//! The figures of data sets, lines, runs and sweeps.

mod boundary;
mod certificate;
pub(super) mod choice;
mod cloud;
mod example;
mod features;
mod history;
mod plane;
mod scores;
mod steps;
mod sweep;

pub use boundary::{Beside, boundary, points};
pub use certificate::certificate;
pub use example::example;
pub use features::features;
pub use history::{mistakes, weights};
pub use plane::Part;
pub use scores::scores;
pub use steps::{step, steps};
pub use sweep::sweep;

use crate::chart::Drawing;
use crate::perceptron::geometry::Line;

/// A line's part in a fingerprint.
fn coefficients(line: &Line) -> impl Iterator<Item = f64> {
    line.weights.iter().copied().chain([line.bias])
}
