//! Inline code: a command, an index or an argument is syntax, but `accuracy = 0.97` is a result.

use super::class;
use super::token::Token;

/// Calls that only wrap a printed value.
const WRAPPERS: [&str; 5] = ["array", "tensor", "float64", "float32", "Some"];

/// Makes names of the tokens of one code span that are syntax.
pub fn hide_syntax(tokens: &mut [Token], text: &str) {
    let is_command = tokens.len() > 1 && tokens[0].is(class::COMMAND);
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
        if is_command || depth > 0 || opens_call {
            *token = Token::opaque(token.span.clone(), class::NAME);
        }
        token.classes = token.classes & !class::END | class::CODE;
    }
}
