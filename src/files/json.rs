//! JSON and JSON Lines, as other experiments write them.

use std::fmt;
use std::ops::Range;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::decode::{decode, extension, place};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number, text};

/// Whether a path names a file for this reader and not a table.
pub fn is_json(path: &str) -> bool {
    matches!(&*extension(path), "json" | "jsonl" | "ndjson")
}

/// The file's value. That of JSON Lines is the list of its lines' values.
pub fn read(path: &str, bytes: Vec<u8>) -> Result<Value> {
    let text = decode(bytes);
    if text.trim().is_empty() {
        return Err(Diagnostic::invalid(format!("{path} is empty"))
            .key("file")
            .hint("check that the program that writes it finished"));
    }
    let mut values_left = limits::JSON_VALUES;
    let mut parse = |span: Range<usize>| {
        let mut parser = serde_json::Deserializer::from_str(&text[span.clone()]);
        let value = Strict { depth: 0, values_left: &mut values_left }.deserialize(&mut parser);
        value
            .and_then(|value| parser.end().map(|()| value))
            .map_err(|error| explain(path, &text, span, &error))
    };
    if !matches!(&*extension(path), "jsonl" | "ndjson") {
        return parse(0..text.len());
    }
    let mut values = Vec::new();
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        if !text[start..end].trim().is_empty() {
            values.push(parse(start..end)?);
        }
        start = end + 1;
    }
    Ok(Value::Array(values))
}

/// `span` is the part of `text` that was being parsed.
fn explain(path: &str, text: &str, span: Range<usize>, error: &serde_json::Error) -> Diagnostic {
    let lines = text[span.clone()].split_inclusive('\n');
    let line_start: usize = lines.take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.floor_char_boundary(
        (span.start + line_start + error.column().saturating_sub(1)).min(span.end),
    );
    let is_word = |character: char| character.is_ascii_alphabetic() || character == '-';
    let start = text[..at].trim_end_matches(is_word).len();
    let end = text.len() - text[at..].trim_start_matches(is_word).len();
    let full = error.to_string();
    let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
    let word = &text[start..end];
    let (cause, hint) = match word.trim_start_matches('-') {
        _ if error.is_data() => (cause.to_owned(), "change the program that writes the file"),
        "NaN" | "nan" | "Infinity" | "inf" | "Inf" => (
            format!("`{word}` is not a JSON number"),
            "write `null` in its place; in Python, `json.dump(..., allow_nan=False)` finds the value at its source",
        ),
        "None" | "True" | "False" => {
            (format!("`{word}` is Python, not JSON"), "write the file with `json.dump`")
        }
        _ if cause == "trailing characters" => (
            "more follows the JSON value".to_owned(),
            "a file with one value on each line needs the extension .jsonl",
        ),
        _ if cause == "number out of range" => (cause.to_owned(), "write `null` in its place"),
        _ if error.is_eof() => (
            "the JSON ends in the middle of a value".to_owned(),
            "check that the program that writes it finished; in a .jsonl file each value takes one line",
        ),
        _ => (
            cause.to_owned(),
            "JSON has double quotes around keys and text, no comments, and no comma after the last item",
        ),
    };
    let place = place(path, text, start..end.max(at + 1));
    Diagnostic::invalid(format!("{cause}, at line {}, column {}", place.line, place.column))
        .at(place)
        .hint(hint)
}

/// Builds a value as serde_json does, but within limits and without letting a key replace another.
struct Strict<'a> {
    depth: usize,
    values_left: &'a mut usize,
}

impl Strict<'_> {
    fn inner(&mut self) -> Strict<'_> {
        Strict { depth: self.depth + 1, values_left: self.values_left }
    }
}

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(
        self,
        parser: D,
    ) -> std::result::Result<Value, D::Error> {
        let over = |limit, things| {
            de::Error::custom(format!(
                "the JSON is over the limit of {} {things}",
                number::count(limit)
            ))
        };
        if self.depth > limits::NESTING {
            return Err(over(limits::NESTING, "levels of nesting"));
        }
        *self.values_left =
            self.values_left.checked_sub(1).ok_or_else(|| over(limits::JSON_VALUES, "values"))?;
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(
        mut self,
        mut items: A,
    ) -> std::result::Result<Value, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = items.next_element_seed(self.inner())? {
            values.push(value);
        }
        Ok(Value::Array(values))
    }

    fn visit_map<A: MapAccess<'de>>(
        mut self,
        mut entries: A,
    ) -> std::result::Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                let key = text::shorten(&key, 60);
                return Err(de::Error::custom(format!(
                    "the key `{key}` appears twice in one object"
                )));
            }
            object.insert(key, entries.next_value_seed(self.inner())?);
        }
        Ok(Value::Object(object))
    }
}
