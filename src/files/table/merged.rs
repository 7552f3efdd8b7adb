//! A workbook keeps a merged range's value in its first cell only. A reader sees it in all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use calamine::Dimensions;

use super::records::Delimited;
use crate::limits;

/// A sheet's text with each range filled in. Rows and `columns` that hold no value of their own stay
/// empty, and a title across the table stays one cell. `None` if that is over the limits.
pub fn spread(text: &str, ranges: &[Dimensions], columns: &BTreeSet<usize>) -> Option<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let mut fills = BTreeMap::<usize, Vec<(RangeInclusive<usize>, &str)>>::new();
    let (mut work, width) = (0, columns.last()? + 1);
    for Dimensions { start, end } in ranges {
        let (top, left, right) = (start.0 as usize, start.1 as usize, end.1 as usize);
        let own = lines.get(top).map(|line| cells(line)).unwrap_or_default();
        let rows = top..lines.len().min(end.0 as usize + 1);
        work += own.len() + rows.len() * (left..width.min(right + 1)).len();
        if work > limits::CELLS {
            return None;
        }
        let is_alone = own.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let is_title = is_alone && right > left && columns.first() == Some(&left);
        if let Some(&value) = own.get(left).filter(|value| !value.is_empty() && !is_title) {
            for row in rows.filter(|&row| !lines[row].is_empty()) {
                fills.entry(row).or_default().push((left..=right.max(left), value));
            }
        }
    }
    let mut filled = String::with_capacity(text.len());
    for (row, line) in lines.into_iter().enumerate() {
        let mut own = cells(line);
        for (range, value) in fills.remove(&row).unwrap_or_default() {
            columns.range(range).for_each(|&column| own[column] = value);
        }
        if filled.len() + own.iter().map(|cell| cell.len()).sum::<usize>() > limits::UNPACKED_BYTES
        {
            return None;
        }
        filled += &own.join(",");
        filled.push('\n');
    }
    Some(filled)
}

/// With their quotes.
fn cells(line: &str) -> Vec<&str> {
    let fields = Delimited { text: line, delimiter: b',' }.fields(0);
    fields.map(|field| &line[field.start..field.end]).collect()
}
