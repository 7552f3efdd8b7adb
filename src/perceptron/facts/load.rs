//! Reads a write-up's data and names its sections. Nothing is trained until it is asked for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{DataFacts, Fact, Facts, LineFacts, Omissions, RunFacts, SweepFacts};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::facts::Fields;
use crate::files::foreign;
use crate::files::table::{self, Format, Labelled, Purpose, Table};
use crate::perceptron::data::{Origin, Recipe};
use crate::perceptron::experiment::Example;
use crate::project::WriteUp;
use crate::spec::Spec;

/// A section of the front matter, which errors in computing its facts point to.
#[derive(Clone)]
pub struct Section {
    source: Source,
    spec: Arc<Spec>,
    kind: &'static str,
    name: String,
}

impl Section {
    pub fn locate<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|problem| {
            let span = self.spec.span(&[self.kind, &self.name, problem.key.unwrap_or("file")]);
            problem.at(self.source.place(span))
        })
    }
}

impl Facts {
    pub fn load(
        write_up: &WriteUp,
        spec: &Arc<Spec>,
    ) -> std::result::Result<Self, Vec<Diagnostic>> {
        let mut loader = Loader { write_up, spec, problems: Vec::new() };
        let (mut last_table, mut last_set) = (None, None::<Arc<DataFacts>>);
        let data = loader.each("data", &spec.data, |_, recipe, _| {
            let loaded = labelled(write_up, recipe, &mut last_table)?;
            let data = Arc::new(DataFacts::new(recipe, loaded, last_set.as_deref())?);
            Ok(Arc::clone(last_set.insert(data)))
        });
        drop(last_table);
        let foreign =
            loader.each("facts", &spec.facts, |_, settings, _| foreign::read(write_up, settings));
        let examples = loader
            .each("example", &spec.examples, |_, settings, _| Example::new(settings).map(Arc::new));
        loader.finish()?;

        let data_named: BTreeMap<_, _> = data.iter().cloned().collect();
        let lines = loader.each("line", &spec.lines, |name, settings, _| {
            LineFacts::new(name, settings, &data_named[&settings.data]).map(Arc::new)
        });
        let runs = loader.each("run", &spec.runs, |name, settings, section| {
            Ok(Arc::new(RunFacts::new(name, settings, &data_named[&settings.data], section)))
        });
        let runs_named: BTreeMap<_, _> = runs.iter().cloned().collect();
        let sweeps = loader.each("sweep", &spec.sweeps, |_, settings, section| {
            Ok(Arc::new(SweepFacts::new(settings, &runs_named[&settings.run], section)))
        });
        loader.finish()?;

        let mut omissions = Omissions::default();
        for (name, data) in &data {
            if let (Origin::File { path, .. }, Some(reading)) =
                (&data.recipe.origin, data.reading())
            {
                omissions.add_data(name, &write_up.shown(path), reading);
            }
        }
        for ((name, read), (_, settings)) in foreign.iter().zip(&spec.facts) {
            omissions.add_facts(name, &write_up.shown(&settings.file), &read.ignored_lines);
        }
        let foreign_rows = foreign.iter().map(|(_, read)| read.rows).sum();
        let foreign = Sections::root(&foreign, |read| (read.fact.clone(), read.rows > 10_000));
        let roots =
            [known(&data), known(&runs), known(&lines), known(&examples), known(&sweeps), foreign];
        Ok(Self { roots, runs: runs_named, foreign_rows, omissions })
    }
}

/// Sections that follow one another on the same file, as one for each class does, read it once.
fn labelled<'a>(
    write_up: &WriteUp,
    recipe: &'a Recipe,
    last: &mut Option<(&'a str, &'a Format, Purpose, Table)>,
) -> Result<Option<Labelled>> {
    let Origin::File { path, format, selection } = &recipe.origin else { return Ok(None) };
    let purpose = Purpose::Data { label: selection.label.clone() };
    let table =
        match last.take().filter(|last| (last.0, last.1, &last.2) == (path, format, &purpose)) {
            Some((.., table)) => table,
            None => table::read(&write_up.shown(path), write_up.read(path)?, format, &purpose)?,
        };
    table::select(&last.insert((path, format, purpose, table)).3, selection).map(Some)
}

struct Loader<'a> {
    write_up: &'a WriteUp,
    spec: &'a Arc<Spec>,
    problems: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    fn each<S, T>(
        &mut self,
        kind: &'static str,
        all: &'a [(String, S)],
        mut make: impl FnMut(&str, &'a S, Section) -> Result<T>,
    ) -> Vec<(String, T)> {
        let mut made = Vec::new();
        for (name, settings) in all {
            let section = Section {
                source: self.write_up.source.clone(),
                spec: Arc::clone(self.spec),
                kind,
                name: name.clone(),
            };
            match section.locate(make(name, settings, section.clone())) {
                Ok(item) => made.push((name.clone(), item)),
                Err(problem) => self.problems.push(problem),
            }
        }
        made
    }

    fn finish(&mut self) -> std::result::Result<(), Vec<Diagnostic>> {
        if self.problems.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.problems)) }
    }
}

fn known<T: super::value::Known>(sections: &[(String, Arc<T>)]) -> Fact {
    Sections::root(sections, |state| (Fact::of(state), false))
}

/// The sections of one kind, each with whether it is too large to list unasked.
struct Sections {
    in_order: Vec<String>,
    by_name: BTreeMap<String, (Fact, bool)>,
}

impl Sections {
    fn root<T>(sections: &[(String, T)], fact: impl Fn(&T) -> (Fact, bool)) -> Fact {
        Fact::Record(Arc::new(Self {
            in_order: sections.iter().map(|(name, _)| name.clone()).collect(),
            by_name: sections.iter().map(|(name, section)| (name.clone(), fact(section))).collect(),
        }))
    }
}

impl Fields for Sections {
    fn names(&self) -> Vec<&str> {
        self.in_order.iter().map(String::as_str).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        self.by_name.get(name).map(|(fact, _)| Ok(fact.clone()))
    }

    fn is_costly(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|(_, is_large)| *is_large)
    }
}
