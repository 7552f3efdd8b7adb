//! What a fact is. Lists and records compute their parts when they are read.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Fields, List, Meaning, Record};
use crate::diagnostic::{Diagnostic, Result};
use crate::{number, placeholder, text};

/// Every whole number below this has a float of its own.
pub const EXACT_FLOATS: f64 = 9_007_199_254_740_992.0;

#[derive(Clone)]
pub enum Fact {
    Bool(bool),
    Integer(i128),
    /// Always finite.
    Number(f64),
    /// Make one from a file's text with `into`, which keeps it from passing for a placeholder.
    Text(Arc<str>),
    List(List),
    Record(Record),
    /// A fact that this run lacks, with the reason.
    Absent(Cow<'static, str>),
    /// A value that cannot be read, such as an infinity. It is an error only once it is used.
    Fault(Arc<Diagnostic>),
    /// Any other fact, with what it means. Match on `plain` to see through it.
    Meant(Arc<(Fact, Meaning)>),
}

impl Fact {
    pub fn absent(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Absent(reason.into())
    }

    pub fn or_absent(fact: Option<impl Into<Fact>>, reason: &'static str) -> Self {
        fact.map_or(Self::absent(reason), Into::into)
    }

    pub fn fault(problem: Diagnostic) -> Self {
        Self::Fault(Arc::new(problem))
    }

    /// A number from a file, where `3.0` is as whole as `3`.
    pub fn from_cell(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() < EXACT_FLOATS {
            Self::Integer(value as i128)
        } else {
            value.into()
        }
    }

    pub fn lazy_list(
        len: usize,
        item: impl Fn(usize) -> Result<Fact> + Send + Sync + 'static,
    ) -> Self {
        Self::List(List::lazy(len, item))
    }

    pub fn list<T: Into<Fact>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(List::ready(items.into_iter().map(Into::into).collect()))
    }

    pub fn record(fields: impl IntoIterator<Item = (&'static str, Fact)>) -> Self {
        Self::of_fields(fields.into_iter().collect::<Vec<_>>())
    }

    pub fn of_fields(fields: impl Fields + 'static) -> Self {
        Self::Record(Arc::new(fields))
    }

    /// This fact with more to its meaning, as in `fact.meant(|it| it.is_share = true)`.
    pub fn meant(self, add: impl FnOnce(&mut Meaning)) -> Self {
        let mut meaning = self.meaning().cloned().unwrap_or_default();
        add(&mut meaning);
        Self::Meant(Arc::new((self.plain().clone(), meaning)))
    }

    pub fn meaning(&self) -> Option<&Meaning> {
        if let Self::Meant(meant) = self { Some(&meant.1) } else { None }
    }

    /// Never `Meant`.
    pub fn plain(&self) -> &Self {
        if let Self::Meant(meant) = self { &meant.0 } else { self }
    }

    /// Whether a mean of such facts is a share.
    pub fn averages_to_share(&self) -> bool {
        matches!(self.plain(), Self::Bool(_)) || self.meaning().is_some_and(|it| it.is_share)
    }

    pub fn share_if(self, is_share: bool) -> Self {
        if is_share { self.meant(|it| it.is_share = true) } else { self }
    }

    /// Whether it is one of a fixed set of words, as a verdict is.
    pub fn is_word(&self) -> bool {
        self.meaning().is_some_and(|it| !it.words.is_empty())
    }

    pub fn is_misnamed(&self) -> bool {
        self.meaning().is_some_and(|it| it.misnamed.is_some())
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.plain(), Self::Absent(_))
    }

    pub fn as_f64(&self) -> Option<f64> {
        match *self.plain() {
            Self::Integer(value) => Some(value as f64),
            Self::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self.plain() { Some(text) } else { None }
    }

    pub fn as_record(&self) -> Option<&Record> {
        if let Self::Record(record) = self.plain() { Some(record) } else { None }
    }

    /// Fails if there is no value to use.
    pub fn usable(&self) -> Result<&Self> {
        match self.plain() {
            Self::Absent(reason) => {
                let misnamed =
                    self.meaning().and_then(|meaning| meaning.misnamed.as_deref().cloned());
                Err(misnamed.unwrap_or_else(|| {
                    Diagnostic::untrue(format!("a value is absent: {reason}"))
                        .hint("test for it with `is defined`")
                }))
            }
            Self::Fault(problem) => Err((**problem).clone()),
            plain => Ok(plain),
        }
    }

    pub fn number(&self) -> Result<f64> {
        let doubt = || self.meaning().and_then(|meaning| meaning.not_a_number.as_deref().cloned());
        self.as_f64().ok_or_else(|| doubt().unwrap_or_else(|| self.unexpected("a number")))
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.unexpected("text"))
    }

