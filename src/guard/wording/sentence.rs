//! One sentence, with everything that the rules found in it.

use std::ops::Range;

use super::class::{self, Classes};
use super::context::Context;
use super::rules::{Match, Meaning, RULES};
use super::token::Token;
use super::vocabulary::Vocabulary;
use super::weight::{self, Doubt};
use crate::markdown::prose::{Passage, Role};

pub struct Sentence<'a> {
    pub tokens: &'a [Token],
    pub role: Role,
    pub matches: Vec<Match>,
    pub context: Context,
    /// For each token, whether it is part of an idiom, a reference or a name.
    pub innocent: Vec<bool>,
    weight: i32,
    text: &'a str,
}

pub fn split(tokens: &mut [Token]) -> impl Iterator<Item = &mut [Token]> {
    tokens.split_inclusive_mut(|token| token.is(class::END))
}

impl<'a> Sentence<'a> {
    pub fn read(tokens: &'a mut [Token], passage: &'a Passage, vocabulary: &Vocabulary) -> Self {
        let text = passage.text.as_str();
        let mut matches = vocabulary.names(tokens, text);
        for at in matches.iter().flat_map(|name| name.tokens.clone()) {
            tokens[at] = Token::opaque(tokens[at].span.clone(), class::NAME);
        }
        // A capital says nothing about a first word, unless the whole word is in capitals.
        if let Some(first) = tokens
            .first_mut()
            .filter(|first| text[first.span.clone()].chars().skip(1).all(char::is_lowercase))
        {
            first.classes &= !class::CAPITAL;
        }
        if passage.role == Role::Body {
            matches.extend(proper_names(tokens, text));
        }
        matches.extend(RULES.matches(tokens));
        matches.extend(vocabulary.verdicts(tokens, text));
        let mut innocent = vec![false; tokens.len()];
        for idiom in matches.iter().filter(|found| found.meaning == Meaning::Idiom) {
            innocent[idiom.tokens.clone()].fill(true);
        }
        let context = Context::new(tokens, text, &matches);
        let weight = weight::of(&matches, &context, &innocent);
        Self { tokens, role: passage.role, matches, context, innocent, weight, text }
    }

    /// Whether it reads enough as a report for something doubtful to be a result.
    pub fn settles(&self, doubt: Doubt) -> bool {
        let least = match doubt {
            Doubt::Even if self.tokens.len() <= weight::SHORT => Doubt::Slight,
            _ => doubt,
        };
        self.weight >= least as i32
    }

    /// The bytes of the passage that some tokens cover.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let (first, last) = (&self.tokens[tokens.start].span, &self.tokens[tokens.end - 1].span);
        first.start..last.end.max(first.end)
    }

    /// Whether there is a token at `at`, in any of the classes.
    pub fn is(&self, at: usize, classes: Classes) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(classes))
    }

    /// The token at `at` as written, or nothing.
    pub fn spelling(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }
}

/// Neighbouring words with capitals, such as "Gradient Boosted", unless the whole sentence is so written.
fn proper_names(tokens: &[Token], text: &str) -> Vec<Match> {
    const MINOR: Classes = class::DETERMINER | class::PREPOSITION | class::JOINER | class::BE;
    let is_titled = |token: &Token| {
        let mut letters = text[token.span.clone()].chars();
        token.is(class::WORD)
            && !token.is(MINOR | class::PERSON | class::IT | class::CARDINAL | class::ORDINAL)
            && letters.next().is_some_and(char::is_uppercase)
            && letters.next().is_some_and(char::is_lowercase)
    };
    let is_plain = |token: &Token| token.is(class::WORD) && !token.is(class::CAPITAL | MINOR);
    if !tokens.iter().skip(1).any(is_plain) {
        return Vec::new();
    }
    let continues = |token: &Token| {
        token.is(class::CAPITAL) && !token.is(MINOR | class::PERSON | class::IT | class::PUNCT)
    };
    // "Faster R-CNN" is a name, but not "Model A Beats".
    let pairs = (1..tokens.len()).filter(|&at| {
        is_titled(&tokens[at - 1]) && (is_titled(&tokens[at]) || at > 1 && continues(&tokens[at]))
    });
    pairs.map(|at| Match { meaning: Meaning::Idiom, tokens: at - 1..at + 1 }).collect()
}
