//! A table that a program wrote, as rows of facts. It takes none of the liberties of a data set.

mod cells;
pub(super) mod header;
mod reading;
pub(super) mod rows;
mod spelling;
mod totals;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::body::Body;
use super::{Purpose, read_body};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, Columns, Fact, List};
use crate::files::options::{Options, check_names};
use crate::project::Content;
use cells::Bookmark;
use reading::{Ids, Reading};

/// Past so many cells read by themselves, or so far to the right, whole columns are the quicker way.
const LONE_CELLS: usize = 2_000;
const LONE_COLUMNS: usize = 64;

struct Results {
    body: Body,
    options: Options,
    positions: BTreeMap<String, usize>,
    doubtful_totals: totals::Doubts,
    bookmark: Bookmark,
    columns: Vec<OnceLock<Parsed>>,
    ids: Vec<OnceLock<Option<Ids>>>,
    lone_cells: AtomicUsize,
}

struct Parsed {
    column: Column,
    /// By row, the numbers that the column withholds.
    withheld: BTreeMap<usize, Fact>,
}

/// The rows, and the lines below the header that were passed over.
pub fn read(path: &str, content: &Content, options: &Options) -> Result<(List, Vec<u32>)> {
    let mut body = read_body(path, content, &options.format, &Purpose::Facts)?;
    check_names(path, "text", &options.text, &body.names)?;
    check_names(path, "numbers", &options.numbers, &body.names)?;
    if let Some(name) = options.numbers.iter().find(|name| options.text.contains(name)) {
        let problem = Diagnostic::invalid(format!("`{name}` is in both `text` and `numbers`"));
        return Err(problem.key("numbers").hint("take it out of one"));
    }
    let doubtful_totals = totals::settle(&mut body, options.totals)?;
    let ignored_lines = body.ignored_lines.clone();
    let results = Results {
        options: options.clone(),
        positions: body.names.iter().cloned().zip(0..).collect(),
        doubtful_totals,
        bookmark: Bookmark::default(),
        columns: body.names.iter().map(|_| OnceLock::new()).collect(),
        ids: body.names.iter().take(LONE_COLUMNS).map(|_| OnceLock::new()).collect(),
        lone_cells: AtomicUsize::new(0),
        body,
    };
    Ok((List::of_rows(Arc::new(results)), ignored_lines))
}

impl Results {
    fn ids(&self, column: usize) -> Option<Ids> {
        *self.ids.get(column)?.get_or_init(|| Reading::new(&self.body, column, &self.options).ids())
    }

    fn parsed(&self, column: usize) -> &Parsed {
        self.columns[column].get_or_init(|| {
            let mut withheld = BTreeMap::new();
            Parsed { column: self.parse(column, &mut withheld), withheld }
        })
    }

    fn parse(&self, column: usize, withheld: &mut BTreeMap<usize, Fact>) -> Column {
        let cells = self.bookmark.cells(&self.body, column);
        let reading = Reading::new(&self.body, column, &self.options);
        if self.doubtful_totals.rows.is_empty()
            && !self.body.is_in_percent(column)
            && let Some(numbers) = reading.plain_numbers(&cells)
        {
            return Column::Numbers(Arc::new(numbers));
        }
        if self.ids(column) == Some(Ids::Unique)
            && let Some(ids) = cells.each(|field| reading.id(field))
        {
            return Column::of_facts(ids);
        }
        let (mut codes, fields) = cells.spellings();
        let mut values = reading.facts(&fields, &codes);
        for (&row, doubt) in &self.doubtful_totals.rows {
            let code = codes[row] as usize;
            if values[code].as_f64().is_some() {
                withheld.insert(row, values[code].clone());
                codes[row] = values.len() as u32;
                values.push(reading::doubtful(&fields[code], doubt));
            }
        }
        Column::Coded { codes: Arc::new(codes), values: Arc::new(values) }
    }
}

impl Columns for Results {
    fn names(&self) -> &[String] {
        &self.body.names
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    fn row_count(&self) -> usize {
        self.body.starts.len()
    }

    fn column(&self, index: usize) -> Result<Column> {
        Ok(self.parsed(index).column.clone())
    }

    fn lone_cell(&self, index: usize, row: usize) -> Option<Fact> {
        if self.doubtful_totals.statistics.contains(&row) {
            return self.parsed(index).withheld.get(&row).cloned();
        }
        if self.columns[index].get().is_some()
            || self.ids(index).is_none()
            || self.lone_cells.fetch_add(1, Ordering::Relaxed) >= LONE_CELLS
        {
            return None;
        }
        Reading::new(&self.body, index, &self.options).id(&self.body.fields(row).nth(index)?)
    }

    fn place(&self, row: usize) -> String {
        let noun = if self.body.sheet.is_some() { "row" } else { "line" };
        format!("{noun} {} of {}", self.body.lines[row], self.body.path)
    }
}
