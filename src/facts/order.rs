//! The one rule for order: rounding noise decides nothing, and only like is ordered with like.

use std::cmp::Ordering;

use super::Fact;
use super::text_order::{TextKey, goes_by_key, order_texts};
use crate::diagnostic::{Diagnostic, Result};
use crate::{number, placeholder};

/// Puts any values in some order. `order` says whether that order means anything.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Bool(bool),
    /// The nearest float, then the digits that it cannot hold.
    Number(u64, i128),
    Text(TextKey),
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
            Fact::Text(text) => Self::Text(TextKey::of(text)),
            Fact::List(list) => {
                Self::List(list.iter().map(|item| Self::of(&item?)).collect::<Result<_>>()?)
            }
            _ => {
                return Err(Diagnostic::invalid("records have no order")
                    .hint("name the field to go by, as in `sort(attribute=\"accuracy\")`"));
            }
        })
    }

    /// Settles the order of most pairs without a look at the rest of the keys, which lie all over memory.
    pub fn opening(&self) -> [u64; 3] {
        match self {
            Self::Bool(_) => [0; 3],
            Self::Number(bits, _) => [0, 0, *bits],
            Self::Text(text) => text.opening(),
            Self::List(_) => [u64::MAX; 3],
        }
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
        (Fact::Text(one), Fact::Text(other)) => return order_texts(one, other),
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

/// If this holds of each of some values and their `first`, `order` agrees with their keys, and refuses no pair.
pub fn is_ordered_by_key(first: &Fact, fact: &Fact) -> bool {
    matches!((first, fact), (Fact::Text(first), Fact::Text(text)) if !placeholder::is_in(text) && goes_by_key(first, text))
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
