//! The lists and records of a document, whatever its syntax.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::frame;
use crate::diagnostic::Result;
use crate::facts::{Fact, Fields, List, Record};
use crate::files::options::check_names;
use crate::limits;

/// What is kept while one document is read.
pub struct Builder<'a> {
    pub path: &'a str,
    shared_path: Arc<str>,
    text: &'a [String],
    /// Each key is stored once.
    names: BTreeSet<Arc<str>>,
    values: usize,
    items: usize,
    pub most_values: usize,
}

impl<'a> Builder<'a> {
    pub fn new(path: &'a str, text: &'a [String]) -> Self {
        let (names, most_values) = (BTreeSet::new(), limits::DOCUMENT_VALUES);
        Self { path, shared_path: path.into(), text, names, values: 0, items: 0, most_values }
    }

    /// Counts more values, and gives the count so far. The error is the limit.
    pub fn count(&mut self, more: usize) -> std::result::Result<usize, usize> {
        self.values += more;
        if self.values > self.most_values { Err(self.most_values) } else { Ok(self.values) }
    }

    /// A key, and whether all that is under it stays text.
    pub fn name(&mut self, name: &str) -> (Arc<str>, bool) {
        let shared = self.names.get(name).cloned().unwrap_or_else(|| {
            let new: Arc<str> = name.into();
            self.names.insert(Arc::clone(&new));
            new
        });
        (shared, self.text.iter().any(|listed| listed == name))
    }

    pub fn record(&self, object: Object) -> Fact {
        let rows = frame::rows(&self.shared_path, &object.fields);
        let record: Record = Arc::new(object);
        match rows {
            Some(rows) => Fact::of_fields(frame::WithRows { record, rows }),
            None => Fact::Record(record),
        }
    }

    pub fn list(&mut self, items: Vec<Fact>) -> Fact {
        self.items += items.len();
        list(items)
    }

    /// Checks that `text` named real keys, and gives the number of items in all the lists.
    pub fn finish(self) -> Result<usize> {
        let known = Vec::from_iter(self.names.iter().map(|name| name.to_string()));
        check_names(self.path, "text", self.text, &known).map(|()| self.items)
    }
}

pub fn null() -> Fact {
    Fact::absent("it is null in the file")
}

pub struct Object {
    fields: Vec<(Arc<str>, Fact)>,
    /// Positions among `fields`, in the order of their names.
    sorted: Vec<u32>,
}

impl Object {
    /// Each field comes with the error to give if an earlier one has its name.
    pub fn new<E>(mut fields: Vec<(Arc<str>, Fact, E)>) -> std::result::Result<Self, E> {
        let mut sorted = Vec::from_iter(0..fields.len() as u32);
        let name = |at: u32| &fields[at as usize].0;
        sorted.sort_by_key(|&at| name(at));
        let repeats = sorted.windows(2).filter(|pair| name(pair[0]) == name(pair[1]));
        if let Some(repeat) = repeats.map(|pair| pair[1]).min() {
            return Err(fields.swap_remove(repeat as usize).2);
        }
        let mut fields: Vec<_> = fields.into_iter().map(|(name, fact, _)| (name, fact)).collect();
        fields.shrink_to_fit();
        Ok(Self { fields, sorted })
    }
}

impl Fields for Object {
    fn names(&self) -> Vec<&str> {
        self.fields.iter().map(|(name, _)| &**name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        let field = |at: u32| &self.fields[at as usize];
        let found = self.sorted.binary_search_by(|&at| (*field(at).0).cmp(name)).ok()?;
        Some(Ok(field(self.sorted[found]).1.clone()))
    }

    fn is_foreign(&self) -> bool {
        true
    }
}

/// A record in it knows the keys of the others, so that one it lacks is absent and not misspelt.
fn list(mut items: Vec<Fact>) -> Fact {
    let records = || items.iter().filter_map(Fact::as_record);
    let all: BTreeSet<&str> = records().flat_map(|record| record.names()).collect();
    if records().any(|record| record.names().len() < all.len()) {
        let all: Arc<BTreeSet<String>> = Arc::new(all.into_iter().map(str::to_owned).collect());
        for item in &mut items {
            if let Fact::Record(record) = item {
                *record = Arc::new(Among { record: Arc::clone(record), all: Arc::clone(&all) });
            }
        }
    }
    List::ready(items).into()
}

struct Among {
    record: Record,
    all: Arc<BTreeSet<String>>,
}

impl Fields for Among {
    fn names(&self) -> Vec<&str> {
        self.record.names()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        let absent = || Ok(Fact::absent("this row of the file has no value for it"));
        self.record.get(name).or_else(|| self.all.contains(name).then(absent))
    }

    fn is_foreign(&self) -> bool {
        true
    }

    fn rows(&self) -> Option<Result<List>> {
        self.record.rows()
    }
}
