//! `[facts.X]`: files of results as a source of facts.

use std::sync::Arc;

use super::document::{self, WithRows};
use super::settings::{self, FileSettings};
use super::syntax::Syntax;
use super::table::results;
use super::{Options, key};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{self, Fact, FactSource, Loaded, Loader, Settings};
use crate::project::{Content, WriteUp};
use crate::spec::Section;

const KIND: &str = "facts";
/// `report facts` leaves out a file with more rows, until it is named.
const LISTED_ROWS: usize = 10_000;

pub struct Files;

/// A file as facts.
#[derive(Clone)]
pub struct Read {
    pub fact: Fact,
    /// In all of its lists.
    pub rows: usize,
    /// The lines below a table's header that were not taken for rows.
    pub ignored_lines: Arc<[u32]>,
}

struct Declared(Vec<(String, FileSettings)>);

struct Root(Fact);

impl FactSource for Files {
    fn sections(&self) -> &'static [&'static str] {
        &[KIND]
    }

    fn settings(&self, front_matter: &Section) -> Box<dyn Settings> {
        Box::new(Declared(front_matter.named(KIND, settings::file).into_list()))
    }
}

impl Settings for Declared {
    fn load(&self, loader: &mut Loader) -> Option<Box<dyn Loaded>> {
        let write_up = loader.write_up;
        let files = loader.each(KIND, &self.0, |settings, _| load(write_up, settings))?;
        for ((name, read), (_, settings)) in files.iter().zip(&self.0) {
            let (section, file) = (format!("[{KIND}.{name}]"), write_up.shown(&settings.file));
            loader.remarks.passed_over(&section, &file, &read.ignored_lines);
        }
        Some(Box::new(Root(facts::root(&files, |read| {
            (read.fact.clone(), read.rows > LISTED_ROWS)
        }))))
    }
}

impl Loaded for Root {
    fn roots(&self) -> Vec<(&'static str, Fact)> {
        vec![(KIND, self.0.clone())]
    }
}

fn load(write_up: &WriteUp, settings: &FileSettings) -> Result<Read> {
    let FileSettings { file, options, key, is_complete } = settings;
    let (path, content) = (write_up.shown(file), write_up.open(file)?);
    let whole = content.reading((&path, options), || read(&path, &content, options))?;
    if key.is_empty() {
        return Ok(whole);
    }
    let check = || with_key(&path, &whole.fact, key, *is_complete);
    Ok(Read { fact: content.reading((&path, options, key, is_complete), check)?, ..whole })
}

/// `path` names the file in messages, and its extension says what to expect.
pub fn read(path: &str, content: &Content, options: &Options) -> Result<Read> {
    if Syntax::of(path) != Syntax::Table {
        let (fact, rows) = document::read(path, content, options)?;
        return Ok(Read { fact, rows, ignored_lines: Arc::default() });
    }
    let (rows, ignored_lines) = results::read(path, content, options)?;
    Ok(Read { rows: rows.len(), fact: rows.into(), ignored_lines: ignored_lines.into() })
}

fn with_key(path: &str, fact: &Fact, key: &[String], is_complete: bool) -> Result<Fact> {
    let record = fact.as_record();
    if record.is_some_and(|record| record.rows().is_none()) {
        return Err(Diagnostic::invalid(format!("{path} is not a list of rows, so it has no key"))
            .key("key")
            .hint("leave out `key`"));
    }
    let rows = key::checked(path, fact.rows()?, key, is_complete)?;
    Ok(match record {
        Some(record) => Fact::of_fields(WithRows { record: Arc::clone(record), rows: Ok(rows) }),
        None => rows.into(),
    })
}
