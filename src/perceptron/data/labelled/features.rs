//! Chooses the columns that become features, and gives the reason for each one left out.

use super::categories::Categories;
use super::ranges::Ranges;
use super::{Reason, bookkeeping};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::table::body::Body;
use crate::files::table::grid::{self, Grid, Other};
use crate::files::table::kinds::{self, ColumnKind};
use crate::files::table::numerals::{self, Mark};
use crate::files::table::records::Field;
use crate::files::table::{ColumnRef, names};
use crate::limits;

/// A text column is called dates if this many of its first cells are.
const DATE_SAMPLE: usize = 20;
/// From about here, neighbouring integers share a float.
const CROWDED: f64 = 9e15;
/// A text column with up to this many values holds categories, if they repeat at all often.
const FEW_CATEGORIES: usize = 10;
/// With more, each must have this many rows on average, and be shorter than a sentence.
const ROWS_PER_CATEGORY: usize = 5;
const WORDS_PER_CATEGORY: usize = 6;
const MOST_CATEGORIES: usize = 100;

pub struct Choice {
    /// In the order of the features.
    pub used: Vec<(usize, ColumnKind)>,
    pub skipped: Vec<(usize, Reason)>,
}

/// The columns that `features` names, whatever they hold.
pub fn named(body: &Body, grid: &mut Grid, label: usize, features: &[ColumnRef]) -> Result<Choice> {
    let refuse =
        |message: String, hint: &str| Err(Diagnostic::invalid(message).key("features").hint(hint));
    if features.is_empty() {
        return refuse(
            "`features` names no column".to_owned(),
            "name some, or leave it out to use every numeric column",
        );
    }
    let mut columns = Vec::new();
    for feature in features {
        let column = names::column(body, feature, "features")?;
        let name = &body.names[column];
        if column == label {
            return refuse(
                format!("`{name}` is the label, so it cannot be a feature"),
                "take it out of `features`",
            );
        }
        if columns.contains(&column) {
            return refuse(format!("`features` names `{name}` twice"), "name each column once");
        }
        columns.push(column);
    }
    let used: Vec<_> = columns.iter().copied().zip(kinds::settle(body, grid, &columns)).collect();
    for &(column, kind) in &used {
        match kind {
            ColumnKind::Spoilt { row } => return Err(kinds::spoilt(body, row, column)),
            ColumnKind::Empty => {
                let name = &body.names[column];
                return refuse(
                    format!("the column `{name}` {}", body.emptiness(column)),
                    "take it out of `features`",
                );
            }
            _ => {}
        }
    }
    Ok(Choice { used, skipped: Vec::new() })
}

/// Those of `columns` that measure something.
pub fn inferred(
    body: &Body,
    grid: &mut Grid,
    columns: Vec<usize>,
    categorical: bool,
) -> Result<Choice> {
    let kinds = kinds::settle(body, grid, &columns);
    let mut choice = Choice { used: Vec::new(), skipped: Vec::new() };
    let (mut spoilt, mut texts) = (Vec::new(), Vec::new());
    for (column, kind) in columns.into_iter().zip(kinds) {
        match (reason_to_skip(body, grid, column, kind), kind) {
            (Some(Reason::Text), _) if categorical => texts.push(column),
            (Some(reason), _) => choice.skipped.push((column, reason)),
            (None, ColumnKind::Spoilt { row }) => spoilt.push((row, column)),
            (None, _) => choice.used.push((column, kind)),
        }
    }
    choice.add_categories(body, grid, &texts);
    let Some(&(row, column)) = spoilt.iter().min() else { return Ok(choice) };
    Err(kinds::spoilt(body, row, column)
        .note("to do without the column, name the others in `features` (`--features`)"))
}

/// How many categories a text column has, or why it has none to use.
fn categories(body: &Body, grid: &Grid, column: usize) -> std::result::Result<usize, Reason> {
    let rows = body.starts.len();
    let filled = rows - grid.tally(column).of(Other::Missing);
    let most = (filled / ROWS_PER_CATEGORY)
        .min(limits::CATEGORIES)
        .max((filled * 2 / 3).min(FEW_CATEGORIES));
    let classes = Categories::of_feature(body, grid, column, most).ok_or(Reason::FreeText)?.classes;
    let words: usize = classes.iter().map(|class| class.name.split_whitespace().count()).sum();
    match classes.len() {
        1 if filled == rows => Err(Reason::Constant),
        3.. if bookkeeping::is_row_name(body.columns[column].heading.as_deref()) => Err(Reason::Id),
        count if count > FEW_CATEGORIES && words > count * WORDS_PER_CATEGORY => {
            Err(Reason::FreeText)
        }
        count if count > MOST_CATEGORIES => Err(Reason::ManyCategories),
        count => Ok(count),
    }
}