    /// A list, or the rows of a record that has some.
    pub fn rows(&self) -> Result<List> {
        match self.plain() {
            Self::List(list) => Ok(list.clone()),
            Self::Record(record) => record.rows().unwrap_or_else(|| {
                Err(self.unexpected("a list").hint(
                    "`| rows` gives a row for each of a record's keys, and `| list` the keys",
                ))
            }),
            _ => Err(self.unexpected("a list")),
        }
    }

    /// What it is, for a message.
    pub fn kind(&self) -> &'static str {
        match self.plain() {
            Self::Bool(_) => "a yes or no",
            Self::Integer(_) | Self::Number(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
            _ => "nothing",
        }
    }

    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        if let Err(problem) = self.usable() {
            return problem;
        }
        let problem =
            Diagnostic::invalid(format!("expected {wanted}, but this is {}", self.kind()));
        match self.as_text() {
            Some(text) if placeholder::is_in(text) => problem.hint(
                "what a macro or a block prints is part of the page; compute with `{% set name = … %}`",
            ),
            Some(text) => problem.note(format!("the text is \"{}\"", text::shorten(text, 60))),
            None => problem,
        }
    }

    /// As a template would spell it, with every digit, and cut short for a message.
    pub fn quoted(&self) -> String {
        match self.plain() {
            Self::Text(text) => format!("\"{}\"", text::shorten(text, 60)),
            other => other.key().unwrap_or_else(|_| self.kind().to_owned()),
        }
    }

    /// A single value as the name of a field.
    pub fn key(&self) -> Result<String> {
        match self.usable()? {
            Self::Number(value) => Ok(number::shortest(*value)),
            other => other.print(),
        }
    }

    /// How many lists and records deep it is, as far as a template built them.
    pub fn depth(&self) -> usize {
        match self.plain() {
            Self::List(list) => list.depth(),
            Self::Record(record) => record.depth(),
            _ => 0,
        }
    }

    /// About how many steps it takes to read whole. A part that it holds twice counts twice.
    pub fn weight(&self) -> usize {
        match self.plain() {
            Self::Text(text) => 1 + text.len() / 16,
            Self::List(list) => list.weight(),
            _ => 1,
        }
    }

    /// A single value as a reader sees it.
    pub fn print(&self) -> Result<String> {
        if let Some(printed) = self.meaning().and_then(|meaning| meaning.printed.as_ref()) {
            return Ok(printed());
        }
        match self.usable()? {
            Self::Bool(value) => Ok(value.to_string()),
            Self::Integer(value) => Ok(value.to_string()),
            Self::Number(value) => Ok(number::print(*value)),
            Self::Text(text) => Ok(text.to_string()),
            _ => Err(self.unexpected("a single value")),
        }
    }
}

impl From<bool> for Fact {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<usize> for Fact {
    fn from(value: usize) -> Self {
        Self::Integer(value as i128)
    }
}

impl From<u64> for Fact {
    fn from(value: u64) -> Self {
        Self::Integer(value.into())
    }
}

impl From<f64> for Fact {
    fn from(value: f64) -> Self {
        if !value.is_finite() {
            return Self::fault(Diagnostic::invalid(
                "this value overflows, or is not a finite number",
            ));
        }
        // Adding zero turns -0 into 0.
        Self::Number(value + 0.0)
    }
}

impl From<&[f64]> for Fact {
    fn from(values: &[f64]) -> Self {
        Self::list(values.iter().copied())
    }
}

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        Self::Text(placeholder::disarm(text).into())
    }
}

impl From<&String> for Fact {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<List> for Fact {
    fn from(list: List) -> Self {
        Self::List(list)
    }
}
