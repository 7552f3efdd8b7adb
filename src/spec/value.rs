//! One TOML value to one checked Rust value. A reader that returns `None` has recorded why.

use std::cell::{Cell, RefCell};
use std::ops::{Range, RangeInclusive};

use toml::de::DeValue;

use crate::diagnostic::{self, Diagnostic, Source};
use crate::{limits, number, text};

/// What is wrong so far. Checking goes on after a problem, so that one build reports them all.
pub struct Problems<'a> {
    source: &'a Source,
    kept: RefCell<Vec<(usize, Diagnostic)>>,
    count: Cell<usize>,
}

impl<'a> Problems<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, kept: RefCell::default(), count: Cell::new(0) }
    }

    /// Takes a closure because a hint can be costly, and only the first problems are kept.
    pub fn add<T>(&self, span: Range<usize>, problem: impl FnOnce() -> Diagnostic) -> Option<T> {
        if self.count.replace(self.count.get() + 1) < limits::PROBLEMS {
            self.kept.borrow_mut().push((span.start, problem().at(self.source.place(span))));
        }
        None
    }

    /// A result, unless a problem came up on the way. Checks that rest on it would only echo that.
    pub fn unless_any<T>(&self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let before = self.count.get();
        read().filter(|_| self.count.get() == before)
    }

    pub fn finish(&self) -> Result<(), Vec<Diagnostic>> {
        let mut kept = self.kept.take();
        kept.sort_by_key(|(offset, _)| *offset);
        if kept.is_empty() { Ok(()) } else { Err(kept.into_iter().map(|kept| kept.1).collect()) }
    }
}

/// Text from the front matter.
#[derive(Clone, Debug)]
pub struct Spanned {
    pub value: String,
    /// Exactly `value` in the source, unless it was written with escapes: then the whole literal.
    pub span: Range<usize>,
}

