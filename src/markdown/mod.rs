//! All contact with the Markdown parser.

mod fill;
mod highlight;
mod links;
mod maths;
pub mod prose;
mod raw;
mod render;

pub use fill::{Fill, Fills, Form};
pub use highlight::highlight;
pub use render::{Document, Heading, render};
