//! Settings that have been checked, with their defaults filled in.

use crate::perceptron::geometry::Line;
use crate::perceptron::trainer::{Arithmetic, Keep, Outcome, Rule};

#[derive(Clone, Debug)]
pub struct RunSettings {
    pub data: String,
    pub rule: Rule,
    pub learning_rate: f64,
    /// Zeros when absent.
    pub start: Option<Line>,
    pub max_epochs: usize,
    pub shuffle: Option<u64>,
    pub scale: Scale,
    pub keep: Keep,
    pub folds: Option<usize>,
    pub arithmetic: Arithmetic,
    pub expect: Expect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    None,
    Standard,
}

#[derive(Clone, Debug, Default)]
pub struct Expect {
    pub outcome: Option<Outcome>,
    pub converged_epoch: Option<usize>,
    pub train_accuracy: Option<f64>,
    pub held_out_accuracy: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct LineSettings {
    pub data: String,
    pub line: Line,
    /// That of its data set.
    pub arithmetic: Arithmetic,
}

#[derive(Clone, Debug)]
pub struct ExampleSettings {
    pub line: Line,
    pub x: Vec<f64>,
    /// True for +1. With a label, the example is an update.
    pub y: Option<bool>,
    pub learning_rate: f64,
}

#[derive(Clone, Debug)]
pub struct SweepSettings {
    pub run: String,
    pub seeds: usize,
}
