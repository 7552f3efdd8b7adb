//! The plain numbers that fill nearly every cell, parsed eight cells and eight digits at a time.
//!
//! Signs and lengths vary at random from cell to cell, so nothing here branches on one cell's.
//! A number is either rounded correctly or left for `numerals`, whatever the processor.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8, u16x32, u32x16, u64x8};

use super::numerals::Mark;

pub const LANES: usize = 8;
/// Room for three words of digits, and a word that starts where they end.
const WINDOW: usize = 32;
const ONES: u64 = u64::MAX / 0xff;
const ZEROS: u64 = ONES * b'0' as u64;
/// The largest power of ten that a float holds exactly.
const EXACT_POWER: u64 = 22;

pub struct Parsed {
    pub values: [f64; LANES],
    /// How far it is to each next cell.
    pub steps: [u64; LANES],
    /// A bit for each cell that is no plain number, and so has no value and a step of zero.
    pub failed: u64,
}

/// The cells at `starts`, which have the given decimal mark or none.
#[inline(always)]
pub fn parse<V: Simd>(
    simd: V,
    bytes: &[u8],
    starts: &[usize; LANES],
    mark: Option<Mark>,
    delimiter: u8,
) -> Parsed {
    let mut windows = [&[0; WINDOW]; LANES];
    for (window, &start) in windows.iter_mut().zip(starts) {
        *window = bytes.get(start..).and_then(<[u8]>::first_chunk).unwrap_or(window);
    }
    let none = u64x8::splat(simd, 0);

    // A minus is read as a leading zero. So is the mark, once the digits before it have moved up.
    let first = words(simd, &windows, [0; LANES]);
    let is_negative = (first & 0xff).simd_eq(u64::from(b'-'));
    let first = is_negative.select(first ^ u64::from(b'-' ^ b'0'), first);
    let whole = Digits::leading(first);
    let mut is_plain = whole.bits.simd_gt(is_negative.select(none + 8, none));
    let has_mark = whole.next.simd_eq(mark.map_or(u64::MAX, |mark| mark as u64));
    let closed_up = (first & whole.mask) << 8 | first & (!whole.mask << 8) | u64::from(b'0');
    let head = Digits::leading(has_mark.select(closed_up, first));

    let (mut parts, mut bits, mut next) = ([head.value(); 3], head.bits, head.next);
    let mut filled = 1;
    while filled < 3 && (bits.simd_eq(64 * filled as u64) | is_exponent(next)).any_true() {
        let goes_on = bits.simd_eq(64 * filled as u64);
        let more =
            Digits::leading(goes_on.select(words(simd, &windows, [8 * filled; LANES]), none));
        (parts[filled], bits, next) =
            (more.value(), bits + more.bits, goes_on.select(more.next, next));
        filled += 1;
    }
    let mut lengths = bits >> 3;
    // Each word is padded with zeros, so this many of the digits are decimals.
    let mut places = none + 8 * filled as u64 - has_mark.select((whole.bits >> 3) + 1, lengths);

    let magnitudes = match filled {
        // Both sides are exact, even 16 digits that end in zero, so only the division rounds.
        1 => parts[0] / power_of_ten(places, 3),
        2 => (parts[0] * 1e8 + parts[1]) / power_of_ten(places, 4),
        _ => {
            let has_exponent = is_exponent(next);
            if has_exponent.any_true() {
                let tail = words(simd, &windows, lengths.to_array().map(|length| length as usize));
                let (shifted, is_usual) = with_exponent(places, tail);
                is_plain &= !has_exponent | is_usual;
                places = has_exponent.select(shifted, places);
                lengths = has_exponent.select(lengths + 4, lengths);
                next = has_exponent.select(tail >> 32 & 0xff, next);
            }
            let (magnitudes, is_sure) = long_quotient(parts, places);
            is_plain &= is_sure;
            magnitudes
        }
    };
    is_plain &= next.simd_eq(u64::from(delimiter))
        | next.simd_eq(u64::from(b'\n'))
        | next.simd_eq(u64::from(b'\r'));
    Parsed {
        values: is_negative.select(-magnitudes, magnitudes).to_array(),
        steps: is_plain.select(lengths + 1, none).to_array(),
        failed: (!is_plain).to_bitmask(),
    }
}

