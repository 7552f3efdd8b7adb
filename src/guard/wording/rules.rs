//! The patterns of the data files, each with what a match means, indexed by their first token.

use std::ops::Range;
use std::sync::LazyLock;

use super::class::Classes;
use super::lexicon::{self, Lexicon};
use super::pattern::{Pattern, Traits};
use super::result::Topic;
use super::token::Token;
use crate::analysis;

const FILES: [&str; 6] = [
    include_str!("data/idioms.txt"),
    include_str!("data/cues.txt"),
    include_str!("data/counts.txt"),
    include_str!("data/verdicts.txt"),
    include_str!("data/directions.txt"),
    include_str!("data/signs.txt"),
];

pub static RULES: LazyLock<Rules> = LazyLock::new(Rules::load);

/// What a match means. The data files name these in their headings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// No result, whatever it looks like.
    Idiom,
    Cue(Cue),
    /// A number word that may count a result.
    Count(Strength),
    Verdict(Topic, Strength),
    /// A direction or comparison, which is a verdict beside a printed fact.
    Direction,
    /// A verdict in a sentence that reads as a report.
    Finding(Sign),
    /// The same, in a sentence that leaves no doubt of it.
    Statement,
    Sign(Sign),
}

/// A sign of what a clause or sentence is doing. data/cues.txt explains each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Condition,
    If,
    Time,
    Supposition,
    Hypothesis,
    Purpose,
    Instruction,
    Achievement,
    Given,
    Description,
    Mention,
    Subject,
    Tally,
    Theory,
    Generic,
    Explanation,
    Specific,
}

/// How much support a wording needs from its sentence before it is taken for a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// None.
    Firm,
    /// The sentence is not about things in general.
    Plain,
    /// The same, the subject is a part of a run, the clause prints no fact, and nothing is explained.
    Loose,
    /// The sentence points at a run, or tells of one in the past tense.
    Pointed,
    /// The sentence tells of a run in the past tense.
    Told,
    /// The sentence has the weight of a report.
    Weighed,
    /// The sentence has that weight and more, for the wording itself says nothing.
    Bare,
}

/// One section of data/signs.txt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sign {
    pub number: u8,
    pub weight: i8,
}

pub struct Match {
    pub meaning: Meaning,
    pub tokens: Range<usize>,
}

pub struct Rules {
    pub lexicon: Lexicon,
    rules: Vec<(Pattern, Meaning)>,
    /// The rules that can start with each key, and with each class.
    by_key: Vec<u16>,
    /// Where each key's rules start and end in `by_key`.
    key_starts: Vec<u32>,
    by_class: Vec<Vec<u16>>,
}

impl Rules {
    fn load() -> Self {
        let mut lexicon = Lexicon::new();
        let lines = FILES.into_iter().flat_map(lexicon::lines);
        let (mut rules, mut signs) = (Vec::new(), 0);
        let mut section = ("", Meaning::Idiom);
        for (heading, line) in lines {
            if heading != section.0 {
                section = (heading, meaning(heading, &mut signs));
            }
            rules.push((Pattern::parse(line, &mut lexicon), section.1));
        }
        let (mut keyed, mut by_class) = (Vec::new(), vec![Vec::new(); Classes::BITS as usize]);
        for (index, (pattern, _)) in (0..).zip(&rules) {
            for choice in pattern.openers() {
                bits(choice.traits.classes).for_each(|bit| by_class[bit].push(index));
                keyed.extend(choice.keys.iter().map(|key| (*key, index)));
            }
        }
        let (keys, indices) = (keyed.iter().map(|pair| pair.0), keyed.iter().map(|pair| pair.1));
        let (by_key, key_starts) = analysis::gather(keys, lexicon.key_count(), indices);
        Self { lexicon, rules, by_key, key_starts, by_class }
    }

