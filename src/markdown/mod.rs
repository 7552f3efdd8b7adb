//! All contact with the Markdown parser.

pub mod prose;
