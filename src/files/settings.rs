//! The keys that say how to read a file.

use std::collections::BTreeSet;

use toml::de::DeValue;

use super::Options;
use super::table::Format;
use crate::spec::{Section, Value};

const FORMAT_KEYS: [&str; 5] = ["header", "sheet", "delimiter", "decimal", "encoding"];

/// A `[facts.X]` section.
pub(super) struct FileSettings {
    pub file: String,
    pub options: Options,
    pub key: Vec<String>,
    pub is_complete: bool,
}

pub(super) fn file(section: &Section) -> Option<FileSettings> {
    let own = ["file", "key", "complete", "text", "numbers", "missing", "totals"];
    section.allow(&[&own, &FORMAT_KEYS]);
    let list = |key| section.read(key, |list| list.list(cell)).unwrap_or_default();
    let options = Options {
        format: format(section),
        text: list("text"),
        numbers: list("numbers"),
        missing: list("missing"),
        totals: section.read("totals", Value::boolean),
    };
    let key = section.read("key", key).unwrap_or_default();
    let is_complete = section.read("complete", |value| match section.get("key") {
        Some(_) => value.boolean(),
        None => value
            .refuse("`complete` needs a `key`", "name the columns: `key = [\"model\", \"seed\"]`"),
    });
    let file = section.require("file", "\"results.json\"")?.name()?;
    Some(FileSettings { file, options, key, is_complete: is_complete.unwrap_or(true) })
}

fn key(value: Value) -> Option<Vec<String>> {
    let names = value.filled_list(cell)?;
    if BTreeSet::from_iter(&names).len() < names.len() {
        return value.refuse("`key` names a column twice", "name each one once");
    }
    Some(names)
}

pub fn format(section: &Section) -> Format {
    Format {
        header: section.read("header", Value::boolean),
        sheet: section.read("sheet", cell),
        delimiter: section.read("delimiter", delimiter),
        decimal: section.read("decimal", |value| value.choice(&[(".", b'.'), (",", b',')])),
        encoding: section.read("encoding", |value| {
            let hint = "write a name such as \"utf-8\", \"windows-1252\" or \"shift_jis\"";
            super::encoding(&value.text()?)
                .or_else(|| value.refuse("this encoding is not known", hint))
        }),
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

/// Text to look for in a table, where `positive = 1` is as natural as `positive = "1"`.
pub fn cell(value: Value) -> Option<String> {
    match value.toml.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => {
            Some(value.written().to_owned())
        }
        _ => value.text(),
    }
}
