//! The training loop and its trace.

/// When to update. The two differ only on a score of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// When the predicted class is wrong.
    Prediction,
    /// When `y·score <= 0`.
    Score,
}
