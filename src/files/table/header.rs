//! Tells titles, the header and a row of units from the first row of data.
//!
//! A wrong guess must not lose a row in silence. So a record that could be data with a typo is
//! either left as data, where the typo is reported, or called ambiguous.

use std::collections::BTreeSet;
use std::ops::Range;

use super::names;
use super::records::{Delimited, Record};
use super::sample::{Holds, Sample, is_value, is_word, value};
use crate::text::{is_among, unpadded};

/// A header is looked for among this many records.
const TOP_RECORDS: usize = 50;
/// A cell made only of these is a heading, even beside numbers.
const HEADING_WORDS: &str = "algorithm category class classes dataset diagnosis group id label \
    labels method metric model name outcome response result species target type variable";

/// Positions are those of records in the sample.
pub struct Layout {
    pub header: Option<usize>,
    /// How many records the header has, as in `acc` above `mean`.
    pub levels: usize,
    /// The record under those in which pandas names the columns of its index.
    pub index_names: Option<usize>,
    /// One past the sample if there are no rows.
    pub first_row: usize,
    /// How many fields a row has.
    pub width: usize,
    /// R leaves the column of row names out of the header.
    unnamed_first: bool,
}

/// A record that could be the header or the first row.
pub struct Ambiguous(pub usize);

/// `label` is what the author calls the label column.
pub fn find(
    sample: &Sample,
    given: Option<bool>,
    label: Option<&str>,
) -> Result<Layout, Ambiguous> {
    let first = first_record(sample);
    let label = label.filter(|name| is_word(name)).map(names::fold);
    let has_label = |record: usize| {
        label
            .as_ref()
            .is_some_and(|label| sample.filled(record).any(|cell| names::fold(cell) == *label))
    };
    let header = match (given, row_of_names(sample, has_label)) {
        (Some(false), _) => None,
        (_, Some(names)) => Some(names),
        (Some(true), None) => Some(first),
        (None, None) if has_label(first) && sample.recurring(first, Holds::Text) == 0 => {
            Some(first)
        }
        (None, None) => is_header(sample, first).ok_or(Ambiguous(first))?.then_some(first),
    };
    let Some(header) = header else { return Ok(Layout::without_header(first, sample.width)) };
    let layout = Layout::under(sample, header, || has_row_names(sample, header));
    Ok(Layout { first_row: header + 1 + usize::from(is_units(sample, header + 1)), ..layout })
}

impl Layout {
    pub fn without_header(first_row: usize, width: usize) -> Self {
        Self { header: None, levels: 0, index_names: None, first_row, width, unnamed_first: false }
    }

    /// Rows that start right under a header of one record.
    pub fn under(sample: &Sample, header: usize, has_row_names: impl Fn() -> bool) -> Self {
        let (fields, width) = (sample.records[header].fields, sample.width);
        let named =
            sample.cells[header].iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        let filled = sample
            .columns
            .iter()
            .rposition(|&holds| holds != Holds::Nothing)
            .map_or(0, |at| at + 1);
        let unnamed_first = fields + 1 == width && filled == width && has_row_names();
        // Separators may trail from the header or from the rows. Any other difference is an error.
        let width =
            if !unnamed_first && (named > width || filled > fields) { fields } else { width };
        Self {
            header: Some(header),
            levels: 1,
            unnamed_first,
            ..Self::without_header(header + 1, width)
        }
    }

    /// The records that the header takes up.
    pub fn header_records(&self) -> Range<usize> {
        self.header
            .map_or(0..0, |top| top..top + self.levels + usize::from(self.index_names.is_some()))
    }

