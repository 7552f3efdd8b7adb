//! Selecting, grouping, comparing and plotting rows.

mod plot;

pub use plot::{PlotRequest, plot};
