//! A Jupyter notebook as a page, from its saved cells and outputs. Nothing is run.

mod body;
mod images;
mod ipynb;
mod noise;
mod numeral;
mod outputs;
mod picture;
mod remarks;
mod terminal;
mod ties;

use crate::diagnostic::{Diagnostic, Source};
use crate::page::{Accepted, Draft, StaleNumber};
use crate::project::WriteUp;
use crate::{limits, text};
use body::Body;
use ipynb::{Cell, CellType, Notebook, OutputType};
use outputs::{Findings, Shown};
use ties::{CellResults, Stale};

type Problems = Vec<Diagnostic>;

/// A cell, with its outputs as the page shows them.
struct Entry<'a> {
    /// Its place among all the cells, from 1.
    number: usize,
    /// Where it starts in the file.
    offset: usize,
    cell: &'a Cell,
    shown: Vec<Shown>,
    findings: Findings,
}

impl Entry<'_> {
    fn name(&self) -> String {
        format!("Cell {}", self.number)
    }

    fn is(&self, cell_type: CellType) -> bool {
        self.cell.cell_type == cell_type && !self.cell.has_tag("remove-cell")
    }
}

/// `accepted` holds the ties of the version that was last accepted.
pub fn draft(file: &WriteUp, accepted: Option<&Accepted>) -> Result<Draft, Problems> {
    let source = &file.source;
    let notebook = Notebook::read(source)?;
    let entries = entries(source, &notebook, Cell::shows_output)?;
    let errors: Problems = entries
        .iter()
        .filter_map(|entry| saved_error(source, entry))
        .take(limits::PROBLEMS)
        .collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut draft = Draft::new(file);
    let (tied, stale) = tie_numbers(&entries, accepted, &mut draft);
    draft.stale = stale.iter().map(|number| stale_number(source, &entries, number)).collect();
    Ok(Body::new(draft, &notebook, &stale).write(&entries, tied)?)
}

/// How two runs of a notebook differ, in anything but timings and the like. `None` if they do not.
pub fn difference(one: &Source, other: &Source) -> Result<Option<[String; 2]>, Diagnostic> {
    let lines = |source: &Source| -> Result<Vec<String>, Diagnostic> {
        let notebook = Notebook::read(source)?;
        let mut lines = Vec::new();
        for Entry { number, cell, findings, .. } in entries(source, &notebook, |_| true)? {
            let code = cell.source.0.lines().map(str::to_owned);
            lines.extend(
                code.chain(findings.all()).map(|line| format!("cell {number} has: {line}")),
            );
        }
        Ok(lines)
    };
    let versions = [lines(one)?, lines(other)?];
    let same = versions[0].iter().zip(&versions[1]).take_while(|(one, other)| one == other).count();
    let line =
        |lines: &Vec<String>| text::shorten(lines.get(same).map_or("it ends", String::as_str), 120);
    Ok((versions[0] != versions[1]).then(|| versions.each_ref().map(line)))
}

fn entries<'a>(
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

fn in_cell(source: &Source, number: usize, offset: usize, problem: Diagnostic) -> Diagnostic {
    let message = format!("cell {number}: {}", problem.message);
    Diagnostic { message, ..problem }.at(source.place(offset..offset + "\"cell_type\"".len()))
}

fn saved_error(source: &Source, entry: &Entry) -> Option<Diagnostic> {
    let error = entry.cell.outputs.iter().find(|output| output.output_type == OutputType::Error);
    let error = error.filter(|_| !entry.cell.has_tag("raises-exception"))?;
    let summary = text::shorten(&outputs::summary(error), 200);
    let start =
        source.text[entry.offset..].find("\"ename\"").map_or(entry.offset, |at| entry.offset + at);
    let problem =
        Diagnostic::untrue(format!("cell {} holds a saved error: {summary}", entry.number));
    Some(problem.at(source.place(start..start + "\"ename\"".len())).hint(
        "mend it and run the notebook again, or tag the cell `raises-exception` if the error is meant",
    ))
}

/// Keeps the present ties in the draft, and gives their count and the accepted ones that no longer hold.
fn tie_numbers(
    entries: &[Entry],
    accepted: Option<&Accepted>,
    draft: &mut Draft,
) -> (usize, Vec<Stale>) {
    let of_type = |cell_type| entries.iter().filter(move |entry| entry.is(cell_type));
    let prose = of_type(CellType::Markdown);
    let passages: Vec<_> =
        prose.flat_map(|entry| ties::passages(entry.number, &entry.cell.source.0)).collect();
    let results = |entry: &Entry| {
        CellResults::new(entry.number, &entry.cell.source.0, entry.findings.lines.clone())
    };
    let mut cells: Vec<_> = of_type(CellType::Code).map(results).collect();
    let earlier =
        accepted.and_then(|accepted| serde::Deserialize::deserialize(&accepted.ties).ok());
    let stale =
        earlier.map_or(Vec::new(), |earlier: Vec<_>| ties::stale(&passages, &cells, &earlier));
    let tied = ties::tie(&passages, &mut cells);
    if tied > 0 {
        let kept: Vec<_> = cells.into_iter().map(CellResults::shortened).collect();
        draft.ties = serde_json::to_value(kept).expect("ties have no keys but text");
    }
    (tied, stale)
}

fn stale_number(source: &Source, entries: &[Entry], number: &Stale) -> StaleNumber {
    let entry = &entries[number.cell - 1];
    let end = entries.get(number.cell).map_or(source.text.len(), |next| next.offset);
    let cell = source.text.get(entry.offset..end).unwrap_or_default();
    let start = cell.find("\"source\"").unwrap_or_default();
    let within = cell[start..].find(number.typed.trim_end_matches('%')).unwrap_or_default();
    let Stale { sentence, output_cell, old, new, .. } = number;
    StaleNumber {
        name: entry.name(),
        line: source.line(entry.offset + start + within),
        sentence: format!("“{sentence}” In cell {output_cell}, {old} became {new}."),
        typed: number.typed.clone(),
        write: number.write.clone(),
    }
}
