//! Joins the words of one number, such as "twenty-three" or "a hundred per cent", into one token.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::class::{self, Classes};
use super::result::Form;
use super::rules::known;
use super::token::{Amount, Token};
use crate::number;

/// The longest number that is read as one, in words.
const LONGEST: usize = 12;

#[derive(Clone, Copy)]
enum Word {
    Cardinal(f64),
    Ordinal(f64),
    /// Multiplies what came before it.
    Scale(f64),
    /// The denominator of a fraction.
    Part(f64),
    Multiple(f64),
}

static WORDS: LazyLock<FxHashMap<String, Word>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for value in (0..20).chain((20..100).step_by(10)) {
        words.insert(number::words(value), Word::Cardinal(value as f64));
        words.insert(number::ordinal(value), Word::Ordinal(value as f64));
        if value > 2 {
            words.insert(number::ordinal(value) + "s", Word::Part(value as f64));
        }
    }
    let others = [
        ("dozen", Word::Scale(12.0)),
        ("hundred", Word::Scale(1e2)),
        ("thousand", Word::Scale(1e3)),
        ("million", Word::Scale(1e6)),
        ("billion", Word::Scale(1e9)),
        ("hundredth", Word::Ordinal(1e2)),
        ("thousandth", Word::Ordinal(1e3)),
        ("half", Word::Part(2.0)),
        ("quarter", Word::Part(4.0)),
        ("quarters", Word::Part(4.0)),
        ("twice", Word::Multiple(2.0)),
        ("double", Word::Multiple(2.0)),
        ("doubled", Word::Multiple(2.0)),
        ("halved", Word::Multiple(0.5)),
        ("thrice", Word::Multiple(3.0)),
        ("triple", Word::Multiple(3.0)),
        ("tripled", Word::Multiple(3.0)),
        ("quadrupled", Word::Multiple(4.0)),
    ];
    words.extend(others.map(|(word, meaning)| (word.to_owned(), meaning)));
    words
});

pub fn join(tokens: &mut Vec<Token>, text: &str) {
    let (mut kept, mut at) = (0, 0);
    while at < tokens.len() {
        let spelling = |index: usize| {
            tokens
                .get(at + index)
                .map(|token| &text[token.span.clone()])
                .filter(|_| index < LONGEST)
        };
        let is = |index, word: &str| {
            spelling(index).is_some_and(|written| written.eq_ignore_ascii_case(word))
        };
        let follows =
            |word: &str| kept > 0 && text[tokens[kept - 1].span.clone()].eq_ignore_ascii_case(word);
        let (mut token, mut length) = (tokens[at].clone(), 1);
        if token.is(class::CARDINAL | class::ORDINAL | class::FRACTION | class::MULTIPLE)
            && let Some((value, classes, words)) = read(&spelling, follows("a"))
        {
            let form = if classes == class::ORDINAL { Form::Ordinal } else { Form::Words };
            let large = if classes == class::CARDINAL && value > 10.0 { class::LARGE } else { 0 };
            token = if words > 1 { Token::opaque(token.span, class::WORD) } else { token };
            token.classes =
                token.classes & !(class::CARDINAL | class::ORDINAL | class::ED) | classes | large;
            token.amount = Some(Amount { value: Some(value), form });
            length = words;
        }
        // Elsewhere "once" means "when".
        if is(0, "once")
            && (tokens.len() == 1 || ["only", "just", "exactly", "than"].into_iter().any(follows))
        {
            token.amount = Some(Amount { value: Some(1.0), form: Form::Words });
        }
        if token.is(class::VAGUE) {
            token.amount = Some(Amount { value: None, form: Form::Words });
        }
        if let Some(amount) = token.amount {
            let sign = usize::from(["%", "％", "percent"].iter().any(|sign| is(length, sign)))
                + 2 * usize::from(is(length, "per") && is(length + 1, "cent"));
            if sign > 0 {
                token = percentage(token, amount.value);
                length += sign;
            }
        }
        token.span.end = tokens[at + length - 1].span.end;
        tokens[kept] = token;
        (kept, at) = (kept + 1, at + length);
    }
    tokens.truncate(kept);
}

pub fn percentage(number: Token, hundredths: Option<f64>) -> Token {
    // Moving the point in decimal gives the same float as typing 0.967 would; dividing may not.
    let value = hundredths.and_then(|value| format!("{value}e-2").parse().ok());
    let classes = number.classes
        & (class::DIGITS | class::GLUED | class::FORMULA | class::HYPHENATED)
        | class::PERCENT
        | if hundredths.is_some_and(|value| value % 5.0 != 0.0) { class::PRECISE } else { 0 };
    let written = known(number.span, if hundredths == Some(95.0) { "95%" } else { "" }, classes);
    Token { amount: Some(Amount { value, form: Form::Percent }), ..written }
}

/// The value, class and length in words of the number that starts at word 0.
fn read<'a>(
    spelling: &dyn Fn(usize) -> Option<&'a str>,
    after_article: bool,
) -> Option<(f64, Classes, usize)> {
    let word = |index| WORDS.get(&spelling(index)?.to_ascii_lowercase()).copied();
    let (mut total, mut group, mut length) = (0.0, 0.0, 0);
    loop {
        // "Twenty" leaves room for a unit and "two hundred" for tens, but "one two" is two numbers.
        let has_room = |value: f64| {
            length == 0
                || total + group >= 20.0 && group % if value < 10.0 { 10.0 } else { 100.0 } == 0.0
        };
        let joined = length > 0
            && total + group >= 100.0
            && group % 100.0 == 0.0
            && spelling(length) == Some("and");
        let at = length + usize::from(joined);
        match word(at) {
            Some(Word::Cardinal(value)) if has_room(value) => group += value,
            Some(Word::Scale(scale)) if scale < 1e3 => group = f64::max(group, 1.0) * scale,
            Some(Word::Scale(scale)) => {
                (total, group) = (total + f64::max(group, 1.0) * scale, 0.0)
            }
            Some(Word::Ordinal(parts))
                if parts > 2.0
                    && (length == 1 && group == 1.0
                        || length == 0
                            && after_article
                            && spelling(1).is_none_or(|next| ["of", ".", ","].contains(&next))) =>
            {
                return Some((1.0 / parts, class::FRACTION, at + 1));
            }
            Some(Word::Ordinal(value)) if has_room(value) => {
                return Some((total + group + value, class::ORDINAL, at + 1));
            }
            Some(Word::Part(_))
                if length == 0 && spelling(1) == Some("a") && spelling(2) == Some("dozen") =>
            {
                return Some((6.0, class::CARDINAL, 3));
            }
            Some(Word::Part(parts)) => {
                return Some((f64::max(group, 1.0) / parts, class::FRACTION, at + 1));
            }
            Some(Word::Multiple(value)) if length == 0 => return Some((value, class::MULTIPLE, 1)),
            _ => return (length > 0).then_some((total + group, class::CARDINAL, length)),
        }
        length = at + 1;
    }
}
