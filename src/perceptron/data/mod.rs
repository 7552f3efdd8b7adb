//! Data sets: generators, tables, splits and scaling.

mod copies;
mod generate;
pub mod labelled;
pub mod random;
mod recipe;
mod rows;
mod scaling;
mod set;
pub mod split;

pub use copies::Copies;
pub use generate::TWO_LINES_POINTS;
pub use recipe::{Gate, HoldOut, Origin, Recipe, TableFile};
pub use rows::Rows;
pub use scaling::Scaling;
pub use set::DataSet;
