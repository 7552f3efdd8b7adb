//! The shape of a fact. Lists and records compute their parts when they are read.

use std::borrow::Cow;
use std::sync::Arc;

use super::Subject;
use crate::diagnostic::Result;
use crate::spec::Word;

#[derive(Clone)]
pub enum Fact {
    Bool(bool),
    Integer(i64),
    Number(f64),
    /// A weight or bias, and the value to print for it so that the printed line classifies as the page says.
    Weight(f64, Printed),
    Text(Arc<str>),
    /// One of a fixed set of words.
    Word(&'static str, Vec<&'static str>),
    List(List),
    Record(Record),
    /// A fact that this run lacks, with the reason.
    Absent(Cow<'static, str>),
}

pub type Printed = Arc<dyn Fn() -> f64 + Send + Sync>;
pub type Record = Arc<dyn Fields>;

#[derive(Clone)]
pub struct List {
    pub len: usize,
    pub item: Arc<dyn Fn(usize) -> Result<Fact> + Send + Sync>,
}

pub trait Fields: Send + Sync {
    fn names(&self) -> Vec<&str>;

    /// `None` for a name that is not among `names`.
    fn get(&self, name: &str) -> Option<Result<Fact>>;

    /// A costly fact is computed only for an expression that names it.
    fn is_costly(&self, _name: &str) -> bool {
        false
    }

    /// Whether another program chose the names, so that `is defined` may ask about any.
    fn is_foreign(&self) -> bool {
        false
    }

    /// What `describe`, `figure` and `table` take this record for.
    fn subject(&self) -> Option<Subject> {
        None
    }
}

impl Fact {
    pub fn absent(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Absent(reason.into())
    }

    pub fn or_absent(fact: Option<impl Into<Fact>>, reason: &'static str) -> Self {
        fact.map_or(Self::absent(reason), Into::into)
    }

    pub fn word<W: Word>(choice: W) -> Self {
        Self::Word(choice.word(), W::WORDS.iter().map(|(word, _)| *word).collect())
    }

    /// Rows are counted from 0 in code, and from 1 on the page.
    pub fn row_numbers(rows: &[usize]) -> Self {
        Self::list(rows.iter().map(|row| row + 1))
    }

    pub fn lazy_list(
        len: usize,
        item: impl Fn(usize) -> Result<Fact> + Send + Sync + 'static,
    ) -> Self {
        Self::List(List { len, item: Arc::new(item) })
    }

    pub fn list<T: Into<Fact>>(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<Fact> = items.into_iter().map(Into::into).collect();
        Self::lazy_list(items.len(), move |index| Ok(items[index].clone()))
    }

    pub fn record(fields: impl IntoIterator<Item = (&'static str, Fact)>) -> Self {
        Self::Record(Arc::new(fields.into_iter().collect::<Vec<_>>()))
    }

    /// The record whose fields are `T::FIELDS`.
    pub fn of<T: Known>(state: &Arc<T>) -> Self {
        Self::Record(Arc::new(Lazy(Arc::clone(state))))
    }
}

impl Fields for Vec<(&'static str, Fact)> {
    fn names(&self) -> Vec<&str> {
        self.iter().map(|(name, _)| *name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        self.iter().find(|(known, _)| *known == name).map(|(_, fact)| Ok(fact.clone()))
    }
}

/// A name, and how to compute its fact.
pub type Field<T> = (&'static str, fn(&Arc<T>) -> Result<Fact>);

/// Something with a fixed table of facts.
pub trait Known: Sized + Send + Sync + 'static {
    const FIELDS: &'static [Field<Self>];

    fn is_costly(&self, _name: &str) -> bool {
        false
    }

    fn subject(this: &Arc<Self>) -> Subject;
}

struct Lazy<T>(Arc<T>);

impl<T: Known> Fields for Lazy<T> {
    fn names(&self) -> Vec<&str> {
        T::FIELDS.iter().map(|(name, _)| *name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        T::FIELDS.iter().find(|(known, _)| *known == name).map(|(_, read)| read(&self.0))
    }

    fn is_costly(&self, name: &str) -> bool {
        self.0.is_costly(name)
    }

    fn subject(&self) -> Option<Subject> {
        Some(T::subject(&self.0))
    }
}

impl From<bool> for Fact {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<usize> for Fact {
    fn from(value: usize) -> Self {
        (value as u64).into()
    }
}

impl From<u64> for Fact {
    fn from(value: u64) -> Self {
        i64::try_from(value).map_or(Self::Number(value as f64), Self::Integer)
    }
}

impl From<f64> for Fact {
    fn from(value: f64) -> Self {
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
        Self::Text(text.into())
    }
}

impl From<&String> for Fact {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

/// Ready facts about a subject.
pub struct About(pub Vec<(&'static str, Fact)>, pub Subject);

impl Fields for About {
    fn names(&self) -> Vec<&str> {
        self.0.names()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        Fields::get(&self.0, name)
    }

    fn subject(&self) -> Option<Subject> {
        Some(self.1.clone())
    }
}

impl From<About> for Fact {
    fn from(about: About) -> Self {
        Self::Record(Arc::new(about))
    }
}
