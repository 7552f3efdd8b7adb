//! Patterns over tokens, as the data files write them. Steps are parted by spaces.
//!
//! | Step | Matches |
//! |---|---|
//! | `fit`, `fit+`, `fit*` | The word; also with -s; also in the past tense |
//! | `@metric` | Any token of a class |
//! | `a\|b`, `a\|b?` | Either; either or nothing |
//! | `!a`, `<a`, `<!a` | Nothing, if `a` does not come next; came last; did not come last |
//! | `..`, `....` | Up to three, or eight, tokens of one clause |
//! | `^`, `$` | The start or end of a clause |
//! | `^^` | The start of the sentence, or the end of an opening such as "but" or "however," |
//! | `{`, `}` | The ends of the part that counts, which is otherwise the whole match |
//!
//! Nothing repeats without bound, so a match takes constant time.

use std::ops::Range;

use super::class::{self, Classes};
use super::lexicon::Lexicon;
use super::token::Token;

const CLAUSE_EDGE: Classes = class::PUNCT | class::JOINER;

pub struct Pattern(Vec<Step>);

enum Step {
    One(Choice),
    Optional(Choice),
    NotNext(Choice),
    After(Choice),
    NotAfter(Choice),
    Gap(usize),
    SentenceStart,
    ClauseStart,
    ClauseEnd,
    Open,
    Close,
}

/// Classes, and a small hash of keys, that rule out most comparisons at a glance.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub classes: Classes,
    key_bits: [u64; 4],
}

impl Traits {
    pub fn of(tokens: &[Token]) -> Self {
        let mut traits = Self::default();
        for token in tokens {
            traits.classes |= token.classes;
            token.keys.iter().for_each(|key| traits.add(*key));
        }
        traits
    }

    fn add(&mut self, key: u32) {
        self.key_bits[key as usize / 64 % 4] |= 1 << (key % 64);
    }

    fn may_hold(&self, key: u32) -> bool {
        self.key_bits[key as usize / 64 % 4] & 1 << (key % 64) != 0
    }

    fn may_meet(&self, other: &Self) -> bool {
        self.classes & other.classes != 0
            || self.key_bits.iter().zip(other.key_bits).any(|(ours, theirs)| ours & theirs != 0)
    }
}

pub struct Choice {
    pub traits: Traits,
    pub keys: Vec<u32>,
}

impl Choice {
    fn parse(text: &'static str, lexicon: &mut Lexicon) -> Self {
        let bars = text.bytes().filter(|byte| *byte == b'|').count();
        let keys = Vec::with_capacity(bars + usize::from(!text.starts_with('@')));
        let mut choice = Self { traits: Traits::default(), keys };
        // A set of one, which is quicker than a search on words so short.
        for word in text.split(['|']) {
            match word.strip_prefix('@') {
                Some(name) => choice.traits.classes |= lexicon.class(name),
                None => choice.keys.push(lexicon.key(word) as u32),
            }
        }
        choice.keys.iter().for_each(|key| choice.traits.add(*key));
        choice
    }

    fn accepts(&self, token: Option<&Token>) -> bool {
        let is_listed = |key: &u32| self.traits.may_hold(*key) && self.keys.contains(key);
        token.is_some_and(|token| token.is(self.traits.classes) || token.keys.iter().any(is_listed))
    }
}

impl Pattern {
    pub fn parse(line: &'static str, lexicon: &mut Lexicon) -> Self {
        let step = |text: &'static str| match text.as_bytes() {
            b".." => Step::Gap(3),
            b"...." => Step::Gap(8),
            b"^^" => Step::SentenceStart,
            b"^" => Step::ClauseStart,
            b"$" => Step::ClauseEnd,
            b"{" => Step::Open,
            b"}" => Step::Close,
            [b'<', b'!', _, ..] => Step::NotAfter(Choice::parse(&text[2..], lexicon)),
            [b'<', _, ..] => Step::After(Choice::parse(&text[1..], lexicon)),
            [b'!', _, ..] => Step::NotNext(Choice::parse(&text[1..], lexicon)),
            [_, .., b'?'] => Step::Optional(Choice::parse(&text[..text.len() - 1], lexicon)),
            _ => Step::One(Choice::parse(text, lexicon)),
        };
        // Fresh memory is most of the cost of starting, so none is set aside for growth.
        let mut steps = Vec::with_capacity(line.bytes().filter(|byte| *byte == b' ').count() + 1);
        steps.extend(line.split_ascii_whitespace().map(step));
        Self(steps)
    }

    /// What the first token of a match can be.
    pub fn openers(&self) -> impl Iterator<Item = &Choice> {
        let first_needed = self.0.iter().position(|step| matches!(step, Step::One(_)));
        self.0.iter().take(first_needed.map_or(0, |at| at + 1)).filter_map(|step| match step {
            Step::One(choice) | Step::Optional(choice) => Some(choice),
            _ => None,
        })
    }

    /// Whether a sentence with these traits could hold all the tokens that a match needs.
    pub fn may_match(&self, sentence: &Traits) -> bool {
        self.0
            .iter()
            .all(|step| !matches!(step, Step::One(choice) if !choice.traits.may_meet(sentence)))
    }

    /// The part that counts of a match that starts at a token.
    pub fn find(&self, tokens: &[Token], at: usize) -> Option<Range<usize>> {
        walk(&self.0, tokens, at, at, None).filter(|found| !found.is_empty())
    }
}

fn walk(
    steps: &[Step],
    tokens: &[Token],
    mut at: usize,
    mut open: usize,
    mut close: Option<usize>,
) -> Option<Range<usize>> {
    for (index, step) in steps.iter().enumerate() {
        let rest = |at| walk(&steps[index + 1..], tokens, at, open, close);
        let (previous, next) = (tokens.get(at.wrapping_sub(1)), tokens.get(at));
        match step {
            Step::One(choice) if choice.accepts(next) => at += 1,
            Step::Optional(choice) if choice.accepts(next) => {
                return rest(at + 1).or_else(|| rest(at));
            }
            Step::Optional(_) => {}
            Step::NotNext(choice) if !choice.accepts(next) => {}
            Step::After(choice) if choice.accepts(previous) => {}
            Step::NotAfter(choice) if !choice.accepts(previous) => {}
            Step::Gap(most) => {
                let inside =
                    tokens[at..].iter().take(*most).take_while(|token| !token.is(CLAUSE_EDGE));
                return (at..=at + inside.count()).find_map(rest);
            }
            Step::SentenceStart if starts_sentence(tokens, at) => {}
            Step::ClauseStart if starts_clause(tokens, at) => {}
            Step::ClauseEnd if next.is_none_or(|token| token.is(CLAUSE_EDGE)) => {}
            Step::Open => open = at,
            Step::Close => close = Some(at),
            _ => return None,
        }
    }
    Some(open..close.unwrap_or(at))
}

fn starts_sentence(tokens: &[Token], at: usize) -> bool {
    const LONGEST_OPENING: usize = 4;
    at <= LONGEST_OPENING
        && tokens[..at].last().is_none_or(|last| {
            last.is(class::PUNCT) || at == 1 && last.is(class::JOINER | class::ADVERB)
        })
}

/// An opening adverb, as in "sadly the line ...", comes before the start.
fn starts_clause(tokens: &[Token], at: usize) -> bool {
    let mut before = tokens[..at].iter().rev();
    let edge = before
        .next()
        .and_then(|last| if last.is(class::ADVERB) { before.next() } else { Some(last) });
    edge.is_none_or(|token| token.is(CLAUSE_EDGE))
}
