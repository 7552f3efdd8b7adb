//! Tables as people save them: CSV, TSV and xlsx.

mod options;

pub use options::{ColumnRef, Format, Selection};
