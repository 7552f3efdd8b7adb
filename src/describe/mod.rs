//! Facts to sentences and alt text.

pub mod alt;
