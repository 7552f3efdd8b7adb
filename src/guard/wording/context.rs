//! What each part of a sentence is doing: stating or only entertaining, of a run or in general.

use super::class::{self, Classes};
use super::rules::{Cue, Match, Meaning, Strength};
use super::token::Token;

/// Nouns that make a sentence one about an experiment.
pub const RUN_WORDS: Classes =
    class::METRIC | class::LEARNER | class::UNIT | class::DATA | class::PARAMETER | class::SETTING;

/// The first two take what they say for true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    Stated,
    /// In "the rows that it got wrong" or "we kept the best run", up to the sentence's own verb.
    Mentioned,
    /// After "if" or "until", up to the end of that clause.
    Condition,
    /// After "we hope" or "check that", or in a question, up to the next strong break.
    Supposed,
    /// The same, after "suppose" or "what if". Even a score is made up there.
    Imagined,
    /// After "to" or "might", up to the next finite verb.
    Intended,
    /// The same, after an imperative.
    Instructed,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clause {
    /// The classes of all its tokens.
    pub classes: Classes,
    pub is_past: bool,
    is_present: bool,
    /// It says what kind of thing is meant: "a line that separates them".
    describes: bool,
    /// Where its subject ends, if that is a part of a run.
    subject: Option<usize>,
    /// A fact says how many it is true of.
    pub is_tally: bool,
}

pub struct Context {
    /// For each token, its mood and the index of its clause.
    places: Vec<(Mood, usize)>,
    clauses: Vec<Clause>,
    /// The classes of all the sentence's tokens.
    pub classes: Classes,
    /// The cues of the whole sentence.
    cues: Cues,
}

/// A set of cues.
#[derive(Clone, Copy, Default)]
struct Cues(u32);

