//! What a column's cells mean. They are numbers only if all that have digits can be read one way.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::super::body::Body;
use super::super::numerals::{self, Mark};
use super::super::records::Field;
use super::super::sample::is_value;
use super::cells::Cells;
use super::spelling;
use crate::diagnostic::Diagnostic;
use crate::facts::{EXACT_FLOATS, Fact};
use crate::files::options::Options;
use crate::files::scalar;
use crate::text;

/// With more different words than this, a column is one of names, of which some are digits.
const FEW_WORDS: usize = 5;
/// This many cells show whether a column could be one of versions, hashes or numbers.
const TELLING_CELLS: usize = 100;

/// This many rows show whether a column is one of ids.
const FIRST_ROWS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Ids {
    /// A dictionary would gain little.
    Unique,
    Repeated,
}

pub struct Reading<'a> {
    body: &'a Body,
    column: usize,
    name: &'a String,
    options: &'a Options,
    /// `None` in a file with semicolons that does not show its mark.
    mark: Option<Mark>,
    is_text: bool,
    is_numbers: bool,
}

/// Why a column is text.
struct Doubt {
    /// A position among its different fields.
    field: usize,
    cause: &'static str,
    hint: String,
}

/// Text that is an error when it is used as a number.
pub fn doubtful(field: &Field, problem: &Arc<Diagnostic>) -> Fact {
    Fact::from(&*field.text()).meant(|meaning| meaning.not_a_number = Some(Arc::clone(problem)))
}

/// Among words, a number is a setting like them, and prints as the file spells it.
fn spelled(number: Fact, field: &Field) -> Fact {
    let spelling = field.raw.to_owned();
    number.meant(|meaning| meaning.printed = Some(Arc::new(move || spelling.clone())))
}

impl<'a> Reading<'a> {
    pub fn new(body: &'a Body, column: usize, options: &'a Options) -> Self {
        let name = &body.names[column];
        let shows = |mark| body.columns.iter().any(|column| column.mark == Some(mark));
        // Only semicolons are a sign of decimal commas. Anywhere else, `64,32` is as likely a pair.
        let is_settled = options.format.decimal.is_some();
        let mark = if is_settled || (body.delimiter == b';' && !shows(Mark::Point)) {
            body.columns[column].mark
        } else {
            Some(Mark::Point)
        };
        let (is_text, is_numbers) = (options.text.contains(name), options.numbers.contains(name));
        Self { body, column, name, options, mark, is_text, is_numbers }
    }

    fn is_missing(&self, cell: &str) -> bool {
        numerals::is_missing(cell) || self.options.missing.iter().any(|word| word == cell)
    }

    /// The usual column of numbers, with NaN where one is missing. `facts` would read it the same.
    pub fn plain_numbers(&self, cells: &Cells) -> Option<Vec<f64>> {
        let head = cells.fields().take(TELLING_CELLS).filter(|field| !self.is_missing(field.raw));
        let head: Vec<&str> = head.map(|field| field.raw).collect();
        let needs_care = self.is_text
            || self.body.is_uncomputed(self.column)
            || (self.body.sheet.is_some() && self.mark != Some(Mark::Point))
            || self.options.missing.iter().any(|word| is_value(word))
            || head.iter().all(|cell| spelling::could_matter(self.name, cell));
        let other = |cell: &str| match numerals::leading(cell.as_bytes(), self.mark) {
            Some((value, length)) if length == cell.len() => (value.abs() < EXACT_FLOATS
                && !spelling::is_padded(cell.as_bytes()))
            .then_some(value),
            _ if numerals::is_infinity(cell) => Some(f64::INFINITY),
            _ => self.is_missing(cell).then_some(f64::NAN),
        };
        let could_be = !needs_care && head.iter().all(|cell| other(cell).is_some());
        could_be.then(|| cells.numbers(self.mark, other))?
    }

    /// How a long column of ids or times starts. `None` unless its first rows show that `facts` would take it for text.
    pub fn ids(&self) -> Option<Ids> {
        if self.body.starts.len() <= 2 * FIRST_ROWS {
            return None;
        }
        let mut seen = FxHashSet::default();
        for row in 0..FIRST_ROWS {
            let cell = self.body.fields(row).nth(self.column)?.raw;
            if is_value(cell) || numerals::is_infinity(cell) {
                return None;
            }
            seen.extend(
                (cell.contains(char::is_numeric) && !self.is_missing(cell)).then_some(cell),
            );
        }
        let ids = if seen.len() == FIRST_ROWS { Ids::Unique } else { Ids::Repeated };
        (seen.len() >= TELLING_CELLS).then_some(ids)
    }

