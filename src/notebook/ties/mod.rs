//! Ties the numbers in the prose to values in the outputs nearby, and finds those that went stale.
//!
//! The manifest keeps each cell's output and the numbers tied to it. The places are worked out again
//! from those, so a tie outlives any edit that leaves the number near its cell.

mod cells;
mod passage;
mod typed;
mod values;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::markdown::prose::{self, Style};
use crate::text;
pub use cells::{CellResults, pair};
use passage::Passage;
pub use passage::passages;
use typed::{Reading, Typed, typed_numbers};
use values::{Value, Values};

/// Where a quoted output may be, in cells from the passage, the likeliest first.
const QUOTED_FROM: [isize; 4] = [-1, 1, -2, -3];
/// The most passages of its own cell between a passage and an output above it, or below it.
const PASSAGES_ABOVE: usize = 5;
const PASSAGES_BELOW: usize = 1;
/// Within so many cells of a passage, another source for its number is looked for.
const SURROUNDINGS: usize = 8;
/// The most values among which an agreement is no coincidence, for each weight of evidence.
const MOST_VALUES: [usize; 6] = [0, 2, 6, 40, 400, 2000];
/// A value with so many digits is the same one, wherever in its output it turns up.
const UNIQUE_DIGITS: usize = 6;
/// So is one with this many, under the same label.
const LABELLED_DIGITS: usize = 3;
/// Of the like numbers in a sentence, so many are looked for.
const PEERS: usize = 8;
/// Of the values that a number may quote, so many are followed.
const FOLLOWED: usize = 20;

/// A cell's Markdown, with its stale numbers struck out and what to write beside each.
pub fn marked(cell: usize, markdown: &str, stale: &[Stale]) -> String {
    let stale: Vec<_> = stale.iter().filter(|number| number.cell == cell).collect();
    if stale.is_empty() {
        return markdown.to_owned();
    }
    let (mut marked, mut copied, mut place) = (String::new(), 0, 0);
    prose::passages(markdown, &mut |passage| {
        for number in stale.iter().filter(|number| number.place == place) {
            let mark = format!("<del>{}</del> → <ins>{}</ins>", number.typed, number.write);
            let run = passage.styled().find(|(run, _)| run.contains(&number.span.start));
            let (replaced, mark) = match run {
                // Nothing can be marked within maths or code.
                Some((run, Style::Code | Style::Maths)) => {
                    let rest = markdown.get(passage.source(run).end..).unwrap_or_default();
                    let end = markdown.len() - rest.trim_start_matches(['$', '`']).len();
                    (end..end, format!(" ({mark})"))
                }
                _ => {
                    let digits = passage.source(number.span.clone());
                    let rest = markdown.get(digits.end..).unwrap_or_default();
                    let sign = ["%", "\\%", " %"].into_iter().find(|sign| rest.starts_with(sign));
                    (digits.start..digits.end + sign.map_or(0, str::len), mark)
                }
            };
            if let Some(before) = markdown.get(copied..replaced.start) {
                marked.extend([before, &mark]);
                copied = replaced.end;
            }
        }
        place += 1;
    });
    marked + markdown.get(copied..).unwrap_or_default()
}

/// A typed number whose value has moved.
pub struct Stale {
    /// The Markdown cell, and the code cell.
    pub cell: usize,
    pub output_cell: usize,
    pub typed: String,
    pub write: String,
    pub old: String,
    pub new: String,
    pub sentence: String,
    /// Its passage's place, and its own in that.
    place: usize,
    span: Range<usize>,
}

/// An output, whose values are read when a number first needs them.
struct Output<'a> {
    results: &'a CellResults,
    values: OnceCell<Values<'a>>,
}

impl<'a> Output<'a> {
    fn new(results: &'a CellResults) -> Self {
        Self { results, values: OnceCell::new() }
    }

    /// Its place, in cells from a passage.
    fn offset(&self, passage: &Passage) -> isize {
        self.results.cell as isize - passage.cell as isize
    }

