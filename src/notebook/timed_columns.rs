//! Takes the timings out of a table, such as the `fit_time` of scikit-learn's cross-validation.
//!
//! A result that is taken for a timing would change unseen, so a row must fit its headings exactly.

use std::borrow::Cow;

use crate::text::is_among;

const TASKS: &str = "fit score train training inference predict wall remaining";

#[derive(Default)]
pub struct TimedColumns {
    /// For each cell of a row of the table that is being read. Empty outside such a table.
    are_timed: Vec<bool>,
    /// Which cells of its first row were numbers. A row's name may be either, as `min` and `25%` are.
    are_numbers: Option<Vec<bool>>,
}

impl TimedColumns {
    /// The next line of an output, without its timings, and without the spacing that follows their width.
    pub fn remove<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        if self.are_timed.is_empty() && !line.contains("time") && !line.contains("Time") {
            return line.into();
        }
        let is_cell = |cell: &&str| !["", "\\"].contains(cell);
        let mut cells: Vec<&str> = line.split("  ").map(str::trim).filter(is_cell).collect();
        let is_number = |cell: &&str| cell.starts_with(|first: char| first.is_ascii_digit());
        let are_numbers: Vec<bool> = cells.iter().map(is_number).collect();
        match &cells[..] {
            // The table lies on its side.
            [name, values @ ..]
                if is_timing(name) && !values.is_empty() && values.iter().all(is_number) =>
            {
                cells.truncate(1)
            }
            [_, _, ..]
                if cells.iter().any(|cell| is_timing(cell)) && !are_numbers.contains(&true) =>
            {
                // pandas gives its index no heading. A log that is laid out by hand has no index.
                let index = cells.iter().any(|cell| cell.ends_with("_time")).then_some(false);
                let are_timed =
                    index.into_iter().chain(cells.iter().map(|cell| is_timing(cell))).collect();
                *self = Self { are_timed, are_numbers: None };
            }
            [_, ..]
                if cells.len() == self.are_timed.len()
                    && self.are_numbers.get_or_insert_with(|| are_numbers.clone())[1..]
                        == are_numbers[1..] =>
            {
                let timed = cells
                    .iter_mut()
                    .zip(&self.are_timed)
                    .filter(|(cell, is_timed)| **is_timed && is_number(cell));
                timed.for_each(|(cell, _)| *cell = "…");
            }
            // pandas names its index on a line of its own.
            [_] if self.are_numbers.is_none() => return line.into(),
            _ => {
                *self = Self::default();
                return line.into();
            }
        }
        cells.join("  ").into()
    }
}

/// Such as `mean_fit_time` or `Remaining Time`.
fn is_timing(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    let mut words = lower.rsplit(['_', ' ']);
    heading.matches(' ').count() < 2
        && words.next() == Some("time")
        && words.next().is_some_and(|task| is_among(TASKS, task))
}
