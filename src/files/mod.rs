//! CSV, xlsx, JSON, YAML and TOML as facts.

mod decode;
mod dictionary;
mod document;
mod key;
mod options;
mod parallel;
mod scalar;
pub mod settings;
mod source;
mod syntax;
pub mod table;

pub use decode::encoding;
pub use options::Options;
pub use source::{Files, Read, read};
