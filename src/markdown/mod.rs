//! All contact with the Markdown parser.

mod fill;
mod links;
mod maths;
pub mod prose;
mod raw;
mod render;

pub use fill::{Fill, Fills, Form};
pub use render::{Document, Heading, render};
