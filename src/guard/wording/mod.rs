//! Which typed text is a result.
//!
//! Each passage is cut into sentences of tokens. The patterns in data/ find candidates and
//! idioms, `context` works out what each clause is doing, `weight` how much the sentence reads
//! as a report, and `quantity` and `verdict` decide.

mod class;
mod code;
mod context;
mod cut;
mod digits;
mod lexicon;
mod maths;
mod number_words;
mod pattern;
mod quantity;
mod result;
mod rules;
mod sentence;
mod token;
mod verdict;
mod vocabulary;
mod weight;

use std::ops::Range;

use crate::markdown::prose::{self, Passage};
pub use result::{Form, ResultKind, Topic};
use sentence::Sentence;
pub use vocabulary::Vocabulary;

/// A typed result. Both ranges count bytes of the Markdown.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub span: Range<usize>,
    pub sentence: Range<usize>,
    pub kind: ResultKind,
}

/// An amount that a claim's text states.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub span: Range<usize>,
    /// "3%" is 0.03.
    pub value: f64,
    pub percent: bool,
}

/// Every typed result in a document, in order. `prose::HOLE` stands for each printed fact.
pub fn scan(markdown: &str, vocabulary: &Vocabulary) -> Vec<Finding> {
    let mut findings = Vec::new();
    each_sentence(markdown, vocabulary, |passage, sentence| {
        let mut results = quantity::results(sentence);
        results.extend(verdict::results(sentence, &results));
        findings.extend(results.into_iter().map(|(tokens, kind)| Finding {
            span: passage.source(sentence.span(tokens)),
            sentence: passage.source(sentence.span(0..sentence.tokens.len())),
            kind,
        }));
    });
    findings.sort_by_key(|finding| finding.span.start);
    findings
}

/// Every amount in a claim's text, in order, even if the text is a bare "third".
pub fn numbers(text: &str, vocabulary: &Vocabulary) -> Vec<Number> {
    let mut numbers = Vec::new();
    each_sentence(text, vocabulary, |passage, sentence| {
        numbers.extend(quantity::amounts(sentence).filter_map(|token| {
            let amount = token.amount?;
            let (value, percent) = (amount.value?, amount.form == Form::Percent);
            Some(Number { span: passage.source(token.span.clone()), value, percent })
        }));
    });
    numbers.sort_by_key(|number| number.span.start);
    numbers
}

/// What a verb in the past tense, such as "converged", gives a verdict on.
pub fn topic(verb: &str) -> Option<Topic> {
    scan(&format!("It {verb}."), &Vocabulary::default()).iter().find_map(|found| match found.kind {
        ResultKind::Verdict(topic) => Some(topic),
        ResultKind::Quantity { .. } => None,
    })
}

fn each_sentence(
    markdown: &str,
    vocabulary: &Vocabulary,
    mut visit: impl FnMut(&Passage, &Sentence),
) {
    prose::passages(markdown, &mut |passage| {
        let mut tokens = cut::tokens(passage);
        for tokens in sentence::split(&mut tokens) {
            visit(passage, &Sentence::read(tokens, passage, vocabulary));
        }
    });
}

/// Reads the rules now, which takes a third of a small page's time, so that the first sentence need not wait.
pub fn prepare() {
    std::sync::LazyLock::force(&rules::RULES);
}
