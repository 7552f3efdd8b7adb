//! CSV, xlsx, JSON, YAML and TOML as facts.

mod decode;
pub mod foreign;
pub mod json;
pub mod table;
