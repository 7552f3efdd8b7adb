//! The functions that `program` puts around prints, conditions and claims.

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, State, Value};

use super::objects::{self, Missing};
use super::piece::{Claimed, Piece};
use super::recorder::{Fault, Frame, Outcome, Recorder};
use super::{arithmetic, values};
use crate::diagnostic::Diagnostic;
use crate::placeholder::{self, Part};
use crate::{limits, number};

/// The fuel for one piece of the page, beyond the instructions that make it.
const PIECE_FUEL: u64 = 12;

/// Registers a closure that takes the recorder first.
macro_rules! with_recorder {
    ($environment:ident . $add:ident ($name:expr), $recorder:expr, |$own:ident $(, $argument:tt : $kind:ty)*| $body:expr) => {{
        let recorder = $recorder.clone();
        $environment.$add($name, move |$($argument: $kind),*| {
            let $own = &recorder;
            $body
        });
    }};
}
pub(super) use with_recorder;

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    environment.add_global("__undefined", Value::UNDEFINED);
    environment.add_global("__spoilt", Value::from_object(Missing(Fault::Inherited)));
    with_recorder!(
        environment.add_function("__enter"),
        recorder,
        |s, state: &State, expression: usize| {
            let mut log = s.log();
            log.frames.push(Frame { expression, ..Frame::default() });
            if log.past_limit().is_some() {
                return Err(Error::from(ErrorKind::OutOfFuel));
            }
            state.consume_fuel(std::mem::take(&mut log.fuel_owed))?;
            log.fuel_left = state.fuel_levels().map_or(0, |(_, left)| left);
            Ok(expression)
        }
    );
    with_recorder!(environment.add_function("__leave"), recorder, |s, _: usize, value: Value| {
        store(s, value)
    });
    with_recorder!(environment.add_function("__items"), recorder, |s, _: usize, value: Value| {
        loop_items(s, value)
    });
    with_recorder!(environment.add_function("__test"), recorder, |s, _: usize, value: Value| {
        let holds = truth(s, value, false)?.is_true();
        sound(s)?;
        Outcome::Ok(holds)
    });
    with_recorder!(
        environment.add_function("__truth"),
        recorder,
        |s, value: Value, in_claim: bool| truth(s, value, in_claim)
    );
    with_recorder!(
        environment.add_function("__fact"),
        recorder,
        |s, state: &State, id: usize, value: Value| print(s, state, Some(id), &value)
    );
    with_recorder!(
        environment.add_function("__typed"),
        recorder,
        |s, state: &State, _: usize, value: Value| print(s, state, None, &value)
    );
    with_recorder!(environment.add_function("__result"), recorder, |s, _: usize, value: Value| {
        let json = values::json(&value).map_err(|problem| s.fail(problem))?;
        sound(s)?;
        s.log().result = Some(json);
        Outcome::Ok("")
    });
    with_recorder!(environment.add_function("__usable"), recorder, |s, value: Value| {
        value
            .downcast_object_ref::<Missing>()
            .map(|Missing(fault)| s.blame(fault.clone()))
            .is_none()
    });
    with_recorder!(environment.add_function("__probe"), recorder, |s, group: Value, key: Value| {
        s.probing(|| group.get_item(&key).unwrap_or_default())
    });
    with_recorder!(environment.add_function("__defined"), recorder, |s, value: Value| {
        objects::is_defined(s, &value)
    });
    with_recorder!(
        environment.add_function("__default"),
        recorder,
        |s, value: Value, words: Value| {
            if objects::is_defined(s, &value) { value } else { words }
        }
    );
    with_recorder!(environment.add_test("defined"), recorder, |s, value: Value| {
        objects::is_defined(s, &value)
    });
    with_recorder!(environment.add_test("undefined"), recorder, |s, value: Value| {
        !objects::is_defined(s, &value)
    });
    with_recorder!(
        environment.add_function("__calculate"),
        recorder,
        |s, left: Value, right: Value, operator: &str| {
            arithmetic::calculate(operator, &left, &right).map_err(|problem| s.fail(problem))
        }
    );
    with_recorder!(
        environment.add_function("__percentage"),
        recorder,
        |s, value: Value, places: Option<usize>| {
            let share = values::number(&value).map_err(|problem| s.fail(problem))? / 100.0;
            Outcome::Ok(
                number::percent(share, Some(places.unwrap_or(0).min(limits::DECIMAL_PLACES)))
                    .replace('%', ""),
            )
        }
    );
    with_recorder!(
        environment.add_function("__operand"),
        recorder,
        |s, id: usize, value: Value| {
            let summary = values::summary(&value);
            if let Some(frame) = s.log().frames.last_mut() {
                frame.operands.push((id, summary));
            }
            value
        }
    );
    with_recorder!(
        environment.add_function("__condition"),
        recorder,
        |s, id: usize, value: Value| condition(s, id, value)
    );
    with_recorder!(
        environment.add_function("__claim"),
        recorder,
        |s, state: &State, markdown: String, condition: usize| {
            state.consume_fuel(PIECE_FUEL + markdown.len() as u64 / 8)?;
            let claimed = s.log().open_claims.pop().flatten();
            s.log()
                .rendered
                .claims
                .extend(claimed.map(|claimed| Claimed { markdown: markdown.clone(), ..claimed }));
            Outcome::Ok(s.place(Piece::Claim { markdown, condition }))
        }
    );
    with_recorder!(
        environment.add_function("__background"),
        recorder,
        |s, state: &State, id: usize, markdown: String| {
            state.consume_fuel(PIECE_FUEL + markdown.len() as u64 / 8)?;
            s.log().rendered.background.push((id, markdown.clone()));
            Outcome::Ok(markdown)
        }
    );
    with_recorder!(
        environment.add_filter("__heading"),
        recorder,
        |s, text: String, part: usize| {
            let rendered = &mut s.log().rendered;
            *(if part == 0 { &mut rendered.title } else { &mut rendered.description }) = text;
            ""
        }
    );
}

