//! A minijinja value as text, as a number, as a list or as JSON.

use minijinja::Value;
use minijinja::value::ValueKind;
use serde_json::Value as Json;

use super::objects;
use super::recorder::Recorder;
use crate::diagnostic::{Diagnostic, Result};
use crate::{facts, limits, number, placeholder, text};

/// What a value is, for a message.
pub fn kind(value: &Value) -> &'static str {
    match value.kind() {
        ValueKind::Bool => "a yes or no",
        ValueKind::Number => "a number",
        ValueKind::String => "text",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        ValueKind::Map => "a record",
        _ => "nothing",
    }
}

pub fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

pub fn nothing() -> Diagnostic {
    Diagnostic::untrue("this has no value in this run").hint("an empty list has no first, last, least or greatest item, and a list has none past its end")
}

fn unexpected(wanted: &str, value: &Value) -> Diagnostic {
    if value.is_undefined() {
        return nothing();
    }
    let problem = Diagnostic::invalid(format!("expected {wanted}, but this is {}", kind(value)));
    match value.as_str() {
        Some(text) if placeholder::is_in(text) => problem.hint(
            "what a macro or a block prints is part of the page; compute with `{% set name = … %}`",
        ),
        Some(text) => problem.note(format!("the text is \"{}\"", text::shorten(text, 60))),
        None => problem,
    }
}

pub fn number(value: &Value) -> Result<f64> {
    let number = f64::try_from(value.clone()).ok().filter(|_| value.is_number());
    // An integer past 2^53 has no exact float, but the nearest one serves.
    match number.or_else(|| value.is_number().then(|| value.to_string().parse().ok()).flatten()) {
        Some(number) if number.is_finite() => Ok(number),
        Some(_) => {
            Err(Diagnostic::invalid("this calculation overflows, or its result is not a number"))
        }
        None => Err(unexpected("a number", value)),
    }
}

pub fn items(value: &Value) -> Result<impl Iterator<Item = Value> + use<>> {
    value.try_iter().ok().filter(|_| is_list(value)).ok_or_else(|| unexpected("a list", value))
}

/// A record's keys, each with its value.
pub fn entries(record: &Value) -> impl Iterator<Item = (Value, Value)> {
    record.try_iter().into_iter().flatten().map(|key| {
        let value = record.get_item(&key).unwrap_or_default();
        (key, value)
    })
}

/// Follows a path such as `train.accuracy`. A key that itself holds a dot comes first.
pub fn attribute(recorder: &Recorder, record: &Value, path: &str) -> Result<Value> {
    if record.kind() != ValueKind::Map && !is_list(record) {
        return Err(unexpected(&format!("a record with `{path}`"), record));
    }
    let is_key = match objects::group(record) {
        Some((facts::Fact::Record(fields), _)) => {
            !path.contains('.') || fields.names().contains(&path)
        }
        Some(_) => false,
        None => record.get_attr(path).is_ok_and(|found| !found.is_undefined()),
    };
    let Some((first, rest)) = path.split_once('.').filter(|_| !is_key) else {
        let key =
            path.parse::<usize>().ok().filter(|_| is_list(record)).map_or(path.into(), Value::from);
        let found = record.get_item(&key).unwrap_or_default();
        if found.is_undefined() {
            let known: Vec<String> =
                record.try_iter().into_iter().flatten().map(|key| key.to_string()).collect();
            return Err(Diagnostic::invalid(format!("this record has no `{path}`"))
                .hint(crate::diagnostic::suggest(path, &known)));
        }
        return Ok(found);
    };
    let inner = attribute(recorder, record, first)?;
    if objects::is_defined(recorder, &inner) {
        attribute(recorder, &inner, rest)
    } else {
        Ok(inner)
    }
}

/// A value as a reader sees it. Numbers in a list read as a vector, and anything else as a series.
pub fn print(recorder: &Recorder, value: &Value) -> Result<String> {
    print_nested(recorder, value, 0)
}

