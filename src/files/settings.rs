//! The keys that say how to read a table, in any section that names one.

use toml::de::DeValue;

use super::table::Format;
use crate::spec::{Section, Value};

pub const FORMAT_KEYS: [&str; 4] = ["header", "sheet", "delimiter", "decimal"];

pub fn format(section: &Section) -> Format {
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

/// Text to look for in a table, where `positive = 1` is as natural as `positive = "1"`.
pub fn cell(value: Value) -> Option<String> {
    match value.toml.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => {
            Some(value.written().to_owned())
        }
        _ => value.text(),
    }
}
