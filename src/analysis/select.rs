//! Rows that pass a test, or that have given values.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::{Column, Fact, List, order, order_numbers};
use crate::text;

/// The rows whose value passes. In a coded column, each different value is tested once.
pub fn passing(
    column: &Column,
    mut test: impl FnMut(usize, &Fact) -> Result<bool>,
) -> Result<Vec<u32>> {
    let mut rows = Vec::new();
    match column {
        Column::Coded { codes, values } if values.len() <= codes.len() => {
            let mut known = vec![None; values.len()];
            rows.resize(codes.len(), 0);
            let mut kept = 0;
            for (row, &code) in codes.iter().enumerate() {
                let passes = match known[code as usize] {
                    Some(passes) => passes,
                    None => *known[code as usize].insert(test(row, &values[code as usize])?),
                };
                rows[kept] = row as u32;
                kept += usize::from(passes);
            }
            rows.truncate(kept);
            rows.shrink_to_fit();
        }
        _ => {
            for row in 0..column.len() {
                rows.extend(test(row, &column.get(row))?.then_some(row as u32));
            }
        }
    }
    Ok(rows)
}

/// The same for plain numbers, with no branch to mispredict.
pub fn passing_numbers(numbers: &[f64], test: impl Fn(f64) -> bool) -> Vec<u32> {
    let (mut rows, mut kept) = (vec![0; numbers.len()], 0);
    for (row, &value) in numbers.iter().enumerate() {
        rows[kept] = row as u32;
        kept += usize::from(test(value));
    }
    rows.truncate(kept);
    rows.shrink_to_fit();
    rows
}

/// A list of texts, or of whole numbers, among which a value is found in one step.
pub struct Choices<'a> {
    positions: FxHashMap<Choice<'a>, usize>,
    kind: Discriminant<Fact>,
}

#[derive(PartialEq, Eq, Hash)]
enum Choice<'a> {
    Text(&'a str),
    Integer(i128),
}

impl<'a> Choice<'a> {
    fn of(fact: &'a Fact) -> Option<Self> {
        match fact {
            Fact::Text(text) => Some(Self::Text(text)),
            Fact::Integer(whole) => Some(Self::Integer(*whole)),
            _ => None,
        }
    }
}

impl<'a> Choices<'a> {
    /// `None` for any other list, and for one so short that trying each is as quick.
    pub fn new(wanted: &'a [Fact]) -> Option<Self> {
        let kind = discriminant(wanted.get(4)?);
        let choice = |each| Choice::of(each).filter(|_| discriminant(each) == kind);
        let positions = wanted.iter().zip(0..).map(|(each, at)| Some((choice(each)?, at)));
        Some(Self { positions: positions.collect::<Option<_>>()?, kind })
    }

    /// A value's position among them, if it has one. `None` for a value of another kind.
    pub fn find(&self, value: &Fact) -> Option<Option<usize>> {
        let choice = Choice::of(value).filter(|_| discriminant(value) == self.kind)?;
        Some(self.positions.get(&choice).copied())
    }
}

/// `where`: the rows that have one of the `wanted` values, each of which some row of the whole file must have.
pub fn having(list: &List, path: &str, wanted: &[Fact]) -> Result<List> {
    let (rows, found) = matching(&list.column(path)?, wanted)?;
    if found.contains(&false) {
        let whole = list.whole().column(path)?;
        let found = matching(&whole, wanted)?.1;
        // A verdict that no comparison reached is no slip.
        let words = (!whole.is_empty())
            .then(|| whole.get(0))
            .and_then(|first| Some(first.meaning()?.words.clone()));
        let is_known = |value: &Fact| {
            value.as_text().zip(words.as_ref()).is_some_and(|(text, words)| words.contains(&text))
        };
        if let Some((stray, _)) =
            wanted.iter().zip(found).find(|(value, is_found)| !is_found && !is_known(value))
        {
            return Err(no_row_has(path, stray, &whole));
        }
    }
    Ok(list.pick(rows))
}

/// The rows that have any of some values, and whether any row has each.
fn matching(column: &Column, wanted: &[Fact]) -> Result<(Vec<u32>, Vec<bool>)> {
    if let (Column::Numbers(numbers), [only]) = (column, wanted)
        && let Some(only) = only.as_f64()
    {
        let rows = passing_numbers(numbers, |value| order_numbers(value, only).is_eq());
        let is_found = !rows.is_empty();
        return Ok((rows, vec![is_found]));
    }
    let mut found = vec![false; wanted.len()];
    let choices = Choices::new(wanted);
    let rows = passing(column, |_, value| {
        if let Some(position) = choices.as_ref().and_then(|choices| choices.find(value)) {
            return Ok(position.inspect(|&at| found[at] = true).is_some());
        } else if value.is_absent() {
            return Ok(false);
        }
        let mut passes = false;
        for (wanted, found) in wanted.iter().zip(&mut found) {
            let is_same = match value.as_text().zip(wanted.as_text()) {
                Some((value, wanted)) => value == wanted,
                None => {
                    value.kind() == wanted.kind()
                        && order(value, wanted).is_ok_and(|order| order.is_eq())
                }
            };
            *found |= is_same;
            passes |= is_same;
        }
        Ok(passes)
    })?;
    // A value that is wanted twice was found once.
    for (at, each) in wanted.iter().enumerate() {
        found[at] |= choices
            .as_ref()
            .and_then(|choices| choices.find(each)?)
            .is_some_and(|twin| found[twin]);
    }
    Ok((rows, found))
}

fn no_row_has(path: &str, stray: &Fact, column: &Column) -> Diagnostic {
    const WEIGHED: usize = 1_000;
    let keys = column.groups().map(|groups| groups.keys).unwrap_or_default();
    let known: Vec<String> =
        keys.iter().filter(|key| !key.is_absent()).take(WEIGHED).map(Fact::quoted).collect();
    Diagnostic::invalid(format!("no row has {} as its `{path}`", stray.quoted()))
        .hint(suggest(&stray.quoted(), &known))
}

/// Selecting nothing makes "none of them failed" true, so a near miss is taken for a slip.
pub fn check_spelling(wanted: &str, present: &Column) -> Result<()> {
    let Column::Coded { values, .. } = present else { return Ok(()) };
    let texts = || values.iter().filter_map(Fact::as_text);
    if texts().any(|value| value == wanted) {
        return Ok(());
    }
    let letters = |text: &str| String::from_iter(text::bare_letters(text));
    let alike = letters(wanted);
    texts().find(|value| is_slip(&alike, &letters(value))).map_or(Ok(()), |value| {
        Err(Diagnostic::invalid(format!("no item has \"{}\"", text::shorten(wanted, 60)))
            .hint(format!("did you mean `{}`?", text::shorten(value, 60))))
    })
}

/// Names that truly differ mostly do so at an end or in a digit, as "adam" and "adamw" or "run1a" and "run2a" do.
fn is_slip(typed: &str, meant: &str) -> bool {
    let ends = |text: &str| (text.chars().next(), text.chars().next_back());
    let is_word =
        |text: &str| (4..40).contains(&text.len()) && text.chars().all(char::is_alphabetic);
    typed == meant
        || (is_word(typed)
            && is_word(meant)
            && typed.len().max(meant.len()) > 4
            && ends(typed) == ends(meant)
            && strsim::damerau_levenshtein(typed, meant) == 1)
}
