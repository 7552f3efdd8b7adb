//! Records whose fields are listed in a table, and computed when they are read.

use std::sync::Arc;

use super::Subject;
use crate::diagnostic::Result;
use crate::facts::{self, Fact, Fields, List};
use crate::perceptron::settings::Word;

pub fn word<W: Word>(choice: W) -> Fact {
    one_of(choice.word(), W::WORDS.iter().map(|(word, _)| *word).collect())
}

pub fn one_of(word: &'static str, words: Vec<&'static str>) -> Fact {
    Fact::from(word).meant(|it| it.words = words)
}

pub fn share(value: f64) -> Fact {
    Fact::from(value).meant(|it| it.is_share = true)
}

/// A weight or bias, and the value to print for it so that the printed line classifies as the page says.
pub fn weight(value: f64, printed: Arc<dyn Fn() -> f64 + Send + Sync>) -> Fact {
    Fact::from(value)
        .meant(|it| it.printed = Some(Arc::new(move || crate::number::shortest(printed()))))
}

/// Rows are counted from 0 in code, and from 1 on the page.
pub fn row_numbers(rows: &[usize]) -> Fact {
    Fact::list(rows.iter().map(|row| row + 1))
}

/// The record whose fields are `T::FIELDS`.
pub fn record<T: Known>(state: &Arc<T>) -> Fact {
    Fact::of_fields(Lazy(Arc::clone(state)))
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

    fn rows(&self) -> Option<Result<List>> {
        Some(self.get("epochs").or_else(|| self.get("runs"))?.and_then(|list| list.rows()))
    }

    fn subject(&self) -> Option<Arc<dyn facts::Subject>> {
        Some(Arc::new(T::subject(&self.0)))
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

    fn subject(&self) -> Option<Arc<dyn facts::Subject>> {
        Some(Arc::new(self.1.clone()))
    }
}

impl From<About> for Fact {
    fn from(about: About) -> Self {
        Self::of_fields(about)
    }
}