    /// A cell of such a column. `None` for one that may be missing, which takes the whole column to settle.
    pub fn id(&self, field: &Field) -> Option<Fact> {
        match field.raw {
            "" if !self.is_text => Some(self.absent()),
            cell if self.is_missing(cell) => None,
            _ => Some(Fact::from(&*field.text())),
        }
    }

    /// A fact for each of the column's different fields. `codes` has each row's position among them.
    pub fn facts(&self, fields: &[Field], codes: &[u32]) -> Vec<Fact> {
        let as_text = |field: &Field| Fact::from(&*field.text());
        if self.is_text {
            return fields.iter().map(as_text).collect();
        }
        let filled = (0..fields.len()).filter(|&at| !self.is_missing(fields[at].raw));
        let (numerals, words): (Vec<usize>, Vec<usize>) = filled.partition(|&at| {
            fields[at].raw.contains(char::is_numeric) || numerals::is_infinity(fields[at].raw)
        });
        let mut facts = vec![self.absent(); fields.len()];
        let mut set = |positions: &[usize], fact: &dyn Fn(usize) -> Fact| {
            positions.iter().for_each(|&at| facts[at] = fact(at));
        };
        let truth = |at: usize| numerals::boolean(fields[at].raw);
        let explain = |doubt: Doubt| Arc::new(self.explain(doubt, fields, codes));
        if numerals.is_empty() && words.iter().all(|&at| truth(at).is_some()) {
            set(&words, &|at| (truth(at) == Some(true)).into());
        } else if !numerals.iter().take(TELLING_CELLS).any(|&at| is_value(fields[at].raw)) {
            // Among names, `Na` is sodium.
            let is_name = |cell: &str| {
                matches!(cell, "Na" | "na") && !self.options.missing.iter().any(|word| word == cell)
            };
            let names = (0..fields.len())
                .filter(|&at| !words.is_empty() && is_name(fields[at].raw))
                .collect();
            set(&[numerals, words, names].concat(), &|at| as_text(&fields[at]));
        } else {
            let has_unit = |&at: &usize| !numerals::split_unit(fields[at].raw).1.is_empty();
            let are_names = words.len() > FEW_WORDS || numerals.first().is_some_and(has_unit);
            let numbers = match words.first() {
                Some(&word) if are_names && !self.is_numbers => Err(self.word(fields, word)),
                _ => self.numbers(fields, &numerals, !words.is_empty()),
            };
            match numbers.map_err(explain) {
                Ok(numbers) => {
                    // Placing an error takes a pass over the file, so only a few words have their own.
                    let own =
                        words.iter().take(FEW_WORDS).map(|&at| explain(self.word(fields, at)));
                    for (&at, problem) in words.iter().zip(Vec::from_iter(own).iter().cycle()) {
                        facts[at] = doubtful(&fields[at], problem);
                    }
                    for (at, number) in numerals.into_iter().zip(numbers) {
                        let is_alone = words.is_empty() || self.is_numbers;
                        facts[at] = if is_alone { number } else { spelled(number, &fields[at]) };
                    }
                }
                Err(problem) => {
                    set(&[numerals, words].concat(), &|at| doubtful(&fields[at], &problem))
                }
            }
        }
        facts
    }

    fn absent(&self) -> Fact {
        if !self.body.is_uncomputed(self.column) {
            return Fact::absent("its cell is empty");
        }
        let (name, path, state) = (self.name, &self.body.path, self.body.emptiness(self.column));
        Fact::fault(Diagnostic::invalid(format!("column `{name}` of {path} {state}")))
    }

    fn numbers(
        &self,
        fields: &[Field],
        numerals: &[usize],
        has_words: bool,
    ) -> Result<Vec<Fact>, Doubt> {
        let cells: Vec<&str> = numerals.iter().map(|&at| fields[at].raw).collect();
        if let Some((at, cause)) =
            spelling::lost(self.name, &cells, has_words).filter(|_| !self.is_numbers)
        {
            return Err(Doubt { field: numerals[at], cause, hint: self.call_them_numbers() });
        }
        let read = |mark| self.read_all(fields, numerals, mark);
        let values = match self.mark {
            Some(mark) => read(mark)?,
            None => match (read(Mark::Point), read(Mark::Comma)) {
                (Ok(values), Err(_)) | (Err(_), Ok(values)) => values,
                (Err(doubt), Err(_)) => return Err(doubt),
                (Ok(points), Ok(commas)) => {
                    match points.iter().zip(commas).position(|(a, b)| *a != b) {
                        Some(at) => return Err(two_readings(numerals[at])),
                        None => points,
                    }
                }
            },
        };
        let fact = |(cell, value): (&str, f64)| {
            scalar::number(&self.body.path, cell, value)
                .share_if(cell.ends_with('%') || self.body.is_in_percent(self.column))
        };
        Ok(cells.into_iter().zip(values).map(fact).collect())
    }