impl Choice {
    /// Uses the text columns that hold categories, the narrowest first, while the limits have room.
    fn add_categories(&mut self, body: &Body, grid: &Grid, texts: &[usize]) {
        let (rows, numeric) = (body.starts.len(), self.used.len());
        let features = (limits::CELLS / rows).min(limits::COLUMNS).saturating_sub(numeric);
        let mut room = features.min(limits::ONE_HOT_CELLS / rows);
        let mut widths: Vec<_> =
            texts.iter().map(|&column| (categories(body, grid, column), column)).collect();
        widths.sort_by_key(|(width, _)| width.ok());
        for (width, column) in widths {
            match width.and_then(|width| room.checked_sub(width).ok_or(Reason::ManyCategories)) {
                Ok(left) => {
                    room = left;
                    self.used.push((column, ColumnKind::Text));
                }
                Err(reason) => self.skipped.push((column, reason)),
            }
        }
        self.used.sort_by_key(|&(column, _)| column);
    }

    /// Skips the columns that do not vary.
    pub fn skip_constants(&mut self, grid: &Grid, ranges: &Ranges) {
        self.used.retain(|&(column, kind)| {
            let reason = match ranges.overall(grid.position(column)) {
                None if kind == ColumnKind::Text => return true,
                None => Reason::Empty,
                Some((low, high)) if low == high => Reason::Constant,
                Some(_) => return true,
            };
            self.skipped.push((column, reason));
            false
        });
        self.skipped.sort_by_key(|&(column, _)| column);
    }

    /// Gives the true reason for each column that is constant only in its floats.
    pub fn explain_constants(&mut self, body: &Body, grid: &Grid, sides: &[Option<bool>]) {
        let rows = || (0..sides.len()).filter(|&row| sides[row].is_some());
        let Some(first) = rows().next() else { return };
        let mut huge = Vec::new();
        for (column, reason) in self.skipped.iter_mut().filter(|(_, is)| *is == Reason::Constant) {
            let has_gaps = grid.tally(*column).of(Other::Missing) > 0;
            if has_gaps && rows().any(|row| grid.get(row, *column).is_nan()) {
                *reason = Reason::Flag;
            } else if grid.get(first, *column).abs() >= CROWDED {
                huge.push((*column, reason));
            }
        }
        let exact = |column: usize, field: &Field| {
            numerals::exact(field.raw, body.mark(column, field).unwrap_or(Mark::Point))
        };
        let firsts: Vec<Field> = body.fields(first).collect();
        for row in rows() {
            if huge.is_empty() {
                break;
            }
            let fields: Vec<Field> = body.fields(row).collect();
            let differs = |(column, _): &mut (usize, &mut Reason)| {
                let (own, first) = (&fields[*column], &firsts[*column]);
                own.raw != first.raw && exact(*column, own) != exact(*column, first)
            };
            huge.extract_if(.., differs).for_each(|(_, reason)| *reason = Reason::TooFine);
        }
    }
}

fn reason_to_skip(body: &Body, grid: &Grid, column: usize, kind: ColumnKind) -> Option<Reason> {
    let heading = body.columns[column].heading.as_deref();
    let cells = grid.column(column);
    match kind {
        ColumnKind::Empty if body.is_uncomputed(column) => Some(Reason::Uncomputed),
        ColumnKind::Empty => Some(Reason::Empty),
        ColumnKind::Text | ColumnKind::Spoilt { .. } if bookkeeping::is_id_name(heading) => {
            Some(Reason::Id)
        }
        ColumnKind::Text => {
            let mut first =
                cells.filter(|&cell| Other::of(cell) != Some(Other::Missing)).take(DATE_SAMPLE);
            let dates = first.all(|cell| bookkeeping::is_date(grid::field(body, cell).raw));
            Some(if dates { Reason::Date } else { Reason::Text })
        }
        ColumnKind::Numbers if bookkeeping::is_numeric_date(heading, cells.clone()) => {
            Some(Reason::Date)
        }
        ColumnKind::Numbers => bookkeeping::id(heading, cells),
        ColumnKind::Bools | ColumnKind::Spoilt { .. } => None,
    }
}
