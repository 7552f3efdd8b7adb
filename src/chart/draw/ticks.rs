//! Round values along an axis, and their labels.

use super::{Extent, signed};
use crate::number;

/// Labels longer than this are written with an exponent, or from an origin.
const LONGEST_LABEL: usize = 9;

pub struct Ticks {
    pub marks: Vec<(f64, String)>,
    /// What the labels count from, when the values share many leading digits.
    pub origin: Option<f64>,
}

/// The float nearest to `digits × 10^power`. Multiplying would add noise.
fn decimal(digits: i64, power: i32) -> f64 {
    format!("{digits}e{power}").parse().expect("two integers make a float")
}

/// Multiples of 1, 2 or 5 times a power of ten, at least `least_step` apart.
pub fn linear(extent: Extent, count: f64, least_step: f64) -> Ticks {
    let rough = (extent.reach() / count.max(2.0) * 2.0).max(least_step);
    let power = libm::log10(rough).floor() as i32;
    let (unit, power) = [(1, power), (2, power), (5, power), (1, power + 1)]
        .into_iter()
        .find(|&(unit, power)| {
            decimal(unit, power) >= rough * 0.9 && decimal(unit, power) >= least_step
        })
        .filter(|&(unit, power)| decimal(unit, power).is_finite())
        .unwrap_or((1, power));
    let first = (extent.low / decimal(unit, power)).floor() as i64;
    let digits: Vec<i64> = (first..first + 2 * count as i64 + 4)
        .map(|multiple| multiple * unit)
        .filter(|&digits| (extent.low..=extent.high).contains(&decimal(digits, power)))
        .collect();
    let values = |from: i64| -> Vec<f64> {
        digits.iter().map(|digits| decimal(digits - from, power)).collect()
    };
    let mut written = labels(&values(0));
    let mut origin = None;
    if too_long(&written) && digits[0].abs() >= 1000 {
        let from = digits[digits.len() - 1] / 100 * 100;
        written = labels(&values(from));
        origin = Some(decimal(from, power));
    }
    Ticks { marks: values(0).into_iter().zip(written).collect(), origin }
}

/// For an extent of powers of ten.
pub fn logarithmic(powers: Extent, count: f64) -> Ticks {
    let extent = Extent::of([powers.low, powers.high].map(|power| libm::pow(10.0, power)));
    let is_inside = |value: f64| (powers.low..=powers.high).contains(&libm::log10(value));
    let decades = 2.0 * powers.reach();
    if decades < 1.0 {
        let mut ticks = linear(extent.drawable(), count, 0.0);
        ticks.marks.retain(|mark| is_inside(mark.0));
        return ticks;
    }
    let units: &[i64] = if decades * 3.0 <= count + 2.0 { &[1, 2, 5] } else { &[1] };
    let every = (decades / count).ceil() as i32;
    let values: Vec<f64> = (powers.low.floor() as i32..=powers.high.ceil() as i32)
        .filter(|power| power % every == 0)
        .flat_map(|power| units.iter().map(move |&unit| decimal(unit, power)))
        .filter(|&value| is_inside(value))
        .collect();
    Ticks { marks: values.iter().copied().zip(labels(&values)).collect(), origin: None }
}

fn too_long(labels: &[String]) -> bool {
    labels.iter().any(|label| label.chars().count() > LONGEST_LABEL)
}

/// All in one notation.
fn labels(values: &[f64]) -> Vec<String> {
    let grouped = values.iter().any(|value| value.abs() >= 1e4);
    let plain = |&value: &f64| {
        if grouped && value.fract() == 0.0 && value.abs() < 1e9 {
            let sign = if value < 0.0 { "−" } else { "" };
            format!("{sign}{}", number::count(value.abs() as usize))
        } else {
            signed(&number::shortest(value))
        }
    };
    let plain: Vec<String> = values.iter().map(plain).collect();
    if !too_long(&plain) && !plain.iter().any(|label| label.contains('e')) {
        return plain;
    }
    let exponent =
        |&value: &f64| if value == 0.0 { "0".to_owned() } else { signed(&format!("{value:e}")) };
    values.iter().map(exponent).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(ticks: Ticks) -> String {
        let labels: Vec<String> = ticks.marks.into_iter().map(|(_, label)| label).collect();
        labels.join(" ")
    }

    #[test]
    fn ticks_are_round_at_every_magnitude() {
        let cases = [
            (-0.12, 0.35, "−0.1 0 0.1 0.2 0.3"),
            (0.0, 275_227.0, "0 100,000 200,000"),
            (0.0, 4e7, "0 1e7 2e7 3e7 4e7"),
            (f64::MIN, f64::MAX, "−1e308 0 1e308"),
            (0.0, 3e-308, "0 1e−308 2e−308 3e−308"),
        ];
        for (low, high, expected) in cases {
            assert_eq!(written(linear(Extent { low, high }, 4.5, 0.0)), expected);
        }
        assert_eq!(written(logarithmic(Extent { low: -3.1, high: 0.2 }, 5.0)), "0.001 0.01 0.1 1");
    }

    #[test]
    fn timestamps_count_from_an_origin() {
        let ticks = linear(Extent { low: 1_700_000_000.5, high: 1_700_000_004.5 }, 5.0, 0.0);
        assert_eq!(ticks.origin, Some(1.7e9));
        assert_eq!(written(ticks), "1 2 3 4");
    }
}
