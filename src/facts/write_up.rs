//! All the facts of one write-up, from all its sources.

use std::sync::Arc;

use serde_json::Value as Json;

use super::source::{Loaded, Loader, Settings, Sources};
use super::{Fact, JsonBudget, Meaning, Record, Remarks, field, json};
use crate::diagnostic::{Diagnostic, Source, suggest};
use crate::project::WriteUp;
use crate::spec::{self, Spec};

/// A write-up's front matter, checked.
pub struct Declared {
    pub spec: Arc<Spec>,
    settings: Vec<Box<dyn Settings>>,
}

impl Declared {
    pub fn parse(source: &Source, sources: Sources) -> Result<Self, Vec<Diagnostic>> {
        let roots = sources.iter().flat_map(|source| source.sections()).copied().collect();
        let (spec, settings) = spec::parse(source, roots, |front_matter| {
            sources.iter().map(|source| source.settings(front_matter)).collect()
        })?;
        Ok(Self { spec: Arc::new(spec), settings })
    }

    pub fn load(&self, write_up: &WriteUp) -> Result<Facts, Vec<Diagnostic>> {
        let (spec, remarks) = (&self.spec, Remarks::default());
        let mut loader = Loader { write_up, remarks, spec, problems: Vec::new() };
        let loaded: Vec<_> =
            self.settings.iter().filter_map(|settings| settings.load(&mut loader)).collect();
        if !loader.problems.is_empty() {
            return Err(loader.problems);
        }
        let roots = loaded.iter().flat_map(|source| source.roots()).collect();
        Ok(Facts { roots, loaded, remarks: loader.remarks })
    }
}

pub struct Facts {
    roots: Vec<(&'static str, Fact)>,
    loaded: Vec<Box<dyn Loaded>>,
    pub remarks: Remarks,
}

impl Facts {
    /// The names that a template starts from, one for each kind of section.
    pub fn roots(&self) -> Vec<(&'static str, Fact)> {
        self.roots.clone()
    }

    /// What is wrong whether or not the page reads it.
    pub fn verify(&self) -> Vec<Diagnostic> {
        self.loaded.iter().flat_map(|source| source.verify()).collect()
    }

    /// Every cheap fact.
    pub fn json(&self) -> Result<Json, Diagnostic> {
        json(&Fact::record(self.roots()), &mut JsonBudget::for_listing())
    }

    /// The single facts that a sentence is likely to mean, by path, the likeliest first.
    pub fn glossary(&self) -> Vec<(String, Json)> {
        let mut found = Vec::new();
        self.loaded.iter().for_each(|source| source.glossary(&mut found));
        found
    }

    /// The fact at a path with dots, such as `facts.scores.best`.
    pub fn get(&self, path: &str) -> Option<Fact> {
        field(&Fact::record(self.roots()), path)?.ok()
    }

    pub fn meaning(&self, path: &str) -> Option<Meaning> {
        self.get(path)?.meaning().cloned()
    }
}

/// The error for a name that `record` lacks. `owner` is how the template spelt it.
pub fn unknown_name(owner: &str, name: &str, record: &Record) -> Diagnostic {
    let names = record.names();
    if !record.holds_sections() {
        return Diagnostic::invalid(format!(
            "`{}` has no fact `{name}`",
            crate::text::shorten(owner, 80)
        ))
        .hint(suggest(name, &names));
    }
    let hint = if names.is_empty() {
        "declare it in the front matter".to_owned()
    } else {
        suggest(name, &names)
    };
    Diagnostic::invalid(format!("there is no `[{owner}.{name}]`")).hint(hint)
}
