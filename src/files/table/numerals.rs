//! Numbers as people write them in a cell, and the words that stand in for one.

use std::borrow::Cow;

use dashu::rational::RBig;

use crate::number;

/// What comes before a column's decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    Point = b'.',
    Comma = b',',
}

const MISSING: [&str; 10] = ["", "?", "na", "n/a", "nan", "-nan", "null", "#n/a", "<na>", "\\n"];
const SIGNS: &str = "%$€£¥₹₩₽¢°";

pub fn is_missing(text: &str) -> bool {
    text.len() <= 4 && MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn boolean(text: &str) -> Option<bool> {
    let is_true = text.eq_ignore_ascii_case("true");
    (is_true || text.eq_ignore_ascii_case("false")).then_some(is_true)
}

/// The finite number that `bytes` start with, and its length. It has the given decimal mark, or none.
pub fn leading(bytes: &[u8], mark: Option<Mark>) -> Option<(f64, usize)> {
    if !matches!(bytes.first()?, b'0'..=b'9' | b'-' | b'+' | b'.') {
        return None;
    }
    let parsed = if mark == Some(Mark::Point) {
        fast_float2::parse_partial(bytes)
    } else {
        let mut copy = [0; 40];
        for (to, &from) in copy.iter_mut().zip(bytes) {
            *to = match from {
                b',' if mark.is_some() => b'.',
                b'.' => 0,
                _ => from,
            };
        }
        fast_float2::parse_partial(copy)
    };
    parsed.ok().filter(|(value, _)| f64::is_finite(*value))
}

/// The value of a whole cell, which may be infinite.
pub fn read(text: &str, mark: Mark) -> Option<f64> {
    let first = *text.as_bytes().first()?;
    if first.is_ascii_alphabetic() && !first.eq_ignore_ascii_case(&b'i') {
        return None;
    }
    match leading(text.as_bytes(), Some(mark)) {
        Some((value, length)) if length == text.len() => Some(value),
        _ if is_infinity(text) => Some(f64::INFINITY),
        _ => fast_float2::parse(plain(text, mark)?).ok(),
    }
}

/// The value of a cell that may carry a unit. A percentage is a share, as it is in a spreadsheet.
pub fn read_with_unit(text: &str, mark: Mark) -> Option<f64> {
    fast_float2::parse(plain_with_unit(text, mark)?).ok()
}

/// The same value, without rounding.
pub fn exact(text: &str, mark: Mark) -> Option<RBig> {
    number::parse_exact(&plain_with_unit(text, mark)?)
}

/// Takes a sign such as `%` or `$`, or a last word such as `mm`, off a cell.
pub fn split_unit(text: &str) -> (Cow<'_, str>, &str) {
    if let Some((at, sign)) = text.match_indices(|character| SIGNS.contains(character)).next() {
        let (before, after) = (&text[..at], &text[at + sign.len()..]);
        let has_digit = |part: &str| part.bytes().any(|byte| byte.is_ascii_digit());
        if !(has_digit(before) && has_digit(after)) {
            return (format!("{}{}", before.trim_end(), after.trim_start()).into(), sign);
        }
    }
    match text.rsplit_once(char::is_whitespace) {
        Some((amount, word)) if word.starts_with(char::is_alphabetic) => (amount.into(), word),
        _ => (text.into(), ""),
    }
}

/// Whether a unit can only belong to a number, unlike a word.
pub fn is_sign(unit: &str) -> bool {
    !unit.is_empty() && SIGNS.contains(unit)
}

pub fn is_infinity(text: &str) -> bool {
    let word = text.trim_start_matches(['-', '+', '−']);
    ["inf", "infinity", "∞"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn plain_with_unit(text: &str, mark: Mark) -> Option<String> {
    let (amount, unit) = split_unit(text);
    let digits = plain(&amount, mark)?;
    match unit {
        "%" if digits.contains('e') => None,
        "%" => Some(digits + "e-2"),
        _ => Some(digits),
    }
}

/// A number rewritten as a program would write it: `(1 234,5)` becomes `-1234.5`.
fn plain(text: &str, mark: Mark) -> Option<String> {
    let ascii: String = text.chars().map(to_ascii).collect::<Option<_>>()?;
    let bracketed = ascii.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negated = bracketed.or(ascii.strip_prefix('-')).or(ascii.strip_suffix('-'));
    let unsigned = negated.or(ascii.strip_prefix('+')).unwrap_or(&ascii);
    let (mantissa, exponent) =
        unsigned.split_once('e').map_or((unsigned, None), |(m, e)| (m, Some(e)));
    let (point, group) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = mantissa.split_once(point).unwrap_or((mantissa, ""));
    let whole = ungroup(whole, group)?;
    let power = exponent.map(|power| power.strip_prefix(['-', '+']).unwrap_or(power));
    let valid = whole.len() + fraction.len() > 0
        && is_digits(fraction)
        && power.is_none_or(|power| !power.is_empty() && is_digits(power));
    let sign = if negated.is_some() { "-" } else { "" };
    let exponent = exponent.map_or_else(String::new, |power| format!("e{power}"));
    valid.then(|| format!("{sign}0{whole}.{fraction}{exponent}"))
}

/// The ASCII form of a character that can be part of a number.
fn to_ascii(character: char) -> Option<char> {
    match character {
        '0'..='9' | '.' | ',' | '-' | '+' | '(' | ')' | ' ' | '\'' => Some(character),
        'e' | 'E' => Some('e'),
        '−' | '–' => Some('-'),
        '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(' '),
        '’' => Some('\''),
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).and_then(to_ascii),
        _ => None,
    }
}

/// The digits of a whole number, if its separators stand where thousands (or lakhs) end.
fn ungroup(whole: &str, group: char) -> Option<String> {
    let Some(separator) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(whole.to_owned());
    };
    let groups: Vec<&str> = whole.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    let valid = [group, ' ', '\''].contains(&separator)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (all_have(3) || (separator == ',' && first.len() < 3 && all_have(2)))
        && last.len() == 3
        && groups.iter().all(|group| is_digits(group));
    valid.then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
