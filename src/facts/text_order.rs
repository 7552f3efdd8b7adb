//! The order of texts. It is alphabetical, with counts by their value, and is refused where that would misplace an amount or a date.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::chart::dates;
use crate::diagnostic::{Diagnostic, Result};
use crate::text;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum TextKey {
    /// Text of digits alone, such as a key in JSON, goes by its value.
    Digits(usize, Arc<str>),
    /// Letter case only breaks ties.
    Letters { lower_case: Arc<str>, written: Arc<str> },
}

impl TextKey {
    pub fn of(text: &Arc<str>) -> Self {
        if is_digits(text) {
            return Self::Digits(text.len(), Arc::clone(text));
        }
        let is_lower = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        let lower_case = if is_lower { Arc::clone(text) } else { text.to_lowercase().into() };
        let lower_case = with_counts_by_value(&lower_case).map_or(lower_case, Into::into);
        Self::Letters { lower_case, written: Arc::clone(text) }
    }

    /// See `SortKey::opening`.
    pub fn opening(&self) -> [u64; 3] {
        let Self::Letters { lower_case, .. } = self else { return [0, 1, 0] };
        let mut bytes = lower_case.bytes().chain(std::iter::repeat(0));
        [(); 3].map(|()| bytes.by_ref().take(8).fold(0, |word, byte| word << 8 | u64::from(byte)))
    }
}

/// A name with each count after its length, so that `step-900` comes before `step-1000`. `None` if it has no count.
fn with_counts_by_value(name: &str) -> Option<String> {
    let is_digit = |character: char| character.is_ascii_digit();
    if name.starts_with(is_digit) || !name.contains(is_digit) || is_id(name) {
        return None;
    }
    let (mut key, mut rest) = (String::with_capacity(name.len() + 4), name);
    let mut is_version = false;
    while let Some(start) = rest.find(is_digit) {
        let (before, digits) = rest.split_at(start);
        let (digits, after) =
            digits.split_at(digits.find(|c| !is_digit(c)).unwrap_or(digits.len()));
        key += before;
        if before != "." {
            let is_marked =
                before.strip_suffix('v').is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
            let numeral =
                rest[start..].split(|c| !is_digit(c) && c != '.').next().unwrap_or_default();
            is_version = is_marked || numeral.trim_end_matches('.').matches('.').count() > 1;
        }
        // The decimals of `lr0.25` are already in order.
        if before == "." && rest.len() < name.len() && !is_version {
            key += digits;
        } else {
            let count = digits.trim_start_matches('0');
            key.push(char::from(b'0' + count.len().min(16) as u8));
            key += count;
        }
        rest = after;
    }
    Some(key + rest)
}

/// The digits in a hash or a UUID are there by chance.
fn is_id(text: &str) -> bool {
    text.len() > 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

pub fn order_texts(a: &Arc<str>, b: &Arc<str>) -> Result<Ordering> {
    if a == b || are_stamps_of_one_zone(a, b) {
        return Ok(a.cmp(b));
    }
    let by_letters = TextKey::of(a).cmp(&TextKey::of(b));
    if are_dates_out_of_order(a, b, by_letters) {
        return Err(Diagnostic::invalid(format!(
            "the dates \"{a}\" and \"{b}\" are text, whose alphabetical order is not their order in time"
        ))
        .hint("save them as 2024-03-01, and all in one time zone"));
    }
    // A day can be set against a time of day.
    if let Some(order) = dates::parse(a).and_then(|one| one.partial_cmp(&dates::parse(b)?)) {
        return Ok(order);
    }
    if !has_sound_order(a, b) {
        let [a, b] = [a, b].map(|text| text::shorten(text, 40));
        return Err(Diagnostic::invalid(format!(
            "\"{a}\" and \"{b}\" are text, which would be put in alphabetical order"
        ))
        .hint("order by a column of plain numbers. `| float` converts \"0.5\", but would misread a version"));
    }
    Ok(by_letters)
}

/// Whether `order_texts` takes any two texts by their keys, of which each is like the `first` in this way.
pub fn goes_by_key(first: &str, text: &str) -> bool {
    let is_name = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !text.ends_with(')')
            && short_year(text).is_none()
            && day(text, false).is_none()
            && day(text, true).is_none()
    };
    are_stamps_of_one_zone(first, text) || (first.starts_with(char::is_alphabetic) && is_name(text))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && (text.len() == 1 || !text.starts_with('0'))
}

