//! How much a sentence reads as a report of results, and how much as a lesson.
//!
//! "Larger" is a result in "we see that the gap is larger on weekdays", and none in "you can pass
//! a larger array". So each kind of wording in data/signs.txt adds its weight, and the sum decides.

use super::context::{Context, Mood};
use super::rules::{Cue, Match, Meaning};

/// From this weight up, whatever the sentence states is a result.
pub const OBSERVATION: i32 = 8;
/// From this weight up, any wording that can state a result does.
pub const REPORT: i32 = 5;
/// From this weight down, weak wording and numbers that measure nothing are no results.
pub const ASIDE: i32 = -2;
/// From this weight down, only firm verdicts and measured numbers are results.
pub const LESSON: i32 = -4;

/// A long sentence gathers signs by chance.
const LONG: usize = 30;
const CUES: [(Cue, i32); 3] = [(Cue::Specific, 1), (Cue::Generic, -1), (Cue::Theory, -1)];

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
