//! Cuts a passage into words, numbers, holes and punctuation.

use std::ops::Range;

use super::class::{self, Classes};
use super::rules::known;
use super::token::{Token, word_end};
use super::{code, digits, maths, number_words};
use crate::markdown::prose::{HOLE, Passage, Role, Style};

/// Marks that part clauses. Any other mark is an ordinary token, or none if it is in `SILENT`.
const PUNCTUATION: &str = ".!?…,;:()[]|—–-。";
const SILENT: &str = "\"'“”‘’«»{}*`~\\";
const HYPHENS: [char; 3] = ['-', '‐', '‑'];

pub fn tokens(passage: &Passage) -> Vec<Token> {
    let tokens = Vec::with_capacity(passage.text.len() / 4);
    let mut cutter =
        Cutter { text: &passage.text, role: passage.role, tokens, lower_case: String::new() };
    for (range, style) in passage.styled() {
        let first = cutter.tokens.len();
        match style {
            Style::Plain => cutter.cut(range),
            Style::Code => {
                cutter.cut(range);
                code::hide_syntax(&mut cutter.tokens[first..], &passage.text);
            }
            Style::Maths => {
                let words = maths::read(&passage.text, range, &mut cutter.tokens);
                words.into_iter().for_each(|range| cutter.cut(range));
                cutter.tokens[first..].sort_by_key(|token| token.span.start);
            }
        }
    }
    number_words::join(&mut cutter.tokens, &passage.text);
    cutter.tokens
}

struct Cutter<'a> {
    text: &'a str,
    role: Role,
    tokens: Vec<Token>,
    lower_case: String,
}

impl Cutter<'_> {
    fn cut(&mut self, range: Range<usize>) {
        let text = &self.text[..range.end];
        let mut at = range.start;
        while let Some(first) = text[at..].chars().next() {
            let next = at + first.len_utf8();
            at = if first.is_whitespace() {
                if first == '\n' && self.role == Role::Output {
                    self.tokens.last_mut().into_iter().for_each(|last| last.classes |= class::END);
                }
                next
            } else if first == HOLE {
                self.push(Token::opaque(at..next, class::HOLE))
            } else if first.is_alphabetic() && !first.is_numeric() || first == '_' {
                self.word(text, at)
            } else if let Some(number) = digits::read(text, at) {
                self.push(number)
            } else {
                self.mark(text, at..next)
            };
        }
    }

    /// Adds a token, and returns where it ends.
    fn push(&mut self, mut token: Token) -> usize {
        let touches = |last: &Token| {
            self.text
                .get(last.span.end..token.span.start)
                .is_some_and(|gap| gap.strip_prefix(HYPHENS) == Some(""))
        };
        if self.tokens.last().is_some_and(touches) {
            token.classes |= class::HYPHENATED;
        }
        let end = token.span.end;
        self.tokens.push(token);
        end
    }

    fn word(&mut self, text: &str, start: usize) -> usize {
        let end = word_end(text, start);
        let word = &text[start..end];
        if text[end..].starts_with("://")
            || word.starts_with("www.")
            || ["doi", "arxiv"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
                && text[end..].starts_with(':')
        {
            let address = text[start..].split(char::is_whitespace).next().unwrap_or(word);
            let end = start + address.trim_end_matches(|c| PUNCTUATION.contains(c)).len();
            return self.push(Token::opaque(start..end, class::NAME));
        }
        self.lower_case.clear();
        if matches!(word, "AND" | "OR" | "NAND" | "NOR" | "XNOR") {
            // In capitals these name gates, and join no clauses.
            self.lower_case.push_str("gate");
        } else if word.is_ascii() {
            self.lower_case.push_str(word);
            self.lower_case.make_ascii_lowercase();
        } else {
            self.lower_case.extend(word.chars().flat_map(char::to_lowercase));
        }
        let mut shape =
            if word.chars().all(char::is_alphabetic) { class::WORD } else { class::NAME };
        if word.starts_with(char::is_uppercase) {
            shape |= class::CAPITAL;
        }
        self.contraction(text, start..end, shape)
            .unwrap_or_else(|| self.push(known(start..end, &self.lower_case, shape)))
    }

    /// Reads "didn't" as "did not", "it's" as "it is", and a possessive as its noun.
    fn contraction(&mut self, text: &str, word: Range<usize>, shape: Classes) -> Option<usize> {
        let stem = self.lower_case.as_str();
        let (end, ending) = match text[word.end..].strip_prefix(['\'', '’']) {
            _ if stem == "cannot" => (word.end, "t"),
            Some(rest) => {
                let length = rest.bytes().take(3).take_while(u8::is_ascii_alphabetic).count();
                (text.len() - rest.len() + length, &rest[..length])
            }
            None => return None,
        };
        let (first, second) = match (stem, ending) {
            ("can" | "cannot", "t") => ("can", "not"),
            ("won", "t") => ("will", "not"),
            (_, "t") => (stem.strip_suffix('n')?, "not"),
            ("let", "s") => (stem, "us"),
            ("it" | "that" | "there" | "here" | "what", "s") => (stem, "is"),
            (_, "s") => (stem, ""),
            (_, "re" | "m") => (stem, "are"),
            (_, "ve") => (stem, "have"),
            (_, "ll") => (stem, "will"),
            (_, "d") => (stem, "would"),
            _ => return None,
        };
        let second = (!second.is_empty()).then(|| known(word.start..end, second, class::WORD));
        self.push(known(word.start..end, first, shape));
        self.tokens.extend(second);
        Some(end)
    }

    fn mark(&mut self, text: &str, span: Range<usize>) -> usize {
        let (mark, after) = (&text[span.clone()], &self.text[span.end..]);
        let is_tight = |c: char| c.is_alphanumeric() || c == HOLE;
        let joins_words = mark.starts_with(HYPHENS)
            && text[..span.start].ends_with(is_tight)
            && after.starts_with(is_tight);
        let ends_abbreviation = mark == "."
            && self.tokens.last().is_some_and(|last| {
                let is_initial =
                    last.is(class::CAPITAL) && last.span.len() == 1 && after.get(2..3) == Some(".");
                last.span.end == span.start
                    && (last.is(class::ABBREVIATION)
                        || is_initial
                        || text[last.span.clone()].eq_ignore_ascii_case("no")
                            && after.trim_start_matches(' ').starts_with(char::is_numeric))
            });
        if joins_words || ends_abbreviation || SILENT.contains(mark) {
            return span.end;
        }
        let mut shape = if PUNCTUATION.contains(mark) { class::PUNCT } else { 0 };
        if ".!?。".contains(mark) && !after.starts_with(|c| is_tight(c) || ".!?,;=".contains(c)) {
            shape |= class::END;
        }
        self.push(known(span, mark, shape))
    }
}
