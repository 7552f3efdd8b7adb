//! The kinds of typed result.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResultKind {
    /// "97%" has the value 0.97, "second" 2 and "13 of 16" 13. "Hundreds" has none.
    Quantity {
        value: Option<f64>,
        form: Form,
    },
    Verdict(Topic),
}

/// How a quantity is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Digits,
    Percent,
    Words,
    Ordinal,
}

/// What a verdict is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Convergence,
    Separation,
    Optimality,
    Correctness,
    Comparison,
    Absence,
    Other,
    /// Which way printed facts go, or how they compare: a verdict only because they are there.
    Direction,
}