    /// What the header says of each field. `acc` above `mean` is `acc_mean`.
    pub fn headings(&self, file: Delimited, records: &[Record]) -> Vec<Option<String>> {
        let Some(top) = self.header else { return vec![None; self.width] };
        let cells = |record: usize| {
            let written = file.fields(records[record].span.start).enumerate().map(|(at, field)| {
                let text = field.text();
                let text = text.strip_prefix("# ").filter(|_| at == 0).unwrap_or(&text);
                unpadded(text)
            });
            Vec::from_iter(self.unnamed_first.then(String::new).into_iter().chain(written))
        };
        let mut levels: Vec<_> = (top..top + self.levels).map(cells).collect();
        // A group's name is written once, above the first of its columns.
        if let [groups, names] = &mut levels[..]
            && !groups.windows(2).any(|pair| !pair[0].is_empty() && pair[0] == pair[1])
        {
            for field in 1..groups.len().min(names.len()) {
                if groups[field].is_empty()
                    && !names[field].is_empty()
                    && !names[field - 1].is_empty()
                {
                    groups[field] = groups[field - 1].clone();
                }
            }
        }
        let index_names = self.index_names.map(cells).unwrap_or_default();
        let heading = |field: usize| {
            let mut parts: Vec<&str> =
                levels.iter().filter_map(|level| level.get(field)).map(String::as_str).collect();
            parts.retain(|part| !part.is_empty());
            // A heading that is merged down the levels is said once.
            parts.dedup_by(|lower, upper| lower == upper && is_word(upper));
            let own = index_names.get(field).filter(|name| !name.is_empty());
            Some(own.cloned().unwrap_or_else(|| parts.join("_")))
        };
        (0..self.width).map(heading).collect()
    }
}

/// The first of the records above a header, if they are a table of their own and no title.
pub fn table_above(sample: &Sample, header: usize) -> Option<usize> {
    let has_cells =
        |&at: &usize| !sample.file.is_comment(&sample.records[at]) && sample.filled(at).count() > 1;
    let above: Vec<usize> = (0..header).filter(has_cells).collect();
    let (&top, rows) = above.split_first()?;
    // Export details, such as `Rows,12`, start with a word, and share no name with the header.
    let is_plainly_row = |&row: &usize| sample.filled(row).all(is_value);
    let has_its_names = sample.filled(top).all(|name| sample.cells[header].contains(&name));
    let is_table = rows.iter().any(is_plainly_row) || (!rows.is_empty() && has_its_names);
    (is_table && !sample.filled(top).any(is_value)).then_some(top)
}

fn is_full(sample: &Sample, record: usize) -> bool {
    sample.filled(record).count() * 2 > sample.usually_filled
}

fn is_row(sample: &Sample, record: usize) -> bool {
    record < sample.records.len()
        && sample.records[record].fields == sample.width
        && sample.count_numeric(record, is_value) > sample.count_numeric(record, is_word)
}

/// numpy writes its header as the last comment, and others start theirs with `#`.
pub fn is_remark(sample: &Sample, at: usize) -> bool {
    let record = &sample.records[at];
    let precedes_data = || {
        sample.records.get(at + 1).is_some_and(|next| !sample.file.is_comment(next))
            && (sample.filled(at + 1).any(is_value) || sample.recurring(at + 1, Holds::Text) > 0)
    };
    sample.file.is_comment(record)
        && (record.fields != sample.width
            || sample.width == 1
            || (sample.cells[at][0].starts_with("# ") && !precedes_data()))
}

/// The usual header: words above numeric columns, with no row of data before it.
fn row_of_names(sample: &Sample, has_label: impl Fn(usize) -> bool) -> Option<usize> {
    let count = sample.records.len();
    let is_names = |at: usize| {
        let words = sample.count_numeric(at, is_word);
        !is_remark(sample, at)
            && is_full(sample, at)
            && sample.records[at].fields + 1 >= sample.width
            && words > 0
            && !sample.filled(at).any(is_value)
            && sample.recurring(at, Holds::Text) == 0
    };
    let distinct = |at: usize| sample.filled(at).collect::<BTreeSet<_>>().len();
    let (mut best, mut rows) = (None, 0);
    for at in 0..count.min(TOP_RECORDS) {
        // Export details such as `Rows,12` can pass for rows of a narrow table, but a gap follows.
        let opens_block = sample.is_set_apart(at) && at + 1 < count && !sample.is_set_apart(at + 1);
        if is_row(sample, at) && sample.filled(at).count() >= sample.usually_filled {
            rows += 1;
        } else if (rows == 0 || (opens_block && rows < 3 && sample.width < 3)) && is_names(at) {
            // Titles and group names have fewer different names than the header under them.
            let outranks = |above: usize| {
                let is_title = (has_label(at) && !has_label(above))
                    || (is_spaced(sample, above) && !is_spaced(sample, at));
                let could_be_units = is_units(sample, at) && stands_under(sample, at, above);
                (distinct(at) > distinct(above) && !could_be_units)
                    || (distinct(at) == distinct(above) && opens_block && !could_be_units)
                    || (distinct(at) >= distinct(above) && is_title)
            };
            if best.is_none_or(outranks) {
                best = Some(at);
            }
        }
    }
    best
}

