//! Lists. A file's rows are kept as columns, and a selection is a view of the list that it came from.

use std::sync::Arc;

use super::{Column, Entries, Fact, Fields, Groups, field, no_field};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;

/// Rows that are kept as columns.
pub trait Columns: Send + Sync {
    /// All different.
    fn names(&self) -> &[String];

    fn row_count(&self) -> usize;

    /// Worked out when it is first asked for.
    fn column(&self, index: usize) -> Result<Column>;

    /// One cell, if it can be read without the rest of its column, which is slow where all are different.
    fn lone_cell(&self, _index: usize, _row: usize) -> Option<Fact> {
        None
    }

    /// Where a row is, for a message: "line 7 of runs.csv".
    fn place(&self, row: usize) -> String;

    fn position(&self, name: &str) -> Option<usize> {
        self.names().iter().position(|known| known == name)
    }

    /// Whether a row lists a name among its own. In a log, it may have only some.
    fn has(&self, _row: usize, _index: usize) -> bool {
        true
    }

    /// The columns that `key` declares to tell the rows apart.
    fn key(&self) -> &[String] {
        &[]
    }

    /// What a table of these `rows` must say, if each of them pools others.
    fn pooling(&self, _rows: &List) -> Result<Option<String>> {
        Ok(None)
    }

    /// Whether `is defined` may ask about a name that no row has.
    fn is_foreign(&self) -> bool {
        false
    }

    /// See `Fact::depth`.
    fn depth(&self) -> usize {
        0
    }
}

#[derive(Clone)]
pub struct List(Arc<Items>);

enum Items {
    /// With its depth and its weight.
    Ready(Vec<Fact>, usize, usize),
    Lazy(usize, Box<dyn Fn(usize) -> Result<Fact> + Send + Sync>),
    Rows(Arc<dyn Columns>),
    /// A field of some rows, by its name.
    Cells(Column, List, String),
    /// Some items of a list that is not itself a view.
    View(List, Vec<u32>),
}

impl List {
    pub fn ready(items: Vec<Fact>) -> Self {
        let depth = 1 + items.iter().map(Fact::depth).max().unwrap_or_default();
        let weight = items.iter().map(Fact::weight).fold(1, usize::saturating_add);
        Self(Arc::new(Items::Ready(items, depth, weight)))
    }

    pub fn lazy(len: usize, item: impl Fn(usize) -> Result<Fact> + Send + Sync + 'static) -> Self {
        Self(Arc::new(Items::Lazy(len, Box::new(item))))
    }

    pub fn of_rows(columns: Arc<dyn Columns>) -> Self {
        Self(Arc::new(Items::Rows(columns)))
    }

    /// `column` is the field of `rows` at `path`.
    pub fn of_field(column: Column, rows: &Self, path: &str) -> Self {
        Self(Arc::new(Items::Cells(column, rows.clone(), path.to_owned())))
    }

    /// See `Fact::depth`. A field counts as a level, so that no chain of them grows without end.
    pub fn depth(&self) -> usize {
        match &*self.0 {
            Items::Ready(_, depth, _) => *depth,
            Items::Lazy(..) => 0,
            Items::Rows(columns) => columns.depth(),
            Items::Cells(_, rows, _) => rows.depth() + 1,
            Items::View(whole, _) => whole.depth(),
        }
    }

    /// See `Fact::weight`.
    pub fn weight(&self) -> usize {
        match &*self.whole().0 {
            Items::Ready(.., weight) => *weight,
            Items::Cells(_, rows, _) => rows.weight(),
            _ => self.len(),
        }
    }

    /// The name of every field that an item has, in order of first appearance.
    pub fn names(&self) -> Result<Vec<String>> {
        if let Some(columns) = self.columns() {
            return Ok(columns.names().to_vec());
        }
        let mut names = Entries::default();
        for item in self.iter() {
            match item?.plain() {
                Fact::Record(record) => {
                    let cheap = record.names().into_iter().filter(|name| !record.is_costly(name));
                    cheap.for_each(|name| names.insert(name, true.into()));
                }
                Fact::List(list) => (0..list.len().min(limits::COLUMNS))
                    .for_each(|at| names.insert(&at.to_string(), true.into())),
                _ => {}
            }
        }
        Ok(names.names().into_iter().map(str::to_owned).collect())
    }

