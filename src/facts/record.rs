//! Records: facts by name.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Fact, List};
use crate::chart::Drawing;
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::grid::Grid;

pub type Record = Arc<dyn Fields>;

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

    /// Whether its fields are the sections of one kind in the front matter.
    fn holds_sections(&self) -> bool {
        false
    }

    /// A name as the value that it was made from, which may have been a number.
    fn key(&self, name: &str) -> Fact {
        name.into()
    }

    /// See `Fact::depth`.
    fn depth(&self) -> usize {
        0
    }

    /// The list that it stands for where one is wanted, as a record of columns does.
    fn rows(&self) -> Option<Result<List>> {
        None
    }

    /// What `describe`, `equation`, `figure` and `table` take this record for.
    fn subject(&self) -> Option<Arc<dyn Subject>> {
        None
    }
}

/// Something that can be described or drawn.
pub trait Subject: Any + Send + Sync {
    /// What it is, for a message: "a data set".
    fn noun(&self) -> &'static str;

    /// Plain text that is true of whatever the outcome was.
    fn sentences(&self) -> Result<String>;

    /// The topic of the caveats that its sentences answer.
    fn states(&self) -> Option<Arc<str>> {
        None
    }

    /// TeX.
    fn equation(&self) -> Result<String> {
        Err(lacks(self.noun(), "equation"))
    }

    /// `number` is the figure's own on its page.
    fn figure(&self, _request: &FigureRequest, _number: usize) -> Result<Drawing> {
        Err(lacks(self.noun(), "figure"))
    }

    fn table(&self, _kind: Option<&str>) -> Result<Grid> {
        Err(lacks(self.noun(), "table"))
    }
}

/// The arguments of `figure`, after its subject.
#[derive(Clone, Default)]
pub struct FigureRequest {
    pub kind: Option<String>,
    pub widest: bool,
    pub beside: Vec<Arc<dyn Subject>>,
    /// The part to show enlarged: the least and greatest x, then the least and greatest y.
    pub within: Option<[f64; 4]>,
}

fn lacks(noun: &str, what: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{noun} has no {what}"))
}

impl Fields for Vec<(&'static str, Fact)> {
    fn names(&self) -> Vec<&str> {
        self.iter().map(|(name, _)| *name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        self.iter().find(|(known, _)| *known == name).map(|(_, fact)| Ok(fact.clone()))
    }
}

/// A record of any size, in the order of its names' first appearance. A later value replaces an earlier one.
#[derive(Clone, Default)]
pub struct Entries {
    in_order: Vec<Arc<str>>,
    by_name: BTreeMap<Arc<str>, Fact>,
    /// The keys that are not text.
    keys: BTreeMap<String, Fact>,
    depth: usize,
    pub is_foreign: bool,
}

impl Entries {
    /// One that `is defined` may ask about any name.
    pub fn open() -> Self {
        Self { is_foreign: true, ..Self::default() }
    }

    pub fn insert_by(&mut self, key: &Fact, fact: Fact) -> Result<()> {
        let name = key.key()?;
        self.insert(&name, fact);
        if key.as_text().is_none() {
            self.keys.insert(name, key.clone());
        }
        Ok(())
    }

    pub fn insert(&mut self, name: &str, fact: Fact) {
        let name: Arc<str> = name.into();
        self.depth = self.depth.max(fact.depth() + 1);
        if self.by_name.insert(Arc::clone(&name), fact).is_none() {
            self.in_order.push(name);
        }
    }
}

impl<S: AsRef<str>> FromIterator<(S, Fact)> for Entries {
    fn from_iter<I: IntoIterator<Item = (S, Fact)>>(fields: I) -> Self {
        let mut entries = Self::default();
        fields.into_iter().for_each(|(name, fact)| entries.insert(name.as_ref(), fact));
        entries
    }
}

impl Fields for Entries {
    fn names(&self) -> Vec<&str> {
        self.in_order.iter().map(|name| &**name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        self.by_name.get(name).cloned().map(Ok)
    }

    fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    fn key(&self, name: &str) -> Fact {
        self.keys.get(name).cloned().unwrap_or_else(|| name.into())
    }

    fn depth(&self) -> usize {
        self.depth
    }
}

/// The one rule for a field's name: a whole key comes first, dots and all, and then a path.
/// `None` if the fact has no such field.
pub fn field(owner: &Fact, path: &str) -> Option<Result<Fact>> {
    let whole = |name: &str| match owner.plain() {
        Fact::Record(record) => record.get(name),
        Fact::List(list) => {
            let named = owner
                .meaning()
                .and_then(|meaning| meaning.parts.iter().position(|part| *part == name));
            named.or(name.parse().ok()).filter(|&at| at < list.len()).map(|at| list.get(at))
        }
        Fact::Absent(_) | Fact::Fault(_) => Some(Ok(owner.clone())),
        _ => None,
    };
    whole(path).or_else(|| {
        path.match_indices('.').take(crate::limits::NESTING).find_map(|(at, _)| {
            whole(&path[..at])?
                .map_or_else(|fault| Some(Err(fault)), |inner| field(&inner, &path[at + 1..]))
        })
    })
}

/// The error for a `path` that `field` did not find. `noun` is what lacks it: "no row has".
pub fn no_field(owner: &Fact, noun: &str, path: &str) -> Diagnostic {
    let Some(record) = owner.as_record() else {
        return owner.unexpected(&format!("a record with `{path}`"));
    };
    let mut known: Vec<String> = record.names().into_iter().map(str::to_owned).collect();
    if let Some((first, _)) = path.rsplit_once('.')
        && let Some(Ok(inner)) = field(owner, first)
        && let Some(inner) = inner.as_record()
    {
        known = inner.names().iter().map(|name| format!("{first}.{name}")).collect();
    }
    Diagnostic::invalid(format!("{noun} `{path}`")).hint(suggest(path, &known))
}

/// How a template spells a record's field.
pub fn path_to(owner: &str, name: &str) -> String {
    let is_word = name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_word {
        format!("{owner}.{name}")
    } else {
        format!("{owner}[{}]", serde_json::Value::from(name))
    }
}
