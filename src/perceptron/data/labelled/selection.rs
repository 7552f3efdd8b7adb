//! What an author can say about a table as a data set.

use crate::files::table::ColumnRef;

/// Which columns and classes make the data set.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub label: ColumnRef,
    pub positive: Option<String>,
    pub negative: Option<String>,
    pub features: Option<Vec<ColumnRef>>,
    /// Without `features`, whether text columns that hold categories are used too.
    pub categorical: bool,
}
