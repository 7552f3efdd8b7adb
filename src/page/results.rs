//! A page's results: all that it shows or claims, and where each comes from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResultKind {
    /// A printed number, word, generated sentence or equation.
    Value,
    Claim,
    /// Which way an `if` went, or how many turns a loop made.
    Branch,
    Table,
    Figure,
    Listing,
    /// A picture that the Markdown includes.
    Image,
    /// The text that a notebook's cell printed.
    Output,
    /// What the ledger says of how the files were read.
    Reading,
}

impl ResultKind {
    /// Whether it stands between passages, and not within one.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Table | Self::Figure | Self::Listing | Self::Output)
    }
}

/// One evaluation of an expression.
pub struct Shown {
    pub kind: ResultKind,
    /// A key of `Results::origins`.
    pub origin: usize,
    /// What is compared: text as the page prints it, or a digest. Tabs part a table's cells, and
    /// part a claim's truth from each value that it read.
    pub value: String,
    /// Words that go with the value and are not compared: a claim's, or a picture's alt text.
    pub wording: String,
    /// The digest of a figure's drawing, since data can move too little to be seen.
    pub look: String,
    /// The expression behind each value that a claim read.
    pub operands: Vec<String>,
    /// Set for a value that was printed into a variable, and never reached the page.
    pub is_unused: bool,
}

impl Shown {
    pub fn new(kind: ResultKind, origin: usize, value: String) -> Self {
        let (wording, look) = Default::default();
        Self { kind, origin, value, wording, look, operands: Vec::new(), is_unused: false }
    }

    /// Whether it is a claim that is false, and has no other wording.
    pub fn is_refuted(&self) -> bool {
        self.kind == ResultKind::Claim && self.value.starts_with("false") && self.wording.is_empty()
    }

    /// Each expression that a claim read, with its value.
    pub fn operand_values(&self) -> impl Iterator<Item = (&String, &str)> {
        self.operands.iter().zip(self.value.split('\t').skip(1))
    }
}

/// An expression that gives results.
#[derive(Default)]
pub struct Origin {
    /// Stays the same when the expression moves, or its variables or its caption are reworded.
    pub id: String,
    /// As written, without its caption.
    pub expression: String,
    /// Its name among the manifest's `facts`.
    pub key: String,
    pub line: Option<usize>,
    /// For a notebook's output, a digest of the prose that comes next.
    pub place: String,
    /// Of the write-up's own names that it uses.
    pub definitions: Vec<String>,
    /// The sections of the front matter that it reads, such as `facts.runs`.
    pub settings: Vec<String>,
    pub files: Vec<String>,
}

#[derive(Default)]
pub struct Results {
    /// In the order of evaluation. The marks in a page's HTML hold their positions.
    pub shown: Vec<Shown>,
    pub origins: BTreeMap<usize, Origin>,
}

impl Results {
    /// Adds a result that is the only one of its origin, and gives its position.
    pub fn add(
        &mut self,
        origin: Origin,
        kind: ResultKind,
        value: String,
        wording: String,
    ) -> usize {
        let key = self.origins.last_key_value().map_or(0, |(last, _)| last + 1);
        self.origins.insert(key, origin);
        self.shown.push(Shown { wording, ..Shown::new(kind, key, value) });
        self.shown.len() - 1
    }

    pub fn origin(&self, result: usize) -> &Origin {
        &self.origins[&self.shown[result].origin]
    }
}

/// Stands for something too long to record whole.
pub fn digest(content: impl AsRef<[u8]>) -> String {
    let start = Sha256::digest(content)[..8].iter().fold(0, |all, byte| all << 8 | *byte as u64);
    format!("{start:016x}")
}
