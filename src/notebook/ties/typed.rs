//! The numbers in prose that could quote an output, and what it takes to agree with one.

use std::ops::Range;

use super::passage::Passage;
use crate::notebook::numeral::{Numeral, numerals};
use crate::number;
use crate::text::is_among;

/// After these, a number names something.
const NAMING: &str = "section sections chapter chapters figure figures fig table equation \
    equations eq exercise exercises listing page pages step part appendix version python lab \
    example question problem task level top";
/// Before these, a percentage is a level that the author chose.
const LEVELS: &str = "confidence confident credible ci hdi hpd interval intervals prediction sure \
    significance level";
/// Before these, a number is mostly a timing, which holds for one machine.
const CLOCKED: &str = "seconds secs sec ms milliseconds";
/// After these in its sentence, a number is supposed, foreseen or recalled, and not read off.
const UNOBSERVED: &str = "if suppose supposing assume assuming imagine say would may might try \
    exercise depending should expect theory theoretical theoretically confirm close recall \
    remember earlier previous previously paper chance";
const COMMON: &str = "the and for with are was this that from what has have not all our per";
const HEDGES: &str = "about around approximately roughly nearly almost near some approx sim ~ ≈ to";
const AT_LEAST: &str = "over above least exceeds exceeding more greater higher better larger > ≥";
const AT_MOST: &str = "under below most within less fewer lower smaller < ≤";

pub struct Typed<'a> {
    /// As the author wrote it, with any percent sign.
    pub text: String,
    pub sentence: &'a str,
    numeral: Numeral,
    claim: Claim,
    /// Whether its sentence is the last of its cell, and so leads to the output below.
    pub introduces: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Equal,
    About,
    AtLeast,
    AtMost,
}

/// How a typed number was made from a value.
#[derive(Clone, Copy)]
pub struct Reading {
    /// 100 for a share typed as a percentage, and negative where the sign was left out.
    factor: f64,
    is_cut_short: bool,
}

impl Reading {
    /// A number that was typed without its minus gains none when its value loses it.
    fn for_value(self, value: &Numeral) -> Self {
        Self { factor: if value.value < 0.0 { self.factor } else { self.factor.abs() }, ..self }
    }
}

pub fn typed_numbers(passage: &Passage) -> impl Iterator<Item = Typed<'_>> {
    let prose = &passage.text;
    numerals(prose).filter_map(move |numeral| {
        let (before, after) = (&prose[..numeral.span.start], &prose[numeral.span.end..]);
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(200))..];
        let after = &after[..after.floor_char_boundary(200)];
        let mut words = before.rsplit([' ', '\n', '\u{a0}', '$', '\\', '(']);
        let mut word = || words.find(|word| !word.is_empty() && *word != "than");
        let word = word().unwrap_or_default().trim_end_matches('.').to_lowercase();
        let is_name = is_among(NAMING, &word) && !before.trim_end().ends_with('.') || word == "fig";
        let is_joined = before.ends_with(['^', '{', '/', '#', '['])
            || after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '^');
        let next = after.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        let is_level = numeral.is_percent
            && numeral.places == 0
            && next.is_some_and(|word| is_among(LEVELS, &word.to_lowercase()));
        let is_timing = next.is_some_and(|word| is_among(CLOCKED, word));
        if is_name || is_joined || is_level || is_timing || numeral.value == 0.0 {
            return None;
        }
        let claim = [(HEDGES, Claim::About), (AT_LEAST, Claim::AtLeast), (AT_MOST, Claim::AtMost)]
            .into_iter()
            .find(|(words, _)| is_among(words, &word));
        let start = [". ", ".\n", "? ", "! ", "\n\n"].iter().filter_map(|end| before.rfind(end));
        let start = start.max().map_or(0, |at| at + 2);
        let end = [". ", ".\n", "? ", "! ", "\n\n"].iter().filter_map(|end| after.find(end));
        let end = end.min().map_or(after.len(), |at| at + 1);
        let percent = if numeral.is_percent { "%" } else { "" };
        let sentence = &prose[numeral.span.start - (before.len() - start)..numeral.span.end + end];
        let mut words = before[start..].split(|c: char| !c.is_alphabetic());
        if words.any(|word| UNOBSERVED.split(' ').any(|cue| cue.eq_ignore_ascii_case(word))) {
            return None;
        }
        Some(Typed {
            introduces: passage.following == 0 && prose[numeral.span.end + end..].trim().is_empty(),
            text: format!("{}{percent}", &prose[numeral.span.clone()]),
            sentence,
            claim: claim.map_or(Claim::Equal, |(_, claim)| claim),
            numeral,
        })
    })
}