/// Ends a frame whose value is needed to go on. At fault, it stays open to show where rendering stopped.
fn sound(recorder: &Recorder) -> Outcome<Frame> {
    let is_at_fault = recorder.log().frames.last().is_some_and(|frame| frame.fault.is_some());
    if is_at_fault { Err(Error::from(ErrorKind::InvalidOperation)) } else { Ok(recorder.leave()) }
}

fn store(recorder: &Recorder, value: Value) -> Value {
    refuse_undecided(recorder);
    if recorder.leave().fault.is_some() {
        Value::from_object(Missing(Fault::Inherited))
    } else {
        value
    }
}

fn loop_items(recorder: &Recorder, value: Value) -> Outcome<Value> {
    if value.kind() != ValueKind::Map {
        drop(values::items(&value).map_err(|problem| recorder.fail(problem))?);
    }
    sound(recorder).map(|_| value)
}

fn truth(recorder: &Recorder, value: Value, in_claim: bool) -> Outcome<Value> {
    let problem = if value.is_undefined() {
        values::nothing()
    } else if let Some(choices) = recorder.choices(&value) {
        Diagnostic::invalid("this condition is a word, so it is always true")
            .hint(format!("compare it, as in `== \"{}\"`", choices[0]))
    } else if in_claim && value.kind() != ValueKind::Bool {
        Diagnostic::invalid(format!(
            "a claim's condition must be true or false, but this is {}",
            values::kind(&value)
        ))
        .hint("compare it with something, or test it with `is defined`")
    } else {
        return Ok(value);
    };
    Err(recorder.fail(problem))
}

/// "Not separable" must not be read as "inseparable".
fn refuse_undecided(recorder: &Recorder) {
    let compared = recorder
        .log()
        .frames
        .last()
        .filter(|frame| frame.compared_undecided)
        .map(|frame| frame.expression);
    if compared.is_some_and(|expression| !recorder.tree.written(expression).contains("undecided")) {
        let hint = "nothing may be claimed of it either way; test for `== \"undecided\"` first";
        recorder
            .blame(Diagnostic::untrue("the separability of this data set is undecided").hint(hint));
    }
}

fn condition(recorder: &Recorder, expression: usize, value: Value) -> bool {
    let holds = truth(recorder, value, true).is_ok_and(|value| value.is_true());
    refuse_undecided(recorder);
    let Frame { fault, operands, notes, .. } = recorder.leave();
    let claimed = Claimed { expression, holds, markdown: String::new(), operands, notes };
    recorder.log().open_claims.push(fault.is_none().then_some(claimed));
    holds
}

/// Text that a fact fed becomes a placeholder. Typed text is the author's own Markdown.
fn print(
    recorder: &Recorder,
    state: &State,
    expression: Option<usize>,
    value: &Value,
) -> Outcome<String> {
    let text = values::print(recorder, value).unwrap_or_else(|problem| {
        recorder.blame(problem);
        String::new()
    });
    // The page keeps the expression beside each value that it printed.
    let written = expression.map_or(0, |expression| recorder.tree.spans[expression].len());
    state.consume_fuel(PIECE_FUEL + (text.len() / 8 + written / 32) as u64)?;
    recorder.count_text(&text).map_err(|problem| recorder.fail(problem))?;
    if recorder.leave().fault.is_some() || (expression.is_none() && !value.is_number()) {
        return Ok(text);
    }
    if let Some(expression) = expression.filter(|_| !placeholder::is_in(&text)) {
        let json = if values::is_list(value) { None } else { values::json(value).ok() };
        recorder
            .log()
            .rendered
            .facts
            .push((expression, json.unwrap_or_else(|| text.as_str().into())));
    }
    let mut markdown = String::new();
    for part in placeholder::split(&text) {
        markdown += &match part {
            Part::Placeholder(index) => placeholder::spell(index),
            Part::Text(text) => recorder.place(Piece::Value {
                text: text.to_owned(),
                is_number: values::looks_numeric(text),
                expression,
            }),
        };
    }
    Ok(markdown)
}
