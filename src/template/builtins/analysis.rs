//! The builtins that compute from many rows.

use super::Call;
use crate::analysis::{self, Question};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, EXACT_FLOATS, Fact};
use crate::number::{self, statistics};
use crate::template::{arithmetic, values};

pub fn statistic(call: &mut Call, compute: fn(&[f64]) -> Option<f64>) -> Result<Fact> {
    let (path, list) = (call.text("attribute")?, call.input.rows()?);
    let column = call.context.used_column(&list, path.as_deref())?;
    let numbers = list.numbers_of(&column, path.as_deref())?;
    call.context.scan(3 * numbers.len())?;
    let result = compute(&numbers).ok_or_else(|| too_few(call.builtin.name, numbers.len()))?;
    let first = column.get(0);
    if let (Fact::Integer(_), true) = (first.plain(), result.abs() >= EXACT_FLOATS) {
        return Err(Diagnostic::invalid(format!(
            "these whole numbers are too long to take the `{}` of exactly",
            call.builtin.name
        ))
        .hint("if they are amounts and not ids, convert them with `map(\"float\")` first"));
    }
    Ok(Fact::from(result).share_if(first.averages_to_share()))
}

pub fn too_few(name: &str, length: usize) -> Diagnostic {
    Diagnostic::untrue(format!("a list of {} has no `{name}`", number::counted(length, "number")))
        .hint("if the list was selected from another, check the spelling of what selects it")
}

pub fn sum(call: &mut Call) -> Result<Fact> {
    let (path, list) = (call.text("attribute")?, call.input.rows()?);
    let column = call.context.used_column(&list, path.as_deref())?;
    let start = call.get("start").cloned().unwrap_or(Fact::Integer(0));
    let add = |call: &mut Call, sum: Fact, more: &Fact| {
        arithmetic::calculate(call.context, "+", &sum, more)
    };
    if let Fact::List(_) = start {
        return (0..column.len()).try_fold(start, |sum, row| add(call, sum, &column.get(row)));
    }
    let numbers = list.numbers_of(&column, path.as_deref())?;
    let exact = |row: usize| match (numbers[row], &column) {
        (value, _) if value.abs() < EXACT_FLOATS => {
            (value as i64 as f64 == value).then_some((value as i64).into())
        }
        (_, Column::Coded { .. }) => values::whole(&column.get(row)).ok(),
        _ => None,
    };
    let whole = (0..numbers.len()).try_fold(0i128, |sum, row| sum.checked_add(exact(row)?));
    let sum = whole.map_or_else(|| statistics::sum(&numbers).into(), Fact::Integer);
    if call.get("start").is_some() { add(call, start, &sum) } else { sum.usable().cloned() }
}

pub fn summarise(call: &mut Call) -> Result<Fact> {
    let (list, by, value) =
        (call.input.rows()?, call.names("by")?, call.required("value")?.print()?);
    let column = call.context.used_column(&list, Some(&value))?;
    call.context.scan(list.len() * (8 + by.len()))?;
    let summary = analysis::summarise(&list, by, &value, &column)?;
    call.context.spend(4 * summary.len()).map(|()| summary.into())
}

pub fn merge(call: &mut Call) -> Result<Fact> {
    let (list, other, on) =
        (call.input.rows()?, call.required("other")?.rows()?, call.names("on")?);
    call.context.pass_over(&list)?;
    call.context.pass_over(&other)?;
    call.context.spend(
        (list.len() + other.len()) * on.len() / 2
            + 8 * (list.names()?.len() + other.names()?.len()),
    )?;
    Ok(analysis::merge(&list, &other, &on)?.into())
}

pub fn compare(call: &mut Call) -> Result<Fact> {
    let (rows, value) = (call.required("rows")?.rows()?, call.required("value")?.print()?);
    let better = call.read("better", |fact| {
        values::choice(fact, "better", &[("higher", true), ("lower", false)])
    })?;
    let question = Question {
        by: call.required("by")?.print()?,
        paired: call.names("paired")?,
        higher_is_better: better.ok_or_else(|| {
            Diagnostic::invalid("`compare` needs `better`, which has no default")
                .hint("add `better=\"higher\"`, or `better=\"lower\"`")
        })?,
        in_percent: call
            .read("format", |fact| values::choice(fact, "format", &[("percent", true)]))?
            .is_some(),
        value,
    };
    call.context.used_column(&rows, Some(&question.value))?;
    let others = if call.get("b").is_some() {
        1
    } else {
        call.context.column(&rows, Some(&question.by))?.groups()?.keys.len()
    };
    call.context.spend(others.saturating_mul(2_000 + rows.len() / 4))?;
    analysis::compare(&rows, question, call.required("a")?, call.get("b"))
}
