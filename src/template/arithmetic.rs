//! Template arithmetic. Integers stay exact. The rest is floating point, but a result that misses a short
//! decimal only by rounding is that decimal, so that 0.9 - 0.87 is not "over 0.03".

use super::context::Context;
use super::values::is_share;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::number;

pub fn calculate(context: &mut Context, operator: &str, left: &Fact, right: &Fact) -> Result<Fact> {
    match (operator, left.plain(), right.plain()) {
        ("+", Fact::List(one), Fact::List(other)) => {
            return context.list(one.len() + other.len(), one.iter().chain(other.iter()));
        }
        // Cells such as "1,234" may have been meant as numbers, and joining them would pass for a sum.
        ("+", Fact::Text(one), Fact::Text(other)) if !is_amount(one) || !is_amount(other) => {
            return context.text(&[&**one, other].concat());
        }
        _ => {}
    }
    let [a, b] = [left, right].map(|operand| {
        operand.number().map_err(|problem| match (operand.as_text(), &problem.hint) {
            (Some(_), None) => problem.hint("a filter binds to what is just before it, so write `(a / b) | percent`. `~` joins text"),
            _ => problem,
        })
    });
    let (a, b) = (a?, b?);
    if b == 0.0 && ["/", "//", "%"].contains(&operator) {
        return Err(Diagnostic::invalid("this divides by zero"));
    }
    if let (Fact::Integer(a), Fact::Integer(b)) = (left.plain(), right.plain())
        && let Some(exact) = exactly(operator, *a, *b)
    {
        return exact
            .map(Fact::Integer)
            .ok_or_else(|| Diagnostic::invalid("this calculation overflows"));
    }
    // Taking the noise out of a result costs a logarithm and a power.
    context.spend(4)?;
    let tidy = |result: f64| number::without_noise(result, result.abs());
    let tidy_sum = |result: f64| {
        let size = a.abs().max(b.abs());
        if number::is_tied(size, size + result.abs()) {
            0.0
        } else {
            number::without_noise(result, size)
        }
    };
    let result = match operator {
        "+" => tidy_sum(a + b),
        "-" => tidy_sum(a - b),
        "*" => tidy(a * b),
        // A ratio of counts is already the nearest float.
        "/" if a.fract() == 0.0 && b.fract() == 0.0 => a / b,
        "/" => tidy(a / b),
        "//" => number::floor(a / b),
        "%" => tidy_sum(a - b * number::floor(a / b)),
        _ => tidy(libm::pow(a, b)),
    };
    let result = Fact::from(result).usable()?.clone();
    Ok(result.share_if(["+", "-"].contains(&operator) && (is_share(left) || is_share(right))))
}

/// `None` where the result is no integer, and `Some(None)` where it is too large.
fn exactly(operator: &str, a: i128, b: i128) -> Option<Option<i128>> {
    let rounds_down = || a.checked_rem(b).map(|rest| rest != 0 && (rest < 0) != (b < 0));
    Some(match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "//" => rounds_down().map(|rounds_down| a / b - i128::from(rounds_down)),
        "%" => rounds_down().map(|rounds_down| a % b + if rounds_down { b } else { 0 }),
        "**" => Some(a.checked_pow(b.try_into().ok()?)?),
        _ => return None,
    })
}

fn is_amount(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}
