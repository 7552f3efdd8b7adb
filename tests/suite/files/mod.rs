mod documents;
mod key;
mod pages;
mod properties;
mod reading;
mod results;
mod sharing;
pub mod support;
mod workbooks;
