//! The one rule for truth, for what a loop visits, and for looking up a field or an item.

use std::sync::Arc;

use super::context::Context;
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::{self, Fact, List, Record};
use crate::{number, placeholder};

const NONE: &str = "it is `none`";
const UNSET: &str = "it was given no value";

/// What an author writes for "no value". Unlike a fact that is absent, it is defined, and false.
pub fn none() -> Fact {
    Fact::absent(NONE)
}

pub fn is_none(fact: &Fact) -> bool {
    matches!(fact, Fact::Absent(reason) if reason == NONE)
}

/// What a parameter or a variable has until it is given a value.
pub fn unset() -> Fact {
    Fact::absent(UNSET)
}

pub fn is_unset(fact: &Fact) -> bool {
    is_none(fact) || matches!(fact, Fact::Absent(reason) if reason == UNSET)
}

pub fn is_defined(fact: &Fact) -> bool {
    !fact.is_absent() || is_none(fact)
}

/// A condition in a loop is tested again each turn, so it looks at only this much of a list.
pub const ANSWERS_READ: usize = 200;

/// Text is no condition, since "no" and "False" would hold.
pub fn truth(fact: &Fact) -> Result<bool> {
    if is_none(fact) {
        return Ok(false);
    }
    match fact.usable()? {
        Fact::Bool(value) => Ok(*value),
        Fact::List(list) => {
            let answer = |item: Result<Fact>| match *item.ok()?.plain() {
                Fact::Bool(value) => Some(value),
                _ => None,
            };
            if list.iter().take(ANSWERS_READ).map_while(answer).any(|is_yes| !is_yes) {
                return Err(Diagnostic::invalid(
                    "this list holds a no, but as a condition it would be true",
                )
                .hint("write `| min` to ask if all hold, `| max` if any does, or `| length > 0`"));
            }
            Ok(!list.is_empty())
        }
        Fact::Record(record) => Ok(!record.names().is_empty()),
        Fact::Text(_) => {
            let word = fact.meaning().and_then(|meaning| meaning.words.first());
            let example = word.map_or_else(|| fact.quoted(), |word| format!("\"{word}\""));
            Err(Diagnostic::invalid("this condition is text, so it would be always true").hint(
                format!("compare it, as in `== {example}`, or test for any text with `!= \"\"`"),
            ))
        }
        number => Ok(number.number()? != 0.0),
    }
}

/// Text to take apart. What a macro or a block printed holds facts, which have no letters yet.
pub fn letters(fact: &Fact) -> Result<&str> {
    let text = fact.text()?;
    if placeholder::is_in(text) { Err(fact.unexpected("a single value")) } else { Ok(text) }
}

/// What a loop visits: a list's items, a record's keys or a text's characters.
pub fn items(context: &mut Context, fact: &Fact) -> Result<List> {
    let items: Vec<Fact> = match fact.usable()? {
        Fact::Record(record) => entries(context, record)?.into_iter().map(|(key, _)| key).collect(),
        Fact::Text(text) => {
            context.spend(text.len().saturating_mul(4))?;
            letters(fact)?
                .chars()
                .map(|letter| (&*letter.encode_utf8(&mut [0; 4])).into())
                .collect()
        }
        _ => return fact.rows(),
    };
    Ok(List::ready(items))
}

/// A record's keys, each with its value unless that is costly. Absent facts are left out.
pub fn entries(context: &mut Context, record: &Record) -> Result<Vec<(Fact, Option<Fact>)>> {
    let (names, mut entries) = (record.names(), Vec::new());
    context.spend(4 * names.len())?;
    for name in names {
        let value = (!record.is_costly(name)).then(|| record.get(name)).flatten().transpose()?;
        if value.as_ref().is_none_or(is_defined) {
            entries.push((record.key(name), value));
        }
    }
    Ok(entries)
}

/// A record's keys, each with its value.
pub fn pairs(context: &mut Context, fact: &Fact) -> Result<Vec<(Fact, Fact)>> {
    let record = fact.as_record().ok_or_else(|| fact.unexpected("a record"))?;
    let pair = |(key, value): (Fact, Option<Fact>)| {
        let value = value.map_or_else(|| item(fact, &key, &|| "the record".to_owned()), Ok)?;
        Ok((key, value))
    };
    entries(context, record)?.into_iter().map(pair).collect()
}

