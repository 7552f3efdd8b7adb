//! CSV, xlsx, JSON, YAML and TOML as facts.

mod decode;
mod foreign;
pub mod json;
pub mod settings;
mod source;
pub mod table;

pub use source::Files;
