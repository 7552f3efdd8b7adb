//! Shorthands for the tests of the table reader.

use report::diagnostic::{Diagnostic, Result};
use report::facts::Fact;
use report::files::table::grid::{self, Grid, Other};
use report::files::table::kinds::{self, ColumnKind};
use report::files::table::{self, ColumnRef, Format, Purpose};
use report::files::{self, Options};
use report::perceptron::data::labelled::{self, Labelled, Selection};
use report::project::Content;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Missing,
    Number(f64),
    Bool(bool),
    Text(String),
}

/// Every cell of a table, as a data set would see it.
#[derive(Debug)]
pub struct Table {
    pub names: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub lines: Vec<u32>,
}

pub fn read(text: impl AsRef<[u8]>) -> Result<Table> {
    read_as(text, &Format::default())
}

/// Fails at the first cell that spoils a column of numbers.
pub fn read_as(text: impl AsRef<[u8]>, format: &Format) -> Result<Table> {
    let body = open_as(text, format)?.body;
    let columns = Vec::from_iter(0..body.names.len());
    let mut grid = Grid::parse(&body, &columns);
    let kinds = kinds::settle(&body, &mut grid, &columns);
    let spoilt = |&at: &usize| {
        if let ColumnKind::Spoilt { row } = kinds[at] { Some((row, at)) } else { None }
    };
    if let Some((row, column)) = columns.iter().filter_map(spoilt).min() {
        return Err(kinds::spoilt(&body, row, column));
    }
    let cell = |row, column| match (grid.get(row, column), Other::of(grid.get(row, column))) {
        (value, None) if kinds[column] == ColumnKind::Bools => Cell::Bool(value == 1.0),
        (value, None) => Cell::Number(value),
        (_, Some(Other::Missing)) => Cell::Missing,
        (value, Some(_)) => Cell::Text(grid::field(&body, value).text().into_owned()),
    };
    let row = |row| columns.iter().map(|&column| cell(row, column)).collect();
    let rows = (0..body.starts.len()).map(row).collect();
    Ok(Table { names: body.names.clone(), rows, lines: body.lines.to_vec() })
}

pub fn open(text: impl AsRef<[u8]>) -> Result<table::Table> {
    open_as(text, &Format::default())
}

fn open_as(text: impl AsRef<[u8]>, format: &Format) -> Result<table::Table> {
    table::read("t.csv", &content(text), format, &Purpose::Data { label: ColumnRef::Number(1) })
}

fn content(bytes: impl AsRef<[u8]>) -> Content {
    bytes.as_ref().to_vec().into()
}

/// The column names and the cells, with `|` between rows, text in quotes and `_` for missing.
pub fn show(table: &Table) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Missing => "_".to_owned(),
        Cell::Number(value) => value.to_string(),
        Cell::Bool(value) => value.to_string(),
        Cell::Text(text) => format!("'{text}'"),
    };
    let row = |row: &Vec<Cell>| row.iter().map(cell).collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = table.rows.iter().map(row).collect();
    format!("{} | {}", table.names.join(","), rows.join(" | "))
}

pub fn facts(path: &str, bytes: impl AsRef<[u8]>) -> Result<Fact> {
    facts_as(path, bytes, &Options::default())
}

pub fn facts_as(path: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Result<Fact> {
    files::read(path, &content(bytes), options).map(|read| read.fact)
}

/// Text is in quotes, `_` is absent and `!` is a fault.
pub fn spell(fact: &Fact) -> String {
    match fact.plain() {
        Fact::Absent(_) => "_".to_owned(),
        Fact::Fault(_) => "!".to_owned(),
        Fact::Number(value) => value.to_string(),
        Fact::Text(text) => format!("'{text}'"),
        Fact::List(list) => {
            format!(
                "[{}]",
                list.iter().map(|item| spell(&item.unwrap())).collect::<Vec<_>>().join(" ")
            )
        }
        Fact::Record(record) => {
            let field = |name| format!("{name}={}", spell(&record.get(name).unwrap().unwrap()));
            format!("{{{}}}", record.names().into_iter().map(field).collect::<Vec<_>>().join(" "))
        }
        other => other.print().unwrap(),
    }
}

/// A fact's rows, as `show` gives a table's.
pub fn show_rows(fact: &Fact) -> String {
    let rows = fact.rows().unwrap();
    let names = rows.columns().unwrap().names();
    let row = |row| {
        let cells = names.iter().map(|name| spell(&rows.column(name).unwrap().get(row)));
        cells.collect::<Vec<_>>().join(" ")
    };
    format!("{} | {}", names.join(","), (0..rows.len()).map(row).collect::<Vec<_>>().join(" | "))
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

pub fn by(label: &str) -> Selection {
    Selection {
        label: ColumnRef::Name(label.into()),
        positive: None,
        negative: None,
        features: None,
        categorical: false,
    }
}

pub fn with_features(label: &str, features: &[&str]) -> Selection {
    let features = features.iter().map(|&name| ColumnRef::Name(name.into())).collect();
    Selection { features: Some(features), ..by(label) }
}

pub fn select(text: impl AsRef<[u8]>, selection: &Selection) -> Result<Labelled> {
    let purpose = Purpose::Data { label: selection.label.clone() };
    labelled::select(
        &table::read("t.csv", &content(text), &Format::default(), &purpose)?,
        selection,
    )
}

pub fn line_of(error: &Diagnostic) -> Option<usize> {
    error.place.as_ref().map(|place| place.line)
}

/// Compares errors, as a terminal shows them, with a snapshot.
pub fn assert_errors(name: &str, errors: impl IntoIterator<Item = Diagnostic>) {
    let render = |error: Diagnostic| {
        let key = error.key.map_or_else(String::new, |key| format!("[{key}] "));
        key + &error.render(false)
    };
    let text = errors.into_iter().map(render).collect::<Vec<_>>().join("\n\n");
    insta::with_settings!({ snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
