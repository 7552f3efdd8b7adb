//! What a fact is, and what a source of facts must supply.

mod column;
mod json;
mod list;
mod meaning;
mod record;
mod value;

pub use column::{Column, Groups};
pub use json::{JsonBudget, json, leaves};
pub use list::{Columns, List};
pub use meaning::{Caveat, Meaning};
pub use record::{Entries, Fields, FigureRequest, Record, Subject, field, no_field, path_to};
pub use value::{EXACT_FLOATS, Fact};
