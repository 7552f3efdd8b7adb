//! Maths: a formula's constants are notation, but a number that a symbol is said to equal is a value.

use std::ops::Range;

use super::token::Token;
use super::{class, digits, number_words};
use crate::markdown::prose::HOLE;
use crate::text::is_among;

const EQUALITIES: &str = "= ≈ \\approx \\simeq \\sim \\to \\rightarrow";
const OTHER_RELATIONS: &str = "< > ≤ ≥ ≠ ∈ ← & ; \\\\ \\le \\leq \\ge \\geq \\lt \\gt \\ne \\neq \\in \\gets \\leftarrow \\quad \\qquad \\iff \\implies";
/// Commands that can be part of a plain number.
const ARITHMETIC: &str = "\\frac \\tfrac \\dfrac \\times \\cdot \\pm \\sqrt \\left \\right \\mathbf \\boldsymbol \\top \\begin \\end \\boxed \\displaystyle";
const SUMS: &str = "\\sum \\prod \\int \\partial \\lim";
const TEXT: &str =
    "\\text \\textrm \\textbf \\textit \\texttt \\textsf \\mathrm \\mbox \\operatorname";
/// Whole numbers up to this are usual in formulas.
const LARGEST_CONSTANT: f64 = 10.0;

/// The stretch of a formula between two relations.
#[derive(Default)]
struct Side {
    /// Those outside subscripts and exponents.
    numbers: Vec<Token>,
    symbols: usize,
    follows_inequality: bool,
    /// It sums, or names a distribution: its numbers define something.
    is_definition: bool,
    /// How often it multiplies with `\times`.
    crosses: usize,
}

/// Adds a token for each value in a formula, or one symbol if it has none. Returns its plain text.
pub fn read(text: &str, range: Range<usize>, tokens: &mut Vec<Token>) -> Vec<Range<usize>> {
    let (sides, words) = sides(&text[..range.end], range.start);
    let first = tokens.len();
    let coefficients = || sides.iter().flat_map(|side| &side.numbers).map(size);
    let is_fitted = sides.len() > 1
        && coefficients().filter(|size| *size >= 2.0).count() > 1
        && coefficients().any(|size| size > 2.0);
    let is_assignment = sides.len() <= 2 && sides[0].symbols <= 1;
    for side in &sides {
        let is_notation = |number: &Token| {
            let is_threshold =
                side.follows_inequality && size(number) == 0.5 && !number.is(class::PERCENT);
            let is_constant = number.is(class::INTEGER) && size(number) <= LARGEST_CONSTANT;
            is_threshold
                || number.is(class::TRIVIAL)
                || is_constant
                    && !is_fitted
                    && (side.symbols > 0 || side.follows_inequality && size(number) <= 2.0)
        };
        let is_size = sides.len() == 1
            && side.crosses + 1 == side.numbers.len() + side.symbols
            && side.crosses > 0
            && side.numbers.iter().all(|number| number.is(class::INTEGER) && size(number) != 10.0);
        let constants = side.numbers.iter().filter(|number| !number.is(class::TRIVIAL)).count();
        if side.is_definition || is_size || constants == 1 && side.symbols >= 4 {
            continue;
        }
        if !side.numbers.iter().all(is_notation) {
            tokens.extend(side.numbers.iter().map(|number| Token {
                classes: number.classes & !(class::TRIVIAL | class::YEAR) | class::FORMULA,
                ..number.clone()
            }));
        } else if is_assignment && side.symbols == 0 && !side.follows_inequality {
            tokens.extend(side.numbers.iter().cloned());
        }
    }
    if tokens.len() == first {
        let class = if text[range.clone()].contains(HOLE) { class::HOLE } else { class::SYMBOL };
        tokens.push(Token::opaque(range, class));
    }
    words
}

fn size(number: &Token) -> f64 {
    number.amount.and_then(|amount| amount.value).map_or(f64::INFINITY, f64::abs)
}

