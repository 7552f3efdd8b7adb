//! The filters that print numbers, and the builtin ones that had to change to keep facts honest.

use minijinja::value::{Rest, ValueOrKwargs};
use minijinja::{Environment, State, Value};

use super::hooks::with_recorder;
use super::piece::Piece;
use super::recorder::{Outcome, Recorder};
use super::values;
use crate::diagnostic::{Diagnostic, Result};
use crate::placeholder::{self, Part};
use crate::{limits, number};

/// Every filter that a write-up may use.
pub const FILTERS: &[&str] = &[
    "percent",
    "fixed",
    "thousands",
    "words",
    "ordinal",
    "plural",
    "mean",
    "sd",
    "median",
    "best",
    "summarise",
    "rows",
    "abs",
    "attr",
    "background",
    "batch",
    "bool",
    "capitalize",
    "chain",
    "count",
    "default",
    "dictsort",
    "first",
    "float",
    "format",
    "groupby",
    "indent",
    "int",
    "items",
    "join",
    "last",
    "length",
    "lines",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "reject",
    "rejectattr",
    "replace",
    "reverse",
    "round",
    "select",
    "selectattr",
    "slice",
    "sort",
    "split",
    "string",
    "sum",
    "title",
    "trim",
    "unique",
    "upper",
    "zip",
];

/// Every test that a write-up may use.
pub const TESTS: &[&str] = &[
    "defined",
    "undefined",
    "near",
    "boolean",
    "divisibleby",
    "endingwith",
    "eq",
    "equalto",
    "even",
    "false",
    "float",
    "ge",
    "greaterthan",
    "gt",
    "in",
    "int",
    "integer",
    "iterable",
    "le",
    "lessthan",
    "lower",
    "lt",
    "mapping",
    "ne",
    "none",
    "number",
    "odd",
    "sequence",
    "startingwith",
    "string",
    "true",
    "upper",
];

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    for unsafe_for_text in ["safe", "escape", "e", "pprint", "d"] {
        environment.remove_filter(unsafe_for_text);
    }
    with_recorder!(
        environment.add_filter("percent"),
        recorder,
        |s, value: Value, places: Option<usize>| {
            checked(s, || {
                Ok(number::percent(
                    values::number(&value)?,
                    places.map(decimal_places).transpose()?,
                ))
            })
        }
    );
    with_recorder!(environment.add_filter("fixed"), recorder, |s, value: Value, places: usize| {
        checked(s, || Ok(number::fixed(values::number(&value)?, decimal_places(places)?)))
    });
    with_recorder!(environment.add_filter("thousands"), recorder, |s, value: Value| checked(
        s,
        || thousands(s, &value)
    ));
    with_recorder!(environment.add_filter("words"), recorder, |s, value: Value| checked(s, || {
        whole(&value).map(number::words)
    }));
    with_recorder!(environment.add_filter("ordinal"), recorder, |s, value: Value| checked(
        s,
        || { whole(&value).map(number::ordinal) }
    ));
    with_recorder!(
        environment.add_filter("plural"),
        recorder,
        |s, value: Value, noun: &str, nouns: Option<&str>| {
            checked(s, || {
                let amount = if value.as_str().is_some() {
                    value.to_string()
                } else {
                    thousands(s, &value)?
                };
                let is_one = amount == "1" || amount.eq_ignore_ascii_case("one");
                Ok(format!(
                    "{amount} {}",
                    if is_one {
                        noun.to_owned()
                    } else {
                        nouns.map_or_else(|| number::plural(noun), str::to_owned)
                    }
                ))
            })
        }
    );
    with_recorder!(environment.add_filter("string"), recorder, |s, value: Value| checked(
        s,
        || { values::print(s, &value) }
    ));
    with_recorder!(
        environment.add_filter("join"),
        recorder,
        |s, state: &State, list: Value, separator: Option<&str>| {
            let (parts, separator) = (
                checked(s, || values::print_each(&list, |item| values::print(s, item)))?,
                separator.unwrap_or(""),
            );
            state.consume_fuel(parts.len() as u64)?;
            checked(s, || {
                if parts.len() * separator.len() > limits::TEXT_BYTES {
                    Err(values::too_long())
                } else {
                    Ok(parts.join(separator))
                }
            })
        }
    );
    with_recorder!(
        environment.add_filter("format"),
        recorder,
        |s, state: &mut State, pattern: &Value, rest: Rest<ValueOrKwargs>| {
            let numbers: Vec<f64> =
                rest.iter().filter_map(|value| values::number(value).ok()).collect();
            let text = minijinja::filters::format(state, pattern, rest)?.to_string();
            checked(s, || by_policy(&text, &numbers))
        }
    );
    with_recorder!(environment.add_filter("upper"), recorder, |s, text: &str| recase(
        s,
        text,
        &mut |text| text.to_uppercase()
    ));
    with_recorder!(environment.add_filter("lower"), recorder, |s, text: &str| recase(
        s,
        text,
        &mut |text| text.to_lowercase()
    ));
    with_recorder!(environment.add_filter("capitalize"), recorder, |s, text: &str| {
        let mut is_start = true;
        recase(s, text, &mut |text| {
            if std::mem::take(&mut is_start) {
                crate::text::capitalise(text)
            } else {
                text.to_owned()
            }
        })
    });
}

