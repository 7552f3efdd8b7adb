//! What the reading of each file left out, in the words that the ledger and the terminal share.

use std::collections::BTreeMap;

use crate::files::table::Reading;
use crate::number::{count, counted};
use crate::text;

/// A line in a terminal names this many columns at most.
pub const NAMED: usize = 8;
const LONGEST_NAME: usize = 60;
const LISTED_LINES: usize = 50;
/// Once this share of the rows is dropped, a terminal names the columns that did it.
const MANY_LOST: f64 = 0.05;
/// At this share, a build warns.
const MUCH_LOST: f64 = 0.2;

#[derive(Default)]
pub struct Omissions {
    /// Everything, for the ledger.
    pub all: Remarks,
    /// What an author should see at each build.
    pub notes: Remarks,
    pub warnings: Remarks,
}

/// Remarks on files, each said once for all the sections that it is true of.
#[derive(Default)]
pub struct Remarks(BTreeMap<(String, String), Vec<String>>);

impl Remarks {
    fn add(
        &mut self,
        section: &str,
        file: &str,
        remarks: impl IntoIterator<Item = Option<String>>,
    ) {
        for remark in remarks.into_iter().flatten() {
            self.0.entry((file.to_owned(), remark)).or_default().push(section.to_owned());
        }
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = String> {
        self.0.iter().map(|((file, remark), sections)| {
            let sections = some_of(sections.clone(), 3).unwrap_or_default();
            format!("{file} in {sections}: {remark}")
        })
    }
}

impl Omissions {
    pub(super) fn add_data(&mut self, name: &str, file: &str, reading: &Reading) {
        let section = format!("[data.{name}]");
        let columns = |most| {
            [
                skipped(reading, most),
                giveaways(reading, most).map(|leak| format!("caution: {leak}")),
            ]
        };
        let lost = dropped_rows(reading).map(|line| line + &culprits(reading, usize::MAX));
        self.all.add(&section, file, [lost, passed_over(&reading.ignored_lines)]);
        self.all.add(&section, file, columns(usize::MAX));
        self.notes.add(&section, file, columns(NAMED));
        if has_lost(reading, MANY_LOST) {
            let is_much = has_lost(reading, MUCH_LOST);
            let remarks = if is_much { &mut self.warnings } else { &mut self.notes };
            remarks.add(&section, file, [dropped(reading, "features")]);
        }
    }

    pub(super) fn add_facts(&mut self, name: &str, file: &str, ignored_lines: &[u32]) {
        self.all.add(&format!("[facts.{name}]"), file, [passed_over(ignored_lines)]);
    }
}

/// `setting` is the key or flag that chooses the features.
pub fn dropped(reading: &Reading, setting: &str) -> Option<String> {
    let mut line = dropped_rows(reading)?;
    if has_lost(reading, MANY_LOST) {
        line += &culprits(reading, NAMED);
        if reading.dropped_by_column.iter().all(|(column, _)| *column == reading.label) {
            line += "; a row needs a label";
        } else {
            line += &format!("; `{setting}` can leave a column out");
        }
    }
    Some(line)
}

pub fn skipped(reading: &Reading, most: usize) -> Option<String> {
    let columns = reading.skipped_columns.iter();
    let columns =
        columns.map(|column| format!("{} ({})", name(&column.name), column.reason.phrase()));
    Some(format!("skipped: {}", some_of(columns.collect(), most)?))
}

pub fn giveaways(reading: &Reading, most: usize) -> Option<String> {
    let verb = if reading.giveaways.len() == 1 { "alone gives" } else { "each give" };
    let columns = some_of(reading.giveaways.iter().map(|column| name(column)).collect(), most)?;
    Some(format!("{columns} {verb} the label away"))
}

fn passed_over(lines: &[u32]) -> Option<String> {
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let numbers = some_of(lines.iter().map(u32::to_string).collect(), LISTED_LINES)?;
    Some(format!("passed over: notes, units or totals on {noun} {numbers}"))
}

/// The rows that the chosen classes had, or might have had.
fn candidates(reading: &Reading) -> usize {
    reading.file_rows - reading.other_class_rows
}

fn has_lost(reading: &Reading, share: f64) -> bool {
    reading.dropped_rows as f64 >= share * candidates(reading) as f64
}

fn dropped_rows(reading: &Reading) -> Option<String> {
    let (lost, rows) = (reading.dropped_rows, counted(candidates(reading), "row"));
    (lost > 0).then(|| format!("dropped: {} of {rows} for a missing value", count(lost)))
}

fn culprits(reading: &Reading, most: usize) -> String {
    let columns = reading.dropped_by_column.iter();
    let columns = columns.map(|(column, rows)| format!("{} ({})", name(column), count(*rows)));
    some_of(columns.collect(), most).map_or_else(String::new, |columns| format!(", in {columns}"))
}

/// The name of a column or class, in quotes.
pub fn name(name: &str) -> String {
    format!("\"{}\"", text::shorten(name, LONGEST_NAME))
}

/// A list of about `most` items, that counts the rest.
pub fn some_of(mut items: Vec<String>, most: usize) -> Option<String> {
    if items.len().saturating_sub(1) > most {
        let others = items.split_off(most).len();
        items.push(format!("{} more", count(others)));
    }
    (!items.is_empty()).then(|| text::list(&items))
}
