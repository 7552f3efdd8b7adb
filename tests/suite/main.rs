//! The integration tests, as one crate so that they link once.

mod wording;

mod geometry;
mod geometry_margin;
