//! Finds the numbers in prose or in an output.

use std::ops::Range;

#[derive(Clone)]
pub struct Numeral {
    /// With its sign and exponent, and without a percent sign.
    pub span: Range<usize>,
    pub value: f64,
    /// The decimal place of its last digit: 2 for 0.85, and -2 for 1.5e3.
    pub places: i32,
    /// Its significant digits. The zeros that end a whole number are not counted.
    pub digits: usize,
    pub is_percent: bool,
}

/// Every number, but for those in a name (`x1`) a version (`3.1.2`) or a date.
pub fn numerals(text: &str) -> impl Iterator<Item = Numeral> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let first = at + bytes[at..].iter().position(u8::is_ascii_digit)?;
            let has_bare_point = text[..first].ends_with('.') && !ends_name(&text[..first - 1]);
            let start = first - usize::from(has_bare_point);
            at = mantissa_end(bytes, start);
            let is_version = digits_after(bytes, at, b'.') > 0;
            if let Some(end) = date_end(bytes, start) {
                at = end;
            } else if is_version || ends_name(&text[..start]) || digits_after(bytes, at, b'_') > 0 {
                at += bytes[at..].iter().take_while(|b| b.is_ascii_digit() || **b == b'.').count();
            } else if let Some(numeral) = read(text, start..at) {
                at = numeral.span.end;
                return Some(numeral);
            }
        }
    })
}

/// Chinese and Japanese put no space before a number, so only cased letters make a name.
fn ends_name(before: &str) -> bool {
    before.ends_with(|c: char| {
        c.is_lowercase() || c.is_uppercase() || c.is_ascii_digit() || matches!(c, '_' | '.')
    })
}

fn digits_from(bytes: &[u8], at: usize) -> usize {
    bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn digits_after(bytes: &[u8], at: usize, mark: u8) -> usize {
    if bytes.get(at) == Some(&mark) { digits_from(bytes, at + 1) } else { 0 }
}

/// Where a date such as `2016-03-25` or `01/20/2016` ends.
fn date_end(bytes: &[u8], start: usize) -> Option<usize> {
    let first = start + digits_from(bytes, start);
    let mark = bytes.get(first).copied().filter(|mark| b"-/".contains(mark))?;
    let part = |at: usize| Some(at + 1 + digits_after(bytes, at, mark)).filter(|end| *end > at + 1);
    part(part(first)?)
}

fn mantissa_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + digits_from(bytes, start);
    if (1..=3).contains(&(at - start)) && bytes[start] != b'0' {
        while digits_after(bytes, at, b',') == 3 {
            at += 4;
        }
    }
    match digits_after(bytes, at, b'.') {
        0 => at,
        digits => at + 1 + digits,
    }
}

fn read(text: &str, mantissa: Range<usize>) -> Option<Numeral> {
    let plain = text[mantissa.clone()].replace(',', "");
    let (power, length) = exponent(&text[mantissa.end..]).unwrap_or((0, 0));
    let end = mantissa.end + length;
    let unsigned = text[..mantissa.start].strip_suffix(['-', '−']);
    let unsigned = unsigned.filter(|rest| !ends_name(rest) && !rest.ends_with([')', '%', '-']));
    let size: f64 =
        if power == 0 { plain.parse().ok()? } else { format!("{plain}e{power}").parse().ok()? };
    let fraction = plain.split_once('.').map(|(_, fraction)| fraction.len());
    let significant = plain.trim_start_matches(['0', '.']);
    let significant = fraction.map_or(significant.trim_end_matches('0'), |_| significant);
    let after = &text[end..text.floor_char_boundary(end + 16)];
    let after = after.trim_start_matches([' ', '\u{a0}', '\u{202f}', '$', '\\', ',', '}']);
    size.is_finite().then(|| Numeral {
        span: unsigned.map_or(mantissa.start, str::len)..end,
        value: if unsigned.is_some() { -size } else { size },
        places: fraction.unwrap_or(0).min(300) as i32 - power,
        digits: significant.bytes().filter(u8::is_ascii_digit).count(),
        is_percent: ["%", "percent ", "percent.", "percent,", "per cent"]
            .iter()
            .any(|sign| after.starts_with(sign)),
    })
}

/// The power in `e-07` or `\times 10^{-7}`, and the length of that.
fn exponent(text: &str) -> Option<(i32, usize)> {
    let times_ten = || {
        let rest = text.strip_prefix(' ').unwrap_or(text);
        let rest = ["\\times", "\\cdot", "×"].iter().find_map(|sign| rest.strip_prefix(sign))?;
        rest.trim_start().strip_prefix("10^")
    };
    let rest = text.strip_prefix(['e', 'E']).or_else(times_ten)?;
    let signed = rest.strip_prefix('{').unwrap_or(rest);
    let sign = usize::from(signed.starts_with(['-', '+']));
    let (power, rest) = signed.split_at(sign + digits_from(signed.as_bytes(), sign));
    let power = power.parse().ok().filter(|power| (-300..=300).contains(power))?;
    Some((power, text.len() - rest.strip_prefix('}').unwrap_or(rest).len()))
}
