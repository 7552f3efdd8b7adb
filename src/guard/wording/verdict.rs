//! Typed verdicts: wording that asserts an outcome.

use std::ops::Range;

use super::rules::{Match, Meaning, Strength};
use super::sentence::Sentence;
use super::{Kind, Topic, class};
use crate::markdown::prose::Role;

/// The verdicts that do not overlap a quantity or each other, as ranges of tokens.
pub fn results(
    sentence: &Sentence,
    quantities: &[(Range<usize>, Kind)],
) -> Vec<(Range<usize>, Kind)> {
    let mut verdicts: Vec<_> = sentence
        .matches
        .iter()
        .filter_map(|found| {
            let Meaning::Verdict(topic, strength) = found.meaning else { return None };
            let is_asserted = sentence.context.asserts(found.tokens.end - 1, strength)
                && !is_excused(sentence, found);
            let is_weak = !matches!(strength, Strength::Firm | Strength::Plain);
            let is_new = !(is_weak && has_quantity(sentence, quantities, found.tokens.start));
            (is_asserted && is_new).then_some((found.tokens.clone(), topic, strength))
        })
        .collect();
    if verdicts.is_empty() {
        return Vec::new();
    }
    // Where wordings overlap, the surest names the topic.
    verdicts.sort_by_key(|(tokens, topic, strength)| {
        (*strength as u8, *topic == Topic::Other, tokens.start, usize::MAX - tokens.end)
    });
    let mut taken = vec![false; sentence.tokens.len()];
    quantities.iter().for_each(|(tokens, _)| taken[tokens.clone()].fill(true));
    verdicts.retain(|(tokens, ..)| {
        let is_free = !taken[tokens.clone()].contains(&true);
        if is_free {
            taken[tokens.clone()].fill(true);
        }
        is_free
    });
    verdicts.into_iter().map(|(tokens, topic, _)| (tokens, Kind::Verdict(topic))).collect()
}

/// Whether a token's clause holds one of the quantities, which is then that clause's one result.
fn has_quantity(sentence: &Sentence, quantities: &[(Range<usize>, Kind)], at: usize) -> bool {
    let next = quantities.partition_point(|(tokens, _)| tokens.start < at);
    let mut nearest = quantities[next.saturating_sub(1)..].iter().take(2);
    nearest.any(|(tokens, _)| sentence.context.share_a_clause(tokens.start, at))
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
