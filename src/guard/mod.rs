//! Which text is a typed result, and which claims are sound.

pub mod wording;
