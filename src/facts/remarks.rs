//! What the reading of each file left out or noticed, for the ledger and the terminal.

use std::collections::BTreeMap;

use crate::text::some_of;

const LISTED_LINES: usize = 50;

#[derive(Default)]
pub struct Remarks {
    /// Everything, for the ledger.
    pub all: RemarkList,
    /// What an author should see at each build.
    pub notes: RemarkList,
    pub warnings: RemarkList,
}

impl Remarks {
    /// Notes the lines of a table that were not taken for rows.
    pub fn passed_over(&mut self, section: &str, file: &str, lines: &[u32]) {
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let numbers = some_of(lines.iter().map(u32::to_string).collect(), LISTED_LINES);
        let remark = |numbers| format!("passed over: notes, units or totals on {noun} {numbers}");
        self.all.add(section, file, numbers.map(remark));
    }
}

/// Each remark is said once, for all the sections that it is true of.
#[derive(Default)]
pub struct RemarkList(BTreeMap<(String, String), Vec<String>>);

impl RemarkList {
    /// `section` is as the front matter spells it: `[facts.scores]`.
    pub fn add(&mut self, section: &str, file: &str, remarks: impl IntoIterator<Item = String>) {
        for remark in remarks {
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