impl Typed<'_> {
    /// Its digits, less the zeros at its end: 100 and 1.0 are met as often as 1.
    fn digits(&self) -> usize {
        let zeros = self.text.trim_end_matches('%').bytes().rev().filter(|byte| *byte != b'.');
        let zeros = zeros.take_while(|byte| *byte == b'0').count();
        // But 0.90 was rounded to that zero.
        let is_whole = self.numeral.places > 0 && self.numeral.value.fract() == 0.0;
        self.numeral.digits.saturating_sub(if is_whole { zeros } else { 0 })
    }

    /// How seldom it agrees with a value by chance. Prose is full of counts, and of years.
    pub fn evidence(&self) -> usize {
        let is_year = self.text.len() == 4 && (1900.0..2100.0).contains(&self.numeral.value);
        if is_year { 1 } else { self.digits().saturating_sub(usize::from(self.is_whole())) }
    }

    /// Whether a constant in the code is this very number.
    pub fn is_exactly(&self, constant: f64) -> bool {
        let is = |factor: f64| (constant * factor / self.numeral.value - 1.0).abs() < 1e-9;
        is(if self.numeral.is_percent { 100.0 } else { 1.0 })
    }

    /// Whether its sentence has a word of a value's label.
    pub fn names(&self, label: &str) -> bool {
        let is_letter = |c: char| c.is_alphanumeric();
        let mut words = label.split(|c| !is_letter(c)).filter(|word| word.len() > 2);
        words.any(|word| {
            let mut said = self.sentence.split(|c| !is_letter(c));
            // "acc" is in "accuracy".
            !is_among(COMMON, &word.to_lowercase())
                && said.any(|said| {
                    said.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
                })
        })
    }

    /// Whether another number is in its sentence, and is written as it is.
    pub fn is_peer_of(&self, other: &Self) -> bool {
        let form =
            |typed: &Self| (typed.numeral.places, typed.numeral.is_percent, typed.text.len());
        self.sentence == other.sentence && form(self) == form(other)
    }

    pub fn is_whole(&self) -> bool {
        self.numeral.places == 0 && !self.numeral.is_percent
    }

    pub fn span(&self) -> Range<usize> {
        self.numeral.span.clone()
    }

    /// The place that it was rounded to: "about 4,000" has one digit.
    fn places(&self) -> i32 {
        let Numeral { value, places, digits, .. } = self.numeral;
        if places != 0 || self.claim == Claim::Equal {
            return places;
        }
        // "About 100" and "about 90%" are not as loose as their one digit.
        let length = format!("{:.0}", value.abs()).len();
        -(length.saturating_sub(digits.max(2)) as i32)
    }

    fn unit(&self) -> f64 {
        libm::pow(10.0, -f64::from(self.places()))
    }

    /// How this number agrees with a value, if it does.
    pub fn reading(&self, value: &Numeral) -> Option<Reading> {
        let factors: &[f64] = match (self.numeral.is_percent, value.is_percent) {
            (true, false) if value.places > 0 && self.digits() < 2 && value.value.abs() < 5.0 => {
                &[100.0]
            }
            (true, false) if value.places > 0 => &[100.0, 1.0],
            (true, false) => &[],
            (false, true) => &[1.0, 0.01],
            _ => &[1.0],
        };
        // A small whole number is a count, and not a rounding.
        let is_count = self.is_whole() && !value.is_percent;
        if is_count && self.claim == Claim::Equal && self.numeral.digits < 3 {
            let is_equal = value.value == self.numeral.value;
            return is_equal.then_some(Reading { factor: 1.0, is_cut_short: false });
        }
        if self.numeral.places > 0 && value.places == 0 && !value.is_percent {
            return None;
        }
        let is_unsigned = value.value < 0.0 && self.numeral.value > 0.0 && self.numeral.digits > 1;
        let sign = if is_unsigned { -1.0 } else { 1.0 };
        let may_be_cut = self.numeral.digits >= 3 || self.claim == Claim::AtLeast;
        let ways = [false, true].into_iter().take(1 + usize::from(may_be_cut));
        let mut readings = ways.flat_map(|is_cut_short| {
            factors.iter().map(move |factor| Reading { factor: factor * sign, is_cut_short })
        });
        // 0.15 rounds to 0.2, but nobody quotes it so.
        let is_close = |reading: &Reading| {
            (self.numeral.value / (value.value * reading.factor) - 1.0).abs() < 0.15
        };
        readings.find(|reading| self.agrees(value.value, *reading) && is_close(reading))
    }

    fn agrees(&self, value: f64, reading: Reading) -> bool {
        let typed = self.numeral.value;
        let units_over = (value * reading.factor - typed) * typed.signum() / self.unit();
        let most = if reading.is_cut_short { 1.0 - 1e-6 } else { 0.5 + 1e-6 };
        (-0.5 - 1e-6..=most).contains(&units_over)
    }

    /// Whether the sentence is still true of a value that has moved.
    pub fn holds_for(&self, value: &Numeral, reading: Reading) -> bool {
        let reading = reading.for_value(value);
        let read = value.value * reading.factor;
        let is_round = self.claim == Claim::About
            && self.numeral.places == 0
            && self.numeral.value % 10.0 == 0.0;
        // The output may now print the same value with fewer places.
        let slack = 0.5 * libm::pow(10.0, -f64::from(value.places)) * reading.factor.abs();
        self.agrees(value.value, reading)
            || value.digits > 1
                && value.digits < self.numeral.digits
                && (read - self.numeral.value).abs() <= slack
            || is_round && (read / self.numeral.value - 1.0).abs() < 0.025
            || self
                .reading(value)
                .is_some_and(|anew| !anew.is_cut_short && anew.factor.abs() != reading.factor.abs())
            || self.claim == Claim::AtLeast && read >= self.numeral.value
            || self.claim == Claim::AtMost && read <= self.numeral.value
    }

    /// A value in this number's style.
    pub fn rewritten(&self, value: &Numeral, reading: Reading) -> String {
        let factor = if value.is_percent && self.numeral.is_percent {
            1.0
        } else {
            reading.for_value(value).factor
        };
        let read = value.value * factor;
        let percent = if self.numeral.is_percent { "%" } else { "" };
        if self.text.contains(['e', 'E', '^']) {
            return format!("{read:.*e}{percent}", self.numeral.digits.saturating_sub(1));
        }
        // More places where the author's would leave only zeros.
        let first_digit = if read == 0.0 { 0 } else { -libm::log10(read.abs()).floor() as i32 };
        let places = self.places().max((first_digit + i32::from(self.places() < 0)).min(12));
        let step = libm::pow(10.0, f64::from(-places));
        // A bound is rounded to the side on which it holds.
        let rounded = match self.claim {
            Claim::AtLeast => number::floor(read / step) * step,
            Claim::AtMost => -number::floor(-read / step) * step,
            _ if places < 0 => (read / step).round() * step,
            _ => read,
        };
        if self.numeral.is_percent {
            return number::percent(rounded / 100.0, Some(places.max(0) as usize));
        }
        let digits = number::fixed(rounded, places.max(0) as usize);
        let whole = digits.trim_start_matches('-').split('.').next().unwrap_or_default();
        match whole.parse().ok().filter(|_| self.text.contains(',')) {
            Some(count) => digits.replacen(whole, &number::count(count), 1),
            None => digits,
        }
    }
}
