//! One sentence, with everything that the rules found in it.

use std::ops::Range;

use super::class::{self, Classes};
use super::context::Context;
use super::rules::{Match, Meaning, RULES};
use super::token::Token;
use super::vocabulary::Vocabulary;
use crate::markdown::prose::{Passage, Role};

pub struct Sentence<'a> {
    pub tokens: &'a [Token],
    pub role: Role,
    pub matches: Vec<Match>,
    pub context: Context,
    /// For each token, whether it is part of an idiom, a reference or a name.
    pub innocent: Vec<bool>,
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
        matches.extend(RULES.matches(tokens));
        matches.extend(vocabulary.verdicts(tokens, text));
        let mut innocent = vec![false; tokens.len()];
        for idiom in matches.iter().filter(|found| found.meaning == Meaning::Idiom) {
            innocent[idiom.tokens.clone()].fill(true);
        }
        let context = Context::new(tokens, text, &matches);
        Self { tokens, role: passage.role, matches, context, innocent, text }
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
