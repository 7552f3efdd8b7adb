//! Shorthands for the tests of the table reader.

use report::diagnostic::{Diagnostic, Result};
use report::files::table::{self, Cell, ColumnRef, Format, Purpose, Table};
use report::perceptron::labelled::{self, Labelled, Selection};

pub fn read(text: impl AsRef<[u8]>) -> Result<Table> {
    read_as(text, &Format::default())
}

pub fn read_as(text: impl AsRef<[u8]>, format: &Format) -> Result<Table> {
    let table = table::read(
        "t.csv",
        text.as_ref().to_vec(),
        format,
        &Purpose::Data { label: ColumnRef::Number(1) },
    )?;
    table.check().map(|()| table)
}

/// The column names and the cells, with `|` between rows, text in quotes and `_` for missing.
pub fn show(table: &Table) -> String {
    let cell = |row, column| match table.cell(row, column) {
        Cell::Missing => "_".to_owned(),
        Cell::Number(value) => value.to_string(),
        Cell::Bool(value) => value.to_string(),
        Cell::Text(text) => format!("'{text}'"),
    };
    let row = |row| (0..table.columns().len()).map(|column| cell(row, column)).collect::<Vec<_>>();
    let rows: Vec<String> = (0..table.len()).map(|at| row(at).join(" ")).collect();
    format!("{} | {}", table.columns().join(","), rows.join(" | "))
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
        &table::read("t.csv", text.as_ref().to_vec(), &Format::default(), &purpose)?,
        selection,
    )
}

pub fn read_facts(text: &str) -> Result<Table> {
    let table = table::read("t.csv", text.into(), &Format::default(), &Purpose::Facts)?;
    table.check().map(|()| table)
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
