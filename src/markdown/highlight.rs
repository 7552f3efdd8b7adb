//! Marks the comments, strings, numbers and keywords of source code.

use crate::text::escape;

struct Language {
    /// Its names and file extensions, in lower case.
    names: &'static str,
    /// What opens a comment, and what closes it.
    comments: &'static [(&'static str, &'static str)],
    /// Longest first. A string in one character of quotes ends with its line.
    quotes: &'static [&'static str],
    keywords: &'static str,
}

const HASH: &[(&str, &str)] = &[("#", "\n")];
const SLASHES: &[(&str, &str)] = &[("//", "\n"), ("/*", "*/")];

const LANGUAGES: [Language; 10] = [
    Language {
        names: "py python python2 python3 ipython ipython2 ipython3 pyspark sage cython",
        comments: HASH,
        quotes: &["\"\"\"", "'''", "\"", "'"],
        keywords: "False None True and as assert async await break class continue def del elif \
            else except finally for from global if import in is lambda nonlocal not or pass raise \
            return try while with yield",
    },
    Language {
        names: "r ir",
        comments: HASH,
        quotes: &["\"", "'"],
        keywords: "FALSE Inf NA NULL NaN TRUE break else for function if in next repeat return while",
    },
    Language {
        names: "jl julia",
        comments: &[("#=", "=#"), ("#", "\n")],
        quotes: &["\"\"\"", "\""],
        keywords: "begin break catch const continue do else elseif end export false finally for \
            function global if import in let local macro module mutable nothing return struct \
            true try using where while",
    },
    Language {
        names: "rs rust",
        comments: SLASHES,
        quotes: &["\""],
        keywords: "as async await break const continue dyn else enum false fn for if impl in let \
            loop match mod move mut pub return self static struct trait true type use where while",
    },
    Language {
        names: "c h cpp c++ c++11 c++14 c++17 c++20 cs c# csharp go java kt kotlin scala swift stan",
        comments: SLASHES,
        quotes: &["\"\"\"", "\"", "'"],
        keywords: "auto bool break case catch char class const continue def do double else enum \
            extends false float for fun func if import int let long namespace new null object \
            package private public return static struct switch template this throw true try \
            using val var void while",
    },
    Language {
        names: "js javascript ts typescript json",
        comments: SLASHES,
        quotes: &["\"", "'", "`"],
        keywords: "async await break case catch class const continue else export extends false \
            for from function if import in let new null of return switch this throw true try \
            typeof undefined var while yield",
    },
    Language {
        names: "sh bash zsh shell",
        comments: HASH,
        quotes: &["\"", "'"],
        keywords: "case do done elif else esac export fi for function if in then while",
    },
    Language {
        names: "sql sqlite",
        comments: &[("--", "\n"), ("/*", "*/")],
        quotes: &["'"],
        keywords: "AND AS BY CASE CREATE DISTINCT ELSE END FROM GROUP HAVING IN INSERT INTO JOIN \
            LEFT LIMIT NOT NULL ON OR ORDER SELECT TABLE THEN UNION VALUES WHEN WHERE WITH and as \
            by case create distinct else end from group having in insert into join left limit not \
            null on or order select table then union values when where with",
    },
    Language {
        names: "matlab octave",
        comments: &[("%", "\n")],
        quotes: &["\""],
        keywords: "break case else elseif end for function if otherwise return switch while",
    },
    Language { names: "toml yaml yml", comments: HASH, quotes: &["\""], keywords: "false true" },
];

/// Code as HTML. `language` is a name or a file extension; an unknown one is only escaped.
pub fn highlight(code: &str, language: &str) -> String {
    let name = language.to_lowercase();
    let Some(language) = LANGUAGES.iter().find(|known| known.names.split(' ').any(|n| n == name))
    else {
        return escape(code);
    };
    let mut keywords: Vec<&str> = language.keywords.split(' ').collect();
    keywords.sort_unstable();
    let mut html = String::with_capacity(code.len() * 2);
    let (mut written, mut at) = (0, 0);
    while at < code.len() {
        let (length, class) = language.token(&code[at..], &code[..at], &keywords);
        if let Some(class) = class {
            let [plain, token] = [written..at, at..at + length].map(|part| escape(&code[part]));
            html.extend([&plain, "<span class=\"", class, "\">", &token, "</span>"]);
            written = at + length;
        }
        at += length;
    }
    html + &escape(&code[written..])
}

impl Language {
    /// The length and class of the token that `rest` starts with.
    fn token(&self, rest: &str, before: &str, keywords: &[&str]) -> (usize, Option<&'static str>) {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            return (number_length(rest), Some("literal"));
        }
        if word > 0 {
            let is_keyword =
                !before.ends_with('.') && keywords.binary_search(&&rest[..word]).is_ok();
            return (word, is_keyword.then_some("keyword"));
        }
        if let Some((open, close)) = self.comments.iter().find(|(open, _)| rest.starts_with(open)) {
            let end = rest[open.len()..].find(close).map(|at| open.len() + at);
            return (end.map_or(rest.len(), |end| end + close.trim().len()), Some("comment"));
        }
        match self.quotes.iter().find(|quote| rest.starts_with(**quote)) {
            Some(quote) => (string_length(rest, quote), Some("string")),
            None => (rest.ceil_char_boundary(1), None),
        }
    }
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let continues = |at: usize| match bytes[at] {
        b'.' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        b'-' | b'+' => matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

fn string_length(text: &str, quote: &str) -> usize {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\n' if quote.len() == 1 => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}
