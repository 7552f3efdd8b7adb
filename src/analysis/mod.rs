//! Selecting, grouping, comparing and plotting rows.

mod buckets;
mod compare;
mod comparison;
mod merge;
mod pivot;
mod plot;
mod select;
mod sort;
mod summary;
mod tabulate;

pub use compare::compare;
pub use comparison::Question;
pub use merge::merge;
pub use pivot::{PivotRequest, pivot};
pub use plot::{PlotRequest, plot};
pub use select::{Choices, check_spelling, having, passing, passing_numbers};
pub use sort::{By, extremes, gather, sort};
pub use summary::summarise;
pub use tabulate::{CellFormat, check_shares, tabulate};
