//! `facts.X`: results that another program wrote.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::source::FileSettings;
use crate::diagnostic::Result;
use crate::facts::{Fact, Fields};
use crate::files::json;
use crate::files::table::{self, Cell, Purpose, Table};
use crate::project::WriteUp;

pub struct Foreign {
    pub fact: Fact,
    pub rows: usize,
    pub ignored_lines: Vec<u32>,
}

pub fn read(write_up: &WriteUp, settings: &FileSettings) -> Result<Foreign> {
    let (path, bytes) = (write_up.shown(&settings.file), write_up.read(&settings.file)?);
    if json::is_json(&path) {
        let mut rows = 0;
        let fact = from_json(json::read(&path, bytes)?, &mut rows);
        return Ok(Foreign { fact, rows, ignored_lines: Vec::new() });
    }
    let table = table::read(&path, bytes, &settings.format, &Purpose::Facts)?;
    table.check()?;
    let ignored_lines = table.ignored_lines().to_vec();
    let (rows, shared) = (table.len(), Arc::new((Names::new(table.columns().iter()), table)));
    let row = move |row| Ok(Fact::Record(Arc::new(Row(Arc::clone(&shared), row))));
    Ok(Foreign { fact: Fact::lazy_list(rows, row), rows, ignored_lines })
}

/// Each name's position, in order of first appearance.
#[derive(Default)]
pub struct Names {
    in_order: Vec<String>,
    positions: BTreeMap<String, usize>,
}

impl Names {
    fn new<'a>(all: impl Iterator<Item = &'a String>) -> Self {
        let mut names = Self::default();
        for name in all {
            if !names.positions.contains_key(name) {
                names.positions.insert(name.clone(), names.in_order.len());
                names.in_order.push(name.clone());
            }
        }
        names
    }
}

struct Row(Arc<(Names, Table)>, usize);

impl Fields for Row {
    fn names(&self) -> Vec<&str> {
        self.0.0.in_order.iter().map(String::as_str).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        let (names, table) = &*self.0;
        let column = *names.positions.get(name)?;
        Some(table.check_column(column).map(|()| match table.cell(self.1, column) {
            Cell::Missing => {
                Fact::absent(format!("line {} of the file has no value for it", table.line(self.1)))
            }
            Cell::Number(value) if value.fract() == 0.0 && value.abs() < 9e15 => {
                Fact::Integer(value as i128)
            }
            Cell::Number(value) => value.into(),
            Cell::Bool(value) => value.into(),
            Cell::Text(text) => text.into(),
        }))
    }
}

/// An object knows the keys of the others in its array, so that one it lacks is absent and not misspelt.
struct Object {
    names: Arc<Names>,
    /// By position among `names`.
    fields: Vec<(usize, Fact)>,
}

impl Fields for Object {
    fn names(&self) -> Vec<&str> {
        self.fields.iter().map(|(position, _)| self.names.in_order[*position].as_str()).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        let found = self
            .fields
            .binary_search_by_key(self.names.positions.get(name)?, |(position, _)| *position);
        Some(Ok(found.map_or(Fact::absent("this row of the file has no value for it"), |index| {
            self.fields[index].1.clone()
        })))
    }

    fn is_foreign(&self) -> bool {
        true
    }
}

fn from_json(value: Json, rows: &mut usize) -> Fact {
    match value {
        Json::Null => Fact::absent("it is null in the file"),
        Json::Bool(value) => value.into(),
        Json::Number(number) => number.as_i64().map_or_else(
            || number.as_f64().unwrap_or_default().into(),
            |whole| Fact::Integer(whole.into()),
        ),
        Json::String(text) => (&text).into(),
        Json::Object(fields) => object(&Arc::new(Names::new(fields.keys())), fields, rows),
        Json::Array(items) => {
            *rows += items.len();
            let names = Arc::new(Names::new(
                items.iter().filter_map(Json::as_object).flat_map(|fields| fields.keys()),
            ));
            Fact::list(items.into_iter().map(|item| match item {
                Json::Object(fields) => object(&names, fields, rows),
                other => from_json(other, rows),
            }))
        }
    }
}

fn object(names: &Arc<Names>, fields: serde_json::Map<String, Json>, rows: &mut usize) -> Fact {
    let mut fields: Vec<_> = fields
        .into_iter()
        .map(|(name, value)| (names.positions[&name], from_json(value, rows)))
        .collect();
    fields.sort_unstable_by_key(|(position, _)| *position);
    Fact::Record(Arc::new(Object { names: Arc::clone(names), fields }))
}