    fn read_all(
        &self,
        fields: &[Field],
        numerals: &[usize],
        mark: Mark,
    ) -> Result<Vec<f64>, Doubt> {
        let cells = || numerals.iter().map(|&at| fields[at].raw);
        // `64,128` is a number only beside one that shows what the decimal mark is.
        let allows_groups = self.is_numbers
            || self.options.format.decimal.is_some()
            || self.body.delimiter == b';' && self.mark != Some(Mark::Point)
            || cells().any(|cell| cell.contains(char::from(mark as u8)));
        let unit = cells()
            .find(|cell| !numerals::is_infinity(cell))
            .map_or("", |cell| numerals::split_unit(cell).1);
        let read = |&at: &usize| {
            let field = &fields[at];
            let mark = if self.body.sheet.is_some() && !field.quoted { Mark::Point } else { mark };
            let plain = numerals::leading(field.raw.as_bytes(), Some(mark));
            if let Some((value, _)) =
                plain.filter(|plain| plain.1 == field.raw.len() && unit.is_empty())
            {
                return Ok(value);
            }
            if numerals::is_infinity(field.raw) {
                return Ok(f64::INFINITY);
            }
            let doubt = |cause, hint: String| Err(Doubt { field: at, cause, hint });
            let (amount, own_unit) = numerals::split_unit(field.raw);
            let other = if mark == Mark::Point { Mark::Comma } else { Mark::Point };
            let is_accounting = amount.starts_with('(') || amount.ends_with(['-', '−', '–']);
            let is_grouped = amount.contains(|c: char| {
                c == char::from(other as u8) || c.is_whitespace() || "'’".contains(c)
            });
            match numerals::read_with_unit(field.raw, mark) {
                _ if is_accounting && !self.is_numbers && is_value(field.raw) => doubt(
                    "could be text, or an accountant's negative number",
                    self.call_them_numbers(),
                ),
                None if numerals::read_with_unit(field.raw, other).is_some() => {
                    Err(two_readings(at))
                }
                None => Err(self.word(fields, at)),
                Some(_) if own_unit != unit => doubt(
                    "differs in unit from the other numbers",
                    "write every number in the column with the same unit, or with none".to_owned(),
                ),
                Some(_) if spelling::is_no_unit(&amount, unit) && !self.is_numbers => {
                    doubt("ends in a word that may be no unit", self.call_them_numbers())
                }
                Some(_) if is_grouped && !allows_groups => Err(two_readings(at)),
                Some(value) => Ok(value),
            }
        };
        numerals.iter().map(read).collect()
    }

    fn word(&self, fields: &[Field], field: usize) -> Doubt {
        let word = text::shorten(&fields[field].text(), 40);
        let hint = format!("if it stands for no value, say so with `missing = [\"{word}\"]`");
        Doubt { field, cause: "is not a number", hint }
    }

    fn call_them_numbers(&self) -> String {
        format!("if the column holds numbers, say so with `numbers = [\"{}\"]`", self.name)
    }

    fn explain(&self, doubt: Doubt, fields: &[Field], codes: &[u32]) -> Diagnostic {
        let row = codes.iter().position(|&code| code as usize == doubt.field).unwrap_or(0);
        let (field, name, line) = (&fields[doubt.field], self.name, self.body.lines[row]);
        let (shown, cause) = (text::shorten(&field.text(), 40), doubt.cause);
        let message = format!("`{shown}` in column `{name}` on line {line} {cause}");
        self.body.error(field.start..field.end, message).hint(doubt.hint)
    }
}

fn two_readings(field: usize) -> Doubt {
    let hint = "if it is a number, say which mark comes before the decimals: `decimal = \",\"` or `decimal = \".\"`";
    Doubt { field, cause: "can be read in more than one way", hint: hint.to_owned() }
}