impl Cues {
    fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u32;
    }

    fn has(self, cue: Cue) -> bool {
        self.0 & 1 << cue as u32 != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tense {
    Past,
    Present,
}

impl Context {
    pub fn new(tokens: &[Token], text: &str, matches: &[Match]) -> Self {
        let (mut cues, mut anywhere) = (vec![Cues::default(); tokens.len()], Cues::default());
        for found in matches {
            if let Meaning::Cue(cue) = found.meaning {
                cues[found.tokens.end - 1].add(cue);
                anywhere.add(cue);
            }
        }
        let mut context = Self {
            places: Vec::with_capacity(tokens.len()),
            clauses: Vec::new(),
            classes: tokens.iter().fold(0, |all, token| all | token.classes),
            cues: anywhere,
        };
        context.find_clauses(tokens, &cues);
        context.find_moods(tokens, text, &cues);
        context
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.cues.has(cue)
    }

    fn tells_of_theory(&self) -> bool {
        self.has(Cue::Theory) && !self.has(Cue::Specific)
    }

    pub fn mood(&self, at: usize) -> Mood {
        self.places[at].0
    }

    pub fn clause(&self, at: usize) -> &Clause {
        &self.clauses[self.places[at].1]
    }

    /// Which clause a token is in. There is at most one more clause than there are tokens.
    pub fn clause_index(&self, at: usize) -> usize {
        self.places[at].1
    }

    /// Whether wording of some strength that ends at a token asserts something about a run.
    pub fn asserts(&self, at: usize, strength: Strength) -> bool {
        let clause = self.clause(at);
        let describes = clause.describes
            && !clause.is_past
            && !self.clauses[self.places[at].1.saturating_sub(1)].is_past;
        let (is_generic, is_specific) = (self.cues.has(Cue::Generic), self.cues.has(Cue::Specific));
        let is_stated = self.mood(at) == Mood::Stated
            || self.mood(at) == Mood::Mentioned && strength == Strength::Firm;
        if !is_stated || self.tells_of_theory() || describes && !is_specific {
            return false;
        }
        // Weak wording beside a fact only introduces that fact.
        let stands_alone = (self.classes & RUN_WORDS != 0 || strength == Strength::Loose)
            && clause.classes & class::HOLE == 0;
        match strength {
            Strength::Firm => true,
            Strength::Plain => !is_generic || is_specific || clause.is_past,
            Strength::Loose => {
                let explains = is_generic || self.cues.has(Cue::Explanation) && !is_specific;
                let has_subject = clause.subject.is_some_and(|end| end < at);
                stands_alone && has_subject && (clause.is_past || !explains)
            }
            Strength::Pointed => stands_alone && (clause.is_past || is_specific && !is_generic),
            Strength::Told | Strength::Weighed | Strength::Bare => stands_alone && clause.is_past,
        }
    }

    fn find_clauses(&mut self, tokens: &[Token], cues: &[Cues]) {
        let mut clause = Clause::default();
        for (at, token) in tokens.iter().enumerate() {
            if token.is(class::PUNCT | class::JOINER) || cues[at].has(Cue::Description) {
                // "The line is steep and misses nothing" has one subject.
                let shares_subject = token.is(class::JOINER)
                    && tense(tokens, (at + 1).min(tokens.len() - 1)).is_some();
                let next = Clause {
                    subject: clause.subject.filter(|_| shares_subject),
                    ..Clause::default()
                };
                self.clauses.push(std::mem::replace(&mut clause, next));
            }
            clause.classes |= token.classes;
            clause.describes |= cues[at].has(Cue::Description);
            clause.subject = clause.subject.or(cues[at].has(Cue::Subject).then_some(at));
            clause.is_tally |= cues[at].has(Cue::Tally);
            match tense(tokens, at) {
                Some(Tense::Past) => clause.is_past = true,
                Some(Tense::Present) => clause.is_present = true,
                None => {}
            }
            self.places.push((Mood::Stated, self.clauses.len()));
        }
        self.clauses.push(clause);
        // In "the line drawn here is ...", what looked like a past tense is a participle.
        for clause in &mut self.clauses {
            clause.is_past &= clause.classes & class::PAST != 0 || !clause.is_present;
        }
        if self.clauses.iter().any(|clause| clause.is_past) {
            let verbless = self.clauses.iter_mut().filter(|clause| !clause.is_present);
            verbless.for_each(|clause| clause.is_past = true);
        }
    }

    fn find_moods(&mut self, tokens: &[Token], text: &str, cues: &[Cues]) {
        let question = question_start(tokens, text);
        let (mut mood, mut has_verb) = (Mood::Stated, false);
        for (at, token) in tokens.iter().enumerate() {
            let is_finite = tense(tokens, at).is_some();
            let written = &text[token.span.clone()];
            let is_strong_break = matches!(
                written,
                ";" | ":" | "—" | "|" | "but" | "because" | "yet" | "although" | "though"
            );
            let is_break =
                is_strong_break || matches!(written, "," | ")" | "–" | "-" | "so" | "then");
            let has_ended = match mood {
                Mood::Stated => false,
                Mood::Supposed | Mood::Imagined => is_strong_break,
                // A second verb belongs to the main clause, whose comma was left out.
                Mood::Condition => is_break || is_finite && has_verb,
                Mood::Mentioned => is_break || token.is(class::JOINER) || is_finite && has_verb,
                Mood::Intended | Mood::Instructed => {
                    is_break || is_finite && !token.is(class::MODAL) || cues[at].has(Cue::Given)
                }
            };
            if has_ended {
                mood = Mood::Stated;
            }
            has_verb = (has_verb || is_finite) && !token.is(class::JOINER | class::RELATIVE);
            self.places[at].0 =
                if at >= question && mood != Mood::Imagined { Mood::Supposed } else { mood };

            let (cue, is_past) = (cues[at], self.clause(at).is_past);
            let is_open = mood <= Mood::Mentioned;
            if cue.has(Cue::Hypothesis) || mood == Mood::Imagined {
                mood = Mood::Imagined;
            } else if cue.has(Cue::Supposition) {
                mood = Mood::Supposed;
            } else if mood != Mood::Supposed
                && (cue.has(Cue::Condition) || cue.has(Cue::Time) && !is_past)
            {
                (mood, has_verb) = (Mood::Condition, false);
                // "If you look closely" makes no law of what follows.
                if !tokens.get(at + 1).is_some_and(|next| next.is(class::PERSON)) {
                    self.cues.add(Cue::Generic);
                }
            } else if mood == Mood::Stated && cue.has(Cue::Instruction) {
                (mood, self.places[at].0) = (Mood::Instructed, Mood::Instructed);
            } else if is_open && cue.has(Cue::Purpose) && !cue.has(Cue::Achievement) {
                mood = Mood::Intended;
            } else if mood == Mood::Instructed && cue.has(Cue::Mention) {
                (mood, has_verb) = (Mood::Condition, false);
            } else if is_open && cue.has(Cue::Mention) {
                // "That" and "how" open a clause with a verb of its own.
                has_verb = !token.is(class::RELATIVE | class::ASKING);
                (mood, self.places[at].0) = (Mood::Mentioned, self.mood(at).max(Mood::Mentioned));
            }
        }
    }
}

/// The tense of the token at `at`, if it looks like a finite verb.
fn tense(tokens: &[Token], at: usize) -> Option<Tense> {
    let token = &tokens[at];
    if token.is(class::PAST) {
        return Some(Tense::Past);
    }
    if token.is(class::PRESENT | class::MODAL) {
        return Some(Tense::Present);
    }
    if !token.is(class::WORD) || token.is(class::HYPHENATED | class::ADVERB) {
        return None;
    }
    let before =
        tokens[..at].iter().rev().take(4).find(|token| !token.is(class::ADVERB | class::NEGATION));
    let Some(before) = before else {
        // Notes drop the subject: "Converged after lunch".
        let is_note = token.is(class::ED)
            && tokens.get(at + 1).is_none_or(|next| {
                next.is(class::DETERMINER | class::PREPOSITION | class::ADVERB | class::PUNCT)
            });
        return is_note.then_some(Tense::Past);
    };
    if before.is(class::BE | class::DETERMINER | class::PREPOSITION | class::PUNCT | class::MODAL)
        && !before.is(class::RELATIVE | class::IT)
    {
        return None;
    }
    let next_is = |classes| tokens.get(at + 1).is_some_and(|next| next.is(classes));
    if token.is(class::ED) {
        // "Rows are read and shuffled" and "it gives averaged weights" hold participles.
        let is_participle =
            before.is(class::JOINER | class::VERB | class::AUXILIARY) && !before.is(RUN_WORDS);
        return (!is_participle && !next_is(class::HYPHENATED)).then_some(Tense::Past);
    }
    if before.is(class::PERSON) {
        return Some(Tense::Present);
    }
    let follows_subject =
        before.is(RUN_WORDS | class::IT | class::RELATIVE) && !before.is(class::PLURAL);
    if token.is(class::UNCHANGING) && follows_subject && next_is(class::DETERMINER) {
        return Some(Tense::Past);
    }
    // "Labels" and "updates" are verbs only after a subject, and not before another verb.
    let is_verb = match (token.is(class::VERB), token.is(RUN_WORDS)) {
        (true, false) => !before.is(class::ED),
        (false, true) => false,
        _ => follows_subject && !next_is(class::PRESENT | class::PAST | class::MODAL | class::ED),
    };
    (is_verb && token.is(class::PLURAL)).then_some(Tense::Present)
}

/// Where the asking starts: in "It converged, but why?" the first clause is a statement.
fn question_start(tokens: &[Token], text: &str) -> usize {
    if !tokens
        .iter()
        .rev()
        .take_while(|token| token.is(class::PUNCT))
        .any(|mark| &text[mark.span.clone()] == "?")
    {
        return tokens.len();
    }
    let opens_clause = |at: usize| at == 0 || tokens[at - 1].is(class::PUNCT | class::JOINER);
    (0..tokens.len()).find(|at| opens_clause(*at) && tokens[*at].is(class::ASKING)).unwrap_or(0)
}
