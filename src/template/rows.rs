//! Any list of facts as the cells of a table or the points of a plot.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::recorder::{Fault, Recorder};
use super::{objects, values};
use crate::diagnostic::{Diagnostic, Result};
use crate::grid::{Cell, Grid};
use crate::{limits, number};

/// `columns` is a list of names, or a record from heading to name. `formats` maps a name to `"percent"` or to decimal places.
pub fn table(
    recorder: &Recorder,
    list: &Value,
    columns: Option<&Value>,
    formats: Option<&Value>,
) -> Result<Grid> {
    let items: Vec<Value> = values::items(list)?.take(limits::TABLE_CELLS + 1).collect();
    if items.is_empty() {
        return Err(empty("table"));
    }
    let columns = match columns {
        Some(columns) => named_columns(recorder, columns)?,
        None => every_column(recorder, &items)?,
    };
    check_cells(items.len(), columns.len())?;
    let mut rows = vec![Vec::new(); items.len()];
    let formats = formats.map_or(Ok(Vec::new()), entries)?;
    let paths: Vec<&str> = columns.iter().filter_map(|(_, path)| path.as_deref()).collect();
    if let Some((stray, _)) = formats.iter().find(|(name, _)| !paths.contains(&name.as_str())) {
        return Err(Diagnostic::invalid(format!(
            "`formats` names `{stray}`, which is not a column"
        ))
        .hint(crate::diagnostic::suggest(stray, &paths)));
    }
    for (_, path) in &columns {
        let format =
            formats.iter().find(|(name, _)| Some(name) == path.as_ref()).map(|(_, format)| format);
        for (row, cell) in rows.iter_mut().zip(column(recorder, &items, path.as_deref())?) {
            row.push(formatted(cell, format)?);
        }
    }
    Ok(Grid::new(columns.into_iter().map(|(heading, _)| heading).collect(), &rows, |_| 0))
}

fn check_cells(rows: usize, columns: usize) -> Result<()> {
    if rows * columns.max(1) <= limits::TABLE_CELLS {
        return Ok(());
    }
    let limit = number::count(limits::TABLE_CELLS);
    Err(Diagnostic::invalid(format!("this table is past the limit of {limit} cells"))
        .hint("take a slice, as in `rows[:20]`, or use `plot`"))
}

fn empty(what: &str) -> Diagnostic {
    Diagnostic::untrue(format!("the list for this {what} is empty"))
        .hint("check what selects its rows, or put it inside an `if`")
}

/// A heading, and the path to its values unless the items are the values.
type Column = (String, Option<String>);

fn entries(record: &Value) -> Result<Vec<(String, Value)>> {
    if record.kind() != ValueKind::Map {
        return Err(Diagnostic::invalid(format!(
            "expected a record such as `{{\"accuracy\": \"percent\"}}`, but this is {}",
            values::kind(record)
        )));
    }
    Ok(values::entries(record).map(|(key, value)| (key.to_string(), value)).collect())
}

fn named_columns(recorder: &Recorder, columns: &Value) -> Result<Vec<Column>> {
    if columns.kind() == ValueKind::Map {
        return Ok(entries(columns)?
            .into_iter()
            .map(|(heading, path)| (heading, Some(path.to_string())))
            .collect());
    }
    values::items(columns)?
        .take(limits::TABLE_CELLS + 1)
        .map(|path| text(recorder, &path).map(|path| (path.clone(), Some(path))))
        .collect()
}

/// Every field that fits in a cell, in order of first appearance. A record within a record gives its own fields.
fn every_column(recorder: &Recorder, items: &[Value]) -> Result<Vec<Column>> {
    let (mut paths, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    let keys = |item: &Value| -> Vec<String> {
        match item.kind() {
            ValueKind::Map => {
                item.try_iter().into_iter().flatten().map(|key| key.to_string()).collect()
            }
            ValueKind::Seq => (0..item.len().unwrap_or(0).min(limits::COLUMNS))
                .map(|index| index.to_string())
                .collect(),
            _ => Vec::new(),
        }
    };
    for item in items {
        check_cells(items.len(), paths.len())?;
        for key in keys(item).into_iter().filter(|key| seen.insert(key.clone())) {
            let value = recorder.probing(|| values::attribute(recorder, item, &key))?;
            if value.kind() != ValueKind::Map || !objects::is_defined(recorder, &value) {
                paths.push(key);
                continue;
            }
            let is_plain = |inner: &String| {
                value.get_attr(inner).is_ok_and(|found| found.kind() != ValueKind::Map)
            };
            paths.extend(
                keys(&value).into_iter().filter(is_plain).map(|inner| format!("{key}.{inner}")),
            );
        }
    }
    Ok(if paths.is_empty() {
        vec![("value".to_owned(), None)]
    } else {
        paths.into_iter().map(|path| (path.clone(), Some(path))).collect()
    })
}

/// A row may lack a value, which the table shows as a dash. A column that every row lacks is a mistake.
fn column(recorder: &Recorder, items: &[Value], path: Option<&str>) -> Result<Vec<Cell>> {
    let mut first_fault = None;
    let mut cells = Vec::with_capacity(items.len());
    for item in items {
        let value = path.map_or(Ok(item.clone()), |path| {
            recorder.probing(|| values::attribute(recorder, item, path))
        });
        cells.push(match value {
            Ok(value) if objects::is_defined(recorder, &value) => cell(recorder, &value)?,
            Ok(value) => {
                first_fault = first_fault.or_else(|| {
                    value.downcast_object_ref::<objects::Missing>().map(|missing| missing.0.clone())
                });
                Cell::Absent
            }
            Err(problem) => {
                first_fault.get_or_insert(Fault::from(problem));
                Cell::Absent
            }
        });
    }
    if let Some(fault) = first_fault.filter(|_| cells.iter().all(|cell| *cell == Cell::Absent)) {
        recorder.blame(fault);
    }
    Ok(cells)
}

fn cell(recorder: &Recorder, value: &Value) -> Result<Cell> {
    Ok(match value.kind() {
        ValueKind::Number => Cell::Number(values::number(value)?),
        ValueKind::Bool => Cell::Text(if value.is_true() { "yes" } else { "no" }.to_owned()),
        _ => Cell::Text(text(recorder, value)?),
    })
}

/// One long text can be in every row, and each has its own copy.
fn text(recorder: &Recorder, value: &Value) -> Result<String> {
    let text = values::print(recorder, value)?;
    recorder.charge(text.len() / 8).map(|()| text)
}

fn formatted(cell: Cell, format: Option<&Value>) -> Result<Cell> {
    let (Cell::Number(value), Some(format)) = (&cell, format) else { return Ok(cell) };
    match (format.as_str(), format.as_usize()) {
        (Some("percent"), _) => Ok(Cell::Printed(number::percent(*value, Some(1)))),
        (None, Some(places @ 0..=limits::DECIMAL_PLACES)) => {
            Ok(Cell::Printed(number::fixed(*value, places)))
        }
        _ => Err(Diagnostic::invalid(format!("`{format}` is not a format"))
            .hint("use \"percent\", or a number of decimal places")),
    }
}
