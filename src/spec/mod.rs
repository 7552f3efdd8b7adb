//! Front matter to checked settings.

mod data;
mod experiments;
mod front_matter;
mod inline;
mod section;
mod settings;
mod table;
mod value;
mod word;

use std::collections::BTreeMap;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

pub use settings::*;
pub use table::delimiter_byte;
pub use word::Word;

use crate::diagnostic::{Diagnostic, Source};
use crate::perceptron::data::Recipe;
use section::Section;
use value::{Problems, Value};

const TOP_LEVEL_KEYS: [&str; 5] = ["title", "description", "author", "date", "language"];
const SECTIONS: [&str; 7] = ["data", "run", "line", "example", "sweep", "facts", "guard"];

/// A write-up's front matter. Sections keep the order in which they were written.
#[derive(Clone, Debug)]
pub struct Spec {
    pub title: Option<Spanned>,
    pub description: Option<Spanned>,
    pub author: Option<Spanned>,
    pub date: Option<Spanned>,
    pub language: String,
    pub guard: GuardSettings,
    pub data: Vec<(String, Recipe)>,
    pub runs: Vec<(String, RunSettings)>,
    pub lines: Vec<(String, LineSettings)>,
    pub examples: Vec<(String, ExampleSettings)>,
    pub sweeps: Vec<(String, SweepSettings)>,
    pub facts: Vec<(String, FactsSettings)>,
    /// The byte offset of the body in the source.
    pub body_start: usize,
    spans: Spans,
}

type Spans = BTreeMap<Vec<String>, Range<usize>>;

/// Text from the front matter.
#[derive(Clone, Debug)]
pub struct Spanned {
    pub value: String,
    /// Exactly `value` in the source, unless it was written with escapes: then the whole literal.
    pub span: Range<usize>,
}

impl Spec {
    /// The span of a setting such as `["run", "main", "rule"]`, or else of the nearest thing around it.
    pub fn span(&self, path: &[&str]) -> Range<usize> {
        let path: Vec<String> = path.iter().map(|&key| key.to_owned()).collect();
        let nearest = (1..=path.len()).rev().find_map(|depth| self.spans.get(&path[..depth]));
        nearest.cloned().unwrap_or(0..0)
    }
}

/// Checks the front matter, and reports every problem that it finds, in source order.
pub fn parse(source: &Source) -> Result<Spec, Vec<Diagnostic>> {
    let (toml, body_start) = front_matter::split(source)?;
    let document = front_matter::parse(source, &toml)?;
    let problems = Problems::new(source);
    let top = Section::top(&problems, &document);
    top.allow(&[&TOP_LEVEL_KEYS, &SECTIONS]);

    let generated = std::cell::Cell::new(0);
    let data = top.named("data", |section| data::read(section, &generated));
    let runs = top.named("run", |section| experiments::run(section, &data));
    let spec = Spec {
        title: top.read("title", Value::spanned),
        description: top.read("description", Value::spanned),
        author: top.read("author", Value::spanned),
        date: top.read("date", Value::date),
        language: top.read("language", language).unwrap_or_else(|| "en".to_owned()),
        guard: top.read("guard", guard).unwrap_or_default(),
        lines: top.named("line", |section| experiments::line(section, &data)).into_list(),
        examples: top.named("example", experiments::example).into_list(),
        sweeps: top.named("sweep", |section| experiments::sweep(section, &runs, &data)).into_list(),
        facts: top.named("facts", table::facts).into_list(),
        data: data.into_list(),
        runs: runs.into_list(),
        body_start,
        spans: spans(&document, &[]).into_iter().collect(),
    };
    problems.finish().map(|()| spec)
}

fn language(value: Value) -> Option<String> {
    let tag = value.text()?;
    let is_subtag = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if tag.split('-').all(is_subtag) && tag.find('-').unwrap_or(tag.len()) <= 3 {
        return Some(tag);
    }
    value.refuse("`language` must be a language tag", "write one such as \"en\" or \"pt-BR\"")
}

fn guard(value: Value) -> Option<GuardSettings> {
    let section = value.section("[guard]")?;
    section.allow(&[&["verdicts", "names"]]);
    let phrases = |key| section.read(key, |list| list.list(Value::name)).unwrap_or_default();
    Some(GuardSettings { verdicts: phrases("verdicts"), names: phrases("names") })
}

/// Each key's path, with the span of its header or of its `key = value`.
fn spans(table: &DeTable, parent: &[String]) -> Vec<(Vec<String>, Range<usize>)> {
    const DEEPEST_SETTING: usize = 4;
    let mut found = Vec::new();
    for (key, value) in table {
        let path = [parent, &[key.get_ref().to_string()]].concat();
        if let DeValue::Table(inner) = value.get_ref()
            && path.len() < DEEPEST_SETTING
        {
            found.extend(spans(inner, &path));
        }
        let (key, value) = (key.span(), value.span());
        found.push((path, key.start.min(value.start)..key.end.max(value.end)));
    }
    found
}
