//! Any bytes as a table: as facts, every cell; and as a data set, by its first and its last column.
#![no_main]

use report::facts::{self, JsonBudget};
use report::files::table::{self, ColumnRef, Format, Purpose};
use report::files::{self, Options};
use report::perceptron::data::labelled::{self, Selection};
use report::project::Content;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let content = Content::from(bytes.to_vec());
    let read = files::read("table.csv", &content, &Options::default());
    if let Err(problem) = read.and_then(|read| facts::json(&read.fact, &mut JsonBudget::default()))
    {
        problem.render(false);
    }
    let read = |label: &ColumnRef| {
        let purpose = Purpose::Data { label: label.clone() };
        table::read("table.csv", &content, &Format::default(), &purpose).ok()
    };
    let Some(first) = read(&ColumnRef::Number(1)) else { return };
    for label in [1, first.columns().len()].map(ColumnRef::Number) {
        let Some(table) = read(&label) else { continue };
        let selection =
            Selection { label, positive: None, negative: None, features: None, categorical: true };
        if let Err(problem) = labelled::contrasts(&table, &selection) {
            problem.render(false);
        }
    }
});