/// The value of a key, or an item in its list.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub problems: &'a Problems<'a>,
    pub key: &'a str,
    pub toml: &'a toml::Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn refuse<T>(self, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        self.problems.add(self.toml.span(), || Diagnostic::invalid(message).hint(hint))
    }

    pub fn wrong_type<T>(self, wanted: &str, example: &str) -> Option<T> {
        let found = match self.toml.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a whole number",
            DeValue::Float(_) => "a decimal",
            DeValue::Boolean(_) => "a boolean",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let key = text::shorten(self.key, 60);
        self.refuse(format!("`{key}` needs {wanted} here, not {found}"), format!("write {example}"))
    }

    /// The value as it stands in the source.
    pub fn written(self) -> &'a str {
        &self.problems.source.text[self.toml.span()]
    }

    pub fn items(self) -> Option<Vec<Self>> {
        match self.toml.get_ref() {
            DeValue::Array(items) => Some(items.iter().map(|toml| Self { toml, ..self }).collect()),
            _ => self.wrong_type("a list", "the items in square brackets, with commas between"),
        }
    }

    pub fn list<T>(self, item: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        self.problems.unless_any(|| Some(self.items()?.into_iter().filter_map(item).collect()))
    }

    /// A list with at least one item.
    pub fn filled_list<T>(self, item: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        match self.list(item)? {
            items if items.is_empty() => {
                self.refuse(format!("`{}` is empty", self.key), "list at least one item")
            }
            items => Some(items),
        }
    }

    pub fn boolean(self) -> Option<bool> {
        let value = self.toml.get_ref().as_bool();
        value.or_else(|| self.wrong_type("a boolean", "`true` or `false`, without quotes"))
    }

    pub fn text(self) -> Option<String> {
        let value = self.toml.get_ref().as_str().map(str::to_owned);
        value.or_else(|| self.wrong_type("text", "it in \"quotes\""))
    }

    /// Text that is not blank.
    pub fn name(self) -> Option<String> {
        match self.text()? {
            name if name.trim().is_empty() => {
                self.refuse(format!("`{}` has blank text", self.key), "fill it in, or remove it")
            }
            name => Some(name),
        }
    }

    pub fn spanned(self) -> Option<Spanned> {
        let value = self.text()?;
        let literal = self.toml.span();
        let start = self.written().find(&value).map(|within| literal.start + within);
        Some(Spanned { span: start.map_or(literal, |start| start..start + value.len()), value })
    }

    pub fn date(self) -> Option<Spanned> {
        match self.toml.get_ref() {
            DeValue::Datetime(_) => {
                Some(Spanned { value: self.written().to_owned(), span: self.toml.span() })
            }
            DeValue::String(_) => self.spanned(),
            _ => self.wrong_type("a date or text", "`2031-05-17` or `\"May 2031\"`"),
        }
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let words: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let Some(word) = self.toml.get_ref().as_str() else {
            return self.wrong_type("a word", &format!("one of \"{}\"", words.join("\", \"")));
        };
        choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).or_else(|| {
            let message = format!("`{}` cannot be \"{}\"", self.key, text::shorten(word, 60));
            self.refuse(message, diagnostic::suggest(word, &words))
        })
    }

    /// Saturates, so that a range check refuses an absurd value by name.
    pub fn integer(self) -> Option<i128> {
        let Some(integer) = self.toml.get_ref().as_integer() else {
            return self.wrong_type("a whole number", "digits alone, such as `20` or `100_000`");
        };
        let saturated = if integer.as_str().starts_with('-') { i128::MIN } else { i128::MAX };
        Some(i128::from_str_radix(integer.as_str(), integer.radix()).unwrap_or(saturated))
    }

    pub fn count(self, range: RangeInclusive<usize>) -> Option<usize> {
        let value = self.integer()?;
        let (least, most) = (number::count(*range.start()), number::count(*range.end()));
        let fault = match usize::try_from(value) {
            Ok(count) if range.contains(&count) => return Some(count),
            _ if value < *range.start() as i128 => format!("must be at least {least}"),
            _ => format!("is over the limit of {most}"),
        };
        self.refuse(
            format!("`{}` {fault}", self.key),
            format!("write a whole number from {least} to {most}"),
        )
    }

    /// A number's decimal digits, and the finite float nearest to them.
    fn decimal(self) -> Option<(String, f64)> {
        let digits = match self.toml.get_ref() {
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().to_owned(),
            DeValue::Integer(_) => self.integer()?.to_string(),
            DeValue::Float(float) => float.as_str().to_owned(),
            _ => return self.wrong_type("a number", "one such as `1` or `0.5`, without quotes"),
        };
        match digits.parse::<f64>() {
            // Adding zero turns -0 into 0.
            Ok(value) if value.is_finite() => Some((digits, value + 0.0)),
            _ => self.refuse(
                format!("`{}` needs a finite number", self.key),
                "write one between -1e308 and 1e308",
            ),
        }
    }

    /// A number that may be rounded to a float.
    pub fn approximate(self) -> Option<f64> {
        self.decimal().map(|(_, value)| value)
    }

    /// A number whose float prints as it was written, so that exact arithmetic starts from the
    /// author's own decimal.
    pub fn number(self) -> Option<f64> {
        const DIGITS_ALWAYS_HELD: usize = 15;
        const LONGEST_FLOAT: usize = 1100;
        let (digits, value) = self.decimal()?;
        let is_short = digits.len() <= DIGITS_ALWAYS_HELD && !digits.contains(['e', 'E']);
        if is_short
            || digits.len() <= LONGEST_FLOAT
                && number::parse_exact(&digits) == Some(number::exact(value))
        {
            return Some(value);
        }
        self.refuse(
            format!("this number in `{}` has more digits than a float holds", self.key),
            format!("the nearest that it holds is {}", number::shortest(value)),
        )
    }

    pub fn positive(self) -> Option<f64> {
        match self.number()? {
            value if value > 0.0 => Some(value),
            _ => self.refuse(
                format!("`{}` must be above zero", self.key),
                "write a positive number, such as `1` or `0.1`",
            ),
        }
    }
}
