//! The perceptron as a source of facts. Nothing is trained until it is asked for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::data::labelled::{self, Labelled};
use super::data::{Origin, Recipe, TableFile};
use super::experiment::Example;
use super::facts::{DataFacts, Known, LineFacts, RunFacts, SweepFacts, omissions, record};
use super::settings::{self, Experiments};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{self, Fact, FactSource, Loaded, Loader, Settings};
use crate::files::table::{self, Purpose};
use crate::project::WriteUp;
use crate::spec::Section;

pub struct Perceptron;

/// The perceptron for a write-up whose tables were read before it was written: each `[data.X]` in turn.
pub struct AlreadyRead(pub Vec<Labelled>);

struct Declared {
    experiments: Experiments,
    already_read: Vec<Labelled>,
}

impl FactSource for AlreadyRead {
    fn sections(&self) -> &'static [&'static str] {
        &settings::SECTIONS
    }

    fn settings(&self, front_matter: &Section) -> Box<dyn Settings> {
        Box::new(Declared {
            experiments: Experiments::read(front_matter),
            already_read: self.0.clone(),
        })
    }
}

impl FactSource for Perceptron {
    fn sections(&self) -> &'static [&'static str] {
        &settings::SECTIONS
    }

    fn settings(&self, front_matter: &Section) -> Box<dyn Settings> {
        AlreadyRead(Vec::new()).settings(front_matter)
    }
}

impl Settings for Declared {
    fn load(&self, loader: &mut Loader) -> Option<Box<dyn Loaded>> {
        let (write_up, experiments) = (loader.write_up, &self.experiments);
        let mut already_read = self.already_read.iter();
        let mut last_set = None::<Arc<DataFacts>>;
        let data = loader.each("data", &experiments.data, |recipe, _| {
            let loaded = match already_read.next() {
                Some(loaded) => Some(loaded.clone()),
                None => labelled(write_up, recipe)?,
            };
            let data = Arc::new(DataFacts::new(recipe, loaded, last_set.as_deref())?);
            Ok(Arc::clone(last_set.insert(data)))
        });
        let examples = loader.each("example", &experiments.examples, |settings, _| {
            Example::new(settings).map(Arc::new)
        });
        let (data, examples) = (data?, examples?);
        for (name, data) in &data {
            if let (Origin::File(file), Some(reading)) = (&data.recipe.origin, data.reading()) {
                omissions::remark(&mut loader.remarks, name, &write_up.shown(&file.path), reading);
            }
        }

        let data_named: BTreeMap<_, _> = data.iter().cloned().collect();
        let lines = loader.each("line", &experiments.lines, |settings, heading| {
            LineFacts::new(&heading.name, settings, &data_named[&settings.data]).map(Arc::new)
        })?;
        let runs = loader.each("run", &experiments.runs, |settings, heading| {
            Ok(Arc::new(RunFacts::new(settings, &data_named[&settings.data], heading)))
        })?;
        let runs_named: BTreeMap<_, _> = runs.iter().cloned().collect();
        let sweeps = loader.each("sweep", &experiments.sweeps, |settings, heading| {
            Ok(Arc::new(SweepFacts::new(settings, &runs_named[&settings.run], heading)))
        })?;
        let roots = [root(&data), root(&runs), root(&lines), root(&examples), root(&sweeps)];
        Some(Box::new(Results { roots, runs: runs_named.into_values().collect() }))
    }
}

fn root<T: Known>(sections: &[(String, Arc<T>)]) -> Fact {
    facts::root(sections, |state| (record(state), false))
}

fn labelled(write_up: &WriteUp, recipe: &Recipe) -> Result<Option<Labelled>> {
    let Origin::File(TableFile { path, format, selection }) = &recipe.origin else {
        return Ok(None);
    };
    let purpose = Purpose::Data { label: selection.label.clone() };
    labelled::select(&table::open(write_up, path, format, &purpose)?, selection).map(Some)
}

struct Results {
    /// In the order of `settings::SECTIONS`.
    roots: [Fact; 5],
    runs: Vec<Arc<RunFacts>>,
}

impl Loaded for Results {
    fn roots(&self) -> Vec<(&'static str, Fact)> {
        settings::SECTIONS.into_iter().zip(self.roots.clone()).collect()
    }

    /// Every run is trained, read or not, so that an overflow or a missed `expect` cannot go unseen.
    fn verify(&self) -> Vec<Diagnostic> {
        self.runs
            .iter()
            .flat_map(|run| run.missed_expectations().unwrap_or_else(Vec::from))
            .collect()
    }

    fn glossary(&self, found: &mut Vec<(String, serde_json::Value)>) {
        let is_wanted = |path: &str, fact: &Fact| match fact.plain() {
            Fact::List(_) => path.ends_with(".weights"),
            _ => !path.ends_with(".expect"),
        };
        let mut roots = self.roots();
        // On a tie, a sentence is most often about a run, and then about a line.
        roots.sort_by_key(|(kind, _)| !["run", "line"].contains(kind));
        roots.iter().for_each(|(kind, fact)| facts::leaves(kind, fact, &is_wanted, found));
    }
}
