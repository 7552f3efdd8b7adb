//! Data sets: generators, tables, splits and scaling.

mod rows;

mod decode;
pub mod json;
pub mod table;

mod recipe;
mod set;

pub use recipe::{Gate, HoldOut, Origin, Recipe};
pub use rows::Rows;
pub use set::DataSet;
