//! The comparison operators. They refuse what could never be equal, so that a slip cannot make a claim true for ever.

use std::cmp::Ordering;

use super::context::Context;
use super::values::{self, is_none};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::{self, Fact, order, require_alike};
use crate::{number, text};

pub fn compare(context: &mut Context, operator: &str, left: &Fact, right: &Fact) -> Result<bool> {
    match operator {
        "==" => equal(context, left, right),
        "!=" => equal(context, left, right).map(|is_equal| !is_equal),
        "in" => contains(context, right, left),
        _ => {
            require_alike(left, right)?;
            if left.is_word()
                || right.is_word()
                || (left.as_f64().is_none() && left.as_text().is_none())
            {
                return Err(Diagnostic::invalid(format!(
                    "`{operator}` has no meaning for these values"
                ))
                .hint("compare two numbers"));
            }
            context
                .scan(left.as_text().map_or(0, str::len) + right.as_text().map_or(0, str::len))?;
            check_scale(left, right).and(check_scale(right, left))?;
            Ok(holds(operator)(order(left, right)?))
        }
    }
}

/// No share is over 90, so `accuracy > 90` would be false for ever.
fn check_scale(share: &Fact, bound: &Fact) -> Result<()> {
    let Some(percentage) = bound.as_f64().filter(|bound| (2.0..=100.0).contains(bound)) else {
        return Ok(());
    };
    if !values::is_share(share) || values::is_share(bound) || share.number()?.abs() > 1.0 {
        return Ok(());
    }
    let [typed, meant] = [percentage, percentage / 100.0].map(number::print);
    Err(Diagnostic::untrue(format!("this compares a share with {typed}"))
        .note(format!("the share is {}", share.quoted()))
        .hint(format!(
            "for {typed}%, compare with {meant}. For a ratio, multiply both sides by 100"
        )))
}

/// Whether an operator other than `in` holds of two values in some order.
pub fn holds(operator: &str) -> fn(Ordering) -> bool {
    match operator {
        "==" => Ordering::is_eq,
        "!=" => Ordering::is_ne,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        _ => Ordering::is_ge,
    }
}

fn equal(context: &mut Context, left: &Fact, right: &Fact) -> Result<bool> {
    if is_none(left) || is_none(right) {
        return Ok(left.is_absent() == right.is_absent());
    }
    context.scan(left.as_text().map_or(0, str::len) + right.as_text().map_or(0, str::len))?;
    require_alike(left, right)?;
    match (left.plain(), right.plain()) {
        (Fact::Text(one), Fact::Text(other)) => {
            check_word(context, left, other)?;
            check_word(context, right, one)?;
            Ok(one == other)
        }
        (Fact::List(one), Fact::List(other)) => {
            for (one, other) in one.iter().zip(other.iter()) {
                if !equal(context, &one?, &other?)? {
                    return Ok(false);
                }
            }
            Ok(one.len() == other.len())
        }
        (Fact::Record(one), Fact::Record(other)) => {
            let (ones, others) = (values::entries(context, one)?, values::entries(context, other)?);
            for (key, value) in ones.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
            {
                match other.get(&key.key()?).transpose()? {
                    Some(other)
                        if other.kind() == value.kind() && equal(context, value, &other)? => {}
                    _ => return Ok(false),
                }
            }
            Ok(ones.len() == others.len())
        }
        _ => Ok(order(left, right)?.is_eq()),
    }
}

fn check_word(context: &mut Context, fact: &Fact, word: &str) -> Result<()> {
    let Some(meaning) = fact.meaning().filter(|meaning| !meaning.words.is_empty()) else {
        return Ok(());
    };
    if !meaning.words.contains(&word) {
        let message = format!("this fact is never \"{}\"", text::shorten(word, 60));
        return Err(Diagnostic::invalid(message).hint(suggest(word, &meaning.words)));
    }
    if meaning.unsettled.is_some() {
        context.met.unsettled = Some(fact.clone());
    }
    Ok(())
}

fn contains(context: &mut Context, container: &Fact, item: &Fact) -> Result<bool> {
    match container.usable()? {
        Fact::Record(_) => Ok(facts::field(container, &item.key()?)
            .transpose()?
            .is_some_and(|found| values::is_defined(&found))),
        Fact::Text(whole) => {
            require_alike(item, container)?;
            context.scan(whole.len())?;
            // "separable" is in "inseparable".
            if container.is_word() {
                return equal(context, item, container);
            }
            Ok(whole.contains(item.text()?))
        }
        _ => {
            // A misspelt word must be found even where an earlier one matches.
            let checks_all = item.is_word();
            let (mut found, mut unlike, mut has_alike) = (false, None, false);
            for candidate in container.rows()?.iter() {
                let candidate = candidate?;
                context.spend(1)?;
                if candidate.kind() != item.kind() && candidate.usable().is_ok() {
                    unlike = Some(candidate);
                    continue;
                }
                has_alike = true;
                found |= equal(context, item, &candidate)?;
                if found && !checks_all {
                    break;
                }
            }
            unlike.filter(|_| !has_alike).map_or(Ok(found), |unlike| equal(context, item, &unlike))
        }
    }
}
