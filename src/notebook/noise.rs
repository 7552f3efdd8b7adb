//! Takes out of an output what differs between two runs with the same results.
//!
//! A duration can be a result ("median reaction: 450 ms"), so one is dropped only where its line, or
//! the cell's code, says that it came from the clock, and the prose beside it does not quote it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::numeral::numerals;
use super::progress_bar::Bar;
use super::timed_columns::TimedColumns;
use crate::text;

/// What stands for a part that was taken out.
const GAP: &str = "…";

/// A line with one of these is a progress bar or a timing, and nothing else.
const WHOLE_LINES: &[&str] = &[
    "it/s",
    "s/it]",
    "s/it,",
    "it [0",
    " ETA: ",
    " per loop",
    "The slowest run took",
    "CPU times:",
    "Wall time:",
    "[Parallel(",
    " allocations:",
    " allocation:",
    "Time difference of",
    ".cc:",
    "--:--:--",
    "ast updated: ",
];

/// In lower case. The durations on a line with one of these are timings.
const ALWAYS_TIMED: [&str; 5] =
    ["elapsed", "training took", "training time", "fit time", "inference time"];

/// The same, unless the cell itself prints these words.
const TIMED: [&str; 23] = [
    "took",
    "runtime",
    "time taken",
    "done in",
    "finished in",
    "complete in",
    "completed in",
    "trained in",
    "executed in",
    "ran in",
    "passed in",
    "s/step",
    "s/epoch",
    "s/sample",
    "- loss:",
    "[cv",
    "[====",
    "━━━━",
    "████",
    "cpu",
    "total=",
    "remaining:",
    "[lightgbm]",
];

/// What a time is the time of, when it is the computer's.
const TIME_OF: &str = "train training fit fitting test testing score run running execution total \
    compute computation inference prediction predict processing sampling wall build load epoch remaining";

/// Words that any timing may have.
const OF_ANY_TIME: &str = "about after average complete completed data done each elapsed epochs executed finished from \
    iteration iterations loop loss mean model runtime sample samples step steps take taken takes than that this time \
    times took trained with";

const CLOCKS: [&str; 10] = [
    "time.time",
    "time()",
    "perf_counter",
    "monotonic(",
    "timeit",
    "default_timer",
    "@time",
    "@elapsed",
    ".now(",
    "system.time",
];

const UNITS: &str = "ns us µs μs ms s sec secs second seconds millisecond milliseconds m min mins \
    minute minutes h hour hours kB/s KB/s MB/s GB/s";

pub struct Noise {
    /// The cell's, in lower case.
    code: String,
    reads_clock: bool,
    /// What the prose beside the cell gives a duration for, such as "trip" in "the trip took 14 minutes".
    quoted: BTreeSet<String>,
}

impl Noise {
    pub fn of(code: &str, prose: [&str; 2]) -> Self {
        let reads_clock = CLOCKS.iter().any(|call| code.contains(call));
        let sentences = prose.into_iter().flat_map(str::lines).flat_map(|line| line.split(". "));
        let quoted =
            sentences.filter(|sentence| durations(sentence).next().is_some()).flat_map(subjects);
        Self { code: code.to_ascii_lowercase(), reads_clock, quoted: quoted.collect() }
    }

    /// The lines of an output that hold results.
    pub fn remove(&self, text: &str) -> Vec<String> {
        let mut lines = text.lines();
        let (mut kept, mut columns) = (Vec::new(), TimedColumns::default());
        while let Some(line) = lines.next() {
            if warning(line).is_some() {
                // Python quotes the line that warned.
                let mut rest = lines.clone();
                if rest.next().is_some_and(|quoted| quoted.starts_with("  ")) {
                    lines = rest;
                }
            } else if line.split_whitespace().eq(["user", "system", "elapsed"]) {
                lines.next();
            } else if let Some(bar) = Bar::in_line(line) {
                // The states that a bar passed through depend on the clock.
                let has_postfix =
                    |line| Bar::in_line(line).is_some_and(|bar| !bar.postfix.is_empty());
                let description = Some(bar.description).filter(|_| bar.is_done);
                let is_last =
                    !bar.postfix.is_empty() && (bar.is_done || !lines.clone().any(has_postfix));
                // Lightning numbers its runs there.
                let items =
                    bar.postfix.split(", ").filter(|item| is_last && !item.starts_with("v_num="));
                let has_number = |text: &&str| text.contains(|c: char| c.is_ascii_digit());
                let parts = description.filter(has_number).into_iter().chain(items);
                kept.extend(parts.map(|part| self.line(part)));
                kept.extend(self.unless_whole(bar.after).filter(|after| warning(after).is_none()));
            } else {
                kept.extend(self.unless_whole(&columns.remove(line)));
            }
        }
        kept
    }

