//! A Jupyter notebook as a page, from its saved cells and outputs. Nothing is run.

mod body;
mod elapsed;
mod entry;
mod images;
mod ipynb;
mod noise;
mod numeral;
mod outputs;
mod picture;
mod progress_bar;
mod remarks;
mod terminal;
mod ties;
mod timed_columns;

use crate::diagnostic::{Diagnostic, Source};
use crate::page::{Accepted, Draft, StaleNumber};
use crate::project::WriteUp;
use crate::{limits, text};
use body::Body;
use entry::{Entry, entries};
use ipynb::{Cell, CellType, Notebook, OutputType};
use ties::{CellResults, Stale};

/// Bounds the work of tying. A book's chapter has a few hundred passages with a number.
const TIED_PASSAGES: usize = 5_000;

type Problems = Vec<Diagnostic>;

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

/// Keeps the present ties in the draft, with the accepted ones that no longer hold. Gives their count, and those that moved.
fn tie_numbers(
    entries: &[Entry],
    accepted: Option<&Accepted>,
    draft: &mut Draft,
) -> (usize, Vec<Stale>) {
    let of_type = |cell_type| entries.iter().filter(move |entry| entry.is(cell_type));
    let prose = of_type(CellType::Markdown);
    let passages: Vec<_> = prose
        .flat_map(|entry| ties::passages(entry.number, &entry.cell.source.0))
        .take(TIED_PASSAGES)
        .collect();
    let results = |entry: &Entry| {
        CellResults::new(entry.number, &entry.cell.source.0, entry.findings.lines.clone())
    };
    let mut cells: Vec<_> = of_type(CellType::Code).map(results).collect();
    let earlier =
        accepted.and_then(|accepted| serde::Deserialize::deserialize(&accepted.ties).ok());
    let earlier: Vec<CellResults> = earlier.unwrap_or_default();
    let paired = ties::pair(&earlier, &cells);
    let stale = ties::stale(&passages, &cells, &paired);
    let tied = ties::tie(&passages, &mut cells);
    let mut list = |cell: usize, typed: &str, sentence, write| {
        let (name, line) =
            (entries[cell - 1].name(), line_of(&draft.write_up.source, entries, cell, typed));
        draft.stale.push(StaleNumber { name, line, sentence, typed: typed.to_owned(), write });
    };
    for Stale { cell, typed, write, sentence, output_cell, old, new, .. } in &stale {
        let sentence = format!("“{sentence}” In cell {output_cell}, {old} became {new}.");
        list(*cell, typed, sentence, Some(write.clone()));
    }
    for (cell, typed, sentence) in ties::orphans(&passages, &cells, &paired, &earlier) {
        list(cell, &typed, format!("“{sentence}”"), None);
    }
    if tied > 0 {
        let kept: Vec<_> = cells.into_iter().map(CellResults::shortened).collect();
        draft.ties = serde_json::to_value(kept).expect("ties have no keys but text");
    }
    (tied, stale)
}

/// The line of the file on which a cell's prose has a number.
fn line_of(source: &Source, entries: &[Entry], cell: usize, typed: &str) -> usize {
    let entry = &entries[cell - 1];
    let end = entries.get(cell).map_or(source.text.len(), |next| next.offset);
    let text = source.text.get(entry.offset..end).unwrap_or_default();
    let start = text.find("\"source\"").unwrap_or_default();
    let within = text[start..].find(typed.trim_end_matches('%')).unwrap_or_default();
    source.line(entry.offset + start + within)
}
