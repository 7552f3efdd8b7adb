//! Records that stand for a table: one of columns, as Keras writes its history, and pandas' `to_json`.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::scan::Scanner;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, Columns, Fact, Fields, List, Record};

/// What pandas calls the labels of its rows.
const INDEX: &str = "index";

type Field = (Arc<str>, Fact);

/// Still a record, as in `history.loss[-1]`, and rows wherever a list is wanted.
pub struct WithRows {
    pub record: Record,
    pub rows: Result<List>,
}

impl Fields for WithRows {
    fn names(&self) -> Vec<&str> {
        self.record.names()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        self.record.get(name)
    }

    fn is_foreign(&self) -> bool {
        true
    }

    fn rows(&self) -> Option<Result<List>> {
        Some(self.rows.clone())
    }
}

/// Where a column's cells are.
enum Cells {
    Listed(List),
    /// The values of a record.
    Labelled(Record),
    /// One position in each of a list of lists.
    Across(List, usize),
}

/// The number of rows, and each column by name.
type Shape = (usize, Vec<(String, Cells)>);

fn frame(path: &Arc<str>, (row_count, columns): Shape) -> List {
    let (names, columns) =
        columns.into_iter().map(|(name, cells)| (name, (cells, OnceLock::new()))).unzip();
    List::of_rows(Arc::new(Frame { path: Arc::clone(path), names, row_count, columns }))
}

pub(super) fn rows(path: &Arc<str>, fields: &[Field]) -> Option<Result<List>> {
    let whole_number = |label: &str| label.parse().ok().map(Fact::Integer);
    if let Some(shape) = split(fields).or_else(|| labelled(fields, whole_number)) {
        return Some(Ok(frame(path, shape)));
    }
    let lists = fields.iter().map(|(name, fact)| Some((name, as_list(fact)?)));
    let lists: Vec<_> = lists.collect::<Option<_>>()?;
    let (first, row_count) = lists.first().map(|(name, list)| (name, list.len()))?;
    if let Some((name, list)) = lists.iter().find(|(_, list)| list.len() != row_count) {
        return Some(Err(Diagnostic::invalid(format!(
            "the lists in {path} do not make rows: `{first}` has length {row_count}, and `{name}` {}",
            list.len()
        ))
        .hint("use each list by itself")));
    }
    let columns =
        lists.iter().map(|(name, list)| (name.to_string(), Cells::Listed((*list).clone())));
    Some(Ok(frame(path, (row_count, columns.collect()))))
}

/// A whole file from pandas' `to_json()` is only rows, so that its length is theirs. If its index is
/// names, it stays a record too. pandas leaves no space after a colon, which tells its files from a
/// dictionary of models by seed that `json.dump` wrote.
pub fn as_pandas_meant(path: &str, text: &str, fact: &Fact) -> Option<Fact> {
    let mut scanner = Scanner::new(text, 0);
    let opens = scanner.peek() == b'{' && scanner.take("{") && scanner.peek() == b'"';
    let is_pandas =
        opens && scanner.key().is_ok() && text.as_bytes()[scanner.at - 1..].starts_with(b":{");
    let record = fact.as_record().filter(|_| is_pandas)?;
    let field = |name: &str| Some((name.into(), record.get(name)?.ok()?));
    let fields: Vec<Field> = record.names().into_iter().filter_map(field).collect();
    if let Some(rows) = record.rows() {
        // The numbers in a single record, as in `acc.1` and `acc.5`, are more likely keys to look up.
        let labels = fields.first()?.1.as_record()?.names();
        let counts = |label: &&str| label.parse().is_ok_and(|row: usize| row < labels.len());
        return rows.ok().filter(|_| fields.len() > 1 || labels.iter().all(counts)).map(Fact::from);
    }
    let shape = labelled(&fields, |label| Some(label.into())).filter(|_| !are_rows(&fields))?;
    let rows = Ok(frame(&path.into(), shape));
    Some(Fact::of_fields(WithRows { record: Arc::clone(record), rows }))
}

