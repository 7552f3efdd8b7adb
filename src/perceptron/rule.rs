//! The perceptron: a line, and the rule that moves it.

use fearless_simd::Simd;

use super::arithmetic::{Number, Overflow, Scorer};

/// When to update. The two differ only on a score of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// When the predicted class is wrong.
    Prediction,
    /// When `y·score <= 0`.
    Score,
}

pub struct Perceptron<'a, N, S, V> {
    pub weights: &'a mut [N],
    pub bias: N,
    pub rate: N,
    pub rule: Rule,
    pub scorer: S,
    pub simd: V,
}

impl<N: Number, S: Scorer<N>, V: Simd> Perceptron<'_, N, S, V> {
    #[inline(always)]
    #[rustfmt::skip]
    // ANCHOR: update
    /// Shows the perceptron a point x, whose label y is +1 or -1.
    /// Returns whether that was a mistake.
    pub fn learn(&mut self, x: &[N], y: N) -> Result<bool, Overflow> {
        let score = self.score(x)?; // w·x + b
        let is_mistake = match self.rule {
            // A score of zero or more predicts the positive class.
            Rule::Prediction => (score >= N::ZERO) != (y > N::ZERO),
            Rule::Score => y * score <= N::ZERO,
        };
        if is_mistake {
            let step = self.rate * y;
            for (weight, &value) in self.weights.iter_mut().zip(x) {
                *weight += step * value;
            }
            self.bias += step;
        }
        Ok(is_mistake)
    }
    // ANCHOR_END: update

    #[inline(always)]
    fn score(&self, x: &[N]) -> Result<N, Overflow> {
        self.scorer.score(self.simd, self.weights, self.bias, x)
    }
}
