//! The header of a table of results: its first row, unless that is plainly a title.

use super::super::header::{Ambiguous, Layout, is_remark, is_spaced, is_units};
use super::super::sample::{Holds, Sample, is_value, is_word, value};
use crate::text::is_among;

/// What pandas' `agg` writes below a column's name.
const STATISTICS: &str = "count first last max mean median min nunique sem size std sum var";
/// A header has at most this many rows, and one more that names pandas' index.
const MOST_LEVELS: usize = 4;

pub fn find(sample: &Sample, given: Option<bool>) -> Result<Layout, Ambiguous> {
    let count = sample.records.len();
    let first = (0..count).find(|&at| !is_above_table(sample, at)).unwrap_or(0);
    let width = sample.width;
    if given == Some(false) {
        // The last comment above numpy's rows would have been their header.
        let is_comment = sample.cells[first][0].starts_with("# ");
        return Ok(Layout::without_header(first + usize::from(is_comment), width));
    }
    if given.is_none() && (could_be_numbers_only(sample, first) || is_like_a_row(sample, first)) {
        return Err(Ambiguous(first));
    }
    let mut layout = Layout::under(sample, first, || {
        let (different, all) = sample.variety(first, 0);
        let is_name = |name| value(name).is_none_or(|number| number.fract() == 0.0);
        different == all && sample.below(first, 0).all(is_name)
    });
    let levels = levels(sample, first);
    layout.index_names = Some(first + levels).filter(|&at| levels > 1 && names_index(sample, at));
    layout.levels = levels;
    layout.first_row = first + levels + usize::from(layout.index_names.is_some());
    // Bare units leave the columns of text blank, where a row would have its name.
    let has_text = sample.columns.contains(&Holds::Text);
    let next = layout.first_row;
    layout.first_row +=
        usize::from(is_rule_or_units(sample, next) || (has_text && is_units(sample, next)));
    Ok(layout)
}

fn is_above_table(sample: &Sample, at: usize) -> bool {
    let next = at + 1;
    if next == sample.records.len() {
        return false;
    }
    if sample.file.is_comment(&sample.records[at]) {
        let heads_one_column = sample.width == 1 && sample.filled(next).any(is_value);
        return is_remark(sample, at) && !heads_one_column;
    }
    if sample.width == 1 {
        return sample.is_set_apart(next) && is_names(sample, next);
    }
    if names_groups(sample, at) {
        return false;
    }
    let used = |column: &usize| sample.columns[*column] != Holds::Nothing;
    let last_used = (0..sample.width).rfind(used).unwrap_or(0);
    let is_short = |at: usize| sample.cells[at].get(last_used).is_none_or(|cell| cell.is_empty());
    let is_lone = is_short(at) && sample.filled(at).count() == 1;
    let header = (next..sample.records.len()).find(|&below| !is_short(below));
    let is_over_names = header.is_some_and(|header| is_names(sample, header));
    (is_lone && ((0..sample.width).filter(used).count() > 2 || !sample.filled(next).any(is_value)))
        || (is_over_names && (is_short(at) || is_sentence(sample, at)))
}

/// Words above every column of numbers.
fn is_names(sample: &Sample, record: usize) -> bool {
    sample.count_numeric(record, is_word) > 0 && !sample.filled(record).any(is_value)
}

/// A title with as many commas as a row has is told by the spaces after them, or the gap below.
fn is_sentence(sample: &Sample, record: usize) -> bool {
    sample.is_set_apart(record + 1) || (is_spaced(sample, record) && !is_spaced(sample, record + 1))
}

/// A file with no header at all, as numpy writes one, must not lose its first row in silence.
fn could_be_numbers_only(sample: &Sample, record: usize) -> bool {
    let cells = sample.cells[record].iter();
    let Some(numbers) = cells.map(|cell| value(cell)).collect::<Option<Vec<f64>>>() else {
        return false;
    };
    let is_whole = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
    let counts = numbers.iter().zip(0..).all(|(&number, column)| number == f64::from(column));
    let mut below = sample.cells[record + 1..].iter().flatten();
    let is_unlike_rows = numbers.len() > 1
        && numbers.is_sorted_by(|a, b| a < b)
        && below.any(|cell| !is_whole(cell))
        && sample.cells.get(record + 1).is_some_and(|next| !next.iter().all(|cell| is_whole(cell)));
    !(sample.filled(record).all(is_whole) && (counts || is_unlike_rows))
}

