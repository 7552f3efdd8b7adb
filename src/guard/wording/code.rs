//! Inline code: a command, an index or an argument is syntax, but `accuracy = 0.97` is a result.

use super::class;
use super::context::RUN_WORDS;
use super::rules::RULES;
use super::token::Token;

/// Calls that only wrap a printed value.
const WRAPPERS: [&str; 5] = ["array", "tensor", "float64", "float32", "Some"];

/// Makes names of the tokens of one code span that are syntax.
pub fn hide_syntax(tokens: &mut [Token], text: &str) {
    let is_command = tokens.len() > 1 && tokens[0].is(class::COMMAND);
    let is_program = is_program(tokens, text);
    let mut depth = 0_usize;
    let mut previous: Option<Token> = None;
    for token in tokens {
        let callee = previous
            .filter(|name| name.span.end == token.span.start && name.is(class::WORD | class::NAME));
        let opens_call = callee.is_some_and(|name| {
            !WRAPPERS.iter().any(|wrapper| text[name.span.clone()].ends_with(wrapper))
        });
        previous = Some(token.clone());
        match &text[token.span.clone()] {
            "(" | "[" if depth > 0 || opens_call => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if is_command || depth > 0 || opens_call || is_program && token.is(class::INTEGER) {
            *token = Token::opaque(token.span.clone(), class::NAME);
        }
        token.classes = token.classes & !class::END | class::CODE;
    }
}

/// Whether it is a slice, or names something other than a part of a run: `shape=2`, but not `n_errors=2`.
fn is_program(tokens: &[Token], text: &str) -> bool {
    const MEASURED: class::Classes = RUN_WORDS | class::STATISTIC | class::RIGHTLY | class::WRONGLY;
    let spelling = |token: &Token| &text[token.span.clone()];
    let names = || tokens.iter().filter(|token| token.is(class::WORD | class::NAME)).map(spelling);
    let is_measured = |part: &str| RULES.lexicon.look_up(&part.to_lowercase()).1 & MEASURED != 0;
    let is_code = names().any(|name| name.len() > 1) || tokens.iter().any(|t| spelling(t) == ":");
    is_code && !names().flat_map(|name| name.split(['_', '.'])).any(is_measured)
}
