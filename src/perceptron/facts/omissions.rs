//! What the reading of a table left out, in the words that the ledger and the terminal share.

use crate::facts::Remarks;
use crate::number::{count, counted};
use crate::perceptron::data::labelled::Reading;
use crate::text::{self, some_of};

/// A line in a terminal names this many columns at most.
pub const NAMED: usize = 8;
const LONGEST_NAME: usize = 60;
/// Once this share of the rows is dropped, a terminal names the columns that did it.
const MANY_LOST: f64 = 0.05;
/// At this share, a build warns.
const MUCH_LOST: f64 = 0.2;

pub fn remark(remarks: &mut Remarks, name: &str, file: &str, reading: &Reading) {
    let section = format!("[data.{name}]");
    let columns = |most| {
        let caution = giveaways(reading, most).map(|leak| format!("caution: {leak}"));
        [skipped(reading, most), merged(reading, most), caution].into_iter().flatten()
    };
    let lost = dropped_rows(reading).map(|line| line + &culprits(reading, usize::MAX));
    remarks.passed_over(&section, file, &reading.ignored_lines);
    remarks.all.add(&section, file, columns(usize::MAX).chain(lost));
    remarks.notes.add(&section, file, columns(NAMED));
    if has_lost(reading, MANY_LOST) {
        let is_much = has_lost(reading, MUCH_LOST);
        let list = if is_much { &mut remarks.warnings } else { &mut remarks.notes };
        list.add(&section, file, dropped(reading, "features"));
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

pub fn merged(reading: &Reading, most: usize) -> Option<String> {
    let classes = reading.merged_classes().filter_map(|class| {
        let others = some_of(class.also_spelt.iter().map(|other| name(other)).collect(), most)?;
        Some(format!("{} (also spelt {others})", name(&class.name)))
    });
    Some(format!("merged labels: {}", some_of(classes.collect(), most)?))
}

pub fn giveaways(reading: &Reading, most: usize) -> Option<String> {
    let verb = if reading.giveaways.len() == 1 { "alone gives" } else { "each give" };
    let columns = some_of(reading.giveaways.iter().map(|column| name(column)).collect(), most)?;
    Some(format!("{columns} {verb} the label away"))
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
