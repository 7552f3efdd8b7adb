//! Numbers written in digits, and the dates, times and versions that only look like them.

use std::ops::Range;

use super::class::{self, Classes};
use super::result::Form;
use super::token::{Amount, Token, word_end};
use crate::markdown::prose::HOLE;
use crate::text::is_among;

/// The zeros of the scripts whose digits have a value here. Other digits are refused without one.
const ZEROS: [u32; 12] =
    [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10, 0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec, 0x1d7f6];
const FRACTIONS: [(char, f64); 7] = [
    ('½', 0.5),
    ('¼', 0.25),
    ('¾', 0.75),
    ('⅓', 1.0 / 3.0),
    ('⅔', 2.0 / 3.0),
    ('⅕', 0.2),
    ('⅛', 0.125),
];
/// Letters that leave a number a number. With any others it is a name, such as 2D or 3Blue1Brown.
const UNITS: &str = "x k m s h ms us µs ns sec secs min mins hr hrs pp pt pts pc pct ish kb mb gb db \
    epoch epochs iters steps mistakes errors updates percent";

/// The number that starts at `start`, if one does.
pub fn read(text: &str, start: usize) -> Option<Token> {
    let before = &text[..start];
    let follows_text =
        before.ends_with(|c: char| c.is_alphanumeric() || "%)].-".contains(c) || c == HOLE);
    let unsigned = text[start..].strip_prefix(['-', '−', '+', '±']).filter(|_| !follows_text);
    let mut at = unsigned.map_or(start, |rest| text.len() - rest.len());
    let body = text[at..].strip_prefix('.').filter(|_| !follows_text).unwrap_or(&text[at..]);
    let first = body.chars().next().filter(|c| c.is_numeric())?;
    if is_script(first) && (follows_text || before.ends_with(['|', '‖', ','])) {
        return Some(Token::opaque(
            start..text.len() - body.trim_start_matches(is_script).len(),
            class::SYMBOL,
        ));
    }
    if before.trim_end_matches(['{', '-']).ends_with(['^', '_']) && first.is_ascii_digit() {
        let end = text.len() - body.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        return Some(Token::opaque(start..end, class::SYMBOL));
    }
    if let Some(length) = stamp(&text[at..]).filter(|_| !before.ends_with(HOLE)) {
        return Some(Token::opaque(start..at + length, class::NAME));
    }
    let mut ascii = String::from(if text[start..].starts_with(['-', '−']) { "-" } else { "" });
    at += numeral(&text[at..], &mut ascii);
    let fraction = FRACTIONS.iter().find(|(sign, _)| text[start..at].chars().eq([*sign]));
    let value = fraction.map(|(_, value)| *value).or(ascii.parse().ok());
    let mut token = number(start..at, value, shape(&text[start..at], value));
    let glue = |c| matches!(c, '.' | ',');
    if before.strip_suffix(glue).unwrap_or(before).ends_with(HOLE)
        || text[at..].strip_prefix(glue).unwrap_or(&text[at..]).starts_with(HOLE)
    {
        token.classes = class::DIGITS | class::GLUED;
    }
    if text[at..].starts_with(char::is_alphabetic) || text[at..].starts_with('_') {
        let end = word_end(text, at);
        let suffix = text[at..end].to_ascii_lowercase();
        let is_decade = suffix == "s"
            && ascii.ends_with('0')
            && (token.is(class::YEAR) || before.ends_with(['\'', '’']));
        let is_size =
            suffix.strip_prefix('x').is_some_and(|rest| rest.starts_with(char::is_numeric));
        if ["st", "nd", "rd", "th"].contains(&suffix.as_str()) {
            token = Token {
                amount: Some(Amount { value, form: Form::Ordinal }),
                ..Token::opaque(start..end, class::DIGITS | class::ORDINAL)
            };
        } else if suffix == "s" && token.is(class::TRIVIAL) {
            token = Token::opaque(start..end, class::NAME);
        } else if is_decade {
            token = Token::opaque(start..end, class::NAME | class::YEAR);
        } else if is_among(UNITS, &suffix) || ascii.contains('.') && !is_size {
            token = number(
                start..end,
                value.map(|value| if suffix == "k" { value * 1e3 } else { value }),
                class::DIGITS,
            );
        } else {
            token = Token::opaque(start..end, class::NAME);
        }
    }
    Some(token)
}

