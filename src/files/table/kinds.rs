//! Decides what each column holds, and finds the cell that spoils a numeric one.

use std::collections::{BTreeMap, BTreeSet};

use super::body::Body;
use super::grid::{self, Grid, Other};
use super::marks;
use super::numerals::{self, Mark};
use crate::diagnostic::Diagnostic;
use crate::text;

/// Up to this many different words among numbers are typos, or someone's way to write "missing".
const FEW: usize = 5;
/// A column's unit is judged on this many cells.
const UNIT_SAMPLE: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Empty,
    Numbers,
    /// Its cells now hold 0 and 1.
    Bools,
    /// Its cells now all point at their fields, even those that look like numbers.
    Text,
    /// Numbers, but not in this row.
    Spoilt {
        row: usize,
    },
}

/// Decides the kind of each column, and makes its cells agree with it.
pub fn settle(body: &Body, grid: &mut Grid, columns: &[usize]) -> Vec<ColumnKind> {
    let kinds: Vec<ColumnKind> =
        columns.iter().map(|&column| settle_one(body, grid, column)).collect();
    let mut is_text = vec![false; body.columns.len()];
    for (&column, &kind) in columns.iter().zip(&kinds) {
        is_text[column] =
            kind == ColumnKind::Text && grid.column(column).any(|cell| !cell.is_nan());
    }
    make_text(body, grid, &is_text);
    kinds
}

/// Points the numbers in the marked columns back at their fields.
fn make_text(body: &Body, grid: &mut Grid, is_text: &[bool]) {
    if is_text.contains(&true) {
        for row in 0..body.starts.len() {
            for (column, field) in body.fields(row).enumerate() {
                if is_text[column] && !grid.get(row, column).is_nan() {
                    grid.set(row, column, Other::Text.boxed(field.start));
                }
            }
        }
    }
}

fn settle_one(body: &Body, grid: &mut Grid, column: usize) -> ColumnKind {
    let tally = grid.tally(column);
    let filled = body.starts.len() - tally.of(Other::Missing);
    let words = tally.of(Other::Text) + tally.of(Other::Bool);
    if filled == 0 {
        return ColumnKind::Empty;
    }
    if words + tally.of(Other::Infinite) + tally.of(Other::Ambiguous) == 0 {
        return ColumnKind::Numbers;
    }
    if tally.of(Other::Bool) == filled {
        for row in 0..body.starts.len() {
            let cell = grid.get(row, column);
            if is_filled_with_other(cell) {
                let truth = numerals::boolean(grid::field(body, cell).raw) == Some(true);
                grid.set(row, column, f64::from(truth));
            }
        }
        return ColumnKind::Bools;
    }
    if words * 2 > filled
        && let Some(kind) = settle_with_unit(body, grid, column)
    {
        return kind;
    }
    let spoilt = grid.column(column).position(is_filled_with_other);
    match spoilt {
        Some(row) if is_numeric(body, grid, column, filled - words, words) => {
            ColumnKind::Spoilt { row }
        }
        _ => ColumnKind::Text,
    }
}

fn is_filled_with_other(cell: f64) -> bool {
    Other::of(cell).is_some_and(|other| other != Other::Missing)
}

fn words<'a>(body: &'a Body, grid: &Grid, column: usize) -> impl Iterator<Item = &'a str> {
    let is_word = |cell: &f64| matches!(Other::of(*cell), Some(Other::Text | Other::Bool));
    grid.column(column).filter(is_word).map(|cell| grid::field(body, cell).raw)
}

