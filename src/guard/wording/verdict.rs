//! Typed verdicts: wording that asserts an outcome.

use std::cmp::Reverse;
use std::ops::Range;

use super::class;
use super::context::Mood;
use super::result::{ResultKind, Topic};
use super::rules::{Match, Meaning, Strength};
use super::sentence::Sentence;
use super::weight::{self, Doubt};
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
        let reports = |doubt| !prints_a_fact && sentence.settles(doubt);
        let (topic, strength) = match found.meaning {
            Meaning::Verdict(topic, strength)
                if context.asserts(last, strength) && is_meant(sentence, last, topic, strength) =>
            {
                (topic, strength)
            }
            Meaning::Direction if prints_a_fact && context.mood(last) == Mood::Stated => {
                (Topic::Direction, Strength::Plain)
            }
            Meaning::Finding(_) | Meaning::Verdict(_, Strength::Firm | Strength::Plain)
                if reports(Doubt::Grave)
                    && weight::is_asserted(found, context, &sentence.innocent) =>
            {
                (Topic::Other, Strength::Weighed)
            }
            // "This suggests that it may help" is a result for all its hedging.
            Meaning::Statement
                if reports(Doubt::Utmost)
                    && matches!(
                        context.mood(last),
                        Mood::Stated | Mood::Mentioned | Mood::Intended
                    ) =>
            {
                (Topic::Other, Strength::Bare)
            }
            _ => return None,
        };
        let weight = if let Meaning::Finding(sign) = found.meaning { sign.weight } else { 1 };
        (!is_excused(sentence, found)).then(|| (found.tokens.clone(), topic, strength, weight))
    };
    let mut candidates: Vec<_> = sentence.matches.iter().filter_map(asserted).collect();
    let mut verdicts = Vec::new();
    if candidates.is_empty() {
        return verdicts;
    }
    // Where wordings overlap, the surest names the topic.
    candidates.sort_by_key(|(tokens, topic, strength, weight)| {
        (
            *strength,
            Reverse(*weight),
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
    for (tokens, topic, strength, _) in candidates {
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

/// Whether the sentence reads enough as a report for wording of this kind to be a verdict.
fn is_meant(sentence: &Sentence, at: usize, topic: Topic, strength: Strength) -> bool {
    // Lessons compare methods all the time.
    let ranks = matches!(topic, Topic::Comparison | Topic::Optimality);
    sentence.settles(match (strength, sentence.context.clause(at).is_past) {
        (Strength::Firm, true) => return true,
        (Strength::Firm, _) | (Strength::Plain, true) => Doubt::Faint,
        (_, true) => Doubt::Slight,
        (Strength::Plain, _) if !ranks => Doubt::Slight,
        _ => Doubt::Even,
    })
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