pub fn number(span: Range<usize>, value: Option<f64>, classes: Classes) -> Token {
    Token { amount: Some(Amount { value, form: Form::Digits }), ..Token::opaque(span, classes) }
}

/// The classes of a number, from how it is written.
pub fn shape(written: &str, value: Option<f64>) -> Classes {
    let unsigned = written.trim_start_matches(['-', '−', '+', '±']);
    match value {
        Some(value) if unsigned.bytes().all(|byte| byte.is_ascii_digit()) => {
            let trivial = if value.abs() <= 1.0 { class::TRIVIAL } else { 0 };
            let year = if (1600.0..2100.0).contains(&value) { class::YEAR } else { 0 };
            class::DIGITS | class::INTEGER | trivial | year
        }
        // A lesson picks round numbers such as 0.5 or 0.001, and not 0.93 or 16.4.
        _ if written.contains('.') && written.matches(|c| ('1'..='9').contains(&c)).count() > 1 => {
            class::DIGITS | class::PRECISE
        }
        _ => class::DIGITS,
    }
}

fn is_script(c: char) -> bool {
    matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' | '₀'..='₉')
}

/// The length of the numeral that starts the text. Its plain spelling is added to `ascii`.
fn numeral(text: &str, ascii: &mut String) -> usize {
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        match c {
            _ if c.is_numeric() => {
                let digit = ZEROS
                    .iter()
                    .find_map(|zero| char::from_digit(u32::from(c).checked_sub(*zero)?, 10));
                ascii.push(digit.unwrap_or('?'));
            }
            '.' | '．' | '٫' if after.starts_with(char::is_numeric) && !ascii.contains('.') => {
                ascii.push('.')
            }
            ',' if after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
                && !ascii.contains('.') => {}
            'e' | 'E' => {
                let unsigned = after.strip_prefix(['-', '+', '−']).unwrap_or(after);
                let digits = unsigned.bytes().take_while(u8::is_ascii_digit).count();
                if digits == 0 {
                    return at;
                }
                let end = text.len() - unsigned.len() + digits;
                ascii.push_str(&text[at..end].replace('−', "-"));
                return end;
            }
            _ => return at,
        }
    }
    text.len()
}

/// The length of a leading date (2024-03-18, 18/3/2024), time (11:59), version (1.26.4) or DOI.
fn stamp(text: &str) -> Option<usize> {
    let digits_at =
        |at: usize| text.as_bytes()[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut groups = [digits_at(0), 0, 0, 0, 0];
    let separator = *text.as_bytes().get(groups[0]).filter(|byte| b"-/:.".contains(byte))?;
    let mut end = groups[0];
    for group in &mut groups[1..] {
        if text.as_bytes().get(end) == Some(&separator) && digits_at(end + 1) > 0 {
            *group = digits_at(end + 1);
            end += 1 + *group;
        }
    }
    let has_year = |at: usize| text[at..].starts_with("19") || text[at..].starts_with("20");
    match (separator, groups) {
        (b'.', [2, 4 | 5, 0, ..]) if text.starts_with("10.") && text[end..].starts_with('/') => {
            text.split(char::is_whitespace).next().map(str::len)
        }
        (b'-' | b'/', [4, 1 | 2, 1 | 2, 0, _]) if has_year(0) => Some(end),
        (b'-' | b'/', [1 | 2, 1 | 2, 4, 0, _]) if has_year(end - 4) => Some(end),
        (b':', [1 | 2, 2, 0 | 2, 0, _])
            if text.as_bytes()[groups[0] + 1] < b'6' && (groups[0] == 1 || &text[..2] < "24") =>
        {
            Some(end)
        }
        (b'.', [_, _, third, ..]) if third > 0 => Some(end),
        _ => None,
    }
}
