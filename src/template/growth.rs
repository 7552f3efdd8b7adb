//! Keeps what a template builds within the limits. minijinja walks, prints and frees a value by
//! recursion, and its lazy lists can be far longer than the work that made them.

use std::io;

use minijinja::value::ValueKind;
use minijinja::{Environment, Value};

use super::filters::checked;
use super::hooks::with_recorder;
use super::recorder::Recorder;
use super::{objects, values};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    with_recorder!(environment.add_function("__sized"), recorder, |s, value: Value| {
        // A list that is added to is copied every so often.
        let fuel = if values::is_list(&value) { value.len().unwrap_or(0) / 16 } else { 0 };
        checked(s, || check_size(&value).and_then(|()| s.charge(fuel))).map(|()| value)
    });
    with_recorder!(environment.add_function("__built"), recorder, |s, value: Value| {
        checked(s, || s.probing(|| check_whole(s, &value, 0))).map(|()| value)
    });
    // minijinja negates a slice's bounds, and the least integer has no negative.
    environment.add_function("__bound", |bound: Value| {
        if bound.as_i64() == Some(i64::MIN) { Value::from(-i64::MAX) } else { bound }
    });
    with_recorder!(environment.add_function("__passage"), recorder, |s, text: Value| {
        checked(s, || s.count_text(text.as_str().unwrap_or_default())).map(|()| text)
    });
    with_recorder!(environment.add_function("__held"), recorder, |s, value: Value| {
        checked(s, || check_held(&value).and_then(|()| settled(s, value)))
    });
}

fn check_size(value: &Value) -> Result<()> {
    if value.as_str().is_some_and(|text| text.len() > limits::TEXT_BYTES) {
        return Err(values::too_long());
    }
    if values::is_list(value) && value.len().is_some_and(|len| len > limits::LIST_ITEMS) {
        return Err(too_many(limits::LIST_ITEMS));
    }
    Ok(())
}

pub fn too_many(limit: usize) -> Diagnostic {
    Diagnostic::invalid(format!("this list is past the limit of {} items", number::count(limit)))
        .hint("look for a list that keeps growing, or is longer than you meant")
}

/// Only a namespace changes once it is made, so if nothing holds one, nothing can hold itself.
fn check_held(value: &Value) -> Result<()> {
    if is_builtin(value, "::Namespace") {
        return Err(Diagnostic::invalid("a namespace cannot be put inside another value")
            .hint("store its parts, or make a record with `dict(…)`"));
    }
    Ok(())
}

/// A slice or a `zip` is a view of the list before it, and a loop could pile up views without end.
/// minijinja itself keeps a sum of lists shallow.
fn settled(recorder: &Recorder, value: Value) -> Result<Value> {
    if value.kind() != ValueKind::Iterable || is_builtin(&value, "::MergeSeq") {
        return Ok(value);
    }
    values::items(&value)?.map(|item| recorder.charge(1).map(|()| item)).collect()
}

/// minijinja keeps these types to itself.
fn is_builtin(value: &Value, name: &str) -> bool {
    value.as_object().is_some_and(|object| object.type_name().ends_with(name))
}

/// A part that is held twice is paid for twice, as it would be when printed or compared.
fn check_whole(recorder: &Recorder, value: &Value, depth: usize) -> Result<()> {
    if objects::group(value).is_some() {
        return Ok(());
    }
    check_size(value)?;
    if value.as_object().is_none() {
        return Ok(());
    }
    if depth >= limits::NESTING {
        return Err(values::too_deep());
    }
    for item in value.try_iter().into_iter().flatten() {
        recorder.charge(2)?;
        let field = (value.kind() == ValueKind::Map).then(|| value.get_item(&item).ok()).flatten();
        for part in field.iter().chain([&item]) {
            check_held(part)?;
            check_whole(recorder, part, depth + 1)?;
        }
    }
    Ok(())
}

/// What a template prints. Writing past the limit fails.
#[derive(Default)]
pub struct Output(Vec<u8>);

impl Output {
    pub fn into_text(self) -> String {
        String::from_utf8(self.0).expect("minijinja writes whole strings")
    }
}

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::MARKDOWN_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
