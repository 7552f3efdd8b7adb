//! The plain numbers that fill nearly every cell, parsed eight digits at a time.
//!
//! Signs and lengths vary at random from cell to cell, so nothing here branches on them.

use super::numerals::Mark;

/// Room for a sign, 7 digits, a mark, and three words of decimals with the byte after them.
const WINDOW: usize = 40;
/// Any number of this many digits fits in a `u64`.
const MOST_DIGITS: usize = 19;
const ONES: u64 = u64::MAX / 0xff;

const POWERS: [u64; MOST_DIGITS + 1] = {
    let mut powers = [1; MOST_DIGITS + 1];
    let mut places = 1;
    while places <= MOST_DIGITS {
        powers[places] = powers[places - 1] * 10;
        places += 1;
    }
    powers
};

/// The most decimal places, once an exponent has moved the mark.
const MOST_PLACES: usize = 37;

/// For each power of ten, `2^shift / power` rounded down to 64 bits, and that shift.
const RECIPROCALS: [(u64, u32); MOST_PLACES + 1] = {
    let mut reciprocals = [(0, 0); MOST_PLACES + 1];
    let mut places = 0;
    while places <= MOST_PLACES {
        // Long division, a bit at a time.
        let power = 10u128.pow(places as u32);
        let (mut quotient, mut remainder, mut shift) = ((1 / power) as u64, 1 % power, 0);
        while quotient >> 63 == 0 {
            quotient = 2 * quotient + (2 * remainder / power) as u64;
            remainder = 2 * remainder % power;
            shift += 1;
        }
        reciprocals[places] = (quotient, shift);
        places += 1;
    }
    reciprocals
};

/// The finite number that `bytes` start with, correctly rounded, and its length. It has the given
/// decimal mark, or none.
#[inline(always)]
pub fn leading(bytes: &[u8], mark: Option<Mark>) -> Option<(f64, usize)> {
    if let Some(window) = bytes.first_chunk()
        && let Some(number) = short(window, mark)
    {
        return Some(number);
    }
    general(bytes, mark)
}

/// Gives up on long, huge and tiny numbers, and on near ties.
#[inline(always)]
fn short(window: &[u8; WINDOW], mark: Option<Mark>) -> Option<(f64, usize)> {
    let word = |at: usize| {
        let bytes = window[at..].first_chunk().expect("the window has room");
        u64::from_le_bytes(*bytes) ^ (ONES * u64::from(b'0'))
    };
    // A minus is read as a leading zero. The first byte is checked apart, so that finding the end
    // of this cell, which the next must wait for, does not wait for the sign.
    let negative = u64::from(window[0] == b'-');
    let length = count_digits(word(0) & !0xff);
    let head = word(0) ^ (negative * u64::from(b'-' ^ b'0'));
    if head as u8 > 9 || length == 8 || length as u64 == negative {
        return None;
    }
    let whole = join_digits(head, length);
    let (digits, places, end) = if mark.is_some_and(|mark| window[length] == mark as u8) {
        let first = word(length + 1);
        let places = count_digits(first);
        if places < 8 {
            (whole * POWERS[places] + join_digits(first, places), places, length + 1 + places)
        } else {
            let (second, third) = (word(length + 9), word(length + 17));
            let more = count_digits(second);
            let last = count_digits(third) * (more / 8);
            let places = 8 + more + last;
            if places + (length - negative as usize) * usize::from(whole > 0) > MOST_DIGITS {
                return None;
            }
            let digits = (whole * POWERS[8] + join_digits(first, 8)) * POWERS[more]
                + join_digits(second, more);
            (digits * POWERS[last] + join_digits(third, last), places, length + 1 + places)
        }
    } else {
        (whole, 0, length)
    };
    let (magnitude, end) = if window[end] | 0x20 == b'e' {
        let places = places.checked_add_signed(-exponent(&window[end + 1..])?)?;
        (divide(digits, places)?, end + 4)
    } else if places == 0 {
        (digits as i64 as f64, end)
    } else if places < 8 {
        // Both are exact in a float, so the division is the only rounding.
        (digits as i64 as f64 / POWERS[places] as i64 as f64, end)
    } else {
        (divide(digits, places)?, end)
    };
    Some((f64::from_bits(magnitude.to_bits() | negative << 63), end))
}

/// A sign and two digits, as C and Python write an exponent.
#[inline(always)]
fn exponent(bytes: &[u8]) -> Option<isize> {
    let [sign, tens, units, after] = *bytes.first_chunk()?;
    // The comma lies between the plus and the minus.
    let sign = isize::from(b',') - isize::from(sign);
    let size = 10 * isize::from(tens & 0xf) + isize::from(units & 0xf);
    let has_two_digits = tens.is_ascii_digit() && units.is_ascii_digit() && !after.is_ascii_digit();
    (sign * sign == 1 && has_two_digits).then_some(sign * size)
}

/// How many of a word's bytes, from the lowest, are 0 to 9.
#[inline(always)]
fn count_digits(word: u64) -> usize {
    let over_nine = (word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80);
    over_nine.trailing_zeros() as usize / 8
}

/// The number whose digits are a word's lowest `count` bytes.
#[inline(always)]
fn join_digits(word: u64, count: usize) -> u64 {
    let digits = word.checked_shl(64 - 8 * count as u32).unwrap_or(0);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// `digits / 10^places`, unless it is too near halfway between two floats to tell.
#[inline(always)]
fn divide(digits: u64, places: usize) -> Option<f64> {
    let (reciprocal, shift) = *RECIPROCALS.get(places)?;
    let zeros = digits.leading_zeros();
    let product = u128::from(digits.checked_shl(zeros)?) * u128::from(reciprocal);
    // The true quotient, scaled alike, lies between `low` and `low + 2`. If they round to one
    // float, so does it.
    let low = (product >> 66) as i64;
    let scale = f64::from_bits(u64::from(1023 + 66 - shift - zeros) << 52);
    (low as f64 == (low + 2) as f64).then_some(low as f64 * scale)
}

#[inline(never)]
fn general(bytes: &[u8], mark: Option<Mark>) -> Option<(f64, usize)> {
    if !matches!(bytes.first()?, b'0'..=b'9' | b'-' | b'+' | b'.') {
        return None;
    }
    let parsed = if mark == Some(Mark::Point) {
        fast_float2::parse_partial(bytes)
    } else {
        let mut copy = [0; WINDOW];
        for (to, &from) in copy.iter_mut().zip(bytes) {
            *to = match from {
                b',' if mark.is_some() => b'.',
                b'.' => 0,
                _ => from,
            };
        }
        fast_float2::parse_partial(copy)
    };
    parsed.ok().filter(|(value, _)| f64::is_finite(*value))
}