/// Whether a space follows each comma of a record, as in a sentence.
pub fn is_spaced(sample: &Sample, record: usize) -> bool {
    let mut later = sample.file.fields(sample.records[record].span.start).skip(1);
    sample.file.delimiter == b','
        && later.all(|field| sample.file.text[field.start..].starts_with(' '))
}

/// Whether a record follows another with no gap, and has nothing where that one has nothing.
fn stands_under(sample: &Sample, record: usize, above: usize) -> bool {
    let is_named =
        |column: usize| sample.cells[above].get(column).is_some_and(|name| !name.is_empty());
    let mut cells = sample.cells[record].iter().enumerate();
    !sample.is_set_apart(record)
        && cells.all(|(column, cell)| is_named(column) || !cell.contains(char::is_alphabetic))
}

fn is_heading(cell: &str) -> bool {
    let words = names::words(cell);
    !words.is_empty() && words.iter().all(|word| is_among(HEADING_WORDS, word))
}

/// The first record that is part of the table, be it a header or a row.
fn first_record(sample: &Sample) -> usize {
    let starts_table = |&at: &usize| {
        !is_remark(sample, at)
            && is_full(sample, at)
            && (sample.records[at].fields + 1 >= sample.width)
    };
    let mut first = (0..sample.records.len()).find(starts_table).unwrap_or(0);
    // A title has no claim on a short or sparse row, or on a header with too few names.
    while first > 0 && is_row(sample, first) && !is_remark(sample, first - 1) {
        let (above, fields) = (first - 1, sample.records[first - 1].fields);
        let cells = sample.filled(above);
        let (filled, values) =
            (cells.clone().count(), cells.clone().filter(|cell| is_value(cell)).count());
        let is_terse = !sample.is_set_apart(first) && !cells.clone().any(|cell| cell.contains(' '));
        let sparse = fields == sample.width && (filled > 1 || sample.cells[above][0].is_empty());
        if !(values * 2 > filled
            || sparse
            || (is_terse && (filled > 1 || (fields, sample.width) == (1, 2))))
        {
            break;
        }
        first = above;
    }
    first
}

