//! The named results of a write-up, computed on demand.

mod data;
mod errors;
mod example;
mod line;
mod load;
pub mod omissions;
mod replays;
mod run;
mod step;
mod sweep;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use crate::facts::{Fact, JsonBudget, List, Record, json, path_to};
pub use data::DataFacts;
pub use errors::{Miss, misses};
pub use line::LineFacts;
pub use omissions::Omissions;
pub use run::RunFacts;
pub use step::StepFacts;
pub use sweep::SweepFacts;

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::number;
use crate::perceptron::experiment::{Example, Scored};
use crate::perceptron::geometry::Line;

/// The names that a template starts from, one for each kind of section.
pub const ROOTS: [&str; 6] = ["data", "run", "line", "example", "sweep", "facts"];

pub struct Facts {
    roots: [Fact; 6],
    runs: BTreeMap<String, Arc<RunFacts>>,
    foreign_rows: usize,
    pub omissions: Omissions,
}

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

impl Facts {
    pub fn roots(&self) -> Vec<(&'static str, Fact)> {
        ROOTS.into_iter().zip(self.roots.clone()).collect()
    }

    pub fn runs(&self) -> impl Iterator<Item = &Arc<RunFacts>> {
        self.runs.values()
    }

    pub fn run(&self, name: &str) -> Option<&Arc<RunFacts>> {
        self.runs.get(name)
    }

    /// How many rows the `[facts.X]` files hold.
    pub fn foreign_rows(&self) -> usize {
        self.foreign_rows
    }

    /// Every cheap fact.
    pub fn json(&self) -> Result<serde_json::Value> {
        json(&Fact::record(self.roots()), &mut JsonBudget::default())
    }

    /// The single facts that a sentence is likely to mean, by path.
    pub fn glossary(&self) -> Vec<(String, serde_json::Value)> {
        let mut found = Vec::new();
        // Runs first, since on a tie a sentence is most often about one.
        for (root, fact) in [1, 2, 0, 3, 4, 5].map(|index| (ROOTS[index], &self.roots[index])) {
            crate::facts::leaves(root, fact, &mut found);
        }
        found
    }

    /// What lies behind a fact such as `run.main.separates`.
    pub fn explain(&self, path: &str) -> Option<String> {
        let (owner, name) = path.rsplit_once('.')?;
        let field = |fact: Fact, name| {
            if let Fact::Record(record) = fact { record.get(name)?.ok() } else { None }
        };
        let Fact::Record(owner) = owner.split('.').try_fold(Fact::record(self.roots()), field)?
        else {
            return None;
        };
        Subject::of(&owner.subject()?)?.explain(name)
    }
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

    pub fn explain(&self, fact: &str) -> Option<String> {
        if fact != "separates" {
            return None;
        }
        let tally = self.scored().ok()??.0.train().tally();
        Some(format!(
            "gets {} of {} training rows right",
            number::count(tally.correct),
            number::count(tally.total)
        ))
    }
}

pub fn unknown_name(owner: &str, name: &str, record: &Record) -> Diagnostic {
    let names = record.names();
    if !ROOTS.contains(&owner) {
        return Diagnostic::invalid(format!("`{owner}` has no fact `{name}`"))
            .hint(suggest(name, &names));
    }
    let hint = if names.is_empty() {
        "declare it in the front matter".to_owned()
    } else {
        suggest(name, &names)
    };
    Diagnostic::invalid(format!("there is no `[{owner}.{name}]`")).hint(hint)
}

/// Whether so many values are few enough to list, or to solve for, without being asked.
fn is_few(values: usize) -> bool {
    values <= 2_000
}
