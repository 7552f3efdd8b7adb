//! `table`: any list of facts as a grid.

use std::collections::BTreeSet;

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::{Column, EXACT_FLOATS, Fact, List};
use crate::grid::{Cell, Grid};
use crate::{limits, number};

/// How the numbers in a column print.
#[derive(Clone, Copy)]
pub enum CellFormat {
    Percent,
    PValue,
    Places(usize),
    Scientific,
}

impl CellFormat {
    pub fn read(format: &Fact) -> Result<Self> {
        match (format.as_text(), format.plain()) {
            (Some("percent"), _) => Ok(Self::Percent),
            (Some("pvalue"), _) => Ok(Self::PValue),
            (_, &Fact::Integer(places))
                if (0..=limits::DECIMAL_PLACES as i128).contains(&places) =>
            {
                Ok(Self::Places(places as usize))
            }
            _ => Err(Diagnostic::invalid(format!("{} is not a format", format.quoted()))
                .hint("use \"percent\", \"pvalue\", or a number of decimal places")),
        }
    }

    /// Where one percentage needs more places, so as not to read as none or all, they all get them.
    pub(super) fn for_column(self, numbers: &[f64]) -> Result<impl Fn(f64) -> String + use<>> {
        if let Self::Percent = self {
            check_shares(numbers)?;
        }
        let places = |value: &f64| {
            number::percent(*value, Some(1)).split_once('.').map_or(1, |(_, rest)| rest.len() - 1)
        };
        let shared =
            matches!(self, Self::Percent).then(|| numbers.iter().map(places).max()).flatten();
        Ok(move |value| match self {
            Self::Percent => number::percent(value, shared.or(Some(1))),
            Self::PValue => number::p_value(value),
            Self::Scientific => format!("{value:.2e}"),
            Self::Places(places) => number::fixed(value, places),
        })
    }
}

/// Refuses to print as a percentage what is one already, since few results lie from 1,000% to 10,000%.
pub fn check_shares(values: &[f64]) -> Result<()> {
    let largest = number::largest_magnitude(values);
    if largest <= 10.0 || largest > 100.0 {
        return Ok(());
    }
    let (value, printed) = (number::print(largest), number::percent(largest, None));
    Err(Diagnostic::invalid(format!("{value} looks like a percentage already, and would print as {printed}"))
        .hint("print it as a number, with a `%` after it. If it really is a ratio, multiply it by 100 first"))
}

/// `columns` pairs each heading with a path. `print` gives the text of anything but a number.
pub fn tabulate(
    list: &List,
    columns: Option<Vec<(String, String)>>,
    formats: &[(String, CellFormat)],
    print: &mut dyn FnMut(&Fact) -> Result<String>,
) -> Result<Grid> {
    check_size("table", list.len(), 1)?;
    let columns = match columns {
        Some(columns) => columns,
        None => every_path(list)?.into_iter().map(|path| (path.clone(), path)).collect(),
    };
    check_size("table", list.len(), columns.len())?;
    let paths: Vec<&str> = columns.iter().map(|(_, path)| path.as_str()).collect();
    if let Some((stray, _)) = formats.iter().find(|(name, _)| !paths.contains(&name.as_str())) {
        return Err(Diagnostic::invalid(format!(
            "`formats` names `{stray}`, which is not a column"
        ))
        .hint(suggest(stray, &paths)));
    }
    let (mut headings, mut rows) = (Vec::new(), vec![Vec::new(); list.len()]);
    let mut add = |heading: &str, path: Option<&str>, column: Column| {
        let mut facts: Vec<Fact> = (0..column.len()).map(|row| column.get(row)).collect();
        // A total must not be computed with, but it is shown like the numbers above it.
        if facts.iter().any(|fact| fact.as_f64().is_some()) {
            for fact in &mut facts {
                let is_withheld = fact.meaning().is_some_and(|it| it.not_a_number.is_some());
                let value = fact
                    .as_text()
                    .filter(|_| is_withheld)
                    .and_then(|text| text.parse::<f64>().ok());
                *fact =
                    value.filter(|value| value.is_finite()).map_or(fact.clone(), Fact::from_cell);
            }
        }
        let numbers: Vec<f64> = facts.iter().filter_map(Fact::as_f64).collect();
        let format = formats.iter().find(|(name, _)| Some(name.as_str()) == path);
        let format = format.map(|(_, format)| format.for_column(&numbers)).transpose()?;
        for (row, fact) in facts.iter().enumerate() {
            let text = match fact.plain() {
                Fact::Absent(_) => String::new(),
                Fact::Fault(_) => return Err(list.unusable(row, path, fact, "a value")),
                _ => print(fact)?,
            };
            rows[row].push(match (fact.plain(), fact.as_f64(), &format) {
                (Fact::Absent(_), ..) => Cell::Absent,
                (_, Some(value), Some(format)) => Cell::Printed(format(value)),
                (Fact::Text(_), _, Some(_)) if numbers.is_empty() => {
                    return Err(list.unusable(row, path, fact, "a number"));
                }
                (_, Some(value), None)
                    if value.abs() < EXACT_FLOATS && text == number::print(value) =>
                {
                    Cell::Number(value)
                }
                (_, Some(_), None) => Cell::Printed(text),
                (Fact::Bool(value), ..) => Cell::Text(if *value { "yes" } else { "no" }.to_owned()),
                _ => Cell::Text(text),
            });
        }
        headings.push(heading.to_owned());
        Ok(())
    };
    if columns.is_empty() {
        add("value", None, list.cells()?)?;
    }
    for (heading, path) in &columns {
        add(heading, Some(path), list.column(path)?)?;
    }
    let mut grid = Grid::new(headings, &rows, |_| 0);
    grid.note = list.columns().map_or(Ok(None), |columns| columns.pooling(list))?;
    Ok(grid)
}

pub(super) fn check_size(what: &str, rows: usize, columns: usize) -> Result<()> {
    if rows == 0 {
        return Err(Diagnostic::untrue(format!("the list for this {what} is empty"))
            .hint("check what selects its rows, or put it inside an `if`"));
    }
    if rows.saturating_mul(columns.max(1)) > limits::TABLE_CELLS {
        let limit = number::count(limits::TABLE_CELLS);
        return Err(Diagnostic::invalid(format!("this {what} is past the limit of {limit} cells"))
            .hint("take a slice, as in `rows[:20]`, or use `plot`"));
    }
    Ok(())
}

/// Every field that any row has, in order of first appearance. A record within a row gives its own fields.
fn every_path(list: &List) -> Result<Vec<String>> {
    let (mut paths, mut seen) = (Vec::new(), BTreeSet::new());
    let mut pending = vec![(String::new(), list.clone())];
    while let Some((prefix, owners)) = pending.pop() {
        let names = owners.names()?;
        check_size("table", list.len(), seen.len() + names.len())?;
        let at =
            paths.iter().position(|path| *path == prefix).inspect(|&at| drop(paths.remove(at)));
        let mut own = Vec::new();
        for name in names {
            let path = if prefix.is_empty() { name.clone() } else { format!("{prefix}.{name}") };
            let column = owners.column(&name)?;
            let facts = || (0..column.len()).map(|row| column.get(row));
            if facts().any(|fact| fact.as_record().is_some()) {
                pending.push((path.clone(), List::of_field(column.clone(), &owners, &name)));
            }
            let is_listed = owners.columns().is_some() || facts().any(|fact| !fact.is_absent());
            own.extend((is_listed && seen.insert(path.clone())).then_some(path));
        }
        let at = at.unwrap_or(paths.len());
        paths.splice(at..at, own);
    }
    Ok(paths)
}
