//! Summaries of a list of numbers. Each is `None` where the list is too short to have one.

use super::without_noise;

/// Sums in eight lanes, which is quicker than one and no less exact, and the same on every machine.
fn lane_sum(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for chunk in chunks {
        for at in 0..8 {
            lanes[at] += term(chunk[at]);
        }
    }
    lanes.iter().sum::<f64>() + rest.iter().map(|&value| term(value)).sum::<f64>()
}

/// Neumaier's sum, which keeps what each addition rounds away.
pub fn sum(values: &[f64]) -> f64 {
    let (mut sum, mut lost) = (0.0f64, 0.0);
    for &value in values {
        let next = sum + value;
        lost += if sum.abs() >= value.abs() { (sum - next) + value } else { (value - next) + sum };
        sum = next;
    }
    without_noise(sum + lost, largest_magnitude(values).max(sum.abs()))
}

pub fn mean(values: &[f64]) -> Option<f64> {
    let count = Some(values.len() as f64).filter(|count| *count > 0.0)?;
    let rough = lane_sum(values, |value| value / count);
    // A second pass takes out the rounding of the first, so equal values have exactly their own mean.
    let mean = rough + lane_sum(values, |value| (value - rough) / count);
    Some(without_noise(mean, largest_magnitude(values)))
}

/// The sample standard deviation, with n - 1.
pub fn sd(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    let squares = lane_sum(values, |value| (value - mean) * (value - mean));
    let sd = (squares / (values.len() - 1) as f64).sqrt();
    // Values that differ only by rounding do not vary.
    Some(if sd <= 2.0 * f64::EPSILON * mean.abs() { 0.0 } else { sd })
}

pub fn median(values: &[f64]) -> Option<f64> {
    let mut values = Some(values).filter(|values| !values.is_empty())?.to_vec();
    let (middle, is_odd) = (values.len() / 2, values.len() % 2 == 1);
    let (below, &mut upper, _) = values.select_nth_unstable_by(middle, f64::total_cmp);
    let lower = if is_odd { upper } else { below.iter().copied().reduce(f64::max)? };
    if lower == upper { Some(upper) } else { mean(&[lower, upper]) }
}

/// The largest absolute value among numbers that are not NaN.
#[inline(always)]
pub fn largest_magnitude(values: &[f64]) -> f64 {
    let larger =
        |largest: f64, value: &f64| if value.abs() > largest { value.abs() } else { largest };
    let (chunks, rest) = values.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for chunk in chunks {
        for at in 0..8 {
            lanes[at] = larger(lanes[at], &chunk[at]);
        }
    }
    lanes.iter().chain(rest).fold(0.0, larger)
}
