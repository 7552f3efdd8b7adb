//! A log: JSON Lines, or one JSON list, that holds only objects.
//!
//! One pass checks it and notes where each value starts. A column is parsed when it is asked for.

mod index;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::json;
use super::scan::Scanner;
use super::tree::Builder;
use crate::diagnostic::Result;
use crate::facts::{Column, Columns, EXACT_FLOATS, Fact, List};
use crate::files::options::check_names;
use crate::files::syntax::Syntax;
use crate::files::table::too_large;
use crate::files::{dictionary, parallel};
use crate::{limits, memory};
use index::Part;

struct Objects {
    path: String,
    text: Arc<String>,
    is_by_lines: bool,
    spelled: Vec<String>,
    names: Vec<String>,
    positions: BTreeMap<String, usize>,
    parts: Vec<Part>,
    /// The row after each part's last.
    ends: Vec<usize>,
    columns: Vec<OnceLock<Result<Column>>>,
}

/// `None` for a file of any other shape.
pub fn read(
    path: &str,
    syntax: Syntax,
    text: &Arc<String>,
    spelled: &[String],
) -> Result<Option<List>> {
    if u32::try_from(text.len()).is_err() {
        return Err(too_large(path, u32::MAX as usize, "bytes of text"));
    }
    let parts = match syntax {
        Syntax::JsonLines => index::of_lines(text),
        Syntax::Json => index::of_list(text),
        _ => return Ok(None),
    };
    let Some(parts) = parts.map_err(|flaw| flaw.explain(path, text))? else { return Ok(None) };
    let (mut names, mut positions) = (Vec::new(), BTreeMap::new());
    for name in parts.iter().flat_map(|part| &part.names) {
        if !positions.contains_key(name) {
            positions.insert(name.clone(), names.len());
            names.push(name.clone());
        }
    }
    let add = |rows: &mut usize, part: &Part| {
        *rows += part.len();
        Some(*rows)
    };
    let ends: Vec<usize> = parts.iter().scan(0, add).collect();
    let rows = ends.last().copied().unwrap_or(0);
    let sizes = [
        (rows, limits::ROWS, "rows"),
        (names.len(), limits::COLUMNS, "columns"),
        (rows.saturating_mul(names.len()), limits::CELLS, "cells"),
    ];
    if let Some((_, limit, things)) = sizes.into_iter().find(|(size, limit, _)| size > limit) {
        return Err(too_large(path, limit, things));
    }
    let objects = Objects {
        path: path.to_owned(),
        text: Arc::clone(text),
        is_by_lines: syntax == Syntax::JsonLines,
        spelled: spelled.to_vec(),
        columns: names.iter().map(|_| OnceLock::new()).collect(),
        names,
        positions,
        parts,
        ends,
    };
    // A name that is no column may be a key within one.
    let is_nested = |name: &&String| text.contains(&format!("\"{name}\":"));
    let outer = spelled.iter().filter(|name| !objects.names.contains(name) && !is_nested(name));
    check_names(path, "text", &Vec::from_iter(outer.cloned()), &objects.names)?;
    Ok(Some(List::of_rows(Arc::new(objects))))
}

impl Objects {
    /// Each part, with its share of a column.
    fn shares<'a, T>(&self, mut cells: &'a mut [T]) -> std::vec::IntoIter<(&Part, &'a mut [T])> {
        let mut share = |part: &Part| cells.split_off_mut(..part.len()).unwrap_or_default();
        Vec::from_iter(self.parts.iter().map(|part| (part, share(part)))).into_iter()
    }

    /// `None` unless floats hold all that the column says.
    fn numbers(&self, name: &str) -> Option<Column> {
        let bytes = self.text.as_bytes();
        let number = |start: usize| match bytes[start] {
            b'n' => Some(f64::NAN),
            b'N' | b'I' => Some(f64::INFINITY),
            _ => {
                let (value, length): (f64, _) = fast_float2::parse_partial(&bytes[start..]).ok()?;
                let is_float =
                    || bytes[start..][..length].iter().any(|byte| b".eEI".contains(byte));
                (value.abs() < EXACT_FLOATS || is_float()).then_some(value)
            }
        };
        let mut numbers = memory::zeros(self.row_count());
        let filled = parallel::map(self.shares(&mut numbers), |(part, cells)| {
            cells.iter_mut().zip(part.starts(name)).try_for_each(|(cell, start)| {
                *cell = start.map_or(Some(f64::NAN), number)?;
                Some(())
            })
        });
        filled.iter().all(Option::is_some).then(|| Column::Numbers(Arc::new(numbers)))
    }

    fn coded(&self, name: &str, is_text: bool) -> Result<Column> {
        let text = self.text.as_str();
        let mut codes = memory::zeros(self.row_count());
        let spellings = dictionary::encode(self.shares(&mut codes), |part, codes, dictionary| {
            for (code, start) in codes.iter_mut().zip(part.starts(name)) {
                let span =
                    |start| Some(start..start + Scanner::new(text, start).spelling().ok()?.len());
                *code = dictionary.code(text, start.and_then(span).unwrap_or_default());
            }
        });
        let mut builder = Builder::new(&self.path, &self.spelled);
        builder.most_values = limits::ROWS;
        let value = |spelling: &str| {
            if spelling.is_empty() {
                return Ok(Fact::absent("this row of the file has no value for it"));
            }
            let start = spelling.as_ptr().addr() - text.as_ptr().addr();
            json::value(&mut builder, &mut Scanner::new(text, start), 0, is_text)
                .map_err(|flaw| flaw.explain(&self.path, text))
        };
        let values = spellings.into_iter().map(value).collect::<Result<_>>()?;
        Ok(Column::Coded { codes: Arc::new(codes), values: Arc::new(values) })
    }

    /// A row's part, and its position there.
    fn locate(&self, row: usize) -> (usize, usize) {
        let part = self.ends.partition_point(|&end| end <= row);
        (part, row + self.parts[part].len() - self.ends[part])
    }
}

impl Columns for Objects {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    fn row_count(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn column(&self, index: usize) -> Result<Column> {
        let name = &self.names[index];
        let parse = || {
            let is_text = self.spelled.contains(name);
            let numbers = if is_text { None } else { self.numbers(name) };
            numbers.map_or_else(|| self.coded(name, is_text), Ok)
        };
        self.columns[index].get_or_init(parse).clone()
    }

    fn has(&self, row: usize, index: usize) -> bool {
        let (part, row) = self.locate(row);
        self.parts[part].has(row, &self.names[index])
    }

    fn place(&self, row: usize) -> String {
        if !self.is_by_lines {
            return format!("item {} of {}", row + 1, self.path);
        }
        let (part, row) = self.locate(row);
        let above: usize = self.parts[..part].iter().map(|part| part.lines).sum();
        format!("line {} of {}", above + self.parts[part].line(row) + 1, self.path)
    }

    fn is_foreign(&self) -> bool {
        true
    }
}