/// Whether they differ only in their digits.
fn share_a_layout(a: &str, b: &str) -> bool {
    let is_alike =
        |(one, other): (u8, u8)| one == other || (one.is_ascii_digit() && other.is_ascii_digit());
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(is_alike)
}

/// Such as `2024-03-01 09:30:00`, of which a log may have millions.
fn are_stamps_of_one_zone(a: &str, b: &str) -> bool {
    fn zone(stamp: &[u8]) -> &[u8] {
        let time = &stamp["2024-03-01".len()..];
        &time[time.iter().position(|byte| b"+-".contains(byte)).unwrap_or(time.len())..]
    }
    matches!(a.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _, ..])
        && share_a_layout(a, b)
        && zone(a.as_bytes()) == zone(b.as_bytes())
}

/// As text, "9.5" comes after "85.2". Text that starts with a number has a sound order only in one layout.
fn has_sound_order(a: &str, b: &str) -> bool {
    let (a, b) = match (unwrapped(a), unwrapped(b)) {
        (Some((name, a)), Some((same, b))) if name == same => (a, b),
        _ => (a, b),
    };
    let is_amount = |text: &str| {
        let digits = text.trim_start_matches(['-', '−', '+', '.', '(', '$', '£', '€', ' ']);
        digits.starts_with(|first: char| first.is_ascii_digit())
    };
    let is_bare_amount = |text: &str| is_amount(text) && !text.contains(char::is_alphabetic);
    let is_signed = || a.starts_with(['-', '−']) || a.contains("e-") || a.contains("e+");
    let is_hash = |text: &str| text.contains(['a', 'b', 'c', 'd', 'f']);
    !((is_amount(a) && is_amount(b)) || is_bare_amount(a) || is_bare_amount(b))
        || (is_digits(a) && is_digits(b))
        || (share_a_layout(a, b) && !is_signed())
        || (a.len() == b.len() && is_id(a) && is_id(b) && (is_hash(a) || is_hash(b)))
}

/// The name and the inside of `tensor(0.5)`, as Python prints a number of a library's own.
fn unwrapped(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?
        .split_once('(')
        .filter(|(name, _)| !name.is_empty() && !name.contains(' '))
}

/// Whether some reading of two different dates puts them in another order than their letters do.
fn are_dates_out_of_order(a: &str, b: &str, by_letters: Ordering) -> bool {
    let is_against = |order: Ordering| order == by_letters.reverse();
    let by_day = |day_first| day(a, day_first)?.partial_cmp(&day(b, day_first)?);
    let by_year = short_year(a)
        .zip(short_year(b))
        .filter(|_| share_a_layout(a, b))
        .map(|(one, other)| one.cmp(&other));
    [by_year, by_day(true), by_day(false)].into_iter().flatten().any(is_against)
}

/// The year of `03/2024` or `Q4 2024`.
fn short_year(text: &str) -> Option<u32> {
    let last = text.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next();
    let year: u32 = last.filter(|_| text.len() <= "03/2024".len())?.parse().ok()?;
    (1900..2100).contains(&year).then_some(year)
}

/// A date in any usual form, with `05/03/24` and `Mar-24` in this century.
fn day(text: &str, day_first: bool) -> Option<f64> {
    match text.as_bytes() {
        [_, _, b'/', _, _, b'/', _, _] | [_, _, _, b'-', _, _] => {
            let (rest, year) = text.split_at(text.len() - 2);
            dates::parse_other(&format!("{rest}20{year}"), day_first)
        }
        _ => dates::parse(text).or_else(|| dates::parse_other(text, day_first)),
    }
}
