//! What an author can say about a table.

use encoding_rs::Encoding;

/// The settings that settle what cannot be inferred from a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    pub header: Option<bool>,
    pub sheet: Option<String>,
    pub delimiter: Option<u8>,
    /// `b'.'` or `b','`.
    pub decimal: Option<u8>,
    pub encoding: Option<&'static Encoding>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnRef {
    /// A header's text or, if no header has that text, a column number.
    Name(String),
    /// Counted from 1.
    Number(usize),
}

/// What a table is read for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// A line that holds the label's name is the header.
    Data { label: ColumnRef },
    /// The first row is the header, and no full row is left out on a guess.
    Facts,
}
