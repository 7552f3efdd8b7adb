//! Any bytes as a table: as facts, every cell; and as a data set, by its first and its last column.
#![no_main]

use report::files::table::{self, ColumnRef, Format, Purpose, Table};
use report::perceptron::data::labelled::{self, Selection};

fn read(bytes: &[u8], purpose: &Purpose) -> Option<Table> {
    let table = table::read("table.csv", bytes.to_vec(), &Format::default(), purpose);
    table.map_err(|problem| problem.render(false)).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(facts) = read(bytes, &Purpose::Facts) else { return };
    let width = facts.columns().len();
    if facts.check().is_ok() {
        for column in (0..width).filter(|&column| facts.check_column(column).is_ok()) {
            for row in 0..facts.len() {
                facts.cell(row, column);
            }
        }
    }
    for label in [1, width].map(ColumnRef::Number) {
        let Some(table) = read(bytes, &Purpose::Data { label: label.clone() }) else { continue };
        let selection =
            Selection { label, positive: None, negative: None, features: None, categorical: true };
        if let Err(problem) = labelled::contrasts(&table, &selection) {
            problem.render(false);
        }
    }
});
