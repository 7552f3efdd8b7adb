//! A table as labelled rows: which columns become features, and which rows are left out.

mod bookkeeping;
mod categories;
mod encode;
mod features;
mod giveaways;
mod labels;
mod ranges;
mod reading;
mod select;
mod selection;

pub use categories::Class;
pub use reading::{Labelled, Reading, Reason, Skipped};
pub use select::{contrasts, select};
pub use selection::Selection;
