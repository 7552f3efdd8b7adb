//! A column of facts as numbers along an axis, or as groups.

use std::sync::Arc;

use super::request::check_count;
use crate::chart::plot::{Dimension, Ruler};
use crate::chart::{Fingerprint, dates};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, Fact, Groups, List};
use crate::number;

/// What one column gives an axis.
#[derive(Clone)]
pub struct Values {
    pub dimension: Dimension,
    /// One for each row, and NaN where it has none.
    pub numbers: Arc<Vec<f64>>,
}

pub fn title(path: &str) -> String {
    path.replace(['_', '.'], " ")
}

/// The values of a coded column that its rows use. A selection keeps those of the whole file.
fn used<'a>(codes: &'a [u32], values: &'a [Fact]) -> impl Iterator<Item = &'a Fact> {
    codes.iter().map(|&code| &values[code as usize]).filter(|fact| !fact.is_absent())
}

/// Each row's day, if every value is a date. `1/2/2024` is one only if another row shows which is the month.
fn days(codes: &[u32], values: &[Fact]) -> Option<Vec<f64>> {
    let read = |parse: &dyn Fn(&str) -> Option<f64>| -> Option<Vec<f64>> {
        parse(used(codes, values).next()?.as_text()?)?;
        let day =
            |fact: &Fact| if fact.is_absent() { Some(f64::NAN) } else { parse(fact.as_text()?) };
        let days: Vec<_> = values.iter().map(day).collect();
        codes.iter().map(|&code| days[code as usize]).collect()
    };
    let other = |day_first| read(&|text| dates::parse_other(text, day_first));
    read(&dates::parse).or_else(|| match (other(true), other(false)) {
        (Some(one), Some(other)) => {
            one.iter().zip(other).all(|(a, b)| a.total_cmp(&b).is_eq()).then_some(one)
        }
        (one, other) => one.or(other),
    })
}

impl Values {
    /// Numbers if every value is one, dates if every value is one, and otherwise names.
    pub fn read(rows: &List, path: &str, log: bool) -> Result<Self> {
        let column = rows.column(path)?;
        let (ruler, numbers) = match &column {
            Column::Coded { codes, values }
                if used(codes, values).any(|fact| fact.as_f64().is_none()) =>
            {
                match days(codes, values) {
                    Some(days) => (Ruler::Dates, days),
                    None => {
                        let Names { names, codes } = Names::of(&column)?;
                        let position = |code| if code == NONE { f64::NAN } else { f64::from(code) };
                        (Ruler::Names(names), codes.into_iter().map(position).collect())
                    }
                }
            }
            _ => return Self::measure(rows, Some(path), &column, log),
        };
        if log {
            return Err(Diagnostic::invalid(format!(
                "a logarithmic scale needs numbers, and `{path}` holds text"
            ))
            .hint("use a linear scale"));
        }
        Ok(Self {
            dimension: Dimension { title: title(path), ruler, log },
            numbers: Arc::new(numbers),
        })
    }

    /// The numbers in a column or, without a path, the items themselves.
    pub fn numbers(rows: &List, path: Option<&str>, log: bool) -> Result<Self> {
        if path.is_none() && rows.get(0)?.as_record().is_some() {
            return Err(Diagnostic::invalid("`plot` needs to know what to draw")
                .hint(r#"write `plot(rows, x="epoch", y="loss")`"#));
        }
        let column = path.map_or_else(|| rows.cells(), |path| rows.column(path))?;
        Self::measure(rows, path, &column, log)
    }

    fn measure(rows: &List, path: Option<&str>, column: &Column, log: bool) -> Result<Self> {
        let unusable = |row| rows.unusable(row, path, &column.get(row), "a number");
        let numbers = column.numbers_with_gaps().map_err(unusable)?;
        if log && let Some(row) = numbers.iter().position(|&value| value <= 0.0) {
            let value = number::print(numbers[row]);
            return Err(Diagnostic::invalid(format!("a logarithmic scale cannot show {value}"))
                .note(format!("it is in {}", rows.place(row)))
                .hint("use a linear scale"));
        }
        let dimension =
            Dimension { title: title(path.unwrap_or("value")), ruler: Ruler::Numbers, log };
        Ok(Self { dimension, numbers })
    }

    /// The same place for every row, under this name.
    pub fn constant(rows: &List, name: &str) -> Self {
        let dimension = Dimension {
            title: String::new(),
            ruler: Ruler::Names(vec![name.to_owned()]),
            log: false,
        };
        Self { dimension, numbers: Arc::new(vec![0.0; rows.len()]) }
    }

    pub fn labelled(mut self, label: &Option<String>) -> Self {
        if let Some(label) = label {
            self.dimension.title.clone_from(label);
        }
        self
    }

    /// A row's value for a fingerprint, where a name counts by its text and not by its position.
    pub fn identity(&self) -> impl Fn(f64) -> f64 + use<> {
        let names: Vec<f64> = match &self.dimension.ruler {
            Ruler::Names(names) => names.iter().map(|name| Fingerprint::name(name)).collect(),
            _ => Vec::new(),
        };
        move |value| if names.is_empty() { value } else { names[value as usize] }
    }
}

/// The code of a row that has no value.
const NONE: u32 = u32::MAX;

/// The groups that a column sorts the rows into. Without a column, there is one, with no name.
#[derive(Default)]
pub struct Names {
    pub names: Vec<String>,
    codes: Vec<u32>,
}

impl Names {
    /// Numbers go from the least, and anything else in the order of the rows.
    fn of(column: &Column) -> Result<Self> {
        let Groups { mut codes, keys } = column.groups()?;
        let mut order: Vec<usize> = (0..keys.len()).filter(|&at| !keys[at].is_absent()).collect();
        if order.iter().all(|&at| keys[at].as_f64().is_some()) {
            let number = |at: usize| keys[at].as_f64().unwrap_or_default();
            order.sort_by(|&a, &b| number(a).total_cmp(&number(b)));
        }
        let mut recoded = vec![NONE; keys.len()];
        order.iter().enumerate().for_each(|(rank, &at)| recoded[at] = rank as u32);
        codes.iter_mut().for_each(|code| *code = recoded[*code as usize]);
        let name = |&at: &usize| match keys[at].plain() {
            Fact::Bool(value) => Ok(if *value { "yes" } else { "no" }.to_owned()),
            // Every digit, because rounding could give two numbers one name.
            Fact::Number(value) => Ok(number::shortest(number::round_significant(*value, 14))),
            _ => keys[at].print(),
        };
        Ok(Self { names: order.iter().map(name).collect::<Result<_>>()?, codes })
    }

    /// A number or a yes says little by itself, so it follows the column's name.
    pub fn read(rows: &List, path: Option<&str>, limit: usize, things: &str) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let mut read = Self::of(&rows.column(path)?)?;
        check_count(
            read.names.len(),
            limit,
            things,
            &format!("`{path}` has that many different values; use a column with fewer"),
        )?;
        let is_bare = |name: &String| name.parse::<f64>().is_ok() || name == "yes" || name == "no";
        if read.names.iter().all(is_bare) {
            read.names.iter_mut().for_each(|name| *name = format!("{} = {name}", title(path)));
        }
        Ok(read)
    }

    pub fn count(&self) -> usize {
        self.names.len().max(1)
    }

    pub fn get(&self, row: usize) -> Option<usize> {
        let code = self.codes.get(row).copied().unwrap_or(0);
        (code != NONE).then_some(code as usize)
    }
}
