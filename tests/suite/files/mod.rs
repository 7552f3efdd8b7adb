mod documents;
mod key;
mod properties;
mod reading;
mod results;
mod sharing;
pub mod support;
mod workbooks;
