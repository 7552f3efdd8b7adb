//! Template arithmetic. It is floating point, but a result that misses a short decimal only by rounding is
//! that decimal, so that 0.9 - 0.87 is not "over 0.03".

use minijinja::Value;

use super::{growth, values};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

pub fn calculate(operator: &str, left: &Value, right: &Value) -> Result<Value> {
    if operator == "+" && values::is_list(left) && values::is_list(right) {
        let both = values::items(left)?.chain(values::items(right)?);
        let both: Vec<Value> = both.take(limits::LIST_ITEMS + 1).collect();
        let fits = both.len() <= limits::LIST_ITEMS;
        return if fits { Ok(both.into()) } else { Err(growth::too_many(limits::LIST_ITEMS)) };
    }
    if let ("+", Some(left), Some(right)) = (operator, left.as_str(), right.as_str()) {
        let fits = left.len() + right.len() <= limits::TEXT_BYTES;
        return if fits { Ok([left, right].concat().into()) } else { Err(values::too_long()) };
    }
    let [a, b] = [left, right].map(|operand| {
        values::number(operand).map_err(|problem| match operand.as_str() {
            Some(_) => problem.hint("a filter binds to what is just before it, so write `(a / b) | percent`. `~` joins text"),
            None => problem,
        })
    });
    let (a, b) = (a?, b?);
    let whole = |value: &Value| value.as_i64().filter(|_| value.is_integer());
    let exactly = whole(left).zip(whole(right)).and_then(|(a, b)| match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "**" => a.checked_pow(b.try_into().ok()?),
        _ => None,
    });
    let tidy = |result: f64| number::without_noise(result, result.abs());
    Ok(match (exactly, operator) {
        (Some(integer), _) => integer.into(),
        (_, "+") => number::without_noise(a + b, a.abs().max(b.abs())).into(),
        (_, "-") => number::without_noise(a - b, a.abs().max(b.abs())).into(),
        (_, "*") => tidy(a * b).into(),
        (_, "/") if b == 0.0 => return Err(Diagnostic::invalid("this divides by zero")),
        // A ratio of counts is already the nearest float, as an `accuracy` is.
        (_, "/") if a.fract() == 0.0 && b.fract() == 0.0 => (a / b).into(),
        (_, "/") => tidy(a / b).into(),
        // minijinja's own calls the platform's `pow`.
        _ => tidy(libm::pow(a, b)).into(),
    })
}