/// Judges a record that is not the usual header. `None` if it could be either.
fn is_header(sample: &Sample, record: usize) -> Option<bool> {
    let numbers: Vec<f64> = sample.filled(record).filter_map(value).collect();
    let words = sample.count_numeric(record, is_word);
    let recurring = sample.recurring(record, Holds::Text);
    let texts = sample.under(record, Holds::Text).filter(|(_, cell)| !cell.is_empty());
    if !sample.columns.contains(&Holds::Numbers) {
        return Some(recurring * 2 <= texts.count());
    }
    if sample.records[record].fields != sample.width && !counts_from(0.0, &numbers) {
        return Some(numbers.len() * 2 < sample.filled(record).count());
    }
    if numbers.is_empty() {
        let is_blank = sample.count_numeric(record, |cell| !cell.is_empty()) == 0;
        return match (words, recurring) {
            (0, _) => Some(is_blank && recurring == 0),
            (1, 1..) => None,
            _ => Some(true),
        };
    }
    if recurring > 0 {
        return Some(false);
    }
    if sample.filled(record).any(is_heading) {
        // `model,0.9` could as well be a row, above `baseline,0.7`.
        return (sample.width > 2).then_some(true);
    }
    // A word that a column of a few classes never has again is its name, or a class of one row.
    let varieties = texts.clone().map(|(column, _)| sample.variety(record, column));
    let classes =
        varieties.filter(|(different, all)| different * 2 <= *all).map(|pair| pair.0).max();
    let names_classes = classes.is_some();
    let is_integer = |cell: &str| !is_value(cell) || cell.bytes().all(|byte| byte.is_ascii_digit());
    let integers = sample.filled(record).all(is_integer);
    let counts = integers && (counts_from(0.0, &numbers) || counts_from(1.0, &numbers));
    let rises = numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b);
    let falls = numbers.is_sorted_by(|a, b| a > b);
    if words == 0 && names_classes {
        let is_unlike_rows = (rises && stands_out(sample, record))
            || (counts && (numbers.len() >= 6 || (numbers.len() > 2 && !fits(sample, record))));
        return match classes {
            // Without this record, the column would have nothing to tell apart.
            Some(1) => (!is_unlike_rows).then_some(false),
            _ if is_unlike_rows => Some(true),
            _ => (!rises && !falls).then_some(false),
        };
    }
    if counts && (words > 0 || numbers[0] == 0.0) {
        // pandas numbers its columns. In a narrow table of small integers, so might a row.
        let could_be_row = numbers.len() < 6 && !names_classes && fits(sample, record);
        return (!could_be_row).then_some(true);
    }
    let is_series = (rises && integers) || (numbers.len() > 7 && (rises || falls));
    let numbers_recur = sample.recurring(record, Holds::Numbers) > 0;
    if words > numbers.len().max(1)
        || (words > 0 && is_series && !fits(sample, record))
        || (words > 0 && names_classes)
        || (words >= numbers.len() && !numbers_recur)
    {
        return Some(true);
    }
    let could_be_years = is_series && texts.count() > 0 && stands_out(sample, record);
    (words == 0 && !could_be_years).then_some(false)
}

fn counts_from(start: f64, numbers: &[f64]) -> bool {
    numbers.len() > 1
        && numbers.iter().zip(0..).all(|(&number, step)| number == start + f64::from(step))
}

/// Whether each of a record's integers could belong to its column.
fn fits(sample: &Sample, record: usize) -> bool {
    sample.under(record, Holds::Numbers).all(|(column, cell)| {
        let mut below = sample.below(record, column).filter_map(value);
        value(cell).is_some_and(|own| {
            below.clone().all(|other| other.fract() == 0.0) && below.any(|other| other >= own)
        })
    })
}

/// Whether each of a record's numbers is far above the rest of its column.
fn stands_out(sample: &Sample, record: usize) -> bool {
    sample.under(record, Holds::Numbers).all(|(column, cell)| {
        let mut below = sample.below(record, column).filter_map(value);
        value(cell).is_some_and(|own| below.all(|other| own >= 2.0 * other.abs()))
    })
}

/// Units stand under numeric columns and leave the others empty. A row of dashes passes too.
pub fn is_units(sample: &Sample, record: usize) -> bool {
    if record + 1 >= sample.records.len() || sample.records[record].fields != sample.width {
        return false;
    }
    let bracketed = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    let is_rule = |cell: &str| cell.bytes().all(|byte| matches!(byte, b'-' | b':' | b'='));
    let units: Vec<&str> = sample
        .under(record, Holds::Numbers)
        .map(|(_, cell)| cell)
        .filter(|cell| is_word(cell))
        .collect();
    let longest = if units.len() > 1 { 10 } else { 5 };
    let is_unit = |cell: &&str| {
        bracketed(cell)
            || is_rule(cell)
            || (cell.chars().count() <= longest
                && !cell.starts_with(|c: char| c == '#' || c.is_ascii_digit()))
    };
    sample.width > 1
        && sample.count_numeric(record, is_value) == 0
        && !units.is_empty()
        && units.iter().all(is_unit)
        && sample.under(record, Holds::Text).all(|(_, cell)| is_rule(cell) || bracketed(cell))
}

fn has_row_names(sample: &Sample, header: usize) -> bool {
    let (different, all) = sample.variety(header, 0);
    let is_name = |name| value(name).is_none_or(|number| number.fract() == 0.0);
    sample.width > 2 && all > 2 && different == all && sample.below(header, 0).all(is_name)
}