    pub fn len(&self) -> usize {
        match &*self.0 {
            Items::Ready(items, ..) => items.len(),
            Items::Lazy(len, _) => *len,
            Items::Rows(columns) => columns.row_count(),
            Items::Cells(column, ..) => column.len(),
            Items::View(_, picks) => picks.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// `index` is below `len`.
    pub fn get(&self, index: usize) -> Result<Fact> {
        match &*self.0 {
            Items::Ready(items, ..) => Ok(items[index].clone()),
            Items::Lazy(_, item) => item(index),
            Items::Rows(columns) => Ok(Fact::of_fields(Row(Arc::clone(columns), index))),
            Items::Cells(column, ..) => Ok(column.get(index)),
            Items::View(whole, picks) => whole.get(picks[index] as usize),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Result<Fact>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The items at these positions, in this order.
    pub fn pick(&self, mut picks: Vec<u32>) -> Self {
        let Items::View(whole, earlier) = &*self.0 else {
            return Self(Arc::new(Items::View(self.clone(), picks)));
        };
        picks.iter_mut().for_each(|pick| *pick = earlier[*pick as usize]);
        whole.pick(picks)
    }

    /// The list that this one was selected from, or itself.
    pub fn whole(&self) -> &Self {
        if let Items::View(whole, _) = &*self.0 { whole } else { self }
    }

    /// The columns behind it, if its rows are kept so.
    pub fn columns(&self) -> Option<&Arc<dyn Columns>> {
        if let Items::Rows(columns) = &*self.whole().0 { Some(columns) } else { None }
    }

    /// Whether its items are read a column at a time, which is far quicker than one by one.
    pub fn is_columnar(&self) -> bool {
        matches!(&*self.whole().0, Items::Rows(_) | Items::Cells(..))
    }

    pub fn key(&self) -> &[String] {
        self.columns().map_or(&[], |columns| columns.key())
    }

    /// Where an item is, for a message.
    pub fn place(&self, index: usize) -> String {
        match &*self.0 {
            Items::Rows(columns) => columns.place(index),
            Items::View(whole, picks) => whole.place(picks[index] as usize),
            Items::Cells(_, rows, path) => format!("`{path}` of {}", rows.place(index)),
            _ => format!("item {}", index + 1),
        }
    }

    /// The items themselves.
    pub fn cells(&self) -> Result<Column> {
        match (&*self.0, &*self.whole().0) {
            (Items::Cells(column, ..), _) => Ok(column.clone()),
            (Items::View(_, picks), Items::Cells(column, ..)) => Ok(column.pick(picks)),
            _ => Ok(Column::of_facts(self.iter().collect::<Result<_>>()?)),
        }
    }

    /// A field of each item, absent where the item lacks it. It is an error if they all do.
    pub fn column(&self, path: &str) -> Result<Column> {
        self.find_column(path)?.ok_or_else(|| match self.whole().get(0) {
            Ok(first) => no_field(&first, "no row has", path),
            Err(problem) => problem,
        })
    }

    /// As `column`, but `None` if no item has the field.
    pub fn find_column(&self, path: &str) -> Result<Option<Column>> {
        if let Some(columns) = self.columns()
            && let Some(index) = columns.position(path)
        {
            let Items::View(_, picks) = &*self.0 else { return columns.column(index).map(Some) };
            if (1..columns.row_count() / 8).contains(&picks.len())
                && let Some(cells) =
                    picks.iter().map(|&row| columns.lone_cell(index, row as usize)).collect()
            {
                return Ok(Some(Column::of_facts(cells)));
            }
            return Ok(Some(columns.column(index)?.pick(picks)));
        }
        let (mut is_found, mut facts) = (self.whole().is_empty(), Vec::with_capacity(self.len()));
        for item in self.iter() {
            let found = field(&item?, path).transpose()?;
            is_found |= found.as_ref().is_some_and(|fact| !fact.is_absent() || !path.contains('.'));
            facts.push(found.unwrap_or(Fact::absent("this row has no value for it")));
        }
        // Whether a name is known must not depend on which rows were selected.
        let mut others = self.whole().iter().filter_map(|item| field(&item.ok()?, path));
        Ok((is_found || others.next().is_some()).then(|| Column::of_facts(facts)))
    }

    /// The numbers in a field of each item or, without a path, the items. A yes counts as 1 and a no as 0.
    pub fn numbers(&self, path: Option<&str>) -> Result<Arc<Vec<f64>>> {
        let column = path.map_or_else(|| self.cells(), |path| self.column(path))?;
        self.numbers_of(&column, path)
    }

    /// `column` is this list's, at `path`.
    pub fn numbers_of(&self, column: &Column, path: Option<&str>) -> Result<Arc<Vec<f64>>> {
        column.numbers().map_err(|row| self.unusable(row, path, &column.get(row), "a number"))
    }

    /// The different values in a column of this list's, of which every row must have one.
    pub fn groups_of(&self, column: &Column, path: Option<&str>) -> Result<Groups> {
        self.require_present(column, path)?;
        column.groups()
    }

    pub fn require_present(&self, column: &Column, path: Option<&str>) -> Result<()> {
        let is_lacking = |fact: &Fact| matches!(fact.plain(), Fact::Absent(_) | Fact::Fault(_));
        let lacking = match column {
            Column::Numbers(numbers) => numbers.iter().position(|value| !value.is_finite()),
            Column::Coded { codes, values }
                if values.len() < codes.len() && !values.iter().any(is_lacking) =>
            {
                None
            }
            Column::Coded { codes, values } => {
                codes.iter().position(|&code| is_lacking(&values[code as usize]))
            }
        };
        lacking.map_or(Ok(()), |row| Err(self.unusable(row, path, &column.get(row), "a value")))
    }

    /// The error for an item's `fact` that is not what is `wanted`.
    pub fn unusable(
        &self,
        row: usize,
        path: Option<&str>,
        fact: &Fact,
        wanted: &str,
    ) -> Diagnostic {
        let place = self.place(row);
        let name = path.map_or("a value".to_owned(), |path| format!("`{path}`"));
        if let Fact::Absent(reason) = fact.plain() {
            return Diagnostic::untrue(format!("{name} is absent in {place}: {reason}"))
                .hint("every row needs a value here. If some truly have none, the page should count them with the test `defined`");
        }
        let problem = if wanted == "a number" { fact.number().err() } else { None };
        problem.unwrap_or_else(|| fact.unexpected(wanted)).note(format!("it is {name} in {place}"))
    }
}

struct Row(Arc<dyn Columns>, usize);

impl Fields for Row {
    fn names(&self) -> Vec<&str> {
        let names = self.0.names().iter().enumerate();
        names.filter(|(index, _)| self.0.has(self.1, *index)).map(|(_, name)| &**name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        let Self(columns, row) = self;
        let index = columns.position(name)?;
        let cell =
            columns.lone_cell(index, *row).map_or_else(|| Ok(columns.column(index)?.get(*row)), Ok);
        Some(cell.map(|cell| match cell {
            Fact::Absent(_) => Fact::absent(format!("{} has no value for it", columns.place(*row))),
            Fact::Fault(problem) if problem.place.is_none() => Fact::fault(
                (*problem).clone().note(format!("it is `{name}` in {}", columns.place(*row))),
            ),
            fact => fact,
        }))
    }

    fn is_foreign(&self) -> bool {
        self.0.is_foreign()
    }

    fn depth(&self) -> usize {
        self.0.depth()
    }
}