    fn values(&self) -> &Values<'a> {
        self.values.get_or_init(|| Values::of(&self.results.lines))
    }

    fn agreeing<'b>(&'b self, typed: &'b Typed) -> impl Iterator<Item = (&'b Value<'a>, Reading)> {
        self.values().all.iter().filter_map(|value| Some((value, typed.reading(&value.numeral)?)))
    }

    /// The values that agree with a number by more than chance. `doubt` counts against them.
    fn likely<'b>(&'b self, typed: &'b Typed, doubt: usize) -> Vec<(&'b Value<'a>, Reading)> {
        let is_enough = |is_named: bool| {
            let evidence = (typed.evidence() + usize::from(is_named)).saturating_sub(doubt);
            self.values().all.len() <= MOST_VALUES[evidence.min(MOST_VALUES.len() - 1)]
        };
        if !is_enough(true) {
            return Vec::new();
        }
        self.agreeing(typed).filter(|(value, _)| is_enough(typed.names(value.label))).collect()
    }

    /// The values that one of a passage's numbers quotes, from `offset` cells away.
    fn quoted<'b>(
        &'b self,
        typed: &'b Typed,
        numbers: &[Typed],
        offset: isize,
    ) -> Vec<(&'b Value<'a>, Reading)> {
        // Prose mostly follows the output that it quotes.
        let doubt = usize::from(offset != -1);
        let mut values = self.likely(typed, doubt);
        // Where the like numbers of its sentence come from elsewhere, so may it.
        let mut peers = numbers.iter().filter(|other| typed.is_peer_of(other)).take(PEERS);
        if !values.is_empty() && peers.any(|peer| self.agreeing(peer).next().is_none()) {
            values = self.likely(typed, doubt + 1);
        }
        values.retain(|(value, _)| offset < 0 || typed.introduces || typed.names(value.label));
        values
    }
}

/// The cells whose outputs a passage may quote, as indices into `cells`.
fn nearby(cells: &[CellResults], passage: &Passage) -> Vec<usize> {
    let offsets = QUOTED_FROM.into_iter().filter(|offset| match offset {
        ..0 => passage.place <= PASSAGES_ABOVE,
        _ => passage.following <= PASSAGES_BELOW,
    });
    let places = offsets.filter_map(|offset| passage.cell.checked_add_signed(offset));
    let found = places.filter_map(|place| cells.binary_search_by_key(&place, |c| c.cell).ok());
    found.filter(|&at| !cells[at].lines.is_empty()).collect()
}

/// Fills in each cell's `tied`, and counts the numbers that are tied.
pub fn tie(passages: &[Passage], cells: &mut [CellResults]) -> usize {
    let outputs: Vec<Output> = cells.iter().map(Output::new).collect();
    let (mut ties, mut count) = (Vec::new(), 0);
    for passage in passages {
        let nearby = nearby(cells, passage);
        let numbers: Vec<_> = typed_numbers(passage).collect();
        for typed in &numbers {
            let before = ties.len();
            for &at in &nearby {
                let offset = outputs[at].offset(passage);
                if !outputs[at].quoted(typed, &numbers, offset).is_empty() {
                    ties.push((at, typed.text.clone()));
                }
            }
            count += usize::from(ties.len() > before);
        }
    }
    drop(outputs);
    for (at, typed) in ties {
        cells[at].tied.insert(typed);
    }
    count
}

/// `paired` has the accepted self of each of the `cells`.
pub fn stale(
    passages: &[Passage],
    cells: &[CellResults],
    paired: &[Option<&CellResults>],
) -> Vec<Stale> {
    let earlier: Vec<_> = paired.iter().map(|cell| cell.map(Output::new)).collect();
    let present: Vec<_> = cells.iter().map(Output::new).collect();
    let mut stale = Vec::new();
    for passage in passages {
        let nearby = nearby(cells, passage);
        let versions = nearby.iter().filter_map(|&at| Some((earlier[at].as_ref()?, &present[at])));
        let versions: Vec<_> = versions.filter(|(was, _)| !was.results.tied.is_empty()).collect();
        if versions.iter().all(|(was, is)| was.results.lines == is.results.lines) {
            continue;
        }
        let from = cells.partition_point(|results| results.cell + SURROUNDINGS < passage.cell);
        let to = cells.partition_point(|results| results.cell <= passage.cell + SURROUNDINGS);
        let numbers: Vec<_> = typed_numbers(passage).collect();
        for typed in &numbers {
            let number = judge(passage, typed, &numbers, &versions);
            stale.extend(
                number.filter(|number| {
                    !has_other_source(typed, number.output_cell, &present[from..to])
                }),
            );
        }
    }
    stale
}

