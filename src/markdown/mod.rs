//! All contact with the Markdown, HTML and TeX parsers.

mod cells;
mod fill;
pub mod foreign;
mod headings;
mod highlight;
mod html;
mod links;
pub mod literal;
mod maths;
mod numbered;
mod outline;
mod output;
mod plain;
pub mod prose;
mod raw;
mod render;
mod syntax;
mod targets;

pub use cells::{Cell, Cells};
pub use fill::{Fill, Fills, Form};
pub use headings::Heading;
pub use highlight::highlight;
pub use links::{embed_image, image_type};
pub use literal::literal;
pub use maths::{Macros, is_drawable};
pub use numbered::Numbered;
pub use outline::{Entry, outline};
pub use plain::Plain;
pub use render::{Document, dead_links, render, render_body};
pub use syntax::is_key;
pub use targets::{Cited, Targets};
