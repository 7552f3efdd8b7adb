//! Points made from a few settings: two lines, blobs and gates.

use super::random::{Random, Stream};
use super::{Gate, Rows};

/// The two-lines construction draws from the integers 1 to this.
pub const TWO_LINES_POINTS: usize = 100;

/// Distinct integers, half even and half odd, shuffled. An even `x` becomes `(x, x)` in the
/// negative class, and an odd one `(x, 2x)` in the positive. `points` is even.
pub fn two_lines(points: usize, seed: u64) -> Rows {
    let mut random = Random::new(seed, Stream::Points);
    let mut xs = Vec::with_capacity(points);
    for first in [2, 1] {
        let mut candidates: Vec<usize> = (first..=TWO_LINES_POINTS).step_by(2).collect();
        xs.extend_from_slice(random.sample(&mut candidates, points / 2));
    }
    random.shuffle(&mut xs);
    let values = xs.iter().flat_map(|&x| [x as f64, (x * (1 + x % 2)) as f64]).collect();
    Rows::new(2, values, xs.iter().map(|x| x % 2 == 1).collect())
}

/// Two standard normal clouds of equal size, shuffled. Their centres lie on the diagonal, `gap`
/// apart on either side of the origin, so every feature says as much as any other.
pub fn blobs(points: usize, features: usize, gap: f64, seed: u64) -> Rows {
    let mut random = Random::new(seed, Stream::Points);
    let mut labels: Vec<bool> = (0..points).map(|row| row % 2 == 1).collect();
    random.shuffle(&mut labels);
    let offset = gap / 2.0 / (features as f64).sqrt();
    let mut noise = std::iter::repeat_with(|| random.normal_pair()).flatten();
    let mut values = Vec::with_capacity(points * features);
    for &label in &labels {
        let centre = if label { offset } else { -offset };
        values.extend(noise.by_ref().take(features).map(|noise| centre + noise));
    }
    Rows::new(features, values, labels)
}

/// A truth table, in the order 00, 01, 10, 11.
pub fn gate(gate: Gate) -> Rows {
    let outputs = match gate {
        Gate::And => [0, 0, 0, 1],
        Gate::Or => [0, 1, 1, 1],
        Gate::Nand => [1, 1, 1, 0],
        Gate::Nor => [1, 0, 0, 0],
        Gate::Xor => [0, 1, 1, 0],
        Gate::Xnor => [1, 0, 0, 1],
    };
    let inputs = vec![0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0];
    Rows::new(2, inputs, outputs.map(|output| output == 1).to_vec())
}
