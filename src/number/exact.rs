//! Decimals as exact fractions.

use dashu::integer::{IBig, UBig};
use dashu::rational::RBig;

/// Past this power of ten, a decimal is far outside what an `f64` holds.
const LARGEST_EXPONENT: u32 = 2000;

/// The decimal that a finite float prints as, so that 0.1 is one tenth.
pub fn exact(value: f64) -> RBig {
    parse_exact(&format!("{value:e}")).expect("a finite float prints as a decimal")
}

/// The value of a decimal such as `-1.25e3`.
pub fn parse_exact(text: &str) -> Option<RBig> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: IBig = format!("{whole}{fraction}").parse().ok()?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    if exponent.unsigned_abs() > LARGEST_EXPONENT {
        return None;
    }
    let power = UBig::from(10u8).pow(exponent.unsigned_abs() as usize);
    Some(if exponent < 0 { RBig::from_parts(digits, power) } else { RBig::from(digits * power) })
}

/// The float nearest to a fraction.
pub fn nearest(value: &RBig) -> f64 {
    value.to_f64().value()
}
