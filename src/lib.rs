//! Builds an experiment's write-up into one HTML page whose numbers and verdicts come from the run.
//!
//! docs/architecture.md gives each module's job and the order in which they may import each other.
//! The program uses only `cli`. The other public modules are those that tests and fuzzers call directly.

pub mod analysis;
pub mod chart;
pub mod cli;
pub mod diagnostic;
pub mod facts;
pub mod files;
mod grid;
pub mod guard;
pub mod limits;
pub mod markdown;
mod memory;
mod notebook;
pub mod number;
pub mod page;
pub mod perceptron;
mod placeholder;
mod progress;
pub mod project;
mod serve;
mod site;
pub mod spec;
mod steps;
pub mod template;
mod text;
mod theme;