/// Numbers above numbers, and a word that its column has again, as in `5.1,3.5,setosa`.
fn is_like_a_row(sample: &Sample, record: usize) -> bool {
    let has_level_below = levels(sample, record) > 1;
    sample.count_numeric(record, is_value) > 0
        && sample.count_numeric(record, is_word) == 0
        && sample.recurring(record, Holds::Text) > 0
        && !has_level_below
}

/// Whether a record names groups of the columns right below it, as `group,Age,,Race,` does `,young,old,…`.
fn names_groups(sample: &Sample, record: usize) -> bool {
    let (own, next) = (&sample.cells[record], record + 1);
    next + 1 < sample.records.len()
        && own.len() == sample.width
        && sample.filled(record).count() > 2
        && !own[0].is_empty()
        && !sample.filled(record).any(is_value)
        && !sample.is_set_apart(next)
        && sample.cells[next][0].is_empty()
        && is_names(sample, next)
        && !is_rule_or_units(sample, next)
        && own
            .iter()
            .zip(&sample.cells[next])
            .any(|(own, below)| own.is_empty() && !below.is_empty())
}

/// How many rows the header has. pandas writes one for each level of its columns' names.
fn levels(sample: &Sample, top: usize) -> usize {
    if names_groups(sample, top) {
        return 2;
    }
    let cells = &sample.cells;
    let repeats = cells[top].windows(2).any(|pair| !pair[0].is_empty() && pair[0] == pair[1]);
    let starts_blank = |at: usize| from_left(sample, at).first().is_none_or(|cell| cell.is_empty());
    let is_indexed = starts_blank(top);
    let is_level = |at: usize| {
        let is_blank_first = starts_blank(at);
        let heads_numbers =
            is_names(sample, at) && cells[at] != cells[top] && !is_rule_or_units(sample, at);
        // After `reset_index`, the first column has a name, and only the header leaves it blank.
        let is_only_gap = is_blank_first && sample.below(at, 0).all(|cell| !cell.is_empty());
        let are_statistics = sample.filled(at).all(|cell| is_among(STATISTICS, cell));
        (repeats && (heads_numbers || is_only_gap || (is_indexed && is_blank_first)))
            || (heads_numbers && is_blank_first && (is_indexed || are_statistics))
    };
    let end = sample.records.len().saturating_sub(1).min(top + MOST_LEVELS + 1);
    let is_row = |at: &usize| sample.records[*at].fields == sample.width;
    let mut below = (top + 1..end).take_while(is_row);
    // Levels that have names of their own, or numbers for labels, show by the row that ends them.
    let ending = below.clone().skip(1).find(|&at| names_index(sample, at));
    match ending {
        Some(ending) if repeats => ending - top,
        _ => 1 + below.by_ref().take_while(|&at| is_level(at) && !names_index(sample, at)).count(),
    }
}

/// A record's cells, without the blank columns that a sheet may start with.
fn from_left<'a>(sample: &'a Sample, record: usize) -> &'a [&'a str] {
    let firsts = sample.cells.iter().filter_map(|row| row.iter().position(|cell| !cell.is_empty()));
    sample.cells[record].get(firsts.min().unwrap_or(0)..).unwrap_or_default()
}

/// Whether a record has words in its first cells and nothing after them.
fn names_index(sample: &Sample, record: usize) -> bool {
    let cells = from_left(sample, record);
    let named = cells.iter().take_while(|cell| is_word(cell)).count();
    (1..cells.len()).contains(&named)
        && cells[named..].iter().all(|cell| cell.is_empty())
        && sample.recurring(record, Holds::Text) == 0
}

/// Dashes, as under a Markdown header, or units in brackets, such as `(mm)`.
fn is_rule_or_units(sample: &Sample, record: usize) -> bool {
    let is_rule = |cell: &str| cell.len() > 1 && cell.bytes().all(|byte| b"-:=".contains(&byte));
    let is_unit = |cell: &str| {
        let within = cell.strip_prefix(['(', '[']).and_then(|cell| cell.strip_suffix([')', ']']));
        within.is_some_and(|unit| !unit.starts_with(|first: char| first.is_ascii_digit()))
            || super::spelling::is_unit(cell)
    };
    record + 1 < sample.records.len()
        && (sample.cells[record]
            .iter()
            .all(|cell| is_rule(cell) || sample.file.delimiter == b'|' && cell.is_empty())
            || (is_names(sample, record) && sample.filled(record).all(is_unit)))
}