pub fn checked<T>(recorder: &Recorder, compute: impl FnOnce() -> Result<T>) -> Outcome<T> {
    compute().map_err(|problem| recorder.fail(problem))
}

/// What `format` made of some numbers, with no -0, and no 0% or 100% that is not exact.
fn by_policy(text: &str, numbers: &[f64]) -> Result<String> {
    let is_digit = |character: char| character.is_ascii_digit() || character == '.';
    let mut kept = String::new();
    for piece in text.split_inclusive(|character| !is_digit(character)) {
        let read = piece.trim_end_matches(|character| !is_digit(character)).parse::<f64>().ok();
        let is_rounded = read.is_some_and(|read| !numbers.is_empty() && !numbers.contains(&read));
        if is_rounded && piece.ends_with('%') && matches!(read, Some(0.0 | 100.0)) {
            return Err(Diagnostic::untrue(format!("this prints {piece}, which is not exact"))
                .hint("use the `percent` filter"));
        }
        if read == Some(0.0)
            && kept.ends_with('-')
            && numbers.iter().any(|number| number.is_sign_negative())
        {
            kept.pop();
        }
        kept += piece;
    }
    Ok(kept)
}

fn decimal_places(places: usize) -> Result<usize> {
    if places > limits::DECIMAL_PLACES {
        return Err(Diagnostic::invalid(format!(
            "{places} decimal places is past the limit of {}",
            limits::DECIMAL_PLACES
        )));
    }
    Ok(places)
}

fn whole(value: &Value) -> Result<usize> {
    let amount = values::number(value)?;
    if amount < 0.0 || amount.fract() != 0.0 || amount >= 1e16 {
        let message =
            format!("only a count can be put in words, and this is {}", number::print(amount));
        return Err(
            Diagnostic::invalid(message).hint("print it as it is, or use `round | int` first")
        );
    }
    Ok(amount as usize)
}

fn thousands(recorder: &Recorder, value: &Value) -> Result<String> {
    let printed = recorder.print_number(values::number(value)?);
    let unsigned = printed.trim_start_matches('-');
    let (integer, fraction) = unsigned.split_at(unsigned.find('.').unwrap_or(unsigned.len()));
    let sign = &printed[..printed.len() - unsigned.len()];
    Ok(integer
        .parse()
        .map_or(printed.clone(), |integer| format!("{sign}{}{fraction}", number::count(integer))))
}

/// Changes the case of text, and of the facts and claims that are already printed within it.
fn recase(recorder: &Recorder, text: &str, change: &mut dyn FnMut(&str) -> String) -> String {
    let mut changed = String::new();
    for part in placeholder::split(text) {
        changed += &match part {
            Part::Text(text) => change(text),
            Part::Placeholder(index) => {
                let piece = recorder.log().rendered.pieces.get(index).cloned();
                match piece {
                    Some(Piece::Value { text, is_number, expression }) => {
                        recorder.place(Piece::Value { text: change(&text), is_number, expression })
                    }
                    Some(Piece::Claim { markdown, condition })
                        if !placeholder::is_in(&markdown) =>
                    {
                        recorder.place(Piece::Claim { markdown: change(&markdown), condition })
                    }
                    _ => placeholder::spell(index),
                }
            }
        };
    }
    changed
}
