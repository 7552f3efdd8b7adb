//! A notebook's cells, numbered and placed in its file.

use super::ipynb::{Cell, CellType, Notebook};
use super::outputs::{self, Findings, Shown};
use crate::diagnostic::{Diagnostic, Source};
use crate::page;

/// A cell, with its outputs as the page shows them.
pub struct Entry<'a> {
    /// Its place among all the cells, from 1.
    pub number: usize,
    /// Where it starts in the file.
    pub offset: usize,
    pub cell: &'a Cell,
    /// A digest of the prose that comes next, or of nothing.
    pub place: String,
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
    let prose = |at: usize| {
        let cell = notebook.cells.get(at).filter(|cell| cell.cell_type == CellType::Markdown);
        cell.map(|cell| cell.source.0.as_str())
    };
    let mut places = vec![page::digest(""); notebook.cells.len() + 1];
    for at in (0..notebook.cells.len()).rev() {
        places[at] = prose(at).map_or_else(|| places[at + 1].clone(), page::digest);
    }
    let entries = notebook.cells.iter().zip(places).zip(1usize..).map(|((cell, place), number)| {
        let beside =
            [number.checked_sub(2).and_then(prose), prose(number)].map(Option::unwrap_or_default);
        let offset = offsets.next().unwrap_or_default();
        let shown = if is_read(cell) { outputs::shown(cell) } else { Ok(Vec::new()) };
        let shown = shown.map_err(|problem| in_cell(source, number, offset, problem))?;
        let has_results = is_read(cell) && !cell.outputs.is_empty();
        let findings =
            if has_results { Findings::of(cell, beside, &shown) } else { Findings::default() };
        Ok(Entry { number, offset, cell, place, shown, findings })
    });
    entries.collect()
}

pub fn in_cell(source: &Source, number: usize, offset: usize, problem: Diagnostic) -> Diagnostic {
    let message = format!("cell {number}: {}", problem.message);
    Diagnostic { message, ..problem }.at(source.place(offset..offset + "\"cell_type\"".len()))
}
