//! The words of a sentence or of a fact's name, to tell whether the two speak of the same thing.

use crate::text::is_among;

/// Words that stand for each other in the names that people give to results.
const SYNONYMS: [&str; 8] = [
    "accuracy acc accurate",
    "epoch pass iteration",
    "mistake error",
    "converged converge converging done settled",
    "separate separated separating",
    "train training trained learned learnt",
    "test held unseen",
    "guess hand picked eye",
];

pub struct Word {
    lower_case: String,
    pub has_capital: bool,
}

/// The runs of letters and digits, so that `test_accuracy` and "test accuracy" are alike.
pub fn split(text: &str) -> Vec<Word> {
    let word = |written: &str| Word {
        lower_case: written.to_lowercase(),
        has_capital: written.starts_with(char::is_uppercase),
    };
    text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()).map(word).collect()
}

impl Word {
    pub fn lower_case(&self) -> &str {
        &self.lower_case
    }

    pub fn is_among(&self, words: &str) -> bool {
        is_among(words, &self.lower_case)
    }

    /// Whether the two are one word, but for a plural ending, or are synonyms.
    pub fn means(&self, other: &Self) -> bool {
        let both_among = |group: &&str| self.is_in(group) && other.is_in(group);
        self.singular() == other.singular() || SYNONYMS.iter().any(both_among)
    }

    /// "t" is what is left of "didn't".
    pub fn is_negation(&self) -> bool {
        self.is_among("no not never none nothing neither nor without cannot t fail fails failed")
    }

    pub fn ends_a_phrase(&self) -> bool {
        self.lower_case.starts_with(char::is_numeric) || self.is_among("and but while or")
    }

    fn is_in(&self, group: &str) -> bool {
        self.is_among(group) || is_among(group, self.singular())
    }

    fn singular(&self) -> &str {
        let word = &self.lower_case;
        word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word)
    }
}
