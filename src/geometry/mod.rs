//! Lines, separability and margin. Nothing here sees the trainer, so each can check the other.

mod line;

pub use line::Line;
