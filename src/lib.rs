//! Builds an experiment's write-up into one HTML page whose numbers and verdicts come from the run.
//!
//! docs/architecture.md gives each module's job and the order in which they may import each other.

pub mod cli;

pub mod diagnostic;

pub mod facts;

pub mod guard;

pub mod limits;

pub mod markdown;

pub mod memory;

pub mod number;

pub mod page;

pub mod perceptron;

pub mod placeholder;

pub mod progress;

pub mod project;

pub mod serve;

pub mod site;

pub mod spec;

pub mod steps;

pub mod template;

pub mod text;

pub mod analysis;
pub mod chart;
pub mod files;
pub mod grid;
pub mod theme;
