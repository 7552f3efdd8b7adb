//! The perceptron's named results, computed on demand.

mod data;
mod example;
mod expectations;
mod known;
mod line;
mod misclassified;
pub mod omissions;
mod replays;
mod run;
mod scored;
mod step;
mod sweep;

use std::sync::Arc;

pub use data::DataFacts;
pub use known::{Known, record};
pub use line::LineFacts;
pub use misclassified::{Miss, misses};
pub use run::RunFacts;
pub use scored::HasLine;
pub use step::StepFacts;
pub use sweep::SweepFacts;

use crate::diagnostic::Result;
use crate::facts::Fact;
use crate::perceptron::experiment::{Example, Scored};
use crate::perceptron::geometry::Line;

/// Something that can be described or drawn.
#[derive(Clone)]
pub enum Subject {
    Data(Arc<DataFacts>),
    Run(Arc<RunFacts>),
    Line(Arc<LineFacts>),
    Example(Arc<Example>),
    Sweep(Arc<SweepFacts>),
    Step(Arc<StepFacts>),
    /// Weights and a bias that are not scored, such as a certificate's, with the names of their features.
    Weights(Line, Vec<String>),
}

impl Subject {
    /// What it is, for a message.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Data(_) => "a data set",
            Self::Run(_) => "a run",
            Self::Line(_) => "a line",
            Self::Example(_) => "an example",
            Self::Sweep(_) => "a sweep",
            Self::Step(_) => "an update",
            Self::Weights(..) => "a set of weights",
        }
    }

    /// The line that a run kept or that someone chose, with its data set.
    pub fn scored(&self) -> Result<Option<(&Scored, &Arc<DataFacts>)>> {
        Ok(match self {
            Self::Run(run) => Some((run.run()?.scored(), &run.data)),
            Self::Line(line) => Some((&line.scored, &line.data)),
            _ => None,
        })
    }
}

/// Whether so many values are few enough to list, or to solve for, without being asked.
fn is_few(values: usize) -> bool {
    values <= 2_000
}
