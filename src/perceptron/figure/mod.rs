//! Facts to SVG.

mod boundary;
mod certificate;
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
pub use scores::scores;
pub use steps::{step, steps};
pub use sweep::sweep;

use crate::chart::Drawing;
