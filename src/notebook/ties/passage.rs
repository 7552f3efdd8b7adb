//! The parts of a Markdown cell whose numbers can be tied.

use crate::markdown::prose::{self, Role};

/// A paragraph, list item or table row that holds a digit.
pub struct Passage {
    pub cell: usize,
    /// Its place among all the passages of its cell.
    pub place: usize,
    /// The passages after it in its cell.
    pub following: usize,
    pub text: String,
}

/// A passage with more digits than this is pasted data.
const MOST_DIGITS: usize = 500;

/// Headings and blocks of code number things, and do not quote results.
pub fn passages(cell: usize, markdown: &str) -> Vec<Passage> {
    let (mut found, mut place) = (Vec::new(), 0);
    prose::passages(markdown, &mut |passage| {
        let digits = passage.text.bytes().filter(u8::is_ascii_digit).count();
        if passage.role == Role::Body && (1..=MOST_DIGITS).contains(&digits) {
            found.push(Passage { cell, place, following: 0, text: passage.text.clone() });
        }
        place += 1;
    });
    for passage in &mut found {
        passage.following = place - passage.place - 1;
    }
    found
}