    fn unless_whole(&self, line: &str) -> Option<String> {
        // A chart drawn in text has bars too, but no clock.
        let is_bar = line.split_once("%|").is_some_and(|(_, rest)| rest.contains(['[', ':']));
        let is_noise =
            is_bar || line.trim().is_empty() || WHOLE_LINES.iter().any(|cue| line.contains(cue));
        (!is_noise).then(|| self.line(line.trim_end()))
    }

    fn line(&self, line: &str) -> String {
        if !line.bytes().any(|byte| byte.is_ascii_digit()) {
            return line.to_owned();
        }
        let mut gaps = addresses(line);
        gaps.extend(stamp(line));
        let is_quoted =
            !self.quoted.is_empty() && subjects(line).any(|word| self.quoted.contains(&word));
        if !is_quoted {
            gaps.extend(self.timings(line));
        }
        if gaps.is_empty() {
            return line.to_owned();
        }
        gaps.sort_by_key(|gap| gap.start);
        let (mut kept, mut at) = (String::new(), 0);
        for gap in gaps {
            let between = line.get(at..gap.start).unwrap_or_default();
            if at == 0 || !between.trim().is_empty() {
                kept.extend([between, GAP]);
            }
            at = at.max(gap.end);
        }
        // Columns move with the width of what was taken out.
        text::unpadded(&(kept + &line[at..]))
    }

    fn timings(&self, line: &str) -> Vec<Range<usize>> {
        let lower = line.to_ascii_lowercase();
        let mut gaps = named_timings(&lower, self.reads_clock);
        // A cell that prints "the commute took" itself, and reads no clock, has that time from its data.
        let is_logged = |cue: &str| lower.contains(cue) && !self.code.contains(cue);
        if self.reads_clock
            || ALWAYS_TIMED.iter().any(|cue| lower.contains(cue))
            || TIMED.into_iter().any(is_logged)
            || (is_logged("time") && names_a_time(&lower))
        {
            gaps.extend(durations(line));
        }
        // scikit-learn pads the line with dots, up to its timing.
        let padding = lower.find(" .").filter(|_| lower.starts_with("[cv")).map(|at| at + 1);
        gaps.extend(padding.map(|at| at..line.len() - line[at..].trim_start_matches('.').len()));
        gaps
    }
}

/// The words that say what a duration is of, if that is not the computer's work.
fn subjects(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|character: char| !character.is_alphabetic());
    let is_subject = |word: &String| {
        ![TIME_OF, UNITS, OF_ANY_TIME].iter().any(|list| text::is_among(list, word))
    };
    words.filter(|word| word.len() > 3).map(str::to_lowercase).filter(is_subject)
}

/// What follows the place in `path:12: UserWarning: text`, as Python's `warnings` writes it.
pub fn warning(line: &str) -> Option<&str> {
    let place = line.split_once("Warning:")?.0.trim_end_matches(char::is_alphanumeric);
    let has_line = place.strip_suffix(": ")?.ends_with(|c: char| c.is_ascii_digit());
    has_line.then(|| &line[place.len()..])
}

/// Memory addresses, and the names of temporary files.
fn addresses(line: &str) -> Vec<Range<usize>> {
    let openings = ["at 0x", ": 0x", "@0x", "ipykernel_", "/tmp/tmp", "/Rtmp"];
    let found = openings.iter().filter(|opening| line.contains(**opening));
    let found = found.flat_map(|opening| line.match_indices(opening));
    let names = found.filter_map(|(at, opening)| {
        let start = at + opening.len();
        let name = line[start..].bytes().take_while(|b| b.is_ascii_alphanumeric() || *b == b'_');
        let length = name.count();
        let is_value = opening.ends_with("0x")
            && (length < 6 || opening.starts_with(':') && !line.ends_with('>'));
        (!is_value).then_some(start..start + length)
    });
    names.collect()
}

