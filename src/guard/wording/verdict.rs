//! Typed verdicts: wording that asserts an outcome.

use std::cmp::Reverse;
use std::ops::Range;

use super::context::Mood;
use super::result::{ResultKind, Topic};
use super::rules::{Match, Meaning, Strength};
use super::sentence::Sentence;
use super::{class, weight};
use crate::markdown::prose::Role;

/// The verdicts that do not overlap a quantity or each other, as ranges of tokens.
pub fn results(
    sentence: &Sentence,
    quantities: &[(Range<usize>, ResultKind)],
) -> Vec<(Range<usize>, ResultKind)> {
    let context = &sentence.context;
    let asserted = |found: &Match| {
        let last = found.tokens.end - 1;
        let prints_a_fact = context.classes & class::HOLE != 0;
        // Weak wording beside a fact only introduces that fact.
        let reports = |least| {
            sentence.weight >= least
                && !prints_a_fact
                && !context.tells_of_theory()
                && weight::is_asserted(found, context, &sentence.innocent)
        };
        let (topic, strength) = match found.meaning {
            Meaning::Verdict(topic, strength)
                if context.asserts(last, strength) && (!teaches(sentence, last, strength)) =>
            {
                (topic, strength)
            }
            Meaning::Direction if prints_a_fact && context.mood(last) == Mood::Stated => {
                (Topic::Direction, Strength::Plain)
            }
            Meaning::Finding(_) | Meaning::Verdict(_, Strength::Firm | Strength::Plain)
                if reports(weight::REPORT) =>
            {
                (Topic::Other, Strength::Weighed)
            }
            Meaning::Statement if reports(weight::OBSERVATION) => (Topic::Other, Strength::Bare),
            _ => return None,
        };
        (!is_excused(sentence, found)).then(|| (found.tokens.clone(), topic, strength))
    };
    let mut candidates: Vec<_> = sentence.matches.iter().filter_map(asserted).collect();
    let mut verdicts = Vec::new();
    if candidates.is_empty() {
        return verdicts;
    }
    // Where wordings overlap, the surest names the topic.
    candidates.sort_by_key(|(tokens, topic, strength)| {
        (
            *strength,
            *topic == Topic::Other,
            *topic == Topic::Direction,
            tokens.start,
            Reverse(tokens.end),
        )
    });
    let mut is_taken = vec![false; sentence.tokens.len()];
    let mut has_result = vec![false; sentence.tokens.len() + 1];
    for (tokens, _) in quantities {
        is_taken[tokens.clone()].fill(true);
        has_result[context.clause_index(tokens.start)] = true;
    }
    for (tokens, topic, strength) in candidates {
        // Weak wording beside another result is only a part of that result.
        let has_result = &mut has_result[context.clause_index(tokens.start)];
        if strength >= Strength::Weighed && !(verdicts.is_empty() && quantities.is_empty()) {
            break;
        }
        if !is_taken[tokens.clone()].contains(&true)
            && (strength <= Strength::Plain || !*has_result)
        {
            is_taken[tokens.clone()].fill(true);
            *has_result = true;
            verdicts.push((tokens, ResultKind::Verdict(topic)));
        }
    }
    verdicts
}

/// Whether the sentence reads so much as a lesson that wording of this strength is no verdict.
fn teaches(sentence: &Sentence, at: usize, strength: Strength) -> bool {
    let is_past = sentence.context.clause(at).is_past;
    match strength {
        Strength::Firm if is_past => false,
        _ if is_past || strength <= Strength::Plain => sentence.weight <= weight::LESSON,
        _ => sentence.weight <= weight::ASIDE,
    }
}

fn is_excused(sentence: &Sentence, found: &Match) -> bool {
    let (first, last) = (found.tokens.start, found.tokens.end - 1);
    sentence.innocent[first]
        || sentence.innocent[last]
        || sentence.role == Role::ColumnNames && found.tokens.len() <= 2
        || sentence.context.clause(last).is_tally
        || labels_a_fact(sentence, last)
}

/// "Converged: FACT", or a table cell before one that holds only a fact.
fn labels_a_fact(sentence: &Sentence, last: usize) -> bool {
    let mark = (last + 1..last + 4).find(|at| sentence.is(*at, class::PUNCT | class::HOLE));
    mark.is_some_and(|at| {
        let is_label = sentence.context.clause(last).classes & (class::DETERMINER | class::PERSON)
            == 0
            && (last < 2
                || sentence.is(last - 2, class::PUNCT)
                || sentence.is(last - 1, class::PUNCT));
        is_label && matches!(sentence.spelling(at), ":" | "|") && sentence.is(at + 1, class::HOLE)
    })
}
