//! `format`. minijinja lays out each field, once the value has been rounded and printed by our own rules.

use minijinja::Value;
use minijinja::formatting::{self, FormatStyle};

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::template::context::check_text;
use crate::template::values;
use crate::{limits, number};

pub fn format(call: &mut Call) -> Result<Fact> {
    let (pattern, mut text) = (call.input.clone(), String::new());
    let (mut rest, mut arguments) = (pattern.text()?, call.more().iter());
    let mut has_names = false;
    while let Some((before, field)) = rest.split_once('%') {
        text += before;
        if let Some(after) = field.strip_prefix('%') {
            text.push('%');
            rest = after;
            continue;
        }
        let (value, field) = match field.strip_prefix('(').and_then(|named| named.split_once(')')) {
            Some((name, field)) => {
                has_names = true;
                let in_record =
                    call.more().first().and_then(|record| crate::facts::field(record, name));
                (in_record.transpose()?.or(call.get(name).cloned()), field)
            }
            None => (arguments.next().cloned(), field),
        };
        let value = value.ok_or_else(|| {
            Diagnostic::invalid("`format` has more fields than values")
                .hint("write `%%` for a percent sign")
        })?;
        let end = field
            .find(|c: char| !c.is_ascii_digit() && !"+-#. ".contains(c))
            .filter(|&end| field.as_bytes()[end].is_ascii_alphabetic());
        let (layout, after) = field.split_at(
            1 + end.ok_or_else(|| {
                Diagnostic::invalid("a field of `format` has no letter, such as `s` or `f`")
            })?,
        );
        text += &lay_out(call, layout, &value, after.trim_start_matches(' ').starts_with("%%"))?;
        check_text(text.len())?;
        rest = after;
    }
    if !has_names && arguments.next().is_some() {
        return Err(Diagnostic::invalid("`format` has more values than fields")
            .hint("mark each field as `%s`, `%d` or `%.2f`"));
    }
    call.context.text(&(text + rest))
}

/// `layout` is what follows a `%`, such as `8.2f`.
fn lay_out(call: &mut Call, layout: &str, fact: &Fact, is_percentage: bool) -> Result<String> {
    let (sizes, letter) = layout.split_at(layout.len() - 1);
    let (width, places) =
        sizes.trim_start_matches(['+', '-', '#', ' ']).split_once('.').unwrap_or((sizes, "6"));
    let [width, places] = [width, places].map(|digits| {
        let digits = digits.trim_matches(|c: char| !c.is_ascii_digit());
        if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) }
    });
    check_text(width)?;
    call.context.spend(40 + width / 16)?;
    if is_percentage && values::is_share(fact) {
        return Err(values::not_a_percentage());
    }
    let value = match letter {
        "s" => Value::from(call.context.print(fact)?),
        "c" | "d" | "i" | "x" | "X" | "o" => Value::from(values::whole(fact)?),
        _ if places > limits::DECIMAL_PLACES => {
            return Err(Diagnostic::invalid(format!(
                "{places} decimal places is past the limit of {}",
                limits::DECIMAL_PLACES
            )));
        }
        "f" | "F" => {
            let (exact, rounded) = (fact.number()?, number::round(fact.number()?, places));
            if is_percentage
                && !number::is_tied(rounded, exact)
                && [0.0, 100.0].contains(&rounded.abs())
            {
                return Err(Diagnostic::untrue(format!(
                    "this prints {}%, which is not exact",
                    number::fixed(exact, places)
                ))
                .hint("use the `percent` filter"));
            }
            Value::from(rounded)
        }
        _ => Value::from(fact.number()?),
    };
    formatting::format(FormatStyle::Printf, &format!("%{layout}"), &[value])
        .map_err(|_| Diagnostic::invalid(format!("`%{layout}` is not a field that `format` knows")))
}
