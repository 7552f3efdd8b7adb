mod json;
mod properties;
mod reading;
pub mod support;
mod workbooks;
