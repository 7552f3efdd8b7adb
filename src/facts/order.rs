//! The one rule for order: rounding noise decides nothing, and only like is ordered with like.

use std::cmp::Ordering;

use super::Fact;
use crate::chart::dates;
use crate::diagnostic::{Diagnostic, Result};
use crate::{number, placeholder, text};

/// Puts any values in some order. `order` says whether that order means anything.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Bool(bool),
    /// The nearest float, then the digits that it cannot hold.
    Number(u64, i128),
    /// Text of digits alone, such as a key in JSON, goes by its value.
    Digits(usize, String),
    /// Letter case only breaks ties.
    Text(String, String),
    List(Vec<SortKey>),
}

impl SortKey {
    pub fn of(fact: &Fact) -> Result<Self> {
        Ok(match fact.usable()? {
            Fact::Bool(value) => Self::Bool(*value),
            Fact::Integer(value) => {
                Self::Number(ordered_bits(*value as f64), value.wrapping_sub(*value as f64 as i128))
            }
            Fact::Number(value) => Self::Number(ordered_bits(*value), 0),
            Fact::Text(text) if is_digits(text) => Self::Digits(text.len(), text.to_string()),
            Fact::Text(text) => Self::Text(text.to_lowercase(), text.to_string()),
            Fact::List(list) => {
                Self::List(list.iter().map(|item| Self::of(&item?)).collect::<Result<_>>()?)
            }
            _ => {
                return Err(Diagnostic::invalid("records have no order")
                    .hint("name the field to go by, as in `sort(attribute=\"accuracy\")`"));
            }
        })
    }
}

/// An integer that is in the same order as a float.
pub fn ordered_bits(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    if value < 0.0 { !bits } else { bits | 1 << 63 }
}

pub fn order_numbers(a: f64, b: f64) -> Ordering {
    if number::is_tied(a, b) { Ordering::Equal } else { a.total_cmp(&b) }
}

pub fn order(a: &Fact, b: &Fact) -> Result<Ordering> {
    require_alike(a, b)?;
    match (a.plain(), b.plain()) {
        (Fact::Integer(a), Fact::Integer(b)) => return Ok(a.cmp(b)),
        (Fact::Integer(_) | Fact::Number(_), _) => {
            return Ok(order_numbers(a.number()?, b.number()?));
        }
        (Fact::Text(one), Fact::Text(other)) if !has_sound_order(one, other) => {
            let [one, other] = [one, other].map(|text| text::shorten(text, 40));
            return Err(Diagnostic::invalid(format!(
                "\"{one}\" and \"{other}\" are text, which would be put in alphabetical order"
            ))
            .hint("order by a column of plain numbers. `| float` converts \"0.5\", but would misread a version"));
        }
        (Fact::Text(one), Fact::Text(other)) if are_dates_out_of_order(one, other) => {
            return Err(Diagnostic::invalid(format!(
                "the dates \"{one}\" and \"{other}\" are text, whose alphabetical order is not their order in time"
            ))
            .hint("save them as 2024-03-01, and all in one time zone"));
        }
        (Fact::List(one), Fact::List(other)) => {
            for (one, other) in one.iter().zip(other.iter()) {
                match order(&one?, &other?)? {
                    Ordering::Equal => {}
                    decided => return Ok(decided),
                }
            }
            return Ok(one.len().cmp(&other.len()));
        }
        _ => {}
    }
    Ok(SortKey::of(a)?.cmp(&SortKey::of(b)?))
}

/// Values of two kinds could never be equal, so a slip would make a claim true for ever.
pub fn require_alike(a: &Fact, b: &Fact) -> Result<()> {
    for (fact, other) in [(a, b), (b, a)] {
        let is_printed = fact.usable()?.as_text().is_some_and(placeholder::is_in);
        let is_doubtful = fact.meaning().is_some_and(|meaning| meaning.not_a_number.is_some());
        if is_printed || (is_doubtful && other.as_f64().is_some()) {
            fact.number()?;
        }
    }
    if a.kind() == b.kind() {
        return Ok(());
    }
    Err(Diagnostic::invalid(format!("this compares {} with {}", a.kind(), b.kind()))
        .note(format!("the values are {} and {}", a.quoted(), b.quoted()))
        .hint("compare like with like: a number needs no quotes, and a filter such as `percent` or `fixed` makes text"))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && (text.len() == 1 || !text.starts_with('0'))
}

/// As text, "9.5" comes after "85.2". Text that starts with a number has a sound order only in one layout, as dates do.
fn has_sound_order(a: &str, b: &str) -> bool {
    let is_amount = |text: &str| {
        let digits = text.trim_start_matches(['-', '−', '+', '.', '(', '$', '£', '€', ' ']);
        digits.starts_with(|first: char| first.is_ascii_digit())
    };
    let layout = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "0");
    let is_signed = || a.starts_with(['-', '−']) || a.contains("e-") || a.contains("e+");
    a == b
        || !(is_amount(a) && is_amount(b)
            || [a, b].iter().any(|text| is_amount(text) && !text.contains(char::is_alphabetic)))
        || (is_digits(a) && is_digits(b))
        || (layout(a) == layout(b) && !is_signed())
}

/// Whether some reading of two dates puts them in another order than their letters do.
fn are_dates_out_of_order(a: &str, b: &str) -> bool {
    let is_against = |order: Ordering| a != b && order == a.cmp(b).reverse();
    let layout = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "0");
    let year = |text: &str| {
        let last = text.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
        last.parse()
            .ok()
            .filter(|year| (1900..2100).contains(year) && text.len() <= "03/2024".len())
    };
    // Such as `03/2024` and `Q4 2024`.
    if year(a).zip(year(b)).is_some_and(|(one, other): (u32, u32)| is_against(one.cmp(&other)))
        && layout(a) == layout(b)
    {
        return true;
    }
    [true, false].into_iter().any(|day_first| {
        let day = |text: &str| match text.as_bytes() {
            [_, _, b'/', _, _, b'/', _, _] => {
                dates::parse_other(&format!("{}20{}", &text[..6], &text[6..]), day_first)
            }
            _ => dates::parse(text).or_else(|| dates::parse_other(text, day_first)),
        };
        day(a).and_then(|one| one.partial_cmp(&day(b)?)).is_some_and(is_against)
    })
}
