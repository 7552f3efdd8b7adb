//! Summaries of a list of numbers. Each is `None` where the list is too short to have one.

use super::without_noise;

pub fn mean(values: &[f64]) -> Option<f64> {
    let count = values.len() as f64;
    let rough = values.iter().map(|value| value / count).sum::<f64>();
    // A second pass takes out the rounding of the first, so equal values have exactly their own mean.
    let mean = rough + values.iter().map(|value| (value - rough) / count).sum::<f64>();
    let size = values.iter().map(|value| value.abs()).reduce(f64::max)?;
    Some(without_noise(mean, size))
}

/// The sample standard deviation, with n - 1.
pub fn sd(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    Some((squares / (values.len() - 1) as f64).sqrt())
}

pub fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let upper = *sorted.get(sorted.len() / 2)?;
    let lower = sorted[(sorted.len() - 1) / 2];
    if lower == upper { Some(upper) } else { mean(&[lower, upper]) }
}

/// The largest absolute value among numbers that are not NaN.
#[inline(always)]
pub fn largest_magnitude(values: &[f64]) -> f64 {
    let larger =
        |largest: f64, value: &f64| if value.abs() > largest { value.abs() } else { largest };
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes = chunks
        .iter()
        .fold([0.0; 8], |lanes, chunk| std::array::from_fn(|at| larger(lanes[at], &chunk[at])));
    lanes.iter().chain(rest).fold(0.0, larger)
}
