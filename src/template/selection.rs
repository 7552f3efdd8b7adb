//! minijinja's filters that select and order, with checks for slips that would give a wrong answer quietly.

use std::borrow::Cow;

use minijinja::value::{Kwargs, Rest, ValueOrKwargs};
use minijinja::{Environment, State, Value, filters};

use super::filters::checked;
use super::hooks::with_recorder;
use super::recorder::{Outcome, Recorder};
use super::values;
use crate::diagnostic::{Diagnostic, Result};
use crate::text;

type Select =
    fn(&mut State, Value, Cow<str>, Option<Cow<str>>, Rest<ValueOrKwargs>) -> Outcome<Vec<Value>>;
type Order = fn(&State, Value, Kwargs) -> Outcome<Value>;

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    for (name, select) in
        [("selectattr", filters::selectattr as Select), ("rejectattr", filters::rejectattr)]
    {
        with_recorder!(
            environment.add_filter(name),
            recorder,
            |s,
             state: &mut State,
             list: Value,
             path: &str,
             test: Option<&str>,
             rest: Rest<ValueOrKwargs>| {
                let wanted = rest
                    .first()
                    .filter(|_| matches!(test, Some("eq" | "==" | "equalto" | "ne" | "!=")));
                let wanted = wanted.and_then(|wanted| wanted.as_str()).map(str::to_owned);
                let select = || select(state, list.clone(), path.into(), test.map(Cow::from), rest);
                let selected = if matches!(test, Some("defined" | "undefined")) {
                    s.probing(select)
                } else {
                    select()
                }?;
                if let Some(wanted) =
                    wanted.filter(|_| selected.is_empty() || Some(selected.len()) == list.len())
                {
                    checked(s, || check_spelling(&wanted, &column(s, &list, Some(path))))?;
                }
                Outcome::Ok(selected)
            }
        );
    }
    for (name, order) in
        [("min", filters::min as Order), ("max", filters::max), ("sort", filters::sort)]
    {
        with_recorder!(
            environment.add_filter(name),
            recorder,
            |s, state: &State, list: Value, named: Kwargs| {
                let path: Option<String> = named.peek("attribute").unwrap_or_default();
                let ordered = order(state, list.clone(), named)?;
                let keys = column(s, &list, path.as_deref());
                checked(s, || {
                    keys.windows(2).try_for_each(|pair| check_order(&pair[0], &pair[1]))
                })?;
                Outcome::Ok(ordered)
            }
        );
    }
}

/// The values at a path in a list's items, if the first is text.
fn column(recorder: &Recorder, list: &Value, path: Option<&str>) -> Vec<String> {
    let text = |item: Value| {
        let value = path.map_or(Ok(item.clone()), |path| {
            recorder.probing(|| values::attribute(recorder, &item, path))
        });
        value.ok()?.as_str().map(str::to_owned)
    };
    values::items(list).into_iter().flatten().map_while(text).collect()
}

/// Selecting nothing makes "none of them failed" true, so a near miss is taken for a slip.
fn check_spelling(wanted: &str, present: &[String]) -> Result<()> {
    let letters = |text: &str| text.to_lowercase().replace([' ', '_', '-'], "");
    let alike = letters(wanted);
    match present.iter().find(|value| letters(value) == alike) {
        Some(value) if !present.iter().any(|value| value == wanted) => {
            Err(Diagnostic::invalid(format!("no item has \"{}\"", text::shorten(wanted, 60)))
                .hint(format!("did you mean `{}`?", text::shorten(value, 60))))
        }
        _ => Ok(()),
    }
}

/// As text, "9.5" comes after "85.2". Text that starts with a number has a sound order only in one layout, as dates do.
pub fn check_order(a: &str, b: &str) -> Result<()> {
    let is_amount = |text: &str| {
        text.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit())
    };
    let layout = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "0");
    if !(is_amount(a) || is_amount(b)) || (layout(a) == layout(b) && !a.starts_with('-')) {
        return Ok(());
    }
    let [a, b] = [a, b].map(|text| text::shorten(text, 40));
    Err(Diagnostic::invalid(format!(
        "\"{a}\" and \"{b}\" are text, which would be put in alphabetical order"
    ))
    .hint("save them as plain numbers, or convert them with `| float`"))
}
