//! Arithmetic and printing.

mod decimal;
mod exact;
mod print;
pub mod statistics;
pub mod student;
mod words;

pub use decimal::{Decimal, decimal_product};
pub use exact::{exact, nearest, parse_exact};
pub use print::{
    SIGNIFICANCE, count, decimal_places, fixed, floor, grouped, is_tied, p_value, percent,
    places_for, print, round, round_significant, shortest, tex, without_noise,
};
pub use statistics::largest_magnitude;
pub use words::{counted, ordinal, plural, words};

/// A float as a key. Its low bits are often all zero, and a hash table leans on them.
pub fn hash_key(value: f64) -> u64 {
    value.to_bits() ^ (value.to_bits() >> 32)
}
