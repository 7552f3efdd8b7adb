//! What a notebook's author and its readers should know of how it was run and shown.

use super::entry::Entry;
use super::ipynb::CellType;
use super::noise::{self, Noise};
use super::outputs::Shown;
use crate::number::counted;
use crate::page::{Draft, ledger};
use crate::text::{self, escape};

/// The terminal names this many of each topic. The ledger has them all.
const NAMED: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Order,
    Warning,
    Lost,
    Replaced,
}

const HEADINGS: [(Topic, &str); 4] = [
    (Topic::Order, "Cells that ran out of order, or not at all"),
    (Topic::Warning, "Warnings on standard error"),
    (Topic::Lost, "Widgets and other outputs that a static page cannot show"),
    (Topic::Replaced, "Images and formulas that are shown as text"),
];

#[derive(Default)]
pub struct Remarks(Vec<(Topic, usize, String)>);

impl Remarks {
    pub fn on(entries: &[Entry]) -> Self {
        let mut remarks = Self::default();
        remarks.add_order(entries);
        for entry in entries {
            for shown in &entry.shown {
                match shown {
                    Shown::Lost(what) => remarks.add(
                        Topic::Lost,
                        entry.number,
                        format!("a static page cannot show {what}"),
                    ),
                    Shown::Warned(screen) => remarks.add_warning(entry, &screen.text),
                    _ => {}
                }
            }
        }
        remarks
    }

    pub fn add(&mut self, topic: Topic, cell: usize, text: String) {
        let remark = (topic, cell, text);
        if self.0.last() != Some(&remark) {
            self.0.push(remark);
        }
    }

    fn add_order(&mut self, entries: &[Entry]) {
        let mut previous: Option<(i64, usize)> = None;
        let code = entries.iter().filter(|entry| entry.cell.cell_type == CellType::Code);
        for Entry { number, cell, .. } in
            code.filter(|entry| !entry.cell.source.0.trim().is_empty())
        {
            let Some(count) = cell.execution_count else {
                // Colab saves outputs without their counts.
                if cell.outputs.is_empty() && !cell.has_run() {
                    self.add(Topic::Order, *number, "it was not run".to_owned());
                }
                continue;
            };
            match previous {
                // Old versions of Colab count every cell as 0.
                Some((before, above)) if count <= before && count > 0 => {
                    let text = format!(
                        "it ran out of order: its count is {count}, and that of cell {above} is {before}"
                    );
                    self.add(Topic::Order, *number, text);
                }
                _ => {}
            }
            previous = Some((count, *number));
        }
    }

    /// A progress bar is no warning.
    fn add_warning(&mut self, entry: &Entry, written: &str) {
        let warning = written.lines().find_map(noise::warning).map(str::to_owned);
        if let Some(line) =
            warning.or_else(|| Noise::of("", [""; 2]).remove(written).into_iter().next())
        {
            let text = format!("it wrote to standard error: {}", text::shorten(line.trim(), 160));
            self.add(Topic::Warning, entry.number, text);
        }
    }

    /// Writes the ledger, and the lines for the terminal.
    pub fn publish(&self, draft: &mut Draft, ties: usize) {
        let path = &draft.write_up.path;
        let mut lists = Vec::new();
        for (topic, heading) in HEADINGS {
            let remarks: Vec<_> = self.0.iter().filter(|remark| remark.0 == topic).collect();
            let lines =
                if topic == Topic::Replaced { &mut draft.notes } else { &mut draft.warnings };
            let named = remarks.iter().take(NAMED);
            lines.extend(named.map(|(_, cell, text)| format!("{path}: cell {cell}: {text}")));
            if remarks.len() > NAMED {
                lines.push(format!(
                    "{path}: the page's ledger lists {} more like that",
                    remarks.len() - NAMED
                ));
            }
            let items =
                remarks.iter().map(|(_, cell, text)| format!("Cell {cell}: {}", escape(text)));
            lists.push(ledger::list(heading, items));
        }
        lists.push(ledger::files(&draft.write_up.origins()));
        let opening = format!(
            "This page was built from the saved cells and outputs of <code>{}</code>, and nothing \
             was run. When an output changes, the page says so until its author has reread it. Its prose \
             has {} tied to a value in an output, and is otherwise not checked.",
            escape(path),
            counted(ties, "number"),
        );
        draft.ledger = ledger::footer(&opening, &lists);
    }
}
