//! What a fact is, and what a source of facts must supply.

mod column;
mod json;
mod list;
mod meaning;
mod order;
mod record;
mod remarks;
mod source;
mod text_order;
mod value;
mod write_up;

pub use column::{Column, Groups};
pub use json::{JsonBudget, json, leaves};
pub use list::{Columns, List};
pub use meaning::{Caveat, Meaning};
pub use order::{SortKey, is_ordered_by_key, order, order_numbers, ordered_bits, require_alike};
pub use record::{Entries, Fields, FigureRequest, Record, Subject, field, no_field, path_to};
pub use remarks::Remarks;
pub use source::{FactSource, Heading, Loaded, Loader, Settings, Sources, root};
pub use value::{EXACT_FLOATS, Fact};
pub use write_up::{Declared, Facts, unknown_name};
