//! Strings and whole numbers, read from the source: minijinja's own reading would turn `\times` into a tab.

/// The commands of TeX that could be taken for `\n` before a word.
const TEX_WITH_N: &str =
    "nabla natural ne nearrow neg neq newline nexists ngeq ni nleq nmid not notin nu";

/// The source with the same spans, less what minijinja would misread: `\x` and `\u`, which it takes
/// for bad escapes, and a label such as `{#sec-method}`, which it takes for a comment.
pub fn masked(source: &str) -> String {
    let mut masked = source.as_bytes().to_vec();
    for at in memchr::memchr2_iter(b'\\', b'#', source.as_bytes()) {
        let (before, after) = (&source[..at], &source[at + 1..]);
        let is_label = || {
            let label =
                after.split(|c: char| c.is_whitespace() || c == '}').next().unwrap_or_default();
            let closes = after[label.len()..].trim_start_matches([' ', '\t']).starts_with('}');
            ["sec-", "eq-", "fig-", "tbl-"].iter().any(|kind| label.starts_with(kind))
                && closes
                && !label.ends_with('#')
        };
        match masked[at] {
            b'\\' if after.starts_with(|c: char| "ux".contains(c) || c.is_ascii_digit()) => {
                masked[at + 1] = b'q'
            }
            b'#' if before.ends_with('{') && is_label() => masked[at] = b'_',
            _ => {}
        }
    }
    String::from_utf8(masked).expect("only ASCII was replaced")
}

/// The text of one or more quoted strings. `\\` and an escaped quote always stand for one character.
/// Outside `$…$`, so do `\n`, `\t` and `\uXXXX`. Every other backslash stays.
pub fn text(literal: &str) -> String {
    let (mut text, mut quote, mut in_maths) = (String::new(), None, false);
    let mut rest = literal;
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if quote.is_none() => {}
            _ if quote == Some(character) => quote = None,
            '\\' => {
                let (meant, length) = escape(rest, in_maths).unwrap_or(('\\', 0));
                text.push(meant);
                rest = &rest[length..];
            }
            _ => {
                if character == '$' && !text.ends_with(['\\', '$']) {
                    in_maths = !in_maths && rest.contains('$');
                }
                text.push(character);
            }
        }
    }
    text
}

/// What a backslash before `rest` stands for, and how many bytes of `rest` that takes.
fn escape(rest: &str, in_maths: bool) -> Option<(char, usize)> {
    let word = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
    let code = || char::from_u32(u32::from_str_radix(rest.get(1..5)?, 16).ok()?);
    match rest.chars().next()? {
        own @ ('\\' | '"' | '\'') => Some((own, 1)),
        'n' if word == "n" || !(in_maths || crate::text::is_among(TEX_WITH_N, word)) => {
            Some(('\n', 1))
        }
        't' if word == "t" => Some(('\t', 1)),
        'u' if !in_maths => Some((code()?, 5)),
        _ => None,
    }
}

/// A whole number with all its digits, which a float may not hold.
pub fn integer(literal: &str) -> Option<i128> {
    literal.parse().ok().or_else(|| {
        let digits = literal.replace('_', "");
        let read = |(prefix, radix)| i128::from_str_radix(digits.strip_prefix(prefix)?, radix).ok();
        [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)].into_iter().find_map(read)
    })
}
