//! The one policy by which numbers print: no float noise, no -0, and no 0% or 100% that is not exact.

/// Digits past this many are taken for float noise.
const TRUSTED_DIGITS: usize = 14;
/// A decimal that ends within this many digits is printed whole.
const WHOLE_DIGITS: usize = 10;
/// Any other is rounded to this many.
const ROUNDED_DIGITS: usize = 4;

/// A number for a reader: whole if it is a short decimal, and otherwise rounded, though never to an integer.
pub fn print(value: f64) -> String {
    if !value.is_finite() || (value.fract() == 0.0 && value.abs() < 1e16) {
        return shortest(value);
    }
    let clean = round_significant(value, TRUSTED_DIGITS);
    if round_significant(clean, WHOLE_DIGITS) == clean {
        return shortest(clean);
    }
    let rounded = (ROUNDED_DIGITS..TRUSTED_DIGITS)
        .map(|digits| round_significant(clean, digits))
        .find(|rounded| rounded.fract() != 0.0 || rounded.abs() >= 1e16);
    shortest(rounded.unwrap_or(clean))
}

/// Every digit needed to read the same float back.
pub fn shortest(value: f64) -> String {
    if value == 0.0 {
        "0".to_owned()
    } else if (1e-6..1e16).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

pub fn round_significant(value: f64, digits: usize) -> f64 {
    let rounded = format!("{value:.*e}", digits.saturating_sub(1)).parse::<f64>();
    rounded.ok().filter(|rounded| rounded.is_finite()).unwrap_or(value)
}

/// The decimal of up to 12 digits that a calculation on numbers of this `size` missed only by rounding, or else its result.
pub fn without_noise(result: f64, size: f64) -> f64 {
    if !(1e-10..1e11).contains(&size) {
        return result;
    }
    let unit = libm::pow(10.0, 11.0 - libm::log10(size).floor());
    let decimal = (result * unit).round() / unit + 0.0;
    if (decimal - result).abs() <= 2.0 * f64::EPSILON * size { decimal } else { result }
}

/// Two sums of the same numbers can differ in their last bits, and neither is the greater. Whole numbers have no such noise.
pub fn is_tied(a: f64, b: f64) -> bool {
    let is_noisy = a.fract() != 0.0 || b.fract() != 0.0;
    a == b || (is_noisy && (a - b).abs() <= 4.0 * f64::EPSILON * a.abs().max(b.abs()))
}

/// How many digits follow the point when a float is written out in full.
pub fn decimal_places(value: f64) -> usize {
    value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// A fixed number of decimal places. Halves round away from zero, as they do with a pencil.
pub fn fixed(value: f64, places: usize) -> String {
    if !value.is_finite() {
        return shortest(value);
    }
    let clean = round_significant(value, TRUSTED_DIGITS);
    let is_half = decimal_places(clean) == places + 1 && clean.to_string().ends_with('5');
    let magnitude = if is_half { clean.abs().next_up() } else { value.abs() };
    let digits = if decimal_places(magnitude) < places {
        // Padding the short form keeps binary noise out of the added places.
        let point = if magnitude.fract() == 0.0 { "." } else { "" };
        format!("{magnitude}{point}{}", "0".repeat(places - decimal_places(magnitude)))
    } else {
        format!("{magnitude:.places$}")
    };
    let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    if value < 0.0 && !is_zero { format!("-{digits}") } else { digits }
}

/// A share as a percentage: to `places`, or to one place unless it is whole. It takes more places
/// where fewer would read as exactly none or exactly all.
pub fn percent(share: f64, places: Option<usize>) -> String {
    let value = round_significant(share * 100.0, TRUSTED_DIGITS);
    let fewest = places.unwrap_or(usize::from(value.fract() != 0.0));
    let overstates = |text: &str| {
        text.parse::<f64>().is_ok_and(|read| read != value && (read == 0.0 || read.abs() == 100.0))
    };
    let digits = (fewest..=fewest + TRUSTED_DIGITS)
        .map(|places| fixed(value, places))
        .find(|text| !overstates(text));
    format!("{}%", digits.unwrap_or_else(|| print(value)))
}

/// The decimal places that show so many significant digits of a number of this size.
pub fn places_for(digits: f64, size: f64) -> usize {
    (digits - 1.0 - libm::log10(size).floor()).max(0.0) as usize
}

/// The number that `fixed` prints.
pub fn round(value: f64, places: usize) -> f64 {
    fixed(value, places).parse().unwrap_or(value)
}

/// The whole number at or below, unless only rounding keeps the value below the next.
pub fn floor(value: f64) -> f64 {
    if is_tied(value, value.round()) { value.round() } else { value.floor() }
}

/// A test is significant below this.
pub const SIGNIFICANCE: f64 = 0.05;

/// Three places, or more where those would hide which side of `SIGNIFICANCE` it is on.
pub fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "< 0.001".to_owned(),
        0.9995..1.0 => "> 0.999".to_owned(),
        _ => {
            let is_plain = |places: &usize| p == SIGNIFICANCE || round(p, *places) != SIGNIFICANCE;
            fixed(p, (3..TRUSTED_DIGITS).find(is_plain).unwrap_or(TRUSTED_DIGITS))
        }
    }
}

/// A count in a sentence, with commas between the thousands.
pub fn count(value: usize) -> String {
    grouped(&value.to_string())
}

/// A printed number with commas between its thousands.
pub fn grouped(printed: &str) -> String {
    let start = usize::from(printed.starts_with('-'));
    let end =
        printed[start..].find(|c: char| !c.is_ascii_digit()).map_or(printed.len(), |at| start + at);
    let mut grouped = printed.to_owned();
    for at in (start + 1..end).rev().skip(2).step_by(3) {
        grouped.insert(at, ',');
    }
    grouped
}

/// A printed number as TeX.
pub fn tex(printed: &str) -> String {
    let plain = printed.replace(',', "{,}").replace('%', "\\%");
    plain
        .split_once('e')
        .map_or(plain.clone(), |(digits, power)| format!("{digits} \\times 10^{{{power}}}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn print_drops_noise_and_keeps_short_decimals() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (-0.0, "0"),
            (22.0 / 17.0, "1.294"),
            (0.9375, "0.9375"),
            (1.0 - 1.0 / 300_000.0, "0.999997"),
            (14_104_538.794_123, "14104538.8"),
            (1_700_000_001.0, "1700000001"),
            (3.2e-9, "3.2e-9"),
            (f64::MAX, "1.7976931348623e308"),
        ];
        for (value, text) in cases {
            assert_eq!(print(value), text);
        }
    }

    #[test]
    fn fixed_rounds_as_a_pencil_does() {
        let cases = [
            (0.125, 2, "0.13"),
            (2.675, 2, "2.68"),
            (-0.0004, 3, "0.000"),
            (-0.44, 3, "-0.440"),
            (2.5, 0, "3"),
            (4.0, 1, "4.0"),
        ];
        for (value, places, text) in cases {
            assert_eq!(fixed(value, places), text);
        }
        assert_eq!(fixed(0.1, 20), "0.10000000000000000000");
    }

    #[test]
    fn percent_is_all_or_none_only_when_exact() {
        let cases = [
            (1.0, None, "100%"),
            (0.0, None, "0%"),
            (0.8125, None, "81.3%"),
            (0.07, None, "7%"),
            (0.99996, None, "99.996%"),
            (0.00001, None, "0.001%"),
            (0.996, Some(0), "99.6%"),
        ];
        for (share, places, text) in cases {
            assert_eq!(percent(share, places), text);
        }
    }
}
