//! The integration tests, as one crate so that they link once.

mod wording;

mod geometry;
mod geometry_margin;
mod training;

mod training_data;

mod training_properties;