/// Whether a mixed column is numbers with strays, and not codes of which some are all digits.
fn is_numeric(body: &Body, grid: &Grid, column: usize, numbers: usize, word_count: usize) -> bool {
    let misread = |word: &&str| {
        numerals::read(word, Mark::Comma).is_some() && word.contains(',')
            || numerals::read(word, Mark::Point).is_some()
    };
    let first: Vec<&str> = words(body, grid, column).take(UNIT_SAMPLE).collect();
    if first.iter().copied().filter(misread).count() * 2 > first.len() {
        return true;
    }
    if numbers == 0 {
        return false;
    }
    let mut distinct = BTreeSet::new();
    let few = words(body, grid, column).all(|word| {
        distinct.insert(word);
        distinct.len() <= FEW
    });
    let fractions =
        grid.column(column).filter(|cell| cell.is_finite() && cell.fract() != 0.0).count();
    let measured = fractions * 2 > numbers;
    // A few whole numbers beside a common word, such as `5more` or `Crew`, are categories.
    let mut levels = BTreeSet::new();
    let is_level = |cell: f64| {
        levels.insert(cell.to_bits());
        levels.len() <= 2 * FEW
    };
    let is_common = word_count > FEW && word_count * 10 >= numbers;
    if few
        && fractions == 0
        && is_common
        && grid.column(column).filter(|cell| cell.is_finite()).all(is_level)
    {
        return false;
    }
    if numbers >= word_count {
        let codes = words(body, grid, column).filter(|word| is_code(word)).count();
        return few || measured || word_count * 5 <= numbers || codes * 2 <= word_count;
    }
    let mut values = BTreeSet::new();
    let mut varied = grid.column(column).filter(|cell| cell.is_finite());
    few && ((measured && numbers >= 3)
        || varied.any(|cell| values.insert(cell.to_bits()) && values.len() > FEW))
}

/// `PC 17599`, `12B` or a hash, which no one writes for a number.
fn is_code(word: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    let is_hash = word.len() >= 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    has(u8::is_ascii_digit)
        && (is_hash || (has(u8::is_ascii_uppercase) && !has(u8::is_ascii_lowercase)))
}

/// Reads a column such as `12%` or `4.5 mm`, if its cells share one unit.
fn settle_with_unit(body: &Body, grid: &mut Grid, column: usize) -> Option<ColumnKind> {
    let mark = body.columns[column].mark;
    let read = |text| numerals::read_with_unit(text, mark.unwrap_or(Mark::Point));
    let sample: Vec<&str> = words(body, grid, column).take(UNIT_SAMPLE).collect();
    let mut units = BTreeMap::<&str, usize>::new();
    for text in sample.iter().filter(|text| read(text).is_some()) {
        *units.entry(numerals::split_unit(text).1).or_default() += 1;
    }
    let (unit, _) = units
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .filter(|(_, count)| count * 2 > sample.len())?;
    let value = |cell: f64| {
        let text = cell.is_nan().then(|| grid::field(body, cell).raw)?;
        let clear = mark.is_some() || !marks::is_ambiguous(text, body.delimiter);
        read(text)
            .filter(|value| clear && value.is_finite() && numerals::split_unit(text).1 == unit)
    };
    let mut values = Vec::with_capacity(body.starts.len());
    for (row, cell) in grid.column(column).enumerate() {
        match value(cell) {
            Some(value) => values.push(value),
            None if Other::of(cell) == Some(Other::Missing) => values.push(cell),
            // "1 year" and "2 years" are text, but a column of prices with a typo is not.
            None => return numerals::is_sign(unit).then_some(ColumnKind::Spoilt { row }),
        }
    }
    for (row, value) in values.into_iter().enumerate() {
        grid.set(row, column, value);
    }
    Some(ColumnKind::Numbers)
}

/// The error for the cell that spoils a numeric column.
pub fn spoilt(body: &Body, row: usize, column: usize) -> Diagnostic {
    let field = body.fields(row).nth(column).expect("every row has a field in every column");
    let (name, line) = (&body.names[column], body.lines[row]);
    let shown = text::shorten(&field.text(), 40);
    let mark = body.mark(column, &field);
    let reads = |mark| numerals::read_with_unit(field.raw, mark).is_some();
    let settle_mark = "say which mark comes before the decimals: `decimal = \",\"` or `decimal = \".\"` (`--decimal ,` or `--decimal .`)";
    let (problem, hint) =
        if numerals::read(field.raw, mark.unwrap_or(Mark::Point)).is_some_and(f64::is_infinite) {
            ("is infinite", "write a finite number, or leave the cell empty to mark it as missing")
        } else if mark.is_none() && marks::is_ambiguous(field.raw, body.delimiter) {
            ("could have a decimal mark or a thousands separator", settle_mark)
        } else if reads(mark.unwrap_or(Mark::Point)) {
            (
                "differs in unit from the other numbers",
                "write every number in the column with the same unit, or with none",
            )
        } else if reads(Mark::Point) || reads(Mark::Comma) {
            ("does not have the decimal mark of the other numbers", settle_mark)
        } else {
            (
                "is not a number",
                "correct it, or leave the cell empty (or write NA) to mark it as missing",
            )
        };
    body.error(
        field.start..field.end,
        format!("`{shown}` in column `{name}` on line {line} {problem}"),
    )
    .hint(hint)
}
