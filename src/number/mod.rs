//! Arithmetic and printing.

mod exact;
mod print;
mod words;

pub use exact::{exact, parse_exact};
pub use print::{count, decimal_places, fixed, percent, print, round_significant, shortest};
pub use words::{counted, ordinal, plural, words};