fn print_nested(recorder: &Recorder, value: &Value, depth: usize) -> Result<String> {
    recorder.charge(depth)?;
    match value.kind() {
        ValueKind::Number if value.is_integer() => Ok(value.to_string()),
        ValueKind::Number => Ok(recorder.print_number(number(value)?)),
        ValueKind::Bool => Ok(value.is_true().to_string()),
        ValueKind::String => Ok(value.to_string()),
        ValueKind::Seq | ValueKind::Iterable if depth < 2 => {
            let parts = print_each(value, |item| print_nested(recorder, item, depth + 1))?;
            let is_vector = items(value)?.next().is_some_and(|first| first.is_number());
            Ok(if is_vector { format!("({})", parts.join(", ")) } else { text::list(&parts) })
        }
        _ if value.is_undefined() => Err(nothing()),
        _ => {
            let problem =
                Diagnostic::invalid(format!("{} cannot be printed as it is", kind(value)));
            Err(match objects::group(value) {
                Some((facts::Fact::Record(record), path)) => problem.hint(format!(
                    "print one of the facts of `{path}`: {}",
                    text::shorten(&record.names().join(", "), 300)
                )),
                _ => problem.hint("print one of its parts, or use `table(…)`"),
            })
        }
    }
}

pub fn print_each(list: &Value, print: impl Fn(&Value) -> Result<String>) -> Result<Vec<String>> {
    let mut bytes = 0;
    let print_within_limit = |item| {
        let text = print(&item)?;
        bytes += text.len() + 8;
        if bytes > limits::TEXT_BYTES { Err(too_long()) } else { Ok(text) }
    };
    items(list)?.map(print_within_limit).collect()
}

pub fn too_long() -> Diagnostic {
    Diagnostic::invalid(format!("this text is past the limit of {} MiB", limits::TEXT_BYTES >> 20))
}

pub fn too_deep() -> Diagnostic {
    let levels = limits::NESTING;
    Diagnostic::invalid(format!("this value is past the limit of {levels} levels of nesting"))
}

/// As `json`, for a value of any size, whose parts are paid for.
pub fn charged_json(recorder: &Recorder, value: &Value) -> Result<Json> {
    let mut budget = facts::JsonBudget::default();
    let json = json_within(value, &mut budget, 0);
    recorder.charge(budget.spent() * 8).and(json)
}

pub fn json(value: &Value) -> Result<Json> {
    json_within(value, &mut facts::JsonBudget::default(), 0)
}

fn json_within(value: &Value, budget: &mut facts::JsonBudget, depth: usize) -> Result<Json> {
    if let Some((fact, _)) = objects::group(value) {
        return facts::json(&fact, budget);
    }
    budget.spend(1 + value.as_str().map_or(0, str::len) / 32)?;
    if depth > limits::NESTING {
        return Err(too_deep());
    }
    Ok(match value.kind() {
        ValueKind::None => Json::Null,
        ValueKind::Bool => value.is_true().into(),
        ValueKind::Number => match value.as_i64().filter(|_| value.is_integer()) {
            Some(integer) => integer.into(),
            None => (number(value)? + 0.0).into(),
        },
        ValueKind::String => value.to_string().into(),
        ValueKind::Seq | ValueKind::Iterable => items(value)?
            .map(|item| json_within(&item, budget, depth + 1))
            .collect::<Result<_>>()?,
        ValueKind::Map if value.downcast_object_ref::<objects::Missing>().is_none() => {
            let entry = |(key, field): (Value, Value)| {
                Ok((key.to_string(), json_within(&field, budget, depth + 1)?))
            };
            Json::Object(entries(value).map(entry).collect::<Result<_>>()?)
        }
        _ => return Err(nothing()),
    })
}

/// A value to show beside a claim: a short list whole, and a long one by its length.
pub fn summary(value: &Value) -> Json {
    const SHOWN: usize = 20;
    let is_plain = |item: Value| !is_list(&item) && item.kind() != ValueKind::Map;
    match value.len() {
        Some(len)
            if is_list(value)
                && (len > SHOWN || !items(value).is_ok_and(|mut items| items.all(is_plain))) =>
        {
            format!("a list of {}", number::count(len)).into()
        }
        _ if value.kind() == ValueKind::Map => kind(value).into(),
        _ => json(value).unwrap_or(Json::Null),
    }
}

/// Whether text is a number as the number filters print one.
pub fn looks_numeric(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.trim_end_matches('%').replace(',', "").parse::<f64>().is_ok()
}
