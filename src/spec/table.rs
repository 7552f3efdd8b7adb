//! Sections that name a file: `[facts.X]`, and `[data.X]` with `file`.

use toml::de::DeValue;

use super::FactsSettings;
use super::section::Section;
use super::value::Value;
use crate::files::table::{ColumnRef, Format, Selection};
use crate::limits;
use crate::perceptron::data::Origin;

pub const DATA_KEYS: [&str; 9] = [
    "file",
    "label",
    "positive",
    "negative",
    "features",
    "header",
    "sheet",
    "delimiter",
    "decimal",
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
    let selection = Selection { label: label?, positive, negative, features };
    Some(Origin::File { path: path?, format, selection })
}

pub fn facts(section: &Section) -> Option<FactsSettings> {
    section.allow(&[&["file", "header", "sheet", "delimiter", "decimal"]]);
    let format = format(section);
    Some(FactsSettings { file: section.require("file", "\"results.json\"")?.name()?, format })
}

fn format(section: &Section) -> Format {
    Format {
        header: section.read("header", Value::boolean),
        sheet: section.read("sheet", cell),
        delimiter: section.read("delimiter", delimiter),
        decimal: section.read("decimal", |value| value.choice(&[(".", b'.'), (",", b',')])),
    }
}

fn delimiter(value: Value) -> Option<u8> {
    delimiter_byte(&value.text()?).or_else(|| {
        value.refuse(
            "`delimiter` must be one ASCII character, and not a quote or a line break",
            "write one such as \";\" or \"\\t\"",
        )
    })
}

pub fn delimiter_byte(text: &str) -> Option<u8> {
    match *text.as_bytes() {
        [b'\\', b't'] | [b't', b'a', b'b'] => Some(b'\t'),
        [byte] if !matches!(byte, b'"' | b'\n' | b'\r') => Some(byte),
        _ => None,
    }
}

fn column(value: Value) -> Option<ColumnRef> {
    match value.toml.get_ref() {
        DeValue::Integer(_) => value.count(1..=limits::COLUMNS).map(ColumnRef::Number),
        DeValue::String(_) => value.text().map(ColumnRef::Name),
        _ => value.wrong_type("a column", "its name in \"quotes\", or its number, counted from 1"),
    }
}

/// Text to look for in a table, where `positive = 1` is as natural as `positive = "1"`.
fn cell(value: Value) -> Option<String> {
    match value.toml.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => {
            Some(value.written().to_owned())
        }
        _ => value.text(),
    }
}
