//! A linear decision rule.

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub weights: Vec<f64>,
    pub bias: f64,
}

impl Line {
    /// `w·x + b`, summed in column order with the bias last, as scikit-learn does.
    pub fn score(&self, x: &[f64]) -> f64 {
        self.weights.iter().zip(x).fold(0.0, |sum, (weight, value)| sum + weight * value)
            + self.bias
    }

    /// The slope and intercept of the boundary in the plane, unless it is vertical or there is none.
    pub fn slope_intercept(&self) -> Option<(f64, f64)> {
        let [w1, w2] = self.weights[..] else { return None };
        // Adding zero turns -0 into 0.
        let (slope, intercept) = (-w1 / w2 + 0.0, -self.bias / w2 + 0.0);
        (slope.is_finite() && intercept.is_finite()).then_some((slope, intercept))
    }

    /// With every weight zero, all points get the same score and there is no boundary.
    pub fn is_flat(&self) -> bool {
        self.weights.iter().all(|&weight| weight == 0.0)
    }
}
