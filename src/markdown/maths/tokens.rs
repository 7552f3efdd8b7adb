//! TeX as tokens: a command, a printed fact or one character.

use crate::diagnostic::Diagnostic;
use crate::placeholder;
use crate::text::is_among;

pub type Tokens = Vec<String>;

/// Commands whose argument is words, in which Jupyter takes `_` and `%` as they stand.
const TEXT_COMMANDS: &str =
    r"\text \textbf \textit \textrm \textsf \texttt \textnormal \textsc \mbox \hbox \fbox \tag";

/// Comments are dropped, but a `%` after a number is a percent sign.
pub fn read(tex: &str) -> Tokens {
    let mut tokens = Tokens::new();
    // For each open brace, whether it holds words. A `$` turns them to maths and back.
    let mut groups = Vec::new();
    let mut rest = tex;
    while let Some(token) = first(rest) {
        rest = &rest[token.len()..];
        let in_words = groups.last() == Some(&true);
        let last = tokens.iter().rev().find(|token| *token != " ").map_or("", String::as_str);
        match token {
            "{" => groups.push(in_words || is_among(TEXT_COMMANDS, last)),
            "}" => drop(groups.pop()),
            "$" => groups.last_mut().into_iter().for_each(|words| *words = !*words),
            _ => {}
        }
        let is_number = |c: char| c.is_ascii_digit() || placeholder::is_reserved(c);
        let follows_number = tokens.last().is_some_and(|token| token.ends_with(is_number));
        match token {
            "%" if in_words || follows_number => tokens.push("\\%".to_owned()),
            "%" => rest = rest.split_once('\n').map_or("", |(_, next)| next),
            "_" | "&" if in_words => tokens.push(format!("\\{token}")),
            "#" if in_words && !rest.starts_with(is_number) => tokens.push("\\#".to_owned()),
            "^" if in_words => tokens.extend(["\\textasciicircum", "{", "}"].map(str::to_owned)),
            " " | "\t" | "\n" | "\r" if tokens.last().is_some_and(|token| token == " ") => {}
            "\t" | "\n" | "\r" => tokens.push(" ".to_owned()),
            "\\\n" => tokens.push("\\ ".to_owned()),
            _ => tokens.push(token.to_owned()),
        }
    }
    tokens
}

fn first(tex: &str) -> Option<&str> {
    let character = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let length = match tex.strip_prefix('\\') {
        Some(name) => {
            1 + name.bytes().take_while(u8::is_ascii_alphabetic).count().max(character(name))
        }
        None if tex.starts_with(placeholder::is_reserved) => {
            placeholder::find(tex).next().map_or(character(tex), |(_, span)| span.end)
        }
        None => character(tex),
    };
    (length > 0).then(|| &tex[..length])
}

pub fn write(tokens: &[String]) -> String {
    let (mut tex, mut after_word) = (String::new(), false);
    for token in tokens {
        if after_word && token.starts_with(char::is_alphabetic) {
            tex.push(' ');
        }
        after_word = token.starts_with('\\') && token.ends_with(char::is_alphabetic);
        tex += token;
    }
    tex
}

/// Tokens that are yet to be read.
pub struct Input(Vec<String>);

impl Input {
    pub fn new(mut tokens: Tokens) -> Self {
        tokens.reverse();
        Self(tokens)
    }

    pub fn pop(&mut self) -> Option<String> {
        self.0.pop()
    }

    pub fn put_back(&mut self, tokens: Tokens) {
        self.0.extend(tokens.into_iter().rev());
    }

    /// Takes the next token that is no space, if it is this one.
    pub fn take(&mut self, wanted: &str) -> bool {
        let next = self.0.iter().rposition(|token| token != " ");
        next.filter(|&at| self.0[at] == wanted).map(|at| self.0.truncate(at)).is_some()
    }

    /// What a pair of braces holds, or else one token.
    pub fn argument(&mut self) -> Option<Tokens> {
        if self.take("{") {
            return self.until("}");
        }
        while self.0.pop_if(|token| token == " ").is_some() {}
        self.0.pop_if(|token| token != "}").map(|token| vec![token])
    }

    /// What a pair of square brackets holds, if they come next.
    pub fn option(&mut self) -> Option<Tokens> {
        self.take("[").then(|| self.until("]")).flatten()
    }

    fn until(&mut self, end: &str) -> Option<Tokens> {
        let (mut tokens, mut depth) = (Tokens::new(), 0);
        loop {
            let token = self.pop()?;
            if depth == 0 && token == end {
                return Some(tokens);
            }
            depth += i32::from(token == "{") - i32::from(token == "}");
            tokens.push(token);
        }
    }
}

pub fn unparsed(cause: &str) -> Diagnostic {
    Diagnostic::invalid(format!("this maths does not parse: {cause}"))
        .hint("for a dollar sign, write `\\$`")
}
