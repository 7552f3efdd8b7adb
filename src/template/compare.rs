//! Comparisons that refuse what could never be equal, so that a slip cannot make a claim true for ever.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, State, Value};

use super::recorder::{Outcome, Recorder};
use super::{objects, selection, values};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::{placeholder, text};

/// Each operator, and its names as a test for `is`, `select` and `selectattr`.
const TESTS: [(&str, &[&str]); 7] = [
    ("==", &["==", "eq", "equalto"]),
    ("!=", &["!=", "ne"]),
    ("<", &["<", "lt", "lessthan"]),
    ("<=", &["<=", "le"]),
    (">", &[">", "gt", "greaterthan"]),
    (">=", &[">=", "ge"]),
    ("in", &["in"]),
];

/// Two numbers this close, relative to their size, differ only by rounding.
const ROUNDING: f64 = 1e-9;

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    let own = recorder.clone();
    environment.add_function(
        "__compare",
        move |state: &State, left: &Value, right: &Value, operator: &str| {
            charged(&own, state, operator, left, right)
        },
    );
    for (operator, names) in TESTS {
        for name in names {
            let own = recorder.clone();
            environment.add_test(*name, move |state: &State, left: &Value, right: &Value| {
                charged(&own, state, operator, left, right)
            });
        }
    }
    let own = recorder.clone();
    environment.add_test("near", move |value: &Value, target: &Value, within: Option<f64>| {
        let near = || {
            let (value, target) = (values::number(value)?, values::number(target)?);
            Ok(is_near(value, target)
                || within.is_some_and(|within| (value - target).abs() <= within * (1.0 + ROUNDING)))
        };
        near().map_err(|problem| own.fail(problem))
    });
}

pub use crate::number::is_tied;

fn is_near(a: f64, b: f64) -> bool {
    // Nothing is relatively close to zero, so the noise left by a subtraction gets an absolute allowance.
    (a - b).abs() <= if a == 0.0 || b == 0.0 { 1e-12 } else { ROUNDING * a.abs().max(b.abs()) }
}

fn charged(
    recorder: &Recorder,
    state: &State,
    operator: &str,
    left: &Value,
    right: &Value,
) -> Outcome<bool> {
    let comparer = Comparer { recorder, state };
    comparer
        .compare(operator, left, right)
        .map_err(|problem| state.consume_fuel(0).err().unwrap_or_else(|| recorder.fail(problem)))
}

struct Comparer<'a, 't, 'e> {
    recorder: &'a Recorder,
    state: &'a State<'t, 'e>,
}

impl Comparer<'_, '_, '_> {
    fn compare(&self, operator: &str, left: &Value, right: &Value) -> Result<bool> {
        match operator {
            "==" => self.equal(left, right, 0),
            "!=" => self.equal(left, right, 0).map(|equal| !equal),
            "in" => self.contains(right, left),
            _ => {
                self.check(left, right)?;
                if !matches!(left.kind(), ValueKind::Number | ValueKind::String)
                    || self.recorder.choices(left).or(self.recorder.choices(right)).is_some()
                {
                    return Err(Diagnostic::invalid(format!(
                        "`{operator}` has no meaning for these values"
                    ))
                    .hint("compare two numbers"));
                }
                let order = match left.as_str().zip(right.as_str()) {
                    Some((left, right)) => {
                        selection::check_order(left, right).map(|()| left.cmp(right))?
                    }
                    None if is_tied(values::number(left)?, values::number(right)?) => {
                        Ordering::Equal
                    }
                    None => left.cmp(right),
                };
                Ok(match operator {
                    "<" => order.is_lt(),
                    "<=" => order.is_le(),
                    ">" => order.is_gt(),
                    _ => order.is_ge(),
                })
            }
        }
    }

    fn equal(&self, left: &Value, right: &Value, depth: usize) -> Result<bool> {
        self.check(left, right)?;
        if left.kind() == ValueKind::Map || depth > 2 {
            let json = |value| values::charged_json(self.recorder, value);
            return Ok(json(left)? == json(right)?);
        }
        if !values::is_list(left) {
            return Ok(left == right);
        }
        let (mut lefts, mut rights) = (values::items(left)?, values::items(right)?);
        loop {
            match (lefts.next(), rights.next()) {
                (Some(left), Some(right)) if self.equal(&left, &right, depth + 1)? => {}
                (left, right) => return Ok(left.is_none() && right.is_none()),
            }
        }
    }

    fn contains(&self, container: &Value, item: &Value) -> Result<bool> {
        if container.kind() == ValueKind::Map {
            return Ok(objects::is_defined(
                self.recorder,
                &self.recorder.probing(|| container.get_item(item).unwrap_or_default()),
            ));
        }
        if let Some(whole) = container.as_str() {
            self.check(item, container)?;
            return Ok(item.as_str().is_some_and(|part| whole.contains(part)));
        }
        // A misspelt word must be found even where an earlier one matches.
        let checks_all = self.recorder.choices(item).is_some();
        let mut found = false;
        for candidate in values::items(container)? {
            found |= self.equal(item, &candidate, 0)?;
            if found && !checks_all {
                break;
            }
        }
        Ok(found)
    }

    fn check(&self, left: &Value, right: &Value) -> Result<()> {
        let bytes = left.as_str().map_or(0, str::len) + right.as_str().map_or(0, str::len);
        self.state.consume_fuel(1 + bytes as u64 / 64).map_err(|_| values::too_long())?;
        for (value, other) in [(left, right), (right, left)] {
            if value.is_undefined() || value.kind() == ValueKind::Invalid {
                return Err(values::nothing());
            }
            if value.is_number() || value.as_str().is_some_and(placeholder::is_in) {
                values::number(value)?;
            }
            let (Some(choices), Some(word)) = (self.recorder.choices(value), other.as_str()) else {
                continue;
            };
            if !choices.contains(&word) {
                let message = format!("this fact is never \"{}\"", text::shorten(word, 60));
                return Err(Diagnostic::invalid(message).hint(suggest(word, &choices)));
            }
            if value.as_str() == Some("undecided")
                && let Some(frame) = self.recorder.log().frames.last_mut()
            {
                frame.compared_undecided = true;
            }
        }
        if values::kind(left) != values::kind(right) {
            let shown = |value| text::shorten(&values::summary(value).to_string(), 60);
            return Err(Diagnostic::invalid(format!("this compares {} with {}", values::kind(left), values::kind(right)))
                .note(format!("the values are {} and {}", shown(left), shown(right)))
                .hint("compare like with like: a number needs no quotes, and a filter such as `percent` or `fixed` makes text"));
        }
        Ok(())
    }
}