/// When a line of a log, or a statsmodels summary, was written.
fn stamp(line: &str) -> Option<Range<usize>> {
    let is_stamp = |c: char| c.is_ascii_digit() || " -/:.,TZ+".contains(c);
    let length = |from: usize| line[from..].find(|c| !is_stamp(c)).unwrap_or(line.len() - from);
    if let Some(label) = line.find("Date:") {
        let start = line.len() - line[label + 5..].trim_start().len();
        let date = line.get(start..start + "Mon, 01 Jan 2000".len())?;
        return (date.as_bytes()[3] == b',').then_some(start..start + date.len());
    }
    let levels = ["DEBUG", "INFO", "WARN", "ERROR", ": I ", ": W ", "[I ", "[W "];
    if !line.starts_with('[') && !levels.iter().any(|level| line.contains(level)) {
        return None;
    }
    let start = line.find(|c: char| c.is_ascii_digit())?;
    let digits = &line[start..start + length(start)];
    // It ends with the time of day, since the message may start with a number.
    let (last_colon, _) = digits.match_indices(':').nth(1).filter(|_| start < 12)?;
    let end = digits[last_colon..].find(' ').map_or(digits.len(), |space| last_colon + space);
    Some(start..start + end)
}

fn names_a_time(lower: &str) -> bool {
    lower.match_indices("time").any(|(at, _)| is_computers_time(lower, at))
}

/// Whether the "time" at this place stands alone, as in "loss 0.3, time: 2 s", or is that of a task.
fn is_computers_time(lower: &str, at: usize) -> bool {
    let before = lower[..at].strip_suffix([' ', '_', '-']).unwrap_or(&lower[..at]);
    let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_label = lower[at + 4..].starts_with([':', '=']) || before.ends_with(',');
    // "Accuracy at test time" is no time.
    let is_occasion = before[..before.len() - word.len()].ends_with(" at ");
    if word.is_empty() { is_label } else { crate::text::is_among(TIME_OF, word) && !is_occasion }
}

/// Timings with no unit, after their name: `elapsed: 0.31`, or `'fit_time': array([0.1, 0.2])`.
fn named_timings(lower: &str, reads_clock: bool) -> Vec<Range<usize>> {
    let is_named = |at: usize, name: &str| {
        let is_of_task = lower[..at].trim_end().ends_with(|c: char| c.is_alphabetic() || c == '_');
        name != "time" || reads_clock || is_of_task && is_computers_time(lower, at)
    };
    let names = ["time", "elapsed"].into_iter().filter(|name| lower.contains(name));
    let names = names.flat_map(|name| lower.match_indices(name));
    let values = names.filter(|(at, name)| is_named(*at, name)).filter_map(|(at, name)| {
        let rest = lower[at + name.len()..].trim_start_matches([' ', ':', '=', '\'', '"']);
        let start = lower.len() - rest.len();
        let length = match rest.strip_prefix("array").unwrap_or(rest).starts_with(['(', '[']) {
            true => rest.find(']')?,
            false => numerals(rest).next().filter(|first| first.span.start == 0)?.span.end,
        };
        Some(start..start + length)
    });
    values.collect()
}

/// Numbers with a unit of time, and readings such as `0:01:02.5`.
fn durations(line: &str) -> impl Iterator<Item = Range<usize>> {
    numerals(line).filter_map(|numeral| {
        let Range { start, end } = numeral.span;
        let rest = &line[end..];
        let clock = rest.bytes().take_while(|b| b.is_ascii_digit() || b":.".contains(b)).count();
        if rest.starts_with(':') && clock >= 3 {
            return Some(start..end + clock);
        }
        // Minutes are `3m`, and metres `3 m`.
        let rest = rest
            .strip_prefix(' ')
            .filter(|rest| rest.split(' ').next() != Some("m"))
            .unwrap_or(rest);
        let word = rest.split(|c: char| !c.is_alphabetic() && c != '/').next()?;
        let unit = [word, word.split('/').next()?];
        let unit = unit.into_iter().find(|unit| crate::text::is_among(UNITS, unit))?;
        Some(start..line.len() - rest.len() + unit.len())
    })
}
