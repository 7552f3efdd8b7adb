//! The built-in experiment: its data sets, trainer, geometry, facts, sentences, figures and diagnosis.

pub mod data;
pub mod describe;
pub mod diagnosis;
pub mod evidence;
pub mod experiment;
pub mod facts;
pub mod figure;
mod figures;
pub mod geometry;
pub mod labelled;
mod rule;
pub mod settings;
mod source;
mod subject;
mod tables;
pub mod trainer;

pub use source::Perceptron;
