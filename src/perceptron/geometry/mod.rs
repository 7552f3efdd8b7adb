//! Lines, separability and margin. Nothing here sees the trainer, so each can check the other.
//!
//! Solvers only propose. An answer is given once it has been checked in exact arithmetic.

mod active_set;
mod cone;
mod double;
mod frame;
mod hull;
mod kernel;
mod line;
mod margin;
mod modular;
mod overlap;
mod real;
mod rounding;
mod score;
mod search;
mod separability;
mod solution;
mod work;

pub use hull::convex_hull;
pub use line::Line;
pub use margin::{Margin, margin, radius, widest_line};
pub use overlap::Overlap;
pub use score::{exact_dot, exact_signs};
pub use separability::{Separability, separability};