fn sides(tex: &str, mut at: usize) -> (Vec<Side>, Vec<Range<usize>>) {
    let (mut sides, mut side, mut words) = (Vec::new(), Side::default(), Vec::new());
    while at < tex.len() {
        if let Some(number) = number(tex, at) {
            at = number.span.end;
            side.numbers.push(number);
            continue;
        }
        let item = item(&tex[at..]);
        at += item.len();
        side.is_definition |= is_among(SUMS, item);
        side.crosses += usize::from(item == "\\times");
        if matches!(
            item,
            "^" | "_" | "\\begin" | "\\end" | "\\tag" | "\\label" | "\\hspace" | "\\color"
        ) {
            let argument = &tex[at..at + self::argument(&tex[at..])];
            let is_power = item == "^" && side.numbers.len() == 1 && argument != "\\circ";
            side.symbols += usize::from(is_power && argument.contains(char::is_alphabetic));
            at += argument.len();
        } else if is_among(TEXT, item) {
            let length = argument(&tex[at..]);
            words.push(at..at + length);
            side.is_definition |= tex[at..].trim_start_matches('{').starts_with(char::is_uppercase)
                && tex[at + length..].starts_with('(');
            at += length;
        } else if is_among(EQUALITIES, item) || is_among(OTHER_RELATIONS, item) {
            let next = Side { follows_inequality: !is_among(EQUALITIES, item), ..Side::default() };
            sides.push(std::mem::replace(&mut side, next));
        } else if item.ends_with(|c: char| c.is_alphabetic() || c == HOLE)
            && !is_among(ARITHMETIC, item)
        {
            side.symbols += 1;
        }
    }
    sides.push(side);
    (sides, words)
}

/// A number with its percent sign. In maths, a letter after a number is a factor and not a suffix.
fn number(tex: &str, start: usize) -> Option<Token> {
    let rest = &tex[start..];
    let is_negative = rest.starts_with('-')
        && !tex[..start]
            .trim_end()
            .ends_with(|c: char| c.is_alphanumeric() || ")}".contains(c) || c == HOLE);
    let mut end = start + usize::from(is_negative);
    while let Some(length) = ["", ".", "{,}", "\\,"].iter().find_map(|joint| {
        let digit = tex[end..]
            .strip_prefix(joint)?
            .chars()
            .next()
            .filter(|c| c.is_numeric() && !"²³₀₁₂".contains(*c))?;
        (joint.len() < 2 || end > start).then_some(joint.len() + digit.len_utf8())
    }) {
        end += length;
    }
    let written = Some(&tex[start..end]).filter(|written| written.ends_with(char::is_numeric))?;
    let value = written.replace("{,}", "").replace("\\,", "").parse().ok();
    let is_glued =
        tex[..start].ends_with(HOLE) || tex[end..].trim_start_matches('.').starts_with(HOLE);
    let token = digits::number(
        start..end,
        value,
        if is_glued { class::DIGITS | class::GLUED } else { digits::shape(written, value) },
    );
    Some(match tex[end..].trim_start_matches("\\,").strip_prefix("\\%") {
        Some(after) => {
            number_words::percentage(Token { span: start..tex.len() - after.len(), ..token }, value)
        }
        None => token,
    })
}

/// The command or character that starts the text.
fn item(tex: &str) -> &str {
    let character = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    match tex.strip_prefix('\\') {
        Some(name) => {
            &tex[..1 + name
                .bytes()
                .take_while(u8::is_ascii_alphabetic)
                .count()
                .max(character(name))]
        }
        None => &tex[..character(tex)],
    }
}

/// The length of the group or single item that starts the text.
fn argument(tex: &str) -> usize {
    if !tex.starts_with('{') {
        return item(tex).len();
    }
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    tex.bytes().position(closes).map_or(tex.len(), |at| at + 1)
}
