//! The built-in experiment: its data sets, trainer, geometry, facts, sentences, figures and diagnosis.
//!
//! The rest of the program meets it only as `Perceptron`, a source of facts, and through `diagnosis`.
//! The other modules are public only where tests check them against independent answers.

mod arithmetic;
pub mod data;
mod describe;
pub(crate) mod diagnosis;
pub mod evidence;
pub mod experiment;
mod facts;
pub mod figure;
pub mod geometry;
mod rule;
pub mod settings;
mod source;
mod subject;
mod tables;
pub mod trainer;

pub(crate) use source::Perceptron;
