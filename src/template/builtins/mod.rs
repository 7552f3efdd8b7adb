//! The filters, tests and functions. `table` lists them all, and the other files hold what they do.

mod analysis;
mod blocks;
mod call;
mod checks;
mod format;
mod lists;
mod numbers;
mod selection;
mod table;
mod texts;

pub use call::{Builtin, Call, Carries, Group, Run};
pub use table::{FILTERS, FUNCTIONS, TESTS};
