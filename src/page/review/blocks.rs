//! The tables, figures, listings and outputs that changed, and whatever else is in no sentence.

use std::collections::BTreeSet;

use super::accepted::{self, Earlier};
use super::change::Change;
use super::diff::{self, Line, Words};
use super::finder::{Finder, LISTED, NAMED, QUOTED};
use super::marks;
use super::pairing::Difference;
use crate::number::counted;
use crate::page::outline::Mark;
use crate::page::results::{ResultKind, Shown};
use crate::text;

/// The most lines that are listed for one table, listing or output.
const ROWS: usize = 12;

impl Finder<'_> {
    pub fn blocks(&mut self) {
        let passages = &self.present.outline.passages;
        for mark in self.changed_marks() {
            if !self.is_picture_or_block(mark) {
                continue;
            }
            let result = mark.results[0];
            let (shown, earlier) = (self.shown(result), self.changed[&result]);
            let lines = earlier.map(|earlier| block_lines(shown, earlier)).unwrap_or_default();
            marks::block(self.edits, mark, shown, earlier, &lines);
            let caption = passages[mark.passages.clone()].first().filter(|_| shown.kind.is_block());
            let name = match (caption, shown.kind) {
                (Some(caption), _) => format!("“{}”", text::shorten(&caption.text, NAMED)),
                (None, ResultKind::Image) => format!("“{}”", text::shorten(&shown.wording, NAMED)),
                (None, _) => self.present.draft.results.origin(result).expression.clone(),
            };
            let verb = if earlier.is_some() { "changed" } else { "is new" };
            let subject = Some(format!("{} {verb}: {name}", noun(shown.kind)));
            let line = self.line(result).or_else(|| self.find(&format!("![{}", shown.wording)));
            let previous = mark
                .passages
                .start
                .saturating_sub(usize::from(caption.is_some() || mark.passages.is_empty()));
            let around = self.around(previous, mark);
            let change = || Change { line, subject, lines, around, ..Change::default() };
            self.list(Some((mark.open.start, previous)), change);
        }
    }

    /// The nearest prose on each side of a block, within its section. Each is quoted only once.
    fn around(&mut self, previous: usize, mark: &Mark) -> Vec<String> {
        let passages = &self.present.outline.passages;
        let section = passages.get(previous).map(|passage| passage.section);
        let nearest = |indices: &mut dyn Iterator<Item = usize>| {
            let is_near = |&index: &usize| passages.get(index).map(|near| near.section) == section;
            let mut near = indices.take(LISTED).take_while(is_near);
            near.find(|&index| passages[index].tag_end.is_some() && !passages[index].is_caption)
        };
        let found = [
            nearest(&mut (0..passages.len().min(previous + 1)).rev()),
            nearest(&mut (mark.passages.end..passages.len())),
        ];
        let unquoted = found.into_iter().flatten().filter(|&index| self.quoted.insert(index));
        unquoted.map(|index| text::shorten(&passages[index].text, QUOTED)).collect()
    }

    /// Results with no place in the text: in a link's address, in the ledger, or gone.
    pub fn unplaced(&mut self, differences: &[Difference]) {
        let marked = self.present.outline.marks.iter().flat_map(|mark| &mark.results);
        let marked: BTreeSet<&usize> = marked.collect();
        for (result, earlier) in self.changed.clone() {
            if marked.contains(&result) {
                continue;
            }
            let (shown, origin) = (self.shown(result), self.present.draft.results.origin(result));
            let subject = Some(format!("{} changed: {}", noun(shown.kind), origin.expression));
            let earlier = earlier.unwrap_or(Earlier { value: "", wording: "" });
            let change = || {
                let lines = block_lines(shown, earlier);
                Change { line: origin.line, subject, lines, ..Change::default() }
            };
            self.list(None, change);
        }
        let draft = self.present.draft;
        let is_silent = self.changes.len() == draft.stale.len() && draft.problems.is_empty();
        for &(old, new) in differences {
            let (record, verb, line) = match (old, new) {
                (_, Some(new)) => (
                    &self.present.accepted.results[new],
                    "changed",
                    self.line(self.present.members[new][0]),
                ),
                (old, None) => (&self.old.results[old.unwrap_or_default()], "is gone", None),
            };
            let is_unsaid =
                new.is_none() && (record.kind.is_block() || record.kind == ResultKind::Image);
            if is_silent || is_unsaid {
                let subject = Some(format!("{} {verb}: {}", noun(record.kind), record.expression));
                self.list(None, || Change { line, subject, ..Change::default() });
            }
        }
    }
}

fn noun(kind: ResultKind) -> &'static str {
    match kind {
        ResultKind::Table => "A table",
        ResultKind::Figure => "A figure",
        ResultKind::Listing => "A listing",
        ResultKind::Image => "An image",
        ResultKind::Output => "An output",
        ResultKind::Claim => "A claim",
        ResultKind::Value => "A value",
        ResultKind::Branch => "A branch or a loop",
        ResultKind::Reading => "A note in the ledger",
    }
}

/// The rows or lines that differ, or for a picture, the sentences of its description that do.
fn block_lines(shown: &Shown, earlier: Earlier) -> Vec<Line> {
    match shown.kind {
        ResultKind::Figure => return diff::sentences(earlier.wording, &shown.wording),
        ResultKind::Image => return Vec::new(),
        _ if !accepted::is_whole(earlier.value) => return Vec::new(),
        _ => {}
    }
    let separator = if shown.kind == ResultKind::Table { " | " } else { " " };
    let [old, new] = [earlier.value, &shown.value].map(|value| value.replace('\t', separator));
    let [old, new] = [&old, &new].map(|value| value.lines().collect::<Vec<_>>());
    let changed = diff::lines(&old, &new);
    let differing = changed.len();
    let mut lines: Vec<Line> = changed.take(ROWS).collect();
    let headings = new.iter().zip(&old).find(|(new, _)| new.contains(" | "));
    if let Some((headings, _)) =
        headings.filter(|(new, old)| shown.kind == ResultKind::Table && new == old)
    {
        lines.insert(0, vec![Words::Same((*headings).to_owned())]);
    }
    if differing > ROWS {
        lines.push(vec![Words::Same(format!("… and {}", counted(differing - ROWS, "more line")))]);
    }
    lines
}
