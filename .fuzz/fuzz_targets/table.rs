//! Any bytes as a table: read, every cell, and a data set by the first and the last column.
#![no_main]

use report::data::table::{self, ColumnRef, Format, Selection};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let table = match table::read("table.csv", bytes.to_vec(), &Format::default()) {
        Ok(table) => table,
        Err(problem) => return drop(problem.render(false)),
    };
    let width = table.columns().len();
    if table.check().is_ok() {
        for cell in 0..table.len() * width {
            table.cell(cell / width, cell % width);
        }
    }
    for label in [1, width].map(ColumnRef::Number) {
        let classes = table::classes(&table, &label).unwrap_or_default();
        let positive = classes.first().map(|class| class.name.clone());
        let selection = Selection { label, positive, negative: None, features: None };
        if let Err(problem) = table::select(&table, &selection) {
            problem.render(false);
        }
    }
});
