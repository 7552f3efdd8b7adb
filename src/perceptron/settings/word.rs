//! How each choice is spelled, in front matter and in facts.

use super::checked::Scale;
use crate::perceptron::data::Gate;
use crate::perceptron::trainer::{Arithmetic, Keep, Outcome, Rule};

/// A setting that is one of a few words.
pub trait Word: Copy + PartialEq + 'static {
    const WORDS: &'static [(&'static str, Self)];

    fn word(self) -> &'static str {
        let spelled = Self::WORDS.iter().find(|(_, choice)| *choice == self);
        spelled.expect("every choice is listed").0
    }
}

impl Word for Rule {
    const WORDS: &'static [(&'static str, Self)] =
        &[("score", Self::Score), ("prediction", Self::Prediction)];
}

impl Word for Outcome {
    const WORDS: &'static [(&'static str, Self)] =
        &[("converged", Self::Converged), ("cycled", Self::Cycled), ("stopped", Self::Stopped)];
}

impl Word for Scale {
    const WORDS: &'static [(&'static str, Self)] =
        &[("none", Self::None), ("standard", Self::Standard)];
}

impl Word for Keep {
    const WORDS: &'static [(&'static str, Self)] =
        &[("last", Self::Last), ("best", Self::Best), ("averaged", Self::Averaged)];
}

impl Word for Arithmetic {
    const WORDS: &'static [(&'static str, Self)] =
        &[("exact", Self::Exact), ("float", Self::Float)];
}

impl Word for Gate {
    const WORDS: &'static [(&'static str, Self)] = &[
        ("and", Self::And),
        ("or", Self::Or),
        ("nand", Self::Nand),
        ("nor", Self::Nor),
        ("xor", Self::Xor),
        ("xnor", Self::Xnor),
    ];
}
