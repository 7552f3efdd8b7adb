//! Steps through JSON without building anything.
//!
//! serde_json cannot do this job: it refuses the `NaN` and `Infinity` that Python writes, and
//! rounds whole numbers past 64 bits.

use std::borrow::Cow;

use crate::diagnostic::Diagnostic;
use crate::files::decode::place;
use crate::{limits, number, text};

const WORDS: [&str; 6] = ["null", "true", "false", "NaN", "Infinity", "-Infinity"];

pub struct Scanner<'a> {
    /// It ends where the value must.
    text: &'a str,
    pub at: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Flaw {
    pub at: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Expected(&'static str),
    BadText,
    RepeatedKey,
    MoreFollows,
    /// A limit, and what it counts.
    Over(usize, &'static str),
}

pub type Scanned<T> = Result<T, Flaw>;

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn flaw(&self, cause: Cause) -> Flaw {
        Flaw { at: self.at, cause }
    }

    /// The next byte that is not white space, or 0 at the end.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        while matches!(self.byte(), b' ' | b'\t' | b'\n' | b'\r') {
            self.at += 1;
        }
        self.byte()
    }

    #[inline(always)]
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    pub fn is_at_end(&mut self) -> bool {
        self.peek() == 0 && self.at == self.text.len()
    }

    pub fn end(&mut self) -> Scanned<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.flaw(Cause::MoreFollows)) }
    }

    /// Passes these very bytes, if they come next.
    #[inline(always)]
    pub fn take(&mut self, expected: &str) -> bool {
        let is_next = self.text.as_bytes()[self.at..].starts_with(expected.as_bytes());
        self.at += if is_next { expected.len() } else { 0 };
        is_next
    }

    /// At an opening bracket, calls `each` at the start of every item or key up to `close`.
    #[inline(always)]
    pub fn within(
        &mut self,
        close: u8,
        mut each: impl FnMut(&mut Self) -> Scanned<()>,
    ) -> Scanned<()> {
        self.at += 1;
        if self.peek() != close {
            loop {
                each(self)?;
                match self.peek() {
                    b',' => self.at += 1,
                    byte if byte == close => break,
                    _ => return Err(self.flaw(Cause::Expected("a comma or a closing bracket"))),
                }
                self.peek();
            }
        }
        self.at += 1;
        Ok(())
    }

    /// A key in its quotes. It passes the colon too.
    pub fn key(&mut self) -> Scanned<&'a str> {
        let start = self.at;
        if self.byte() != b'"' {
            return Err(self.flaw(Cause::Expected("a key in double quotes")));
        }
        self.skip_string()?;
        let key = &self.text[start..self.at];
        self.colon().map(|()| key)
    }

    #[inline(always)]
    pub fn colon(&mut self) -> Scanned<()> {
        if self.peek() != b':' {
            return Err(self.flaw(Cause::Expected("a colon")));
        }
        self.at += 1;
        self.peek();
        Ok(())
    }

    /// The value that starts here, as it is spelled.
    #[inline(always)]
    pub fn spelling(&mut self) -> Scanned<&'a str> {
        let start = self.at;
        self.skip_value(0).map(|()| &self.text[start..self.at])
    }

    #[inline(always)]
    pub fn skip_value(&mut self, depth: usize) -> Scanned<()> {
        match self.byte() {
            b'"' => self.skip_string(),
            b'{' | b'[' => self.skip_nested(depth),
            _ if self.skip_number() || WORDS.iter().any(|word| self.take(word)) => Ok(()),
            _ => Err(self.flaw(Cause::Expected("a value"))),
        }
    }

    pub fn check_depth(&self, depth: usize) -> Scanned<()> {
        let too_deep = Cause::Over(limits::NESTING, "levels of nesting");
        if depth < limits::NESTING { Ok(()) } else { Err(self.flaw(too_deep)) }
    }

    #[inline(never)]
    fn skip_nested(&mut self, depth: usize) -> Scanned<()> {
        self.check_depth(depth)?;
        if self.byte() == b'[' {
            return self.within(b']', |item| item.skip_value(depth + 1));
        }
        self.within(b'}', |field| field.key().and_then(|_| field.skip_value(depth + 1)))
    }

    #[inline(always)]
    fn skip_string(&mut self) -> Scanned<()> {
        self.at += 1;
        loop {
            self.skip_until(|word| has(word, b'"') | has(word, b'\\') | has_below(word, b' '));
            match self.byte() {
                b'"' => break,
                b'\\' => self.skip_escape()?,
                _ => return Err(self.flaw(Cause::BadText)),
            }
        }
        self.at += 1;
        Ok(())
    }

    fn skip_escape(&mut self) -> Scanned<()> {
        self.at += match self.text.as_bytes()[self.at + 1..] {
            [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return Err(self.flaw(Cause::BadText)),
        };
        Ok(())
    }

    /// Stays where it is unless a number starts there.
    #[inline(always)]
    fn skip_number(&mut self) -> bool {
        let start = self.at;
        self.at += usize::from(self.byte() == b'-');
        let is_zero = self.byte() == b'0';
        let digits = self.skip_digits();
        let mut is_number = digits == 1 || (digits > 1 && !is_zero);
        if self.byte() == b'.' {
            self.at += 1;
            is_number &= self.skip_digits() > 0;
        }
        if self.byte() | 0x20 == b'e' {
            self.at += 1;
            self.at += usize::from(matches!(self.byte(), b'-' | b'+'));
            is_number &= self.skip_digits() > 0;
        }
        self.at = if is_number { self.at } else { start };
        is_number
    }

    #[inline(always)]
    fn skip_digits(&mut self) -> usize {
        let start = self.at;
        self.skip_until(|word| {
            let values = word ^ (ONES * u64::from(b'0'));
            (values.wrapping_add(ONES * 0x76) | values) & HIGH_BITS
        });
        self.at - start
    }

    /// Goes eight bytes at a time to the first that `marks` flags. It must flag a zero, which pads the end.
    #[inline(always)]
    fn skip_until(&mut self, marks: impl Fn(u64) -> u64) {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let word = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            let marked = marks(u64::from_le_bytes(word));
            self.at += marked.trailing_zeros() as usize / 8;
            if marked != 0 {
                return;
            }
        }
    }
}

