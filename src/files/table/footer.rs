//! Finds the footnotes and the row of totals below a table.

use super::Purpose;
use super::records::Delimited;
use super::sample::is_value;

const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "summe", "gesamt"];
const FOOTNOTES: [&str; 8] =
    ["source:", "sources:", "note:", "notes:", "* ", "©", "exported ", "generated "];

pub fn is_total(cell: &str) -> bool {
    TOTALS.iter().any(|word| word.eq_ignore_ascii_case(cell.trim_end_matches(':')))
}

/// How many of the records at `starts`, which are on `lines`, come before the footer.
pub fn rows_above(
    file: Delimited,
    starts: &[u32],
    lines: &[u32],
    width: usize,
    purpose: &Purpose,
) -> usize {
    if width == 1 {
        return starts.len();
    }
    let record = |row: usize| file.record(starts[row] as usize, lines[row] as usize);
    let filled = |row: usize| {
        file.fields(starts[row] as usize).map(|field| field.raw).filter(|cell| !cell.is_empty())
    };
    let opening = |row: usize| filled(row).next().unwrap_or_default().to_lowercase();
    let is_footnote = |row: usize| FOOTNOTES.iter().any(|word| opening(row).starts_with(word));
    let is_prose = |&row: &usize| {
        let is_lone_text = filled(row).count() == 1 && !filled(row).any(is_value);
        is_lone_text || (is_footnote(row) && record(row).fields != width)
    };
    // A row that was cut short is lone text too, so a footer must also announce itself.
    let announces = |&row: &usize| {
        let text = opening(row);
        let is_set_apart = lines[row] as usize > record(row - 1).last_line + 1;
        is_footnote(row)
            || (is_set_apart && text.contains(' '))
            || text.starts_with("# ")
            || (text.starts_with('(') && text.contains(" row"))
    };
    let prose = (1..starts.len()).rev().take_while(is_prose);
    let rows = prose.filter(announces).last().unwrap_or(starts.len());
    if *purpose == Purpose::Facts {
        return rows;
    }
    // Where "sum" is one of a column's values, or has a class beside it, it is data.
    let opens_total = |row: usize| is_total(&opening(row));
    // A full row is data unless it is the sum.
    let is_own_value = |row: usize| {
        let last = |row: usize| filled(row).last()?.trim().parse::<f64>().ok();
        let sum = || (0..row).map(last).sum::<Option<f64>>().zip(last(row));
        filled(row).count() == width
            && !filled(0).next().is_some_and(is_value)
            && sum().is_some_and(|(sum, own)| (sum - own).abs() > 0.01 * own.abs())
    };
    let has_total = rows > 2
        && opens_total(rows - 1)
        && filled(rows - 1).skip_while(|cell| is_total(cell)).all(is_value)
        && !(0..rows - 1).any(opens_total)
        && (opening(rows - 1) != "sum" || filled(0).next().is_some_and(is_value))
        && !is_own_value(rows - 1);
    rows - usize::from(has_total)
}