/// `owner.name`. `written` says how the template spelt the owner.
pub fn field(owner: &Fact, name: &str, written: &dyn Fn() -> String) -> Result<Fact> {
    if let Some(found) = facts::field(owner, name) {
        return found;
    }
    let written = written();
    match owner.plain() {
        Fact::Record(record) => {
            let problem = facts::unknown_name(&written, name, record);
            if !record.is_foreign() {
                return Err(problem);
            }
            Ok(Fact::absent("there is no such key").meant(|it| it.misnamed = Some(Arc::new(problem))))
        }
        Fact::List(_) => Err(Diagnostic::invalid(format!("`{written}` is a list, so it has no `{name}`")).hint(
            format!("take one item, as in `{written}[0].{name}`, or all with `{written} | map(attribute=\"{name}\")`"),
        )),
        _ => Err(owner.unexpected(&format!("a record with `{name}`"))),
    }
}

/// `owner[key]`.
pub fn item(owner: &Fact, key: &Fact, written: &dyn Fn() -> String) -> Result<Fact> {
    let at = |length: usize| {
        let index = whole(key)?;
        let index = if index < 0 { index + length as i128 } else { index };
        Ok::<_, Diagnostic>(usize::try_from(index).ok().filter(|&index| index < length))
    };
    let past_the_end = |length| {
        Fact::absent(format!("there are {}, counted from 0", number::counted(length, "item")))
    };
    match (owner.plain(), key.usable()?) {
        (Fact::List(list), Fact::Integer(_) | Fact::Number(_)) => {
            at(list.len())?.map_or_else(|| Ok(past_the_end(list.len())), |index| list.get(index))
        }
        (Fact::Text(_), Fact::Integer(_)) => {
            let letters: Vec<char> = letters(owner)?.chars().collect();
            Ok(at(letters.len())?
                .map_or(past_the_end(letters.len()), |index| (&letters[index].to_string()).into()))
        }
        (Fact::Record(record), &Fact::Integer(index))
            if record.get(&index.to_string()).is_none() =>
        {
            match record.rows() {
                Some(rows) => item(&rows?.into(), key, written),
                None => field(owner, &index.to_string(), written),
            }
        }
        _ => field(owner, &key.key()?, written),
    }
}

/// `owner[start:stop:step]`, as in Python.
pub fn slice(
    context: &mut Context,
    owner: &Fact,
    [start, stop, step]: [Option<i128>; 3],
) -> Result<Fact> {
    let list = if owner.as_text().is_some() { items(context, owner)? } else { owner.rows()? };
    let (length, step) = (list.len() as i128, step.unwrap_or(1));
    if step == 0 {
        return Err(Diagnostic::invalid("a slice cannot step by zero"));
    }
    let (least, most) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let clamp = |bound: i128| if bound < 0 { bound + length } else { bound }.clamp(least, most);
    let (first, end) = if step > 0 { (least, most) } else { (most, least) };
    let (start, stop) = (start.map_or(first, clamp), stop.map_or(end, clamp));
    let positions = std::iter::successors(Some(start), |at| at.checked_add(step));
    let picks: Vec<u32> = positions
        .take_while(|at| (stop - at).signum() == step.signum())
        .map(|at| at as u32)
        .collect();
    context.scan(picks.len())?;
    let part = list.pick(picks);
    if owner.as_text().is_none() {
        return Ok(part.into());
    }
    let text = context.print_each(&part, 1)?.concat();
    context.text(&text)
}

pub fn whole(fact: &Fact) -> Result<i128> {
    match *fact.plain() {
        Fact::Integer(value) => Ok(value),
        _ => match fact.number()? {
            value if value.fract() == 0.0 && value.abs() < 1e38 => Ok(value as i128),
            value => Err(Diagnostic::invalid(format!(
                "expected a whole number, but this is {}",
                number::print(value)
            ))
            .hint("use `round | int` first")),
        },
    }
}

/// One of a few words.
pub fn choice<T: Copy>(fact: &Fact, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let word = fact.text()?;
    choices.iter().find(|(known, _)| *known == word).map(|(_, choice)| *choice).ok_or_else(|| {
        let known: Vec<&str> = choices.iter().map(|(known, _)| *known).collect();
        Diagnostic::invalid(format!("`{name}` cannot be {}", fact.quoted()))
            .hint(suggest(word, &known))
    })
}

pub fn is_share(fact: &Fact) -> bool {
    fact.meaning().is_some_and(|meaning| meaning.is_share)
}

pub fn is_percent_sign(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\u{a0}', '\u{202f}', '\\', '*', '_']);
    after.starts_with('%') || ["percent", "per cent"].iter().any(|word| after.starts_with(word))
}

/// `{{ accuracy }}%` would print 1% for a perfect run.
pub fn not_a_percentage() -> Diagnostic {
    Diagnostic::untrue("this is a share from 0 to 1, not a percentage")
        .hint("print it with `| percent`, which also writes the sign")
}
