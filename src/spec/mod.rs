//! Front matter to checked settings.

mod front_matter;
mod section;
mod value;

use std::collections::BTreeMap;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

pub use section::{Named, Section};
pub use value::{Spanned, Value};

use crate::diagnostic::{Diagnostic, Source};
use value::Problems;

const TOP_LEVEL_KEYS: [&str; 6] =
    ["title", "description", "author", "date", "language", "bibliography"];

/// The part of a write-up's front matter that belongs to no source of facts.
#[derive(Clone, Debug)]
pub struct Spec {
    pub title: Option<Spanned>,
    pub description: Option<Spanned>,
    pub author: Option<Spanned>,
    pub date: Option<Spanned>,
    pub language: String,
    /// The path of a BibTeX file.
    pub bibliography: Option<Spanned>,
    /// The path of the plain Markdown that is written too.
    pub export: Option<Spanned>,
    pub guard: GuardSettings,
    /// The kinds of section that the sources of facts read. Templates start from these names.
    pub roots: Vec<&'static str>,
    /// The byte offset of the body in the source.
    pub body_start: usize,
    spans: Spans,
}

type Spans = BTreeMap<Vec<String>, Range<usize>>;

/// What a write-up adds to the guard's vocabulary.
#[derive(Clone, Debug, Default)]
pub struct GuardSettings {
    /// More wording that asserts an outcome.
    pub verdicts: Vec<String>,
    /// Names that are not results, though they look like one.
    pub names: Vec<String>,
}

impl Spec {
    /// The span of a setting such as `["facts", "scores", "file"]`, or else of the nearest thing around it.
    pub fn span(&self, path: &[&str]) -> Range<usize> {
        let path: Vec<String> = path.iter().map(|&key| key.to_owned()).collect();
        let nearest = (1..=path.len()).rev().find_map(|depth| self.spans.get(&path[..depth]));
        nearest.cloned().unwrap_or(0..0)
    }
}

/// Checks the front matter, and reports every problem that it finds, in source order.
/// `read_roots` reads the sections whose kinds are `roots`.
pub fn parse<T>(
    source: &Source,
    roots: Vec<&'static str>,
    read_roots: impl FnOnce(&Section) -> T,
) -> Result<(Spec, T), Vec<Diagnostic>> {
    let (toml, body_start) = front_matter::split(source)?;
    let document = front_matter::parse(source, &toml)?;
    let problems = Problems::new(source);
    let top = Section::top(&problems, &document);
    top.allow(&[&TOP_LEVEL_KEYS, &roots, &["guard", "export"]]);

    let settings = read_roots(&top);
    let spec = Spec {
        title: top.read("title", Value::spanned),
        description: top.read("description", Value::spanned),
        author: top.read("author", Value::spanned),
        date: top.read("date", Value::date),
        language: top.read("language", language).unwrap_or_else(|| "en".to_owned()),
        bibliography: top.read("bibliography", Value::spanned),
        export: top.read("export", export),
        guard: top.read("guard", guard).unwrap_or_default(),
        roots,
        body_start,
        spans: spans(&document, &[]).into_iter().collect(),
    };
    problems.finish().map(|()| (spec, settings))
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

fn export(value: Value) -> Option<Spanned> {
    let section = Section::of(value, "[export]")?;
    section.allow(&[&["markdown"]]);
    section.require("markdown", "\"../README.md\"")?.spanned()
}

fn guard(value: Value) -> Option<GuardSettings> {
    let section = Section::of(value, "[guard]")?;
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