#[inline(always)]
fn words<V: Simd>(simd: V, windows: &[&[u8; WINDOW]; LANES], at: [usize; LANES]) -> u64x8<V> {
    let mut words = [0; LANES];
    for lane in 0..LANES {
        words[lane] =
            windows[lane][at[lane]..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
    }
    u64x8::from_slice(simd, &words)
}

/// The digits that each word starts with.
struct Digits<V: Simd> {
    word: u64x8<V>,
    mask: u64x8<V>,
    /// Eight for each.
    bits: u64x8<V>,
    /// The byte after them, or a digit if they fill the word.
    next: u64x8<V>,
}

impl<V: Simd> Digits<V> {
    #[inline(always)]
    fn leading(word: u64x8<V>) -> Self {
        let values = word ^ ZEROS;
        let over_nine = ((values + ONES * 0x76) | values) >> 7 & ONES;
        let mask = (over_nine - 1) & !over_nine;
        let bits = mask.count_ones();
        Self { word, mask, bits, next: word >> (bits & 63) & 0xff }
    }

    /// With zeros after them, to make eight.
    #[inline(always)]
    fn value(&self) -> f64x8<V> {
        let digits: u16x32<V> = ((self.word ^ ZEROS) & self.mask).bitcast();
        let pairs: u32x16<V> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
        let fours: u64x8<V> = ((pairs * (100 << 16 | 1)) >> 16).bitcast();
        ((fours * (10_000 << 32 | 1)) >> 32).to_float()
    }
}

#[inline(always)]
fn is_exponent<V: Simd>(byte: u64x8<V>) -> mask64x8<V> {
    (byte | 0x20).simd_eq(u64::from(b'e'))
}

/// The places after an exponent, and whether it is a sign and two digits, as C and Python write it.
#[inline(always)]
fn with_exponent<V: Simd>(places: u64x8<V>, tail: u64x8<V>) -> (u64x8<V>, mask64x8<V>) {
    let (sign, tens, units) =
        (tail >> 8 & 0xff, (tail ^ ZEROS) >> 16 & 0xff, (tail ^ ZEROS) >> 24 & 0xff);
    let (is_minus, size) = (sign.simd_eq(u64::from(b'-')), tens * 10 + units);
    let is_usual = (is_minus | sign.simd_eq(u64::from(b'+'))) & tens.simd_le(9) & units.simd_le(9);
    (is_minus.select(places + size, places - size), is_usual)
}

/// For powers of so many bits, up to `EXACT_POWER`.
#[inline(always)]
fn power_of_ten<V: Simd>(power: u64x8<V>, bits: usize) -> f64x8<V> {
    let mut product = f64x8::splat(power.simd, 1.0);
    for (bit, factor) in [1e1, 1e2, 1e4, 1e8, 1e16].into_iter().enumerate().take(bits) {
        product = (power & 1u64 << bit).simd_eq(0).select(product, product * factor);
    }
    product
}

/// 24 digits over a power of ten, unless that is too near halfway between two floats to tell.
/// Each number on the way is the sum of a float and a much smaller one.
#[inline(always)]
fn long_quotient<V: Simd>(parts: [f64x8<V>; 3], places: u64x8<V>) -> (f64x8<V>, mask64x8<V>) {
    let (top, middle) = (parts[0] * 1e16, parts[1] * 1e8);
    let sum = top + middle;
    let rest = (middle - (sum - top)) + parts[0].mul_add_precise(1e16, -top) + parts[2];
    let mut number = (sum + rest, rest - ((sum + rest) - sum));

    let exact = places.min(EXACT_POWER);
    number = divide(number, power_of_ten(exact, 5));
    if places.simd_gt(EXACT_POWER).any_true() {
        number = divide(number, power_of_ten(places - exact, 5));
    }
    let (high, low) = number;
    let is_sure = (high + low * (1.0 - 1e-6)).simd_eq(high + low * (1.0 + 1e-6));
    (high + low, is_sure & places.simd_le(2 * EXACT_POWER))
}

#[inline(always)]
fn divide<V: Simd>((high, low): (f64x8<V>, f64x8<V>), by: f64x8<V>) -> (f64x8<V>, f64x8<V>) {
    let quotient = high / by;
    (quotient, (quotient.mul_add_precise(-by, high) + low) / by)
}
