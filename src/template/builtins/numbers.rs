//! The filters that print, round and convert one number.

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::template::values::{self, is_share};
use crate::{analysis, limits, number};

/// Rounding goes through a number's decimal digits, which takes this many steps.
const ROUNDING_STEPS: usize = 30;

fn rounded_number(call: &mut Call) -> Result<f64> {
    call.context.spend(ROUNDING_STEPS)?;
    call.input.number()
}

pub fn percent(call: &mut Call) -> Result<Fact> {
    let places = call.count("places", limits::DECIMAL_PLACES)?;
    let share = rounded_number(call)?;
    Fact::from(share * 100.0).usable()?;
    analysis::check_shares(&[share])?;
    Ok((&number::percent(share, places)).into())
}

pub fn fixed(call: &mut Call) -> Result<Fact> {
    let places = call.count("places", limits::DECIMAL_PLACES)?.unwrap_or_default();
    let text = match *call.input.plain() {
        Fact::Integer(whole) => {
            format!("{whole}{}{}", if places > 0 { "." } else { "" }, "0".repeat(places))
        }
        _ => number::fixed(rounded_number(call)?, places),
    };
    Ok(Fact::from(&text).share_if(is_share(&call.input)))
}

pub fn p_value(call: &mut Call) -> Result<Fact> {
    match rounded_number(call)? {
        p @ 0.0..=1.0 => Ok((&number::p_value(p)).into()),
        other => Err(Diagnostic::invalid(format!(
            "a p-value lies from 0 to 1, and this is {}",
            number::print(other)
        ))),
    }
}

pub fn thousands(call: &mut Call) -> Result<Fact> {
    call.input.number()?;
    Ok((&number::grouped(&call.context.print(&call.input)?)).into())
}

fn count(fact: &Fact) -> Result<usize> {
    match fact.number()? {
        amount @ 0.0..1e15 if amount.fract() == 0.0 => Ok(amount as usize),
        amount => {
            let message =
                format!("only a count can be put in words, and this is {}", number::print(amount));
            Err(Diagnostic::invalid(message).hint("print it as it is, or use `round | int` first"))
        }
    }
}

pub fn words(call: &mut Call) -> Result<Fact> {
    Ok((&number::words(count(&call.input)?)).into())
}

pub fn ordinal(call: &mut Call) -> Result<Fact> {
    Ok((&number::ordinal(count(&call.input)?)).into())
}

pub fn plural(call: &mut Call) -> Result<Fact> {
    let amount = if call.input.as_text().is_some() { call.input.clone() } else { thousands(call)? };
    let (amount, noun) = (values::letters(&amount)?, call.required("noun")?.text()?);
    let noun = if amount == "1" || amount.eq_ignore_ascii_case("one") {
        noun.to_owned()
    } else {
        call.text("nouns")?.unwrap_or_else(|| number::plural(noun))
    };
    call.context.text(&format!("{amount} {noun}"))
}

pub fn abs(call: &mut Call) -> Result<Fact> {
    let size = match *call.input.plain() {
        Fact::Integer(whole) => Fact::Integer(whole.saturating_abs()),
        _ => call.input.number()?.abs().into(),
    };
    Ok(size.share_if(is_share(&call.input)))
}

/// Halves go away from zero, as they do in `fixed`.
pub fn round(call: &mut Call) -> Result<Fact> {
    let most = limits::DECIMAL_PLACES as i128;
    let places = call.read("precision", values::whole)?.unwrap_or(0).clamp(-most, most) as i32;
    let direction = call.read("method", |fact| {
        values::choice(fact, "method", &[("common", 0.0), ("floor", 1.0), ("ceil", -1.0)])
    })?;
    let direction: f64 = direction.unwrap_or(0.0);
    if let Fact::Integer(whole) = *call.input.plain() {
        let unit = 10i128.pow(places.min(0).unsigned_abs());
        let (down, rest) = (whole.saturating_sub(whole.rem_euclid(unit)), whole.rem_euclid(unit));
        let goes_up = if direction == 0.0 {
            2 * rest + i128::from(whole > 0) > unit
        } else {
            direction < 0.0 && rest > 0
        };
        return Ok(Fact::Integer(if goes_up { down.saturating_add(unit) } else { down }));
    }
    let value = rounded_number(call)?;
    let shifted = |value: f64, by: i32| {
        let power = Fact::from(libm::pow(10.0, by.into())).number()?;
        Fact::from(number::decimal_product(value, number::round_significant(power, 1))).number()
    };
    let rounded = match (direction, usize::try_from(places)) {
        (0.0, Ok(places)) => number::round(value, places),
        (0.0, Err(_)) => shifted(number::round(shifted(value, places)?, 0), -places)?,
        _ => shifted(direction * number::floor(direction * shifted(value, places)?), -places)?,
    };
    Ok(Fact::from(rounded).share_if(is_share(&call.input)))
}

pub fn int(call: &mut Call) -> Result<Fact> {
    let base = call.count("base", 36)?.unwrap_or(10).max(2) as u32;
    let exact = match call.input.plain() {
        Fact::Integer(whole) => Some(*whole),
        Fact::Text(text) => i128::from_str_radix(text.trim(), base).ok(),
        _ => None,
    };
    if let Some(whole) = exact {
        return Ok(Fact::Integer(whole));
    }
    let value = float(call)?.number()?;
    values::whole(&number::floor(value.abs()).copysign(value).into()).map(Fact::Integer)
}

pub fn float(call: &mut Call) -> Result<Fact> {
    let value = match call.input.plain() {
        Fact::Bool(flag) => Some(f64::from(*flag)),
        Fact::Text(text) => text.trim().parse().ok().filter(|value: &f64| value.is_finite()),
        other => other.as_f64(),
    };
    match (value, call.get("default")) {
        (Some(value), _) => Ok(Fact::from(value).share_if(is_share(&call.input))),
        (None, Some(default)) => Ok(default.clone()),
        (None, None) => call.input.number().map(Fact::from),
    }
}
