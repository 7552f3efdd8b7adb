//! Turns results that differ into what a reader sees of them: sentences, rows and pictures.

use std::collections::{BTreeMap, BTreeSet};

use super::accepted::{self, Accepted, Record};
use super::diff::{self, Line, Words};
use super::pairing::Difference;
use super::{Change, Excerpt, Present, Review, StaleNumber, marks};
use crate::number::counted;
use crate::page::edits::Edits;
use crate::page::outline::Mark;
use crate::page::results::{ResultKind, Shown};
use crate::text;

/// The most changes and passages that are listed for a page. All are marked on it.
const LISTED: usize = 200;
/// The most lines that are listed for one table, listing or output.
const ROWS: usize = 12;
/// Characters of a passage that is quoted, and of a caption that names a table or figure.
const QUOTED: usize = 400;
const NAMED: usize = 100;

/// A result as it was accepted.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub value: &'a str,
    pub wording: &'a str,
}

impl<'a> Earlier<'a> {
    fn at(record: &'a Record, turn: usize) -> Self {
        Self {
            value: &record.values[turn],
            wording: record.wordings.get(turn).map_or("", |text| text),
        }
    }

    /// Whether a claim showed its other wording.
    pub fn has_flipped(self, claim: &Shown) -> bool {
        self.value.split('\t').next() != claim.value.split('\t').next()
    }
}

pub fn review(
    present: &Present,
    old: &Accepted,
    differences: &[Difference],
    edits: &mut Edits,
) -> Review {
    let (changed, changes, sections, listed, quoted) = Default::default();
    let mut finder = Finder {
        present,
        old,
        edits,
        changed,
        branch: None,
        changes,
        unlisted: 0,
        sections,
        listed,
        quoted,
    };
    for stale in &present.draft.stale {
        finder.list(None, || stale_number(stale));
    }
    differences.iter().for_each(|difference| finder.spread(difference));
    // A false claim has no words to show, and its error gives its values.
    let shown = &present.draft.results.shown;
    finder
        .changed
        .retain(|&result, _| present.draft.problems.is_empty() || !shown[result].is_refuted());
    finder.sentences();
    finder.blocks();
    finder.unplaced(differences);
    let passages = finder.passages();
    let write_up = &present.draft.write_up;
    let Finder { changes, unlisted, .. } = finder;
    Review {
        name: write_up.name.clone(),
        source: write_up.path.clone(),
        changes,
        unlisted,
        passages,
    }
}

struct Finder<'a> {
    present: &'a Present<'a>,
    old: &'a Accepted,
    edits: &'a mut Edits,
    /// Each result that changed, with what it was, if it had a counterpart.
    changed: BTreeMap<usize, Option<Earlier<'a>>>,
    /// Set when text may have come or gone, with the line of the expression that decided it.
    branch: Option<Option<usize>>,
    changes: Vec<Change>,
    unlisted: usize,
    /// Those in which something changed.
    sections: BTreeSet<usize>,
    /// The passages that are listed as changes, and those that are quoted beside a table or figure.
    listed: BTreeSet<usize>,
    quoted: BTreeSet<usize>,
}

/// A passage that holds changed results.
#[derive(Default)]
struct Touched<'a> {
    marks: Vec<&'a Mark>,
    /// Whether putting old values back gives its old text. It does not for a formula.
    is_opaque: bool,
}

