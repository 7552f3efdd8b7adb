//! Front matter to checked settings.

mod settings;

pub use settings::*;
