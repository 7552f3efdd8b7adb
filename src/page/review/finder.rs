//! Finds each changed result on the page, and keeps the list of what to reread.

use std::collections::{BTreeMap, BTreeSet};

use super::accepted::{Accepted, Earlier};
use super::change::{Change, Excerpt, Review};
use super::diff::{self, Words};
use super::marks;
use super::pairing::Difference;
use super::present::Present;
use crate::page::StaleNumber;
use crate::page::edits::Edits;
use crate::page::outline::Mark;
use crate::page::results::{ResultKind, Shown};
use crate::text;

/// The most changes and passages that are listed for a page. All are marked on it.
pub const LISTED: usize = 200;
/// Characters of a passage that is quoted, and of a caption that names a table or figure.
pub const QUOTED: usize = 400;
pub const NAMED: usize = 100;

pub struct Finder<'a> {
    pub present: &'a Present<'a>,
    pub old: &'a Accepted,
    pub edits: &'a mut Edits,
    /// Each result that changed, with what it was, if it had a counterpart.
    pub changed: BTreeMap<usize, Option<Earlier<'a>>>,
    /// Set when text may have come or gone, with the line of the expression that decided it.
    pub branch: Option<Option<usize>>,
    pub changes: Vec<Change>,
    unlisted: usize,
    /// Those in which something changed.
    sections: BTreeSet<usize>,
    /// The passages that are listed as changes, and those that are quoted beside a table or figure.
    pub listed: BTreeSet<usize>,
    pub quoted: BTreeSet<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(
        present: &'a Present,
        old: &'a Accepted,
        differences: &[Difference],
        edits: &'a mut Edits,
    ) -> Self {
        let (changed, branch, changes, unlisted, sections, listed, quoted) = Default::default();
        let mut finder = Self {
            present,
            old,
            edits,
            changed,
            branch,
            changes,
            unlisted,
            sections,
            listed,
            quoted,
        };
        differences.iter().for_each(|difference| finder.spread(difference));
        // A false claim has no words to show, and its error gives its values.
        if !present.draft.problems.is_empty() {
            finder.changed.retain(|&result, _| !present.draft.results.shown[result].is_refuted());
        }
        finder
    }

    pub fn finish(mut self) -> Review {
        let (passages, write_up) = (self.passages(), &self.present.draft.write_up);
        let (name, source) = (write_up.name.clone(), write_up.path.clone());
        Review { name, source, changes: self.changes, unlisted: self.unlisted, passages }
    }

    pub fn stale_numbers(&mut self) {
        for StaleNumber { name, line, sentence, typed, write } in &self.present.draft.stale {
            self.list(None, || Change {
                line: Some(*line),
                subject: Some(match write {
                    Some(write) => {
                        format!("{name} has a stale number: it says {typed}, so write {write}")
                    }
                    None => format!("{name} says {typed}, but the output that showed it is gone"),
                }),
                lines: vec![vec![Words::Same(sentence.clone())]],
                ..Change::default()
            });
        }
    }

    /// Whether further changes are only counted and marked.
    pub fn is_full(&self) -> bool {
        self.changes.len() == LISTED
    }

    pub fn shown(&self, result: usize) -> &'a Shown {
        &self.present.draft.results.shown[result]
    }

    pub fn line(&self, result: usize) -> Option<usize> {
        self.present.draft.results.origin(result).line
    }

    /// Finds which of an expression's values changed.
    fn spread(&mut self, &(old, new): &Difference) {
        let Some(new) = new else {
            self.branch.get_or_insert(None);
            return;
        };
        let (members, now) = (&self.present.members[new], &self.present.accepted.results[new]);
        let before = old.map(|old| &self.old.results[old]);
        let before = before.filter(|_| now.kind != ResultKind::Branch);
        if let Some(before) = before.filter(|before| before.values.len() == now.values.len()) {
            let turns = (0..members.len()).filter(|&turn| !before.agrees_at(now, turn));
            return self
                .changed
                .extend(turns.map(|turn| (members[turn], Some(Earlier::at(before, turn)))));
        }
        if self.branch.flatten().is_none() {
            self.branch = Some(self.line(members[0]));
        }
        if now.kind != ResultKind::Branch {
            let runs = diff::runs(before.map_or(&[], |before| &before.values), &now.values);
            let turns = runs.into_iter().filter(|run| !run.is_same).flat_map(|run| run.new);
            self.changed.extend(turns.map(|turn| (members[turn], None)));
        }
    }

    /// `place` is where its anchor goes, and the passage that it is in or follows.
    pub fn list(&mut self, place: Option<(usize, usize)>, change: impl FnOnce() -> Change) {
        let passages = &self.present.outline.passages;
        let section = place.and_then(|(_, passage)| Some(passages.get(passage)?.section));
        self.sections.extend(section);
        if self.is_full() {
            return self.unlisted += 1;
        }
        if let Some((at, _)) = place {
            marks::anchor(self.edits, at, self.changes.len());
        }
        // The first section is the title's.
        let heading =
            section.filter(|&section| section > 0).and_then(|section| passages.get(section));
        let section = heading.map(|heading| heading.text.clone());
        let mut change = Change { section, is_on_page: place.is_some(), ..change() };
        change.lines.iter_mut().for_each(diff::abridge);
        self.changes.push(change);
    }

    pub fn changed_marks(&self) -> Vec<&'a Mark> {
        let is_changed =
            |mark: &&Mark| mark.results.iter().any(|result| self.changed.contains_key(result));
        self.present.outline.marks.iter().filter(is_changed).collect()
    }

    pub fn is_picture_or_block(&self, mark: &Mark) -> bool {
        let kind = self.shown(mark.results[0]).kind;
        kind.is_block() || kind == ResultKind::Image
    }

    /// Marks the author's prose in each section where something changed.
    fn passages(&mut self) -> Vec<Excerpt> {
        let (mut excerpts, mut searches) = (Vec::new(), 0..LISTED);
        for (index, passage) in self.present.outline.passages.iter().enumerate() {
            let Some(tag_end) =
                passage.tag_end.filter(|_| self.sections.contains(&passage.section))
            else {
                continue;
            };
            marks::reread(self.edits, tag_end);
            if !self.listed.contains(&index) && searches.next().is_some() {
                let text = text::shorten(&passage.text, QUOTED);
                // A caption opens with its number, which was not typed.
                let unnumbered = passage.text.split_once(". ").filter(|_| passage.is_caption);
                let typed = unnumbered.map_or(&*passage.text, |(_, words)| words);
                excerpts.extend(self.find(typed).map(|line| Excerpt { line, text }));
            }
        }
        excerpts
    }

    /// The line of the source that holds some stretch of a text, which markup and facts may break up.
    pub fn find(&self, text: &str) -> Option<usize> {
        const STRETCH: usize = 24;
        if self.is_full() {
            return None;
        }
        let source = &self.present.draft.write_up.source;
        let characters: Vec<char> = text.chars().take(STRETCH * 8).collect();
        let stretches = [STRETCH, STRETCH / 2].into_iter().flat_map(|length| {
            characters
                .chunks(length)
                .enumerate()
                .filter(move |(at, chunk)| *at == 0 || chunk.len() == length)
        });
        let mut stretches = stretches.map(|(_, stretch)| stretch.iter().collect::<String>());
        let find =
            |stretch: String| memchr::memmem::find(source.text.as_bytes(), stretch.as_bytes());
        stretches.find_map(find).map(|at| source.line(at))
    }
}
