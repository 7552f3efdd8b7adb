//! A short text that stands for the data in a figure.

use std::fmt;

/// A digest of records, in any order. Accepted pages hold it, so its arithmetic must never change.
/// It notices accidents, and is no defence against forgery.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fingerprint(u64);

/// The finaliser of SplitMix64, in which each bit of the input reaches each bit of the output.
fn mix(state: u64, word: u64) -> u64 {
    let mut bits = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Fingerprint {
    /// A whole number that stands for a text in a record.
    pub fn name(text: &str) -> f64 {
        (text.bytes().fold(0, |state, byte| mix(state, byte.into())) >> 11) as f64
    }

    /// Adds one record. The order of its values counts.
    pub fn add(&mut self, values: impl IntoIterator<Item = f64>) {
        // Adding zero makes −0 and 0 the same.
        let record = values.into_iter().fold(0, |state, value| mix(state, (value + 0.0).to_bits()));
        self.0 = self.0.wrapping_add(record);
    }

    pub fn with(mut self, name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        self.add([Self::name(name)].into_iter().chain(values));
        self
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
