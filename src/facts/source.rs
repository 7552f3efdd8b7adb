//! What a source of facts must supply. The compiler knows an experiment only through this.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::{Fact, Fields, Remarks, leaves};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::project::WriteUp;
use crate::spec::{Section, Spec};

/// All that a program offers its write-ups.
pub type Sources<'a> = &'a [&'a dyn FactSource];

pub trait FactSource: Sync {
    /// The kinds of section that it reads. Each is also a name that templates start from.
    fn sections(&self) -> &'static [&'static str];

    /// Checks its sections of the front matter, which records any problem.
    fn settings(&self, front_matter: &Section) -> Box<dyn Settings>;
}

pub trait Settings {
    /// Reads the files that the settings name. Costly work should wait until a fact is read.
    fn load(&self, loader: &mut Loader) -> Option<Box<dyn Loaded>>;
}

pub trait Loaded: Send + Sync {
    /// A record for each kind of section.
    fn roots(&self) -> Vec<(&'static str, Fact)>;

    /// What is wrong whether or not the page reads it, such as a missed expectation.
    fn verify(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Adds the single facts that a sentence is likely to mean, by path, the likeliest first.
    fn glossary(&self, found: &mut Vec<(String, Json)>) {
        for (root, fact) in self.roots() {
            leaves(root, &fact, &|_, _| true, found);
        }
    }
}

/// Takes a source through its sections, and gathers what it has to say about them.
pub struct Loader<'a> {
    pub write_up: &'a WriteUp,
    pub remarks: Remarks,
    pub(super) spec: &'a Arc<Spec>,
    pub(super) problems: Vec<Diagnostic>,
}

impl Loader<'_> {
    /// Makes something of each `[kind.name]`, unless any of them fails.
    pub fn each<'s, S, T>(
        &mut self,
        kind: &'static str,
        sections: &'s [(String, S)],
        mut make: impl FnMut(&'s S, &Heading) -> Result<T>,
    ) -> Option<Vec<(String, T)>> {
        let mut made = Vec::new();
        for (name, settings) in sections {
            let (source, spec) = (self.write_up.source.clone(), Arc::clone(self.spec));
            let heading = Heading { source, spec, kind, name: name.clone() };
            match heading.locate(make(settings, &heading)) {
                Ok(item) => made.push((name.clone(), item)),
                Err(problem) => self.problems.push(problem),
            }
        }
        (made.len() == sections.len()).then_some(made)
    }
}

/// Which section of the front matter a fact comes from, so that its errors can point there.
#[derive(Clone)]
pub struct Heading {
    source: Source,
    spec: Arc<Spec>,
    kind: &'static str,
    pub name: String,
}

impl Heading {
    /// How a template spells the section: `facts.scores`.
    pub fn path(&self) -> String {
        format!("{}.{}", self.kind, self.name)
    }

    /// Points an error that has no place at the key that it names.
    pub fn locate<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|problem| {
            let key = problem.key.unwrap_or("file");
            self.at(&[key], problem)
        })
    }

    /// `keys` lead from the section to a setting within it.
    pub fn at(&self, keys: &[&str], problem: Diagnostic) -> Diagnostic {
        let span = self.spec.span(&[&[self.kind, &self.name], keys].concat());
        problem.at(self.source.place(span))
    }
}

/// The record of the sections of one kind. `fact` also says if one is too large to list unasked.
pub fn root<T>(sections: &[(String, T)], fact: impl Fn(&T) -> (Fact, bool)) -> Fact {
    Fact::of_fields(Root {
        in_order: sections.iter().map(|(name, _)| name.clone()).collect(),
        by_name: sections.iter().map(|(name, section)| (name.clone(), fact(section))).collect(),
    })
}

struct Root {
    in_order: Vec<String>,
    by_name: BTreeMap<String, (Fact, bool)>,
}

impl Fields for Root {
    fn names(&self) -> Vec<&str> {
        self.in_order.iter().map(String::as_str).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        self.by_name.get(name).map(|(fact, _)| Ok(fact.clone()))
    }

    fn holds_sections(&self) -> bool {
        true
    }

    fn is_costly(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|(_, is_large)| *is_large)
    }
}
