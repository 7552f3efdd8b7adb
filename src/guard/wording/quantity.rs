//! Typed quantities. Digits are results unless shown not to be; number words are not unless shown to be.

use std::ops::Range;

use super::class;
use super::context::Mood;
use super::result::ResultKind;
use super::rules::{Cue, Meaning};
use super::sentence::Sentence;
use super::token::Token;
use super::weight::Doubt;
use crate::markdown::prose::Role;

const MEASURES: class::Classes = class::METRIC | class::UNIT;

/// The quantities that are results, in order, as ranges of tokens.
pub fn results(sentence: &Sentence) -> Vec<(Range<usize>, ResultKind)> {
    let mut counts = vec![false; sentence.tokens.len()];
    for found in &sentence.matches {
        let Meaning::Count(strength) = found.meaning else { continue };
        let number = found.tokens.clone().find(|at| sentence.tokens[*at].amount.is_some());
        if let Some(at) = number {
            counts[at] |= sentence.context.asserts(at, strength);
        }
    }
    let mut results: Vec<(Range<usize>, ResultKind)> = Vec::new();
    for (at, token) in sentence.tokens.iter().enumerate() {
        let Some(amount) = token.amount else { continue };
        let is_covered = results.last().is_some_and(|(last, _)| last.end > at);
        let is_figure = token.is(class::DIGITS | class::PERCENT) && is_result(sentence, at);
        let is_count = counts[at] && sentence.settles(count_doubt(sentence, at));
        if !is_covered && !is_innocent(sentence, at) && (is_figure || is_count) {
            let end = total_end(sentence, at).or(noun_end(sentence, at)).unwrap_or(at + 1);
            results
                .push((at..end, ResultKind::Quantity { value: amount.value, form: amount.form }));
        }
    }
    results
}

/// The numbers that state an amount, whatever they count.
pub fn amounts<'a>(sentence: &'a Sentence) -> impl Iterator<Item = &'a Token> {
    let numbers = sentence.tokens.iter().enumerate().filter(|(_, token)| token.amount.is_some());
    let is_bare = sentence.tokens.len() == 1;
    numbers.filter(move |(at, _)| is_bare || !is_innocent(sentence, *at)).map(|(_, token)| token)
}

fn is_innocent(sentence: &Sentence, at: usize) -> bool {
    !sentence.is(at, class::GLUED)
        && (sentence.innocent[at] || is_section_number(sentence, at) || ends_a_name(sentence, at))
}

/// "SHA-256" or "top-5", but not "epoch-3".
fn ends_a_name(sentence: &Sentence, at: usize) -> bool {
    let is_suffix = sentence.is(at, class::HYPHENATED)
        && sentence.is(at, class::DIGITS)
        && !sentence.is(at, class::PERCENT);
    is_suffix
        && sentence.is(at.wrapping_sub(1), class::WORD | class::NAME)
        && !sentence.is(at - 1, class::UNIT | class::METRIC | class::PREPOSITION)
}

/// "3.1 The update rule", but not "3 mistakes" or "0.97 on the test set".
fn is_section_number(sentence: &Sentence, at: usize) -> bool {
    let is_titled = sentence.is(1, class::PUNCT)
        || sentence.is(1, class::CAPITAL)
            && !(sentence.is(1, class::UNIT) && sentence.is(0, class::INTEGER));
    sentence.role == Role::Heading
        && at == 0
        && is_titled
        && sentence.is(0, class::DIGITS)
        && !sentence.is(0, class::PERCENT)
        && !sentence.spelling(0).starts_with("0.")
}

fn count_doubt(sentence: &Sentence, at: usize) -> Doubt {
    let scores = sentence.context.clause(at).classes & (MEASURES | class::RIGHTLY | class::WRONGLY);
    if scores != 0 { Doubt::Faint } else { Doubt::Slight }
}

fn is_result(sentence: &Sentence, at: usize) -> bool {
    let context = &sentence.context;
    if sentence.is(at, class::GLUED) {
        return true;
    }
    if sentence.is(at, class::TRIVIAL) {
        // 0 and 1 are mostly labels and thresholds, so they need a pattern of their own, or no sentence.
        let is_bare = context.clause(at).classes & (class::WORD | class::NAME | class::SYMBOL) == 0
            && (context.classes & class::WORD == 0 || sentence.spelling(at + 1) == "|");
        return is_bare && sentence.role != Role::ColumnNames && sentence.tokens.len() > 1
            || sentence.role == Role::Output
            || total_end(sentence, at).is_some_and(|end| !sentence.is(end - 1, class::TRIVIAL))
                && sentence.settles(Doubt::Slight);
    }
    let (mood, clause) = (context.mood(at), context.clause(at));
    if mood == Mood::Imagined {
        return false;
    }
    let is_stated = mood <= Mood::Mentioned;
    let (is_precise, is_percent) =
        (sentence.is(at, class::PRECISE), sentence.is(at, class::PERCENT));
    let measures = clause.classes & MEASURES != 0;
    let is_score = measures && (is_precise || is_percent)
        || is_precise && sentence.is(at.wrapping_sub(1), class::ED);
    let is_setting = sentence.is(at.wrapping_sub(2), class::SETTING);
    // "If it scores 97%, it would win by 3 points" reports nothing.
    let is_iffy = matches!(mood, Mood::Condition | Mood::Intended)
        && context.has(Cue::If)
        && (!clause.is_past || context.classes & class::MODAL != 0);
    let is_for_the_reader = matches!(mood, Mood::Instructed | Mood::Supposed) && !clause.is_past;
    let is_notation = sentence.is(at, class::FORMULA) && sentence.is(at, class::INTEGER);
    sentence.settles(match () {
        _ if is_iffy => Doubt::Grave,
        _ if is_stated && is_score => return true,
        _ if is_precise && (measures || clause.is_past || is_percent && !is_for_the_reader) => {
            Doubt::Faint
        }
        _ if is_precise || is_stated && (measures || is_setting) => Doubt::Slight,
        _ if is_stated || measures && !is_for_the_reader && !is_notation => Doubt::Even,
        _ => Doubt::Grave,
    })
}

/// The end of "13 of 16", "nine out of the ten" or "9/10".
fn total_end(sentence: &Sentence, at: usize) -> Option<usize> {
    let joints: [&[&str]; 5] =
        [&["of"], &["of", "the"], &["out", "of"], &["out", "of", "the"], &["/"]];
    joints.iter().find_map(|joint| {
        let total = at + 1 + joint.len();
        let is_joined = sentence.is(total, class::DIGITS | class::CARDINAL)
            && joint.iter().zip(at + 1..).all(|(word, at)| sentence.spelling(at) == *word);
        is_joined.then_some(total + 1)
    })
}

/// The end of "eight mistakes" or "second full epoch". Digits need no noun to be recognised.
fn noun_end(sentence: &Sentence, at: usize) -> Option<usize> {
    let is_in_words = sentence.is(at, class::WORD | class::ORDINAL);
    let words = (at + 1..at + 3).take_while(|at| {
        sentence.is(*at, class::WORD) && !sentence.is(*at, class::PREPOSITION | class::JOINER)
    });
    words
        .filter(|at| is_in_words && sentence.is(*at, class::UNIT | class::DATA))
        .last()
        .map(|at| at + 1)
}
