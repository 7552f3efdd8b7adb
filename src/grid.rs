//! A table's cells as HTML, with each column's decimal points in line.

use crate::number::{self, counted};
use crate::text::{digest, escape};

/// Past this many places, padding a column would hide its numbers among zeros.
const MOST_PLACES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Number(f64),
    /// A number that a filter has already printed.
    Printed(String),
    Text(String),
    Absent,
}

#[derive(Clone)]
pub struct Grid {
    headings: Vec<String>,
    is_numeric: Vec<bool>,
    rows: Vec<Vec<String>>,
    /// The row before which others are left out, and what to say there.
    pub gap: Option<(usize, String)>,
}

impl Grid {
    /// `least_places` gives a column of decimals at least so many.
    pub fn new(
        headings: Vec<String>,
        cells: &[Vec<Cell>],
        least_places: impl Fn(usize) -> usize,
    ) -> Self {
        let mut rows = vec![Vec::new(); cells.len()];
        let mut is_numeric = Vec::new();
        for column in 0..headings.len() {
            let each = || cells.iter().map(|row| &row[column]);
            let needed = each()
                .filter_map(|cell| {
                    if let Cell::Number(value) = cell { Some(places(*value)) } else { None }
                })
                .max();
            let shared = needed
                .filter(|places| (1..=MOST_PLACES).contains(places))
                .map(|places| places.max(least_places(column)));
            // Classes called 0 and 1 line up as numbers do.
            let is_words =
                |cell: &Cell| matches!(cell, Cell::Text(text) if text.parse::<i64>().is_err());
            is_numeric.push(!each().any(is_words));
            for (row, cell) in rows.iter_mut().zip(each()) {
                row.push(match cell {
                    Cell::Number(value) => shared.map_or_else(
                        || number::print(*value),
                        |places| number::fixed(*value, places),
                    ),
                    Cell::Printed(text) | Cell::Text(text) => text.clone(),
                    Cell::Absent => "–".to_owned(),
                });
            }
        }
        Self { headings, is_numeric, rows, gap: None }
    }

    pub fn html(&self, caption: Option<&str>) -> String {
        let row = |cells: &[String], tag: &str| {
            let cell = |(text, &is_numeric): (&String, &bool)| {
                format!(
                    "<{tag}{}>{}</{tag}>",
                    if is_numeric { " class=\"number\"" } else { "" },
                    escape(text)
                )
            };
            format!(
                "<tr>{}</tr>\n",
                cells.iter().zip(&self.is_numeric).map(cell).collect::<String>()
            )
        };
        let mut body: Vec<String> = self.rows.iter().map(|cells| row(cells, "td")).collect();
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
            row(&self.headings, "th"),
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

fn places(value: f64) -> usize {
    let printed = number::print(value);
    if printed.contains('e') {
        usize::MAX
    } else {
        printed.split_once('.').map_or(0, |(_, fraction)| fraction.len())
    }
}
