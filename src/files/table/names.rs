//! Names of columns and classes, and how what an author types is matched with them.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::ColumnRef;
use super::body::{Body, Column};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::{number, text};

const LISTED: usize = 40;

/// The form in which spellings that differ only in case, padding or Unicode form are equal.
pub fn fold(name: &str) -> String {
    let lower = if name.is_ascii() {
        name.to_lowercase()
    } else {
        name.nfkc().collect::<String>().to_lowercase()
    };
    text::unpadded(&lower)
}

/// A name for each column. Those without a heading, or with a shared one, are told apart by number.
pub fn unique(columns: &[Column]) -> Vec<String> {
    let plain = |column: &Column| match &column.heading {
        Some(heading) if !heading.is_empty() => heading.clone(),
        _ => format!("column {}", column.number),
    };
    let names: Vec<String> = columns.iter().map(plain).collect();
    let mut uses = BTreeMap::<&str, usize>::new();
    for name in &names {
        *uses.entry(name).or_default() += 1;
    }
    let numbered = |(column, name): (&Column, &String)| match uses[name.as_str()] {
        1 => name.clone(),
        _ => format!("{name} (column {})", column.number),
    };
    columns.iter().zip(&names).map(numbered).collect()
}

/// "`a`, `b` and `c`", cut short if there are many.
pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    let mut quoted: Vec<String> = names
        .iter()
        .take(LISTED)
        .map(|name| format!("`{}`", text::shorten(name.as_ref(), 60)))
        .collect();
    if names.len() > LISTED {
        quoted.push(format!("{} more", number::count(names.len() - LISTED)));
    }
    text::list(&quoted)
}

/// Adds the real names to an error about an unknown one, and the nearest if any is near.
pub fn with_choices<S: AsRef<str>>(
    error: Diagnostic,
    name: &str,
    things: &str,
    known: &[S],
) -> Diagnostic {
    let error = error.note(format!("its {things} are {}", listed(known)));
    let hint = suggest(name, known);
    if hint.ends_with('?') { error.hint(hint) } else { error }
}

/// Adds to an error about a label column why its number may have led to the wrong one.
pub fn explain_number(body: &Body, wanted: &ColumnRef, error: Diagnostic) -> Diagnostic {
    let is_name = matches!(wanted, ColumnRef::Name(name) if name.parse::<usize>().is_err());
    match body.columns[0].number {
        first @ 2.. if !is_name => error.note(format!(
            "blank columns count in `label` (`--label`), so the table starts at column {first}"
        )),
        _ => error,
    }
}

/// The column that the setting `key` refers to.
pub fn column(body: &Body, wanted: &ColumnRef, key: &'static str) -> Result<usize> {
    let count = body.names.len();
    let by_number = |position: usize| {
        body.columns.iter().position(|column| column.number == position).ok_or_else(|| {
            let number = |column: Option<&Column>| column.map_or(0, |column| column.number);
            let (first, last) = (number(body.columns.first()), number(body.columns.last()));
            let blanks = if first > 1 { ", since blank ones count" } else { "" };
            Diagnostic::invalid(format!("{} has no column {position}", body.path))
                .key(key)
                .note(format!("its columns are {}", listed(&body.names)))
                .hint(format!("columns are numbered from {first} to {last}{blanks}"))
        })
    };
    let name = match wanted {
        ColumnRef::Number(position) => return by_number(*position),
        ColumnRef::Name(name) => name,
    };
    if let Some(exact) = body.names.iter().position(|known| known == name) {
        return Ok(exact);
    }
    let folded = fold(name);
    let matches = |&at: &usize| {
        fold(&body.names[at]) == folded
            || body.columns[at].heading.as_deref().is_some_and(|heading| fold(heading) == folded)
    };
    match (&(0..count).filter(matches).collect::<Vec<_>>()[..], folded.parse()) {
        (&[only], _) => Ok(only),
        ([], Ok(position)) => by_number(position),
        ([], Err(_)) => {
            let error =
                Diagnostic::invalid(format!("{} has no column `{name}`", body.path)).key(key);
            let error = with_choices(error, name, "columns", &body.names);
            Err(match body.columns.first() {
                Some(Column { heading: None, .. }) => error.hint(
                    "no header was found: give the column's number, or set `header = true` (`--header true`)",
                ),
                _ if count == 1 => error.hint("name the separator with `delimiter` (`--delimiter`)"),
                _ => error,
            })
        }
        (several, _) => {
            let numbers: Vec<String> =
                several.iter().map(|&at| body.columns[at].number.to_string()).collect();
            Err(Diagnostic::invalid(format!(
                "columns {} of {} are each called `{name}`",
                text::list(&numbers),
                body.path
            ))
            .key(key)
            .hint("give the number of the one you mean"))
        }
    }
}

/// The words of `PatientID` or `patient_id`, in lower case.
pub fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for character in heading.chars() {
        if after_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = character.is_lowercase();
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
