//! The tests that are not operators, and `default`.

use super::Call;
use crate::diagnostic::Result;
use crate::facts::Fact;
use crate::template::{arithmetic, compare, values};

/// Two numbers this close, relative to their size, are near.
const NEAR: f64 = 1e-9;

/// Words may stand in for an absent fact. A number may not: it would pass for a result.
pub fn default(call: &mut Call) -> Result<Fact> {
    let is_empty = call.flag("boolean")? == Some(true)
        && (call.input.as_text() == Some("") || values::truth(&call.input) == Ok(false));
    match call.get("words").cloned().unwrap_or("".into()) {
        _ if values::is_defined(&call.input) && !is_empty => Ok(call.input.clone()),
        words if words.as_text().is_some() || values::is_unset(&call.input) => Ok(words),
        _ => Ok(match &call.input {
            Fact::Absent(reason) => Fact::absent(format!(
                "{reason}, and `default` takes only words, since a number would pass for a result"
            )),
            other => other.clone(),
        }),
    }
}

/// A misspelt key is no answer to a question about its value.
pub fn is(call: &mut Call, test: fn(&Fact) -> bool) -> Result<Fact> {
    if call.input.is_misnamed() {
        call.input.usable()?;
    }
    Ok(test(call.input.plain()).into())
}

pub fn is_none(call: &mut Call) -> Result<Fact> {
    is(call, Fact::is_absent)
}

pub fn is_flag(call: &mut Call, wanted: bool) -> Result<Fact> {
    compare::compare(call.context, "==", &call.input, &wanted.into()).map(Fact::Bool)
}

pub fn near(call: &mut Call) -> Result<Fact> {
    let (value, target) = (call.input.number()?, call.required("other")?.number()?);
    // Nothing is relatively close to zero, so the noise left by a subtraction gets an absolute allowance.
    let noise =
        if value == 0.0 || target == 0.0 { 1e-12 } else { NEAR * value.abs().max(target.abs()) };
    let within = call.read("within", Fact::number)?.map_or(0.0, |within| within * (1.0 + NEAR));
    Ok(((value - target).abs() <= noise.max(within)).into())
}

/// Whether dividing leaves this remainder.
pub fn leaves(call: &mut Call, divisor: &Fact, remainder: f64) -> Result<Fact> {
    Ok((arithmetic::calculate(call.context, "%", &call.input, divisor)?.number()? == remainder)
        .into())
}

pub fn texts(call: &mut Call, test: fn(&str, &str) -> bool) -> Result<Fact> {
    let text = Fact::Text(call.context.print(&call.input)?.into());
    Ok(test(values::letters(&text)?, &call.required("other")?.print()?).into())
}

pub fn cased(call: &mut Call, wanted: fn(char) -> bool, other: fn(char) -> bool) -> Result<Fact> {
    let text = values::letters(&call.input)?;
    call.context.scan(text.len())?;
    Ok((text.contains(wanted) && !text.contains(other)).into())
}
