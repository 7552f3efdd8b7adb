//! A notebook's cells, numbered and placed in its file.

use super::ipynb::{Cell, CellType, Notebook};
use super::outputs::{self, Findings, Shown};
use crate::diagnostic::{Diagnostic, Source};

/// A cell, with its outputs as the page shows them.
pub struct Entry<'a> {
    /// Its place among all the cells, from 1.
    pub number: usize,
    /// Where it starts in the file.
    pub offset: usize,
    pub cell: &'a Cell,
    pub shown: Vec<Shown>,
    pub findings: Findings,
}

impl Entry<'_> {
    pub fn name(&self) -> String {
        format!("Cell {}", self.number)
    }

    pub fn is(&self, cell_type: CellType) -> bool {
        self.cell.cell_type == cell_type && !self.cell.has_tag("remove-cell")
    }
}

pub fn entries<'a>(
    source: &Source,
    notebook: &'a Notebook,
    is_read: impl Fn(&Cell) -> bool,
) -> Result<Vec<Entry<'a>>, Diagnostic> {
    // Within a JSON string these quotes would be escaped.
    let mut offsets = memchr::memmem::find_iter(source.text.as_bytes(), b"\"cell_type\"");
    let entries = notebook.cells.iter().zip(1..).map(|(cell, number)| {
        let offset = offsets.next().unwrap_or_default();
        let shown = if is_read(cell) { outputs::shown(cell) } else { Ok(Vec::new()) };
        let shown = shown.map_err(|problem| in_cell(source, number, offset, problem))?;
        let findings = if is_read(cell) { Findings::of(cell, &shown) } else { Findings::default() };
        Ok(Entry { number, offset, cell, shown, findings })
    });
    entries.collect()
}

pub fn in_cell(source: &Source, number: usize, offset: usize, problem: Diagnostic) -> Diagnostic {
    let message = format!("cell {number}: {}", problem.message);
    Diagnostic { message, ..problem }.at(source.place(offset..offset + "\"cell_type\"".len()))
}
