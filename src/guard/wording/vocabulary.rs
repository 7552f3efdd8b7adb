//! A write-up's own additions to the guard's vocabulary.

use std::collections::BTreeMap;

use super::cut;
use super::result::Topic;
use super::rules::{Match, Meaning, Strength};
use super::token::Token;
use crate::markdown::prose;

/// Phrases match whole words in any case. The default adds nothing.
#[derive(Debug, Default)]
pub struct Vocabulary {
    verdicts: Phrases,
    names: Phrases,
}

impl Vocabulary {
    /// `verdicts` are refused like the built-in ones. `names`, such as "Model 7", are never results.
    pub fn new(verdicts: &[String], names: &[String]) -> Self {
        Self { verdicts: Phrases::new(verdicts), names: Phrases::new(names) }
    }

    pub(super) fn verdicts(&self, tokens: &[Token], text: &str) -> Vec<Match> {
        self.verdicts.matches(tokens, text, Meaning::Verdict(Topic::Other, Strength::Firm))
    }

    pub(super) fn names(&self, tokens: &[Token], text: &str) -> Vec<Match> {
        self.names.matches(tokens, text, Meaning::Idiom)
    }
}

/// A tree of phrases, word by word. Node 0 is the root.
#[derive(Debug, Default)]
struct Phrases {
    branches: BTreeMap<(usize, String), Node>,
}

#[derive(Debug)]
struct Node {
    number: usize,
    ends_phrase: bool,
}

impl Phrases {
    fn new(phrases: &[String]) -> Self {
        let mut branches = BTreeMap::new();
        for phrase in phrases {
            prose::passages(phrase, &mut |passage| {
                let tokens = cut::tokens(passage);
                let mut parent = 0;
                for (index, token) in tokens.iter().enumerate() {
                    let new = Node { number: branches.len() + 1, ends_phrase: false };
                    let node =
                        branches.entry((parent, spelling(token, &passage.text))).or_insert(new);
                    node.ends_phrase |= index + 1 == tokens.len();
                    parent = node.number;
                }
            });
        }
        Self { branches }
    }

    fn matches(&self, tokens: &[Token], text: &str, meaning: Meaning) -> Vec<Match> {
        let mut matches = Vec::new();
        if self.branches.is_empty() {
            return matches;
        }
        for start in 0..tokens.len() {
            let mut parent = 0;
            for (at, token) in tokens.iter().enumerate().skip(start) {
                let Some(node) = self.branches.get(&(parent, spelling(token, text))) else { break };
                if node.ends_phrase {
                    matches.push(Match { meaning, tokens: start..at + 1 });
                }
                parent = node.number;
            }
        }
        matches
    }
}

fn spelling(token: &Token, text: &str) -> String {
    text[token.span.clone()].to_lowercase()
}