impl<'a> Finder<'a> {
    fn shown(&self, result: usize) -> &'a Shown {
        &self.present.draft.results.shown[result]
    }

    fn line(&self, result: usize) -> Option<usize> {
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
        if self.branch.flatten().is_none()
            || now.kind == ResultKind::Branch && self.changed.is_empty()
        {
            self.branch = Some(self.line(members[0]));
        }
        if now.kind != ResultKind::Branch {
            let runs = diff::runs(before.map_or(&[], |before| &before.values), &now.values);
            let turns = runs.into_iter().filter(|run| !run.is_same).flat_map(|run| run.new);
            self.changed.extend(turns.map(|turn| (members[turn], None)));
        }
    }

    /// `place` is where its anchor goes, and the passage that it is in or follows.
    fn list(&mut self, place: Option<(usize, usize)>, change: impl FnOnce() -> Change) {
        let passages = &self.present.outline.passages;
        let section = place.and_then(|(_, passage)| Some(passages.get(passage)?.section));
        self.sections.extend(section);
        if self.changes.len() == LISTED {
            return self.unlisted += 1;
        }
        if let Some((at, _)) = place {
            marks::anchor(self.edits, at, self.changes.len());
        }
        // The first section is the title's.
        let heading =
            section.filter(|&section| section > 0).and_then(|section| passages.get(section));
        let section = heading.map(|heading| heading.text.clone());
        self.changes.push(Change { section, is_on_page: place.is_some(), ..change() });
    }

    fn changed_marks(&self) -> Vec<&'a Mark> {
        let is_changed =
            |mark: &&Mark| mark.results.iter().any(|result| self.changed.contains_key(result));
        self.present.outline.marks.iter().filter(is_changed).collect()
    }

    fn is_picture_or_block(&self, mark: &Mark) -> bool {
        let kind = self.shown(mark.results[0]).kind;
        kind.is_block() || kind == ResultKind::Image
    }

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

    fn sentences(&mut self) {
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
        let mut lines = diff::sentences(old, new);
        if is_recorded {
            marks::passage(self.edits, passage, &lines, is_there);
        }
        for mark in marks {
            let values = self.values(mark, is_recorded);
            let sentence = sentence_at(new, mark.words.as_ref().map_or(0, |words| words.start));
            if !values.is_empty() && !lines.iter().any(|line| present_text(line) == sentence) {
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
                let pairs = shown.operand_values().zip(earlier.value.split('\t').skip(1));
                let pairs = pairs.filter(|((_, new), old)| new != old);
                lines.extend(pairs.map(|((operand, new), old)| named(operand, old, new)));
            } else if !is_recorded && self.old_words(mark).is_none() {
                let origin = self.present.draft.results.origin(*result);
                lines.push(named(&origin.expression, earlier.value, &shown.value));
            }
        }
        lines
    }

    fn blocks(&mut self) {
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
            let subject = Some(format!("{} {verb}: {name}", self.noun(shown.kind)));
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

    fn noun(&self, kind: ResultKind) -> &'static str {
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
    fn unplaced(&mut self, differences: &[Difference]) {
        let marked = self.present.outline.marks.iter().flat_map(|mark| &mark.results);
        let marked: BTreeSet<&usize> = marked.collect();
        for (result, earlier) in self.changed.clone() {
            if marked.contains(&result) {
                continue;
            }
            let (shown, origin) = (self.shown(result), self.present.draft.results.origin(result));
            let subject = Some(format!("{} changed: {}", self.noun(shown.kind), origin.expression));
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
                let subject =
                    Some(format!("{} {verb}: {}", self.noun(record.kind), record.expression));
                self.list(None, || Change { line, subject, ..Change::default() });
            }
        }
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
                excerpts.extend(self.find(&passage.text).map(|line| Excerpt { line, text }));
            }
        }
        excerpts
    }

    /// The line of the source that holds some stretch of a text, which markup and facts may break up.
    fn find(&self, text: &str) -> Option<usize> {
        const STRETCH: usize = 24;
        if self.changes.len() == LISTED {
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
        stretches.find_map(|stretch| source.text.find(&stretch)).map(|at| source.line(at))
    }
}

fn stale_number(stale: &StaleNumber) -> Change {
    let StaleNumber { name, line, sentence, typed, write } = stale;
    Change {
        line: Some(*line),
        subject: Some(format!("{name} has a stale number: it says {typed}, so write {write}")),
        lines: vec![vec![Words::Same(sentence.clone())]],
        ..Change::default()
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
    let differing = diff::align(&old, &new).len();
    let mut lines: Vec<Line> = diff::lines(&old, &new).take(ROWS).collect();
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
