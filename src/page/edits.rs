//! Changes to a text, gathered in any order and made at once.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// It goes after what was inserted there earlier, and before a range that starts there.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let added: usize = self.0.iter().map(|(_, new)| new.len()).sum();
        let (mut edited, mut read) = (String::with_capacity(text.len() + added), 0);
        for (range, new) in &self.0 {
            edited.extend([&text[read..range.start.max(read)], new]);
            read = read.max(range.end);
        }
        edited + &text[read..]
    }
}
