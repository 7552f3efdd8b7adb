//! How much a sentence reads as a report of results, and how much as a lesson.
//!
//! "Larger" is a result in "we see that the gap is larger on weekdays", and none in "you can pass
//! a larger array". So each kind of wording in data/signs.txt adds its weight, and the sum decides.

use super::context::{Context, Mood};
use super::rules::{Cue, Match, Meaning};

/// How doubtful it is that some wording states a result. Each value is the weight that settles it.
#[derive(Clone, Copy)]
pub enum Doubt {
    Faint = -6,
    Slight = -4,
    Even = 0,
    Grave = 4,
    Utmost = 7,
}

/// A sentence of up to this many tokens is likely to be about its number or verdict.
pub const SHORT: usize = 10;
/// A longer sentence than this gathers signs by chance.
const LONG: usize = 20;
const CUES: [(Cue, i32); 3] = [(Cue::Specific, 1), (Cue::Generic, -1), (Cue::Theory, -2)];

pub fn of(matches: &[Match], context: &Context, innocent: &[bool]) -> i32 {
    let mut counted = 0_u64;
    let mut weight = -i32::from(innocent.len() > LONG);
    for found in matches {
        let sign = match found.meaning {
            Meaning::Sign(sign) => sign,
            Meaning::Finding(sign) if is_asserted(found, context, innocent) => sign,
            _ => continue,
        };
        if counted & 1 << sign.number == 0 {
            counted |= 1 << sign.number;
            weight += i32::from(sign.weight);
        }
    }
    let cued = CUES.iter().filter(|(cue, _)| context.has(*cue));
    weight + cued.map(|(_, weight)| weight).sum::<i32>()
}

pub fn is_asserted(found: &Match, context: &Context, innocent: &[bool]) -> bool {
    let last = found.tokens.end - 1;
    context.mood(last) == Mood::Stated && !innocent[found.tokens.start] && !innocent[last]
}
