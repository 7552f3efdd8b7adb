//! A table's cells as HTML, with each column's decimal points in line.

use std::collections::BTreeSet;

use crate::number::{self, counted};
use crate::text::{digest, escape};

/// Past this many places, padding a column would hide its numbers among zeros.
const MOST_PLACES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Number(f64),
    /// A number that a filter has already printed.
    Printed(String),
    /// The same, in bold.
    Best(String),
    Text(String),
    Absent,
}

#[derive(Clone)]
pub struct Grid {
    pub headings: Vec<String>,
    pub is_numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    /// The row before which others are left out, and what to say there.
    pub gap: Option<(usize, String)>,
    /// Plain text to follow the caption: what stands behind the cells.
    pub note: Option<String>,
    /// The row and column of each cell in bold.
    pub bold: BTreeSet<(usize, usize)>,
}

impl Grid {
    /// `least_places` gives a column of decimals at least so many.
    pub fn new(
        headings: Vec<String>,
        cells: &[Vec<Cell>],
        least_places: impl Fn(usize) -> usize,
    ) -> Self {
        let mut rows = vec![Vec::new(); cells.len()];
        let (mut is_numeric, mut bold) = (Vec::new(), BTreeSet::new());
        for column in 0..headings.len() {
            let each = || cells.iter().map(|row| &row[column]);
            let numbers: Vec<f64> = each()
                .filter_map(|cell| if let Cell::Number(value) = cell { Some(*value) } else { None })
                .collect();
            let shared = shared_places(&numbers)
                .map(|places| if places > 0 { places.max(least_places(column)) } else { 0 });
            // Classes called 0 and 1 line up as numbers do.
            let is_words =
                |cell: &Cell| matches!(cell, Cell::Text(text) if text.parse::<i64>().is_err());
            is_numeric.push(!each().any(is_words));
            for (at, (row, cell)) in rows.iter_mut().zip(each()).enumerate() {
                bold.extend(matches!(cell, Cell::Best(_)).then_some((at, column)));
                row.push(match cell {
                    Cell::Number(value) => shared.map_or_else(
                        || format!("{value:.3e}"),
                        |places| number::fixed(*value, places),
                    ),
                    Cell::Printed(text) | Cell::Best(text) | Cell::Text(text) => text.clone(),
                    Cell::Absent => "–".to_owned(),
                });
            }
        }
        Self { headings, is_numeric, rows, gap: None, note: None, bold }
    }

    pub fn cell_count(&self) -> usize {
        self.rows.len() * self.headings.len()
    }

    pub fn html(&self, caption: Option<&str>) -> String {
        let row = |cells: &[String], at: Option<usize>| {
            let tag = if at.is_some() { "td" } else { "th" };
            let cell = |(column, text): (usize, &String)| {
                let class = if self.is_numeric[column] { " class=\"number\"" } else { "" };
                let is_bold = at.is_some_and(|at| self.bold.contains(&(at, column)));
                let html = if is_bold {
                    format!("<strong>{}</strong>", escape(text))
                } else {
                    escape(text)
                };
                format!("<{tag}{class}>{html}</{tag}>")
            };
            format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let mut body: Vec<String> =
            self.rows.iter().enumerate().map(|(at, cells)| row(cells, Some(at))).collect();
        let note =
            self.note.as_ref().map(|note| format!("<span class=\"note\">{}</span>", escape(note)));
        let caption = caption
            .map(str::to_owned)
            .into_iter()
            .chain(note)
            .reduce(|caption, note| format!("{caption} {note}"));
        if let Some((at, note)) = &self.gap {
            body.insert(
                *at,
                format!(
                    "<tr class=\"gap\"><td colspan=\"{}\">{}</td></tr>\n",
                    self.headings.len(),
                    escape(note)
                ),
            );
        }
        format!(
            "<div class=\"scroll\" tabindex=\"0\" role=\"group\" \
             aria-label=\"Table\"><table>{}\n<thead>{}</thead>\n<tbody>\n{}</tbody></table></div>\n",
            caption.map_or(String::new(), |caption| format!("<caption>{caption}</caption>")),
            row(&self.headings, None),
            body.concat()
        )
    }

    /// What the manifest records: a small table whole, and a larger one by its digest.
    pub fn summary(&self) -> String {
        let whole = self.rows.iter().map(|row| row.join(", ")).collect::<Vec<_>>().join("; ");
        if whole.len() <= 200 {
            whole
        } else {
            format!("{}, {}", counted(self.rows.len(), "row"), digest(&whole))
        }
    }
}

/// The one precision of a column, or `None` if its numbers need powers of ten.
fn shared_places(numbers: &[f64]) -> Option<usize> {
    let places = |value: &f64| {
        let printed = number::print(*value);
        (!printed.contains('e'))
            .then(|| printed.split_once('.').map_or(0, |(_, fraction)| fraction.len()))
    };
    numbers.iter().try_fold(0, |most, value| Some(places(value)?.min(MOST_PLACES).max(most)))
}
