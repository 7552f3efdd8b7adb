//! A table of settings: which keys it may hold, which it must, and sections that name each other.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::TOP_LEVEL_KEYS;
use super::value::{Problems, Value};
use crate::diagnostic::{self, Diagnostic};
use crate::text;

pub struct Section<'a> {
    pub problems: &'a Problems<'a>,
    /// What messages call it, such as `[facts.scores]`.
    pub title: String,
    header: Range<usize>,
    table: &'a DeTable<'a>,
}

impl<'a> Section<'a> {
    pub fn top(problems: &'a Problems<'a>, table: &'a DeTable<'a>) -> Self {
        Self { problems, title: "the front matter".to_owned(), header: 0..0, table }
    }

    /// A value that must be a table.
    pub fn of(value: Value<'a>, title: &str) -> Option<Self> {
        let DeValue::Table(table) = value.toml.get_ref() else {
            return value.wrong_type("a table", &format!("its keys under a line `{title}`"));
        };
        Some(Self {
            problems: value.problems,
            title: title.to_owned(),
            header: value.toml.span(),
            table,
        })
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let (key, toml) = self.table.get_key_value(key)?;
        Some(Value { problems: self.problems, key: key.get_ref(), toml })
    }

    /// An optional setting.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    /// A setting with no default. `example` is a value to suggest.
    pub fn require(&self, key: &str, example: &str) -> Option<Value<'a>> {
        let missing =
            || self.refuse(&format!("needs `{key}`"), &format!("add `{key} = {example}`"));
        self.get(key).or_else(missing)
    }

    pub fn refuse<T>(&self, fault: &str, hint: &str) -> Option<T> {
        let problem = || Diagnostic::invalid(format!("{} {fault}", self.title)).hint(hint);
        self.problems.add(self.header.clone(), problem)
    }

    /// Underlines a key, if it is there.
    pub fn refuse_key(&self, key: &str, problem: impl FnOnce() -> Diagnostic) {
        if let Some((key, _)) = self.table.get_key_value(key) {
            self.problems.add::<()>(key.span(), problem);
        }
    }

    fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.table.keys().map(|key| key.get_ref().as_ref())
    }

    /// Refuses every key that is in none of the groups.
    pub fn allow(&self, groups: &[&[&str]]) {
        let known = groups.concat();
        for key in self.keys().filter(|key| !known.contains(key)) {
            self.refuse_key(key, || {
                let hint = if TOP_LEVEL_KEYS.contains(&key) {
                    "move it above the first section".to_owned()
                } else {
                    diagnostic::suggest(key, &known)
                };
                let key = text::shorten(key, 60);
                Diagnostic::invalid(format!("unknown key `{key}` in {}", self.title)).hint(hint)
            });
        }
    }

    /// Reads each `[kind.name]`.
    pub fn named<T>(&self, kind: &'static str, read: impl Fn(&Self) -> Option<T>) -> Named<T> {
        let mut named = Named { kind, sections: Vec::new(), positions: BTreeMap::new() };
        let Some(group) = self.read(kind, |value| Section::of(value, &format!("[{kind}.main]")))
        else {
            return named;
        };
        if !group.table.is_empty() && group.table.values().all(|value| !value.get_ref().is_table())
        {
            self.refuse_key(kind, || {
                Diagnostic::invalid(format!("[{kind}] needs a name"))
                    .hint(format!("write `[{kind}.main]`"))
            });
            return named;
        }
        for name in group.keys() {
            let title = format!("[{kind}.{}]", text::shorten(name, 60));
            let spellable = spellable(&text::shorten(name, 200));
            if spellable != name {
                group.refuse_key(name, || {
                    Diagnostic::invalid(format!("a template could not spell the name of {title}"))
                        .note("a name has ASCII letters, digits and `_`, and no digit comes first")
                        .hint(format!("write `[{kind}.{spellable}]`"))
                });
            }
            let settings = group.read(name, |value| read(&Section::of(value, &title)?));
            named.positions.insert(name.to_owned(), named.sections.len());
            named.sections.push((name.to_owned(), settings));
        }
        named
    }
}

/// The nearest name that can follow a dot in a template.
fn spellable(name: &str) -> String {
    let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| !first.is_ascii_digit()) { name } else { format!("_{name}") }
}

/// The sections of one kind. A faulty one keeps its name, so that naming it is no second error.
pub struct Named<T> {
    kind: &'static str,
    sections: Vec<(String, Option<T>)>,
    positions: BTreeMap<String, usize>,
}

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.sections[*self.positions.get(name)?].1.as_ref()
    }

    /// The section that another names, under a key spelled like its kind.
    pub fn named_by(&self, section: &Section) -> Option<(String, &T)> {
        let kind = self.kind;
        let example = self.sections.first().map_or("name", |(name, _)| name);
        let value = section.require(kind, &format!("\"{example}\""))?;
        let name = value.text()?;
        if self.positions.contains_key(&name) {
            return self.get(&name).map(|settings| (name, settings));
        }
        section.problems.add(value.toml.span(), || {
            let name = text::shorten(&name, 60);
            let known: Vec<&String> = self.sections.iter().map(|(name, _)| name).collect();
            let hint = if known.is_empty() {
                format!("add a section `[{kind}.{}]`", spellable(&name))
            } else {
                diagnostic::suggest(&name, &known)
            };
            Diagnostic::invalid(format!("there is no [{kind}.{name}]")).hint(hint)
        })
    }

    pub fn into_list(self) -> Vec<(String, T)> {
        self.sections.into_iter().filter_map(|(name, settings)| Some((name, settings?))).collect()
    }
}