    /// Every match in a sentence.
    pub fn matches(&self, tokens: &[Token]) -> Vec<Match> {
        let mut matches = Vec::new();
        let present = Traits::of(tokens);
        // Most rules need a word that the sentence lacks, which is worked out once for each.
        let mut next_try = vec![0; self.rules.len()];
        for (at, token) in tokens.iter().enumerate() {
            let by_key = token.keys.iter().map(|&key| {
                let [start, end] = [key, key + 1].map(|key| self.key_starts[key as usize] as usize);
                &self.by_key[start..end]
            });
            for index in by_key.chain(bits(token.classes).map(|bit| &*self.by_class[bit])).flatten()
            {
                let next_try = &mut next_try[usize::from(*index)];
                if *next_try > at {
                    continue;
                }
                let (pattern, meaning) = &self.rules[usize::from(*index)];
                if *next_try == 0 && !pattern.may_match(&present) {
                    *next_try = usize::MAX;
                    continue;
                }
                *next_try = at + 1;
                matches.extend(
                    pattern.find(tokens, at).map(|tokens| Match { meaning: *meaning, tokens }),
                );
            }
        }
        matches
    }
}

/// A token with the keys and classes that the data files give its word.
pub fn known(span: Range<usize>, lower_case: &str, shape: Classes) -> Token {
    let (keys, classes) = RULES.lexicon.look_up(lower_case);
    Token { span, keys, classes: classes | shape, amount: None }
}

fn bits(mut classes: Classes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (classes != 0).then(|| classes.trailing_zeros() as usize)?;
        classes &= classes - 1;
        Some(bit)
    })
}

/// `signs` counts the sections of data/signs.txt so far.
fn meaning(heading: &str, signs: &mut u8) -> Meaning {
    let mut words = heading.split(' ');
    let (subject, strength) = (words.next().unwrap_or(heading), words.next().unwrap_or(""));
    let mut sign = || {
        *signs += 1;
        Sign { number: *signs, weight: strength.parse().expect("a sign has a weight") }
    };
    let strength = || match strength {
        "firm" => Strength::Firm,
        "plain" => Strength::Plain,
        "loose" => Strength::Loose,
        "pointed" => Strength::Pointed,
        "told" => Strength::Told,
        _ => panic!("no strength in the heading {heading}"),
    };
    match subject {
        "idiom" => Meaning::Idiom,
        "finding" => Meaning::Finding(sign()),
        "sign" => Meaning::Sign(sign()),
        "statement" => Meaning::Statement,
        "direction" => Meaning::Direction,
        "hypothesis" => Meaning::Cue(Cue::Hypothesis),
        "condition" => Meaning::Cue(Cue::Condition),
        "if" => Meaning::Cue(Cue::If),
        "time" => Meaning::Cue(Cue::Time),
        "supposition" => Meaning::Cue(Cue::Supposition),
        "purpose" => Meaning::Cue(Cue::Purpose),
        "instruction" => Meaning::Cue(Cue::Instruction),
        "achievement" => Meaning::Cue(Cue::Achievement),
        "given" => Meaning::Cue(Cue::Given),
        "description" => Meaning::Cue(Cue::Description),
        "mention" => Meaning::Cue(Cue::Mention),
        "subject" => Meaning::Cue(Cue::Subject),
        "tally" => Meaning::Cue(Cue::Tally),
        "theory" => Meaning::Cue(Cue::Theory),
        "generic" => Meaning::Cue(Cue::Generic),
        "explanation" => Meaning::Cue(Cue::Explanation),
        "specific" => Meaning::Cue(Cue::Specific),
        "count" => Meaning::Count(strength()),
        "convergence" => Meaning::Verdict(Topic::Convergence, strength()),
        "separation" => Meaning::Verdict(Topic::Separation, strength()),
        "optimality" => Meaning::Verdict(Topic::Optimality, strength()),
        "correctness" => Meaning::Verdict(Topic::Correctness, strength()),
        "comparison" => Meaning::Verdict(Topic::Comparison, strength()),
        "absence" => Meaning::Verdict(Topic::Absence, strength()),
        "other" => Meaning::Verdict(Topic::Other, strength()),
        _ => panic!("unknown heading {heading}"),
    }
}
