//! Checks a log's objects, and notes where each of their values starts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::super::json;
use super::super::scan::{self, Cause, Flaw, Scanned, Scanner};
use crate::files::parallel;
use crate::limits;
use crate::progress::Task;

const PART_BYTES: usize = 1 << 20;

/// Some rows that follow one another.
#[derive(Default)]
pub struct Part {
    /// Its keys, which it numbers in order of first appearance.
    pub names: Vec<String>,
    numbers: BTreeMap<String, u16>,
    /// For each value, its key's number and where it starts in the text.
    keys: Vec<u16>,
    starts: Vec<u32>,
    /// Where each row's values end among those.
    ends: Vec<u32>,
    /// How many lines end within it.
    pub lines: usize,
    /// For each blank line, the number of rows above it.
    blanks: Vec<u32>,
}

impl Part {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// From 0.
    pub fn line(&self, row: usize) -> usize {
        row + self.blanks.partition_point(|&above| above as usize <= row)
    }

    /// Where each row's value for a key starts, if it has one.
    pub fn starts(&self, name: &str) -> impl Iterator<Item = Option<usize>> {
        let key = self.numbers.get(name).copied();
        (0..self.len()).map(move |row| Some(self.starts[self.find(row, key?)?] as usize))
    }

    pub fn has(&self, row: usize, name: &str) -> bool {
        self.numbers.get(name).is_some_and(|&key| self.find(row, key).is_some())
    }

    #[inline]
    fn find(&self, row: usize, key: u16) -> Option<usize> {
        let first = row.checked_sub(1).map_or(0, |above| self.ends[above] as usize);
        let keys = &self.keys[first..self.ends[row] as usize];
        // Where all rows have the same keys, a key's number is its position.
        if keys.get(usize::from(key)) == Some(&key) {
            return Some(first + usize::from(key));
        }
        keys.iter().position(|&own| own == key).map(|at| first + at)
    }
}

/// `None` if a line holds something other than an object.
pub fn of_lines(text: &str) -> Scanned<Option<Vec<Part>>> {
    let bytes = text.as_bytes();
    let after_break = |at: usize| Some(at + memchr::memchr(b'\n', bytes.get(at..)?)? + 1);
    let part_from = |start: usize| start..after_break(start + PART_BYTES).unwrap_or(bytes.len());
    let next = |last: &Range<usize>| (last.end < bytes.len()).then(|| part_from(last.end));
    let spans: Vec<_> = std::iter::successors(Some(part_from(0)), next).collect();
    let task = Task::start("reading the log", spans.len() as u64);
    let parts = parallel::map(spans.into_iter(), |span| {
        task.advance(1);
        index_lines(text, span)
    });
    parts.into_iter().map(Result::transpose).collect::<Option<Scanned<_>>>().transpose()
}

fn index_lines(text: &str, span: Range<usize>) -> Scanned<Option<Part>> {
    let mut indexer = Indexer::default();
    for line in json::lines(text, span.clone()) {
        let mut scanner = Scanner::new(&text[..line.end], line.start);
        if scanner.peek() == b'{' {
            indexer.add(&mut scanner)?;
            scanner.end()?;
        } else if !scanner.is_at_end() {
            return Ok(None);
        } else if line.end < span.end {
            indexer.part.blanks.push(indexer.part.len() as u32);
        }
    }
    indexer.part.lines = indexer.part.len() + indexer.part.blanks.len();
    Ok(Some(indexer.part))
}

/// `None` unless the text is a list of objects.
pub fn of_list(text: &str) -> Scanned<Option<Vec<Part>>> {
    let (mut scanner, mut indexer) = (Scanner::new(text, 0), Indexer::default());
    if scanner.peek() != b'[' {
        return Ok(None);
    }
    let mut are_objects = true;
    let scanned = scanner.within(b']', |item| {
        are_objects = item.peek() == b'{';
        if are_objects { indexer.add(item) } else { Err(item.flaw(Cause::Expected("an object"))) }
    });
    if !are_objects {
        return Ok(None);
    }
    scanned.and_then(|()| scanner.end())?;
    Ok((indexer.part.len() > 0).then(|| vec![indexer.part]))
}

#[derive(Default)]
struct Indexer<'a> {
    part: Part,
    keys: Vec<Key<'a>>,
    /// The first key of the row above.
    opening: u16,
}

/// Keys mostly come in the order of the row above, so each is checked against one guess first.
struct Key<'a> {
    quoted: &'a str,
    followed_by: u16,
    /// The last row that had it, from 1.
    row: usize,
}

impl<'a> Indexer<'a> {
    #[inline]
    fn add(&mut self, scanner: &mut Scanner<'a>) -> Scanned<()> {
        let (row, mut last) = (self.part.len() + 1, None::<u16>);
        scanner.within(b'}', |scanner| {
            let at = scanner.at;
            let guess = last.map_or(self.opening, |last| self.keys[usize::from(last)].followed_by);
            let number = match self.keys.get(usize::from(guess)) {
                Some(key) if scanner.take(key.quoted) => scanner.colon().map(|()| guess)?,
                _ => self.look_up(scanner, last)?,
            };
            if std::mem::replace(&mut self.keys[usize::from(number)].row, row) == row {
                return Err(Flaw { at, cause: Cause::RepeatedKey });
            }
            last = Some(number);
            self.part.keys.push(number);
            self.part.starts.push(scanner.at as u32);
            scanner.skip_value(1)
        })?;
        self.part.ends.push(self.part.keys.len() as u32);
        Ok(())
    }

    /// The number of a key that was not the one expected after `last`.
    #[cold]
    fn look_up(&mut self, scanner: &mut Scanner<'a>, last: Option<u16>) -> Scanned<u16> {
        let quoted = scanner.key()?;
        let name = scan::name(quoted);
        let number = match self.part.numbers.get(&*name) {
            Some(&number) => number,
            None if self.keys.len() == limits::COLUMNS => {
                return Err(scanner.flaw(Cause::Over(limits::COLUMNS, "columns")));
            }
            None => {
                let number = self.keys.len() as u16;
                self.keys.push(Key { quoted, followed_by: 0, row: 0 });
                self.part.names.push(name.to_string());
                self.part.numbers.insert(name.into_owned(), number);
                number
            }
        };
        match last {
            Some(last) => self.keys[usize::from(last)].followed_by = number,
            None => self.opening = number,
        }
        Ok(number)
    }
}
