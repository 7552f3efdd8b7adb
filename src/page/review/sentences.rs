//! The sentences that changed, old to new.

use std::collections::BTreeMap;

use super::change::Change;
use super::diff::{self, Line, Words};
use super::finder::{Finder, NAMED};
use super::marks;
use crate::page::outline::Mark;
use crate::page::results::ResultKind;
use crate::text;

/// The most that are listed for one passage.
const SENTENCES: usize = 50;

/// A passage that holds changed results.
#[derive(Default)]
struct Touched<'a> {
    marks: Vec<&'a Mark>,
    /// Whether putting old values back gives its old text. It does not for a formula.
    is_opaque: bool,
}

impl<'a> Finder<'a> {
    /// The words that a mark had, if they can be told from its result alone.
    fn old_words(&self, mark: &Mark) -> Option<Option<&'a str>> {
        let ([result], Some(_)) = (&mark.results[..], &mark.words) else { return None };
        let (shown, earlier) = (self.shown(*result), (*self.changed.get(result)?)?);
        match shown.kind {
            ResultKind::Claim => Some(earlier.has_flipped(shown).then_some(earlier.wording)),
            _ if self.present.html[mark.open.end..mark.close.start].contains('<') => None,
            _ => Some(Some(earlier.value)),
        }
    }

    /// A passage with its old values put back, so that edits to its prose do not show as changes.
    fn reverted(&self, text: &str, touched: &Touched) -> String {
        let (mut reverted, mut read) = (String::new(), 0);
        for mark in &touched.marks {
            if let (Some(Some(old)), Some(words)) = (self.old_words(mark), &mark.words)
                && let Some(before) = text.get(read..words.start)
            {
                reverted.extend([before, old]);
                read = words.end.min(text.len());
            }
        }
        reverted + &text[read..]
    }

    pub fn sentences(&mut self) {
        let passages = &self.present.outline.passages;
        let mut touched: BTreeMap<usize, Touched> = BTreeMap::new();
        for mark in self.changed_marks() {
            if self.is_picture_or_block(mark) {
                continue;
            }
            let old_words = self.old_words(mark);
            let result = mark.results[0];
            let earlier = self.changed.get(&result).copied().flatten();
            marks::inline(self.edits, mark, self.shown(result), earlier, old_words.flatten());
            // An empty value may be all that its passage held.
            let first = mark.passages.start.min(passages.len().saturating_sub(1));
            for passage in first..mark.passages.end.max(first + 1).min(passages.len()) {
                let touched = touched.entry(passage).or_default();
                touched.marks.push(mark);
                touched.is_opaque |= old_words.is_none() || mark.passages.is_empty();
            }
        }
        let reverted: BTreeMap<usize, String> = touched
            .iter()
            .map(|(&index, touched)| (index, self.reverted(&passages[index].text, touched)))
            .collect();
        // By place: each passage that went from before another, then that other.
        let mut olds: BTreeMap<(usize, bool, usize), (&str, bool)> =
            reverted.iter().map(|(&index, text)| ((index, true, 0), (&**text, false))).collect();
        if !self.old.passages.is_empty() {
            let before: Vec<&str> = self.old.passages.iter().map(String::as_str).collect();
            let now = passages.iter().enumerate();
            let now: Vec<&str> = now
                .map(|(index, passage)| &**reverted.get(&index).unwrap_or(&passage.text))
                .collect();
            for (old, new) in diff::align(&before, &now) {
                let is_opaque =
                    |index| touched.get(&index).is_some_and(|touched| touched.is_opaque);
                if self.branch.is_some() || new.is_ok_and(is_opaque) {
                    let place = match new {
                        Ok(index) => (index, true, 0),
                        Err(index) => (index, false, old.unwrap_or_default()),
                    };
                    olds.insert(place, (old.map_or("", |old| before[old]), true));
                }
            }
        }
        for ((index, is_there, _), (old, is_recorded)) in olds {
            let touched = touched.get(&index).filter(|_| is_there);
            let marks = touched.map_or(&[][..], |touched| &touched.marks);
            self.passage(index, is_there, old, is_recorded, marks);
        }
    }

    /// `old` is what stood at `index`, or before it if that is no longer there.
    fn passage(
        &mut self,
        index: usize,
        is_there: bool,
        old: &str,
        is_recorded: bool,
        marks: &[&Mark],
    ) {
        let passages = &self.present.outline.passages;
        let near = if is_there { index } else { index.saturating_sub(1) };
        let Some(passage) = passages.get(near) else { return };
        let new = if is_there { &*passage.text } else { "" };
        let mut lines =
            if is_recorded || !self.is_full() { diff::sentences(old, new) } else { Vec::new() };
        lines.truncate(SENTENCES);
        if is_recorded {
            marks::passage(self.edits, passage, &lines, is_there);
        }
        for mark in marks.iter().take(if self.is_full() { 0 } else { SENTENCES }) {
            let values = self.values(mark, is_recorded);
            let sentence = sentence_at(new, mark.words.as_ref().map_or(0, |words| words.start));
            // A manifest in format 1 may not say what stood there, but the sentence is still to be reread.
            let is_needed = !values.is_empty() || (lines.is_empty() && !is_recorded);
            if is_needed && !lines.iter().any(|line| present_text(line) == sentence) {
                lines.push(vec![Words::Same(sentence.to_owned())]);
            }
            lines.extend(values);
        }
        let line = marks.first().and_then(|mark| self.line(mark.results[0]));
        let line =
            line.or_else(|| self.find(if is_there { new } else { old })).or(self.branch.flatten());
        self.listed.extend(is_there.then_some(index));
        self.list(Some((passage.start, near)), || Change { line, lines, ..Change::default() });
    }

    /// What changed behind a mark, where its words do not show it.
    fn values(&self, mark: &Mark, is_recorded: bool) -> Vec<Line> {
        let mut lines = Vec::new();
        for result in &mark.results {
            let Some(Some(earlier)) = self.changed.get(result) else { continue };
            let shown = self.shown(*result);
            if shown.kind == ResultKind::Claim {
                lines.extend(
                    earlier.moved(shown).map(|(operand, old, new)| named(operand, old, new)),
                );
            } else if !is_recorded && self.old_words(mark).is_none() {
                let origin = self.present.draft.results.origin(*result);
                lines.push(named(&origin.expression, earlier.value, &shown.value));
            }
        }
        lines
    }
}

fn named(expression: &str, old: &str, new: &str) -> Line {
    let name = Words::Same(format!("  {} is ", text::shorten(expression, NAMED)));
    [name].into_iter().chain(diff::words(old, new)).collect()
}

fn sentence_at(text: &str, offset: usize) -> &str {
    let start = |sentence: &str| sentence.as_ptr() as usize - text.as_ptr() as usize;
    diff::split(text).take_while(|sentence| start(sentence) <= offset).last().unwrap_or(text)
}

fn present_text(line: &Line) -> String {
    let text = line.iter().map(|(Words::Same(new) | Words::Changed { new, .. })| new.as_str());
    text.collect()
}