const ONES: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = ONES * 0x80;

/// Flags the first byte below `limit`, and perhaps some after it.
#[inline(always)]
fn has_below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & HIGH_BITS
}

#[inline(always)]
fn has(word: u64, byte: u8) -> u64 {
    has_below(word ^ (ONES * u64::from(byte)), 1)
}

#[inline(always)]
fn padded(rest: &[u8]) -> [u8; 8] {
    std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
}

/// The text of a string that was scanned. `None` if it holds half of a surrogate pair.
pub fn unquote(quoted: &str) -> Option<Cow<'_, str>> {
    if quoted.contains('\\') {
        return serde_json::from_str::<String>(quoted).ok().map(Cow::Owned);
    }
    Some(quoted[1..quoted.len() - 1].into())
}

/// As `unquote`, for a key, which must have some name.
pub fn name(quoted: &str) -> Cow<'_, str> {
    unquote(quoted).unwrap_or(quoted.into())
}

impl Flaw {
    pub fn explain(self, path: &str, text: &str) -> Diagnostic {
        let at = text.floor_char_boundary(self.at);
        let rest = &text[at..];
        let word = &rest[..rest.len() - rest.trim_start_matches(is_in_word).len()];
        let mend = "change the program that writes the file";
        let (cause, hint) = match self.cause {
            Cause::Over(limit, things) => {
                (format!("the JSON is over the limit of {} {things}", number::count(limit)), mend)
            }
            Cause::RepeatedKey => {
                let key = text::shorten(&name(Scanner::new(text, at).key().unwrap_or("\"\"")), 60);
                (format!("the key `{key}` appears twice in one object"), mend)
            }
            Cause::MoreFollows => (
                "more follows the JSON value".to_owned(),
                "a file of several values needs one on each line, and the extension .jsonl",
            ),
            _ if rest.is_empty() || rest.starts_with(['\n', '\r']) => (
                "the JSON ends in the middle of a value".to_owned(),
                "check that the program that writes it finished; in a .jsonl file each value takes one line",
            ),
            Cause::BadText => (
                "this is not allowed in JSON text".to_owned(),
                "a backslash is written `\\\\`, and a tab `\\t`",
            ),
            _ if ["None", "True", "False", "nan", "inf", "-inf"].contains(&word) => {
                (format!("`{word}` is Python, not JSON"), "write the file with `json.dump`")
            }
            Cause::Expected(what) => (
                format!("expected {what}"),
                "JSON has double quotes around keys and text, no comments, and no comma after the last item",
            ),
        };
        let place = place(path, text, at..at + word.len().max(1));
        Diagnostic::invalid(format!("{cause}, at line {}, column {}", place.line, place.column))
            .at(place)
            .hint(hint)
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '-'
}
