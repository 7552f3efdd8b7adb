//! Takes the timings out of a table, such as the `fit_time` of scikit-learn's cross-validation.

use std::borrow::Cow;

/// Whether each column of the table that is being read holds timings. Empty outside such a table.
#[derive(Default)]
pub struct TimedColumns(Vec<bool>);

impl TimedColumns {
    /// The next line of an output, without its timings, and without the spacing that follows their width.
    pub fn remove<'a>(&mut self, line: &'a str, is_timing: fn(&str) -> bool) -> Cow<'a, str> {
        if self.0.is_empty() && !line.contains("time") && !line.contains("Time") {
            return line.into();
        }
        let is_cell = |cell: &&str| !["", "\\"].contains(cell);
        let mut cells: Vec<&str> = line.split("  ").map(str::trim).filter(is_cell).collect();
        let is_number = |cell: &str| cell.starts_with(|first: char| first.is_ascii_digit());
        match &cells[..] {
            // The table lies on its side.
            [name, first, ..] if is_timing(name) && is_number(first) => cells.truncate(1),
            _ if cells.iter().any(|cell| is_timing(cell)) => {
                self.0 = cells.iter().map(|cell| is_timing(cell)).collect();
            }
            // Rows start with their index, so they line up from the right.
            _ if !self.0.is_empty() && cells.len() >= self.0.len() => {
                let columns = cells.iter_mut().rev().zip(self.0.iter().rev());
                columns
                    .filter(|(cell, is_timed)| **is_timed && is_number(cell))
                    .for_each(|(cell, _)| *cell = "…");
            }
            // pandas names its index on a line of its own.
            [only] if !only.contains(|c: char| c.is_ascii_digit()) => {}
            _ => {
                self.0.clear();
                return line.into();
            }
        }
        cells.join("  ").into()
    }
}
