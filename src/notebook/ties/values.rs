//! The values in a cell's output, and where each one is after the cell has run again.

use crate::notebook::numeral::{Numeral, numerals};

pub struct Values<'a> {
    pub all: Vec<Value<'a>>,
    /// Each line's words, with `#` for each number.
    shapes: Vec<String>,
}

pub struct Value<'a> {
    pub numeral: Numeral,
    pub text: &'a str,
    /// The words that last came before it on its line.
    pub label: &'a str,
    /// The numbers between the label and it.
    since_label: usize,
    line: usize,
    /// The numbers before it on its line.
    column: usize,
    /// The whole number that opens its line, if others follow.
    row: Option<&'a str>,
}

/// Whether a value, among the others of its output, is like the one that is followed.
type Likeness<'a> = &'a dyn Fn(&Values, &Value) -> bool;

impl<'a> Values<'a> {
    pub fn of(lines: &'a [String]) -> Self {
        let mut values = Self { all: Vec::new(), shapes: Vec::new() };
        lines.iter().for_each(|line| values.add(line));
        values
    }

    fn add(&mut self, line: &'a str) {
        let (mut shape, mut at) = (String::new(), 0);
        let (mut label, mut since_label, mut row) = ("", 0, None);
        for (column, numeral) in numerals(line).enumerate() {
            let (before, text) = (&line[at..numeral.span.start], &line[numeral.span.clone()]);
            at = numeral.span.end;
            if let Some(words) = words_of(before) {
                (label, since_label) = (words, 0);
                shape.extend(words.split_whitespace());
            }
            shape.push('#');
            let is_row_name = column == 0
                && numeral.places == 0
                && before.trim_matches([' ', '[', '{']).is_empty()
                && line[at..].starts_with([' ', '\t', ']', ':'])
                && line[at..].contains(|c: char| c.is_ascii_digit());
            if is_row_name {
                row = Some(text);
            } else {
                let line = self.shapes.len();
                self.all.push(Value { numeral, text, label, since_label, line, column, row });
            }
            since_label += 1;
        }
        shape.extend(words_of(&line[at..]).unwrap_or_default().split_whitespace());
        self.shapes.push(shape);
    }

    /// The value of `later` that stands where one of these stood, if that is clear.
    pub fn follow<'b>(&self, old: &Value, later: &'b Values<'b>) -> Option<&'b Value<'b>> {
        let shape = &self.shapes[old.line];
        let in_like_line = |values: &Values, value: &Value| {
            value.column == old.column && values.shapes[value.line] == *shape
        };
        let in_its_row = |values: &Values, value: &Value| {
            old.row.is_some() && value.row == old.row && in_like_line(values, value)
        };
        let under_its_label = |_: &Values, value: &Value| {
            !old.label.is_empty()
                && last_word(value.label) == last_word(old.label)
                && value.since_label == old.since_label
        };
        let anywhere = |values: &Values, _: &Value| values.all.len() == 1;
        let tests: [Likeness; 4] = [&in_its_row, &in_like_line, &under_its_label, &anywhere];
        tests.into_iter().find_map(|test| {
            let was: Vec<_> = self.all.iter().filter(|value| test(self, value)).collect();
            let is: Vec<_> = later.all.iter().filter(|value| test(later, value)).collect();
            let place = was.iter().position(|value| std::ptr::eq(*value, old))?;
            if was.len() == is.len() {
                return Some(is[place]);
            }
            // A log of another length still ends with its result.
            let ends_log = was.len() > 2 && is.len() > 2 && !old.label.is_empty();
            is.last().copied().filter(|_| ends_log && place + 1 == was.len())
        })
    }
}

/// Without the punctuation around them, and without the type that NumPy 2 puts around a number.
fn words_of(text: &str) -> Option<&str> {
    let text = text
        .rsplit_once("np.")
        .filter(|(_, name)| name.ends_with('('))
        .map_or(text, |(rest, _)| rest);
    Some(text.trim_matches(|c: char| !c.is_alphanumeric())).filter(|words| !words.is_empty())
}

fn last_word(label: &str) -> &str {
    label.rsplit(' ').next().unwrap_or_default()
}
