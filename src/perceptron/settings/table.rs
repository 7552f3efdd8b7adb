//! `[data.X]` with a `file`.

use toml::de::DeValue;

use crate::files::settings::{cell, format};
use crate::files::table::ColumnRef;
use crate::limits;
use crate::perceptron::data::labelled::Selection;
use crate::perceptron::data::{Origin, TableFile};
use crate::spec::Section;
use crate::spec::Value;

pub const DATA_KEYS: [&str; 11] = [
    "file",
    "label",
    "positive",
    "negative",
    "features",
    "categorical",
    "header",
    "sheet",
    "delimiter",
    "decimal",
    "encoding",
];

pub fn data(section: &Section) -> Option<Origin> {
    let label = section.require("label", "\"its column's name\"").and_then(column);
    let positive = section.read("positive", cell);
    let negative = section.read("negative", |value| match cell(value)? {
        negative if positive.as_ref() == Some(&negative) => {
            value.refuse("`positive` and `negative` are the same label", "name two different ones")
        }
        negative => Some(negative),
    });
    let features = section.read("features", |value| value.filled_list(column));
    let (path, format) = (section.read("file", Value::name), format(section));
    let categorical = section.read("categorical", Value::boolean).unwrap_or(false);
    let selection = Selection { label: label?, positive, negative, features, categorical };
    Some(Origin::File(TableFile { path: path?, format, selection }))
}

fn column(value: Value) -> Option<ColumnRef> {
    match value.toml.get_ref() {
        DeValue::Integer(_) => value.count(1..=limits::COLUMNS).map(ColumnRef::Number),
        DeValue::String(_) => value.text().map(ColumnRef::Name),
        _ => value.wrong_type("a column", "its name in \"quotes\", or its number, counted from 1"),
    }
}
