//! `key`: the columns whose every combination a file must hold exactly once.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::options::check_names;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Column, Columns, Fact, Groups, List};
use crate::number;

/// How many of the missing combinations an error names.
const NAMED: usize = 5;

/// The same rows, once they are checked, and knowing their key.
pub fn checked(path: &str, rows: List, key: &[String], is_complete: bool) -> Result<List> {
    let names = names(&rows)?;
    let nested = |name: &&String| name.contains('.') && rows.column(name).is_ok();
    let known = Vec::from_iter(names.iter().chain(key.iter().filter(nested)).cloned());
    check_names(path, "key", key, &known)?;
    let parts = key.iter().map(|name| groups(&rows, name)).collect::<Result<Vec<_>>>()?;
    let spell = |codes: &[u32]| {
        let values = parts.iter().zip(codes).map(|(part, &code)| &part.keys[code as usize]);
        let pairs =
            key.iter().zip(values).map(|(name, value)| format!("{name} = {}", value.quoted()));
        pairs.collect::<Vec<_>>().join(", ")
    };
    let codes_of = |row: usize| parts.iter().map(|part| part.codes[row]).collect::<Vec<_>>();

    let (codes, firsts) = Groups::combine(&parts, rows.len());
    if let Some(row) = (0..rows.len()).find(|&row| codes[row] as usize != row) {
        let first = firsts[codes[row] as usize] as usize;
        let combination = spell(&codes_of(row));
        return Err(Diagnostic::untrue(format!("{path} has more than one row for {combination}"))
            .key("key")
            .note(format!("it is in {} and in {}", rows.place(first), rows.place(row)))
            .note(format!(
                "the file has {} too many",
                number::counted(rows.len() - firsts.len(), "row")
            ))
            .hint("remove the repeat, or add the column that tells the rows apart to `key`"));
    }

    let sizes: Vec<usize> = parts.iter().map(|part| part.keys.len()).collect();
    let expected = sizes.iter().try_fold(1usize, |product, &size| product.checked_mul(size));
    if is_complete && expected != Some(rows.len()) {
        let present: BTreeSet<_> = (0..rows.len()).map(codes_of).collect();
        let mut gaps = combinations(&sizes).filter(|codes| !present.contains(codes));
        let first = gaps.next().unwrap_or_default();
        let mut problem = Diagnostic::untrue(format!("{path} has no row for {}", spell(&first)));
        for gap in gaps.take(NAMED - 1) {
            problem = problem.note(format!("nor for {}", spell(&gap)));
        }
        let product: Vec<String> = sizes.iter().map(|&size| number::count(size)).collect();
        let found = number::counted(rows.len(), "row");
        return Err(problem
            .key("key")
            .note(format!("it has {found} for {} combinations", product.join(" × ")))
            .hint("run what is missing, or allow gaps with `complete = false`"));
    }
    let columns = names.iter().map(|_| OnceLock::new()).collect();
    Ok(List::of_rows(Arc::new(Keyed { rows, names, columns, key: key.to_vec() })))
}

fn names(rows: &List) -> Result<Vec<String>> {
    if let Some(columns) = rows.columns() {
        return Ok(columns.names().to_vec());
    }
    let (mut names, mut seen) = (Vec::new(), BTreeSet::new());
    for (row, item) in rows.iter().enumerate() {
        let item = item?;
        let not_a_row = || rows.unusable(row, None, &item, "a record").key("key");
        let own = item.as_record().ok_or_else(not_a_row)?.names();
        names.extend(own.into_iter().map(str::to_owned).filter(|name| seen.insert(name.clone())));
    }
    Ok(names)
}

fn groups(rows: &List, name: &str) -> Result<Groups> {
    let groups = rows.column(name)?.groups().map_err(|problem| problem.key("key"))?;
    let absent = groups.keys.iter().position(Fact::is_absent);
    match absent.and_then(|absent| groups.codes.iter().position(|&code| code as usize == absent)) {
        None => Ok(groups),
        Some(row) => Err(Diagnostic::untrue(format!(
            "{} has no value for `{name}`, which is part of the key",
            rows.place(row)
        ))
        .key("key")
        .hint(format!(
            "supply it, or add `text = [\"{name}\"]` if a blank or NA is a value of its own"
        ))),
    }
}

/// In the order of an odometer.
fn combinations(sizes: &[usize]) -> impl Iterator<Item = Vec<u32>> {
    std::iter::successors(Some(vec![0; sizes.len()]), |codes: &Vec<u32>| {
        let turning = (0..sizes.len()).rfind(|&at| codes[at] as usize + 1 < sizes[at])?;
        let mut next = codes.clone();
        next[turning] += 1;
        next[turning + 1..].fill(0);
        Some(next)
    })
}

struct Keyed {
    rows: List,
    names: Vec<String>,
    columns: Vec<OnceLock<Result<Column>>>,
    key: Vec<String>,
}

impl Columns for Keyed {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn row_count(&self) -> usize {
        self.rows.len()
    }

    fn column(&self, index: usize) -> Result<Column> {
        self.columns[index].get_or_init(|| self.rows.column(&self.names[index])).clone()
    }

    fn position(&self, name: &str) -> Option<usize> {
        let search = || self.names.iter().position(|known| known == name);
        self.rows.columns().map_or_else(search, |columns| columns.position(name))
    }

    fn lone_cell(&self, index: usize, row: usize) -> Option<Fact> {
        self.rows.columns()?.lone_cell(index, row)
    }

    fn place(&self, row: usize) -> String {
        self.rows.place(row)
    }

    fn has(&self, row: usize, index: usize) -> bool {
        self.rows.columns().is_none_or(|columns| columns.has(row, index))
    }

    fn key(&self) -> &[String] {
        &self.key
    }

    fn is_foreign(&self) -> bool {
        self.rows.columns().is_none_or(|columns| columns.is_foreign())
    }
}