/// The numbers that were tied to a cell which is gone or shows nothing, each with its cell and its sentence.
/// `cells` have their present ties.
pub fn orphans(
    passages: &[Passage],
    cells: &[CellResults],
    paired: &[Option<&CellResults>],
    accepted: &[CellResults],
) -> Vec<(usize, String, String)> {
    let pairs = paired.iter().copied().zip(cells);
    let shown: BTreeSet<usize> = pairs
        .filter(|(_, is)| !is.lines.is_empty())
        .filter_map(|(was, _)| Some(was?.cell))
        .collect();
    let gone = accepted.iter().filter(|was| !shown.contains(&was.cell));
    let mut lost: BTreeSet<&String> = gone.flat_map(|was| &was.tied).collect();
    for still_tied in cells.iter().flat_map(|is| &is.tied) {
        lost.remove(still_tied);
    }
    let mut orphans = Vec::new();
    for passage in passages.iter().filter(|_| !lost.is_empty()) {
        let numbers = typed_numbers(passage).filter(|typed| lost.contains(&typed.text));
        orphans.extend(
            numbers.map(|typed| (passage.cell, typed.text.clone(), text::unpadded(typed.sentence))),
        );
    }
    orphans
}

/// Whether the code still sets a number, or another cell still shows it. A simulation often
/// comes out at the value that it was given, or at the one that was worked out beside it.
fn has_other_source(typed: &Typed, moved: usize, surroundings: &[Output]) -> bool {
    surroundings.iter().any(|other| {
        other.results.constants.iter().any(|constant| typed.is_exactly(*constant))
            || other.results.cell != moved && !other.likely(typed, 0).is_empty()
    })
}

/// A number is stale if every value that it may have quoted has moved away from it.
fn judge(
    passage: &Passage,
    typed: &Typed,
    numbers: &[Typed],
    nearby: &[(&Output, &Output)],
) -> Option<Stale> {
    let mut quoted = Vec::new();
    for (was, is) in nearby.iter().filter(|(was, _)| was.results.tied.contains(&typed.text)) {
        // The last of a log's values is its result.
        let values = was.quoted(typed, numbers, is.offset(passage)).into_iter().rev();
        quoted.extend(values.map(|(old, reading)| (was, is, old, reading)));
    }
    if quoted.iter().any(|(.., old, _)| typed.names(old.label)) {
        quoted.retain(|(.., old, _)| typed.names(old.label));
    }
    let mut first = None;
    for (was, is, old, reading) in quoted.into_iter().take(FOLLOWED) {
        // A further row or column moves a value, and leaves it under its label.
        let copies = |output: &Output| {
            let is_same = |value: &&Value| {
                value.text == old.text
                    && (old.numeral.digits >= UNIQUE_DIGITS || value.label == old.label)
            };
            output.values().all.iter().filter(is_same).count()
        };
        if old.numeral.digits >= LABELLED_DIGITS && copies(is) >= copies(was) {
            return None;
        }
        match was.values().follow(old, is.values()) {
            Some(new) if typed.holds_for(&new.numeral, reading) => return None,
            Some(new) if is_same_quantity(typed, (was, old), (is, new)) => {
                first = first.or(Some((is, old, new, reading)));
            }
            // Where its place says little, it is enough that the number is still there.
            _ if is.agreeing(typed).next().is_some() => return None,
            _ => {}
        }
    }
    let (is, old, new, reading) = first?;
    // A sentence that gives the new value too was written with both in mind.
    let mut others = numbers.iter().filter(|other| other.sentence == typed.sentence);
    if others.any(|other| other.reading(&new.numeral).is_some()) {
        return None;
    }
    Some(Stale {
        cell: passage.cell,
        output_cell: is.results.cell,
        typed: typed.text.clone(),
        write: typed.rewritten(&new.numeral, reading),
        old: old.text.to_owned(),
        new: new.text.to_owned(),
        sentence: text::unpadded(typed.sentence),
        place: passage.place,
        span: typed.span(),
    })
}

/// Whether the value that took another's place measures the same thing.
fn is_same_quantity(typed: &Typed, was: (&Output, &Value), is: (&Output, &Value)) -> bool {
    let ((was, old), (is, new)) = (was, is);
    // Such as the 1 of `1/4` where 0.25 stood, or a mean where a count stood.
    let is_other_kind = match old.numeral.value.fract() == 0.0 {
        true => typed.is_whole() && new.numeral.value.fract() != 0.0,
        false => new.numeral.places == 0,
    };
    let is_named = typed.names(old.label) && typed.names(new.label);
    let is_near = (0.5..=2.0).contains(&(new.numeral.value / old.numeral.value));
    let likeness = was.results.likeness(is.results);
    !is_other_kind && (likeness == 100 || is_near && (is_named || likeness >= 70))
}
