//! The perceptron's sections of the front matter, as checked settings.

mod checked;
mod data;
mod experiments;
mod inline;
mod table;
mod values;
mod word;

use std::cell::Cell;

pub use checked::*;
pub use word::Word;

use super::data::Recipe;
use crate::spec::Section;

pub const SECTIONS: [&str; 5] = ["data", "run", "line", "example", "sweep"];

/// Sections keep the order in which they were written.
#[derive(Clone, Debug)]
pub struct Experiments {
    pub data: Vec<(String, Recipe)>,
    pub runs: Vec<(String, RunSettings)>,
    pub lines: Vec<(String, LineSettings)>,
    pub examples: Vec<(String, ExampleSettings)>,
    pub sweeps: Vec<(String, SweepSettings)>,
}

impl Experiments {
    pub fn read(front_matter: &Section) -> Self {
        let generated = Cell::new(0);
        let data = front_matter.named("data", |section| data::read(section, &generated));
        let runs = front_matter.named("run", |section| experiments::run(section, &data));
        let lines = front_matter.named("line", |section| experiments::line(section, &data));
        let examples = front_matter.named("example", experiments::example);
        let sweeps =
            front_matter.named("sweep", |section| experiments::sweep(section, &runs, &data));
        Self {
            data: data.into_list(),
            runs: runs.into_list(),
            lines: lines.into_list(),
            examples: examples.into_list(),
            sweeps: sweeps.into_list(),
        }
    }
}