/// With `orient="index"`, each record is a row. Unlike columns, those are numbered, or mix words and numbers.
fn are_rows(fields: &[Field]) -> bool {
    let is_mixed = |(_, fact): &Field| {
        let cells = fact.as_record().map(|record| Cells::Labelled(Arc::clone(record)).read());
        let Some(Ok(Column::Coded { values, .. })) = cells else { return false };
        values.iter().any(|cell| cell.as_text().is_some())
            && values.iter().any(|cell| cell.as_f64().is_some())
    };
    fields.iter().zip(0..).all(|((name, _), row)| name.parse() == Ok(row))
        || fields.iter().all(is_mixed)
}

fn as_list(fact: &Fact) -> Option<&List> {
    if let Fact::List(list) = fact { Some(list) } else { None }
}

/// pandas' default: each column is a record, and all have the same keys, which `read` makes an index.
fn labelled(fields: &[Field], read: impl Fn(&str) -> Option<Fact>) -> Option<Shape> {
    let labels = fields.first()?.1.as_record()?.names();
    let index = List::ready(labels.iter().map(|label| read(label)).collect::<Option<_>>()?);
    let column = |(name, fact): &Field| {
        let record = fact.as_record().filter(|record| record.names() == labels)?;
        Some((name.to_string(), Cells::Labelled(Arc::clone(record))))
    };
    let columns = fields.iter().map(column).collect::<Option<_>>()?;
    (!labels.is_empty()).then(|| (labels.len(), with_index(columns, &index)))
}

/// pandas' `orient="split"`: `columns` names the items of each list in `data`.
fn split(fields: &[Field]) -> Option<Shape> {
    let list = |name: &str| as_list(&fields.iter().find(|(own, _)| **own == *name)?.1);
    let (names, data) = (list("columns")?, list("data")?);
    let is_row = |row: Fact| as_list(&row).is_some_and(|row| row.len() == names.len());
    let names: Vec<String> = names.iter().map(|name| name?.print()).collect::<Result<_>>().ok()?;
    let are_different = BTreeSet::from_iter(&names).len() == names.len();
    if !are_different || !data.iter().all(|row| row.is_ok_and(is_row)) {
        return None;
    }
    let columns =
        names.into_iter().zip(0..).map(|(name, at)| (name, Cells::Across(data.clone(), at)));
    Some(match list(INDEX).filter(|index| index.len() == data.len()) {
        Some(index) => (data.len(), with_index(columns.collect(), index)),
        None => (data.len(), columns.collect()),
    })
}

/// The labels become the first column, unless they only count the rows.
fn with_index(mut columns: Vec<(String, Cells)>, index: &List) -> Vec<(String, Cells)> {
    let counts = index
        .iter()
        .zip(0..)
        .all(|pair| matches!(pair, (Ok(Fact::Integer(own)), row) if own == row));
    if !counts && columns.iter().all(|(name, _)| name != INDEX) {
        columns.insert(0, (INDEX.to_owned(), Cells::Listed(index.clone())));
    }
    columns
}

struct Frame {
    path: Arc<str>,
    names: Vec<String>,
    row_count: usize,
    columns: Vec<(Cells, OnceLock<Result<Column>>)>,
}

impl Cells {
    fn read(&self) -> Result<Column> {
        let facts: Result<_> = match self {
            Self::Listed(list) => return list.cells(),
            Self::Labelled(record) => {
                record.names().into_iter().filter_map(|label| record.get(label)).collect()
            }
            Self::Across(rows, at) => rows.iter().map(|row| row?.rows()?.get(*at)).collect(),
        };
        facts.map(Column::of_facts)
    }
}

impl Columns for Frame {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn row_count(&self) -> usize {
        self.row_count
    }

    fn column(&self, index: usize) -> Result<Column> {
        let (cells, column) = &self.columns[index];
        column.get_or_init(|| cells.read()).clone()
    }

    fn place(&self, row: usize) -> String {
        format!("row {} of {}", row + 1, self.path)
    }

    fn is_foreign(&self) -> bool {
        true
    }
}
