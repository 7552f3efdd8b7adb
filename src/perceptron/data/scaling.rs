//! Standard scaling: each feature minus its mean, over its standard deviation.

/// A scaling that was fitted on some rows.
#[derive(Clone, Debug)]
pub struct Scaling {
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Debug)]
struct Column {
    /// A power of two that values are multiplied by first. That changes no digit, and keeps sums
    /// and squares in range whatever the column's magnitude.
    shrink: f64,
    mean: f64,
    deviation: f64,
}

impl Scaling {
    /// Uses the population's standard deviation. A constant feature becomes zero.
    pub fn fit(values: &[f64], features: usize) -> Self {
        let (first, count) = (&values[..features], (values.len() / features) as f64);
        let largest = fold_columns(values, features, |_, largest, value| largest.max(value.abs()));
        let shrinks: Vec<f64> = largest
            .iter()
            .map(|&largest| libm::scalbn(1.0, -libm::ilogb(largest).clamp(-1000, 1000)))
            .collect();
        // Measured from the first row, a constant column's mean is exact, and so is its zero spread.
        let offsets = fold_columns(values, features, |at, sum, value| {
            sum + (value * shrinks[at] - first[at] * shrinks[at])
        });
        let means: Vec<f64> =
            (0..first.len()).map(|at| first[at] * shrinks[at] + offsets[at] / count).collect();
        let squares = fold_columns(values, features, |at, sum, value| {
            let distance = value * shrinks[at] - means[at];
            sum + distance * distance
        });
        let column = |at: usize| match (squares[at] / count).sqrt() {
            0.0 => Column { shrink: 1.0, mean: first[at], deviation: 1.0 },
            deviation => Column { shrink: shrinks[at], mean: means[at], deviation },
        };
        Self { columns: (0..first.len()).map(column).collect() }
    }

    #[inline]
    pub fn apply(&self, feature: usize, value: f64) -> f64 {
        let column = self.columns[feature];
        (value * column.shrink - column.mean) / column.deviation
    }

    /// Turns a line in the data's own units into the same line in scaled units.
    pub fn scale_line(&self, weights: &mut [f64], bias: &mut f64) {
        for (weight, column) in weights.iter_mut().zip(&self.columns) {
            *weight /= column.shrink;
            *bias += *weight * column.mean;
            *weight *= column.deviation;
        }
    }

    /// The reverse of [`Self::scale_line`].
    pub fn unscale_line(&self, weights: &mut [f64], bias: &mut f64) {
        for (weight, column) in weights.iter_mut().zip(&self.columns) {
            *weight /= column.deviation;
            *bias -= *weight * column.mean;
            *weight *= column.shrink;
        }
    }
}

/// Folds each column from zero. `step` is given the column, the total so far and a value.
fn fold_columns(
    values: &[f64],
    features: usize,
    step: impl Fn(usize, f64, f64) -> f64,
) -> Vec<f64> {
    let mut totals = vec![0.0; features];
    for x in values.chunks_exact(features) {
        for (at, (total, &value)) in totals.iter_mut().zip(x).enumerate() {
            *total = step(at, *total, value);
        }
    }
    totals
}
