//! Round values along an axis, and their labels.

use super::{Extent, signed};
use crate::number;

/// Labels longer than this are written with an exponent, or from an origin.
const LONGEST_LABEL: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Ticks {
    pub marks: Vec<(f64, String)>,
    /// What the labels share and leave out, such as many leading digits. It follows the title.
    pub aside: String,
}

/// The float nearest to `digits × 10^power`. Multiplying would add noise.
fn decimal(digits: i64, power: i32) -> f64 {
    format!("{digits}e{power}").parse().expect("two integers make a float")
}

/// 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
pub struct Step {
    unit: i64,
    power: i32,
}

impl Step {
    /// The one that cuts an extent into about `count` parts or fewer, and is no less than `least`.
    pub fn across(extent: Extent, count: f64, least: f64) -> Self {
        let rough = (extent.reach() / count.max(2.0) * 2.0).max(least);
        let power = libm::log10(rough).floor() as i32;
        [(1, power), (2, power), (5, power), (1, power + 1)]
            .map(|(unit, power)| Self { unit, power })
            .into_iter()
            .find(|step| step.times(1) >= rough * 0.9 && step.times(1) >= least)
            .filter(|step| step.times(1).is_finite())
            .unwrap_or(Self { unit: 1, power })
    }

    pub fn times(self, multiple: i64) -> f64 {
        decimal(multiple * self.unit, self.power)
    }

    /// The greatest multiple that is no more than a value.
    pub fn floor(self, value: f64) -> i64 {
        let near = (value / self.times(1)).round() as i64;
        near - i64::from(self.times(near) > value)
    }
}

/// Multiples of a round step, at least `least_step` apart.
pub fn linear(extent: Extent, count: f64, least_step: f64) -> Ticks {
    let step @ Step { unit, power } = Step::across(extent, count, least_step);
    let first = step.floor(extent.low);
    let digits: Vec<i64> = (first..first + 2 * count as i64 + 4)
        .filter(|&multiple| (extent.low..=extent.high).contains(&step.times(multiple)))
        .map(|multiple| multiple * unit)
        .collect();
    let values = |from: i64| -> Vec<f64> {
        digits.iter().map(|digits| decimal(digits - from, power)).collect()
    };
    let mut written = labels(&values(0));
    let mut aside = String::new();
    if too_long(&written) && digits[0].abs() >= 1000 {
        let from = digits[digits.len() - 1] / 100 * 100;
        written = labels(&values(from));
        let sign = if from < 0 { '+' } else { '−' };
        aside = format!(" {sign} {}", signed(&number::shortest(decimal(from.abs(), power))));
    }
    Ticks { marks: values(0).into_iter().zip(written).collect(), aside }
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
    Ticks { marks: values.iter().copied().zip(labels(&values)).collect(), aside: String::new() }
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
        assert_eq!(ticks.aside, " − 1700000000");
        assert_eq!(written(ticks), "1 2 3 4");
    }
}
