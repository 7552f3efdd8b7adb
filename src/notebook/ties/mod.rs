//! Ties the numbers in the prose to values in the outputs nearby, and finds those that went stale.
//!
//! The manifest keeps each cell's output and the numbers tied to it. The places are worked out again
//! from those, so a tie outlives any edit that leaves the number near its cell.

mod cells;
mod passage;
mod typed;
mod values;

use std::cell::OnceCell;
use std::ops::Range;

use crate::markdown::prose::{self, Style};
pub use cells::CellResults;
use passage::Passage;
pub use passage::passages;
use typed::{Reading, Typed, typed_numbers};
use values::{Value, Values};

/// The outputs that are near a passage, nearest first: -1 is the last before it, and 0 the next.
const NEARBY: [isize; 5] = [-1, 0, -2, 1, -3];
/// The most cells between a passage and an output near it.
const DISTANCE: usize = 8;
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

    /// The values that agree with a number by more than chance, from `offset` cells away.
    fn quoted<'b>(&'b self, typed: &'b Typed, offset: isize) -> Vec<(&'b Value<'a>, Reading)> {
        let most = typed.reach(offset, true);
        if most == 0 || self.values().all.len() > most {
            return Vec::new();
        }
        let is_likely = |value: &Value| {
            // A short number is somewhere in most lists.
            let is_lost_in_list = typed.digits() < 3 && value.is_in_list && offset != -1;
            !is_lost_in_list
                && self.values().all.len() <= typed.reach(offset, typed.names(value.label))
        };
        self.agreeing(typed).filter(|(value, _)| is_likely(value)).collect()
    }
}

/// Indices into `cells`, which are in the notebook's order.
fn nearby(cells: &[CellResults], passage: &Passage) -> Vec<usize> {
    let from = cells.partition_point(|results| results.cell + DISTANCE < passage.cell);
    let close = (from..cells.len()).take_while(|&at| cells[at].cell <= passage.cell + DISTANCE);
    let close: Vec<usize> = close.filter(|&at| !cells[at].lines.is_empty()).collect();
    let next = close.partition_point(|&at| cells[at].cell < passage.cell);
    NEARBY.iter().filter_map(|step| close.get(next.checked_add_signed(*step)?).copied()).collect()
}

/// Fills in each cell's `tied`, and counts the numbers that are tied.
pub fn tie(passages: &[Passage], cells: &mut [CellResults]) -> usize {
    let outputs: Vec<Output> = cells.iter().map(Output::new).collect();
    let (mut ties, mut count) = (Vec::new(), 0);
    for passage in passages {
        let nearby = nearby(cells, passage);
        for typed in typed_numbers(passage) {
            let before = ties.len();
            for &at in &nearby {
                let offset = outputs[at].offset(passage);
                if !outputs[at].quoted(&typed, offset).is_empty() {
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

pub fn stale(passages: &[Passage], cells: &[CellResults], accepted: &[CellResults]) -> Vec<Stale> {
    let earlier: Vec<_> =
        cells::pair(accepted, cells).into_iter().map(|cell| cell.map(Output::new)).collect();
    let present: Vec<_> = cells.iter().map(Output::new).collect();
    let is_edited = !cells::have_same_code(accepted, cells);
    let mut stale = Vec::new();
    for passage in passages {
        let nearby = nearby(cells, passage);
        let versions = nearby.iter().filter_map(|&at| Some((earlier[at].as_ref()?, &present[at])));
        let versions: Vec<_> = versions.filter(|(was, _)| !was.results.tied.is_empty()).collect();
        if versions.iter().all(|(was, is)| was.results.lines == is.results.lines) {
            continue;
        }
        for typed in typed_numbers(passage) {
            let Some(number) = judge(passage, &typed, &versions) else { continue };
            // Once code is added or moved, the value may have gone to another cell.
            let mut others = nearby
                .iter()
                .map(|&at| &present[at])
                .filter(|other| other.results.cell != number.output_cell);
            if !(is_edited
                && others.any(|other| !other.quoted(&typed, other.offset(passage)).is_empty()))
            {
                stale.push(number);
            }
        }
    }
    stale
}

/// A number is stale if every value that it may have quoted has moved away from it.
fn judge(passage: &Passage, typed: &Typed, nearby: &[(&Output, &Output)]) -> Option<Stale> {
    let mut quoted = Vec::new();
    for (was, is) in nearby.iter().filter(|(was, _)| was.results.tied.contains(&typed.text)) {
        // The last of a log's values is its result.
        let values = was.quoted(typed, is.offset(passage)).into_iter().rev();
        quoted.extend(values.map(|(old, reading)| (was, is, old, reading)));
    }
    if quoted.iter().any(|(.., old, _)| typed.names(old.label)) {
        quoted.retain(|(.., old, _)| typed.names(old.label));
    }
    let mut first = None;
    for (was, is, old, reading) in quoted.into_iter().take(FOLLOWED) {
        match was.values().follow(old, is.values()) {
            Some(new) if typed.holds_for(&new.numeral, reading) => return None,
            // Where its place says little, it is enough that the number is still there.
            new if (new.is_none() || old.is_in_list && typed.is_whole())
                && is.agreeing(typed).next().is_some() =>
            {
                return None;
            }
            Some(new) => first = first.or(Some((is, old, new, reading))),
            None => {}
        }
    }
    let (is, old, new, reading) = first?;
    Some(Stale {
        cell: passage.cell,
        output_cell: is.results.cell,
        typed: typed.text.clone(),
        write: typed.rewritten(&new.numeral, reading),
        old: old.text.to_owned(),
        new: new.text.to_owned(),
        sentence: typed.sentence.split_whitespace().collect::<Vec<_>>().join(" "),
        place: passage.place,
        span: typed.span(),
    })
}
