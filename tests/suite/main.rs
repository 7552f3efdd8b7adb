//! The integration tests, as one crate so that they link once. Its folders mirror those of src/.

mod analysis;
mod chart;
mod cli;
mod committed;
mod docs;
mod files;
mod guard;
mod limits;
mod markdown;
mod notebook;
mod page;
mod perceptron;
mod serve;
mod site;
mod spec;
mod steps;
mod support;
mod template;
mod write_ups;
