//! What one rendering has seen so far. Hooks, filters and facts all write here.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use minijinja::{Error, ErrorKind, Value};

use super::piece::{Claimed, Piece, Rendered, RunRead};
use super::tree::Tree;
use crate::diagnostic::{Diagnostic, Result, Severity, Source};
type Printed = Arc<dyn Fn() -> String + Send + Sync>;
use crate::{limits, number, placeholder};

/// What a hook, filter or function gives back to minijinja.
pub type Outcome<T> = std::result::Result<T, Error>;

#[derive(Clone)]
pub struct Recorder {
    pub tree: Arc<Tree>,
    source: Source,
    log: Arc<Mutex<Log>>,
}

#[derive(Default)]
pub struct Log {
    pub rendered: Rendered,
    /// The value of a lone expression, for `report facts`.
    pub result: Option<serde_json::Value>,
    pub frames: Vec<Frame>,
    /// Claims whose condition is known and whose text is being evaluated. `None` if the condition was at fault.
    pub open_claims: Vec<Option<Claimed>>,
    /// Whether a missing fact is being asked about, and so is no fault.
    pub probing: bool,
    /// The fuel that was left when the latest frame began.
    pub fuel_left: u64,
    /// The fuel for work that minijinja cannot see, to be paid when the next frame begins.
    pub fuel_owed: u64,
    /// All that has been printed, whether to the page or into a variable.
    text_bytes: usize,
    /// The expressions that are known to be at fault, since a loop meets each again.
    reported: BTreeSet<(usize, Severity)>,
    /// How to print each weight that has been read, by its bits.
    pub weights: BTreeMap<u64, Printed>,
    /// Each enumerated fact's one copy, and the words that it could have been.
    words: Vec<(Arc<str>, Vec<&'static str>)>,
}

impl Log {
    /// The limit that ends the rendering, if one has been passed.
    pub fn past_limit(&self) -> Option<Diagnostic> {
        if self.rendered.pieces.len() > limits::PIECES {
            return Some(runaway(format!("{} printed values", number::count(limits::PIECES))));
        }
        if self.text_bytes > limits::PAGE_BYTES {
            return Some(runaway(format!("{} MiB of text", limits::PAGE_BYTES >> 20)));
        }
        (self.fuel_owed > self.fuel_left).then(out_of_fuel)
    }
}

pub fn out_of_fuel() -> Diagnostic {
    runaway(format!("{} steps of work", number::count(limits::TEMPLATE_WORK as usize)))
}

pub fn runaway(limit: String) -> Diagnostic {
    Diagnostic::invalid(format!("the template is past the limit of {limit}")).hint(
        "look for a loop that is longer than you meant, work that could be done once before it, \
         or text that keeps growing",
    )
}

/// The evaluation of one expression that is printed, tested or stored.
#[derive(Default)]
pub struct Frame {
    pub expression: usize,
    pub fault: Option<Fault>,
    pub operands: Vec<(usize, serde_json::Value)>,
    pub notes: Vec<String>,
    pub compared_undecided: bool,
}

#[derive(Clone, Debug)]
pub enum Fault {
    /// The problem, and the name within the expression to underline.
    Own(Box<Diagnostic>, Option<String>),
    /// The use of a variable whose own fault has been reported.
    Inherited,
}

impl From<Diagnostic> for Fault {
    fn from(problem: Diagnostic) -> Self {
        Self::Own(Box::new(problem), None)
    }
}

impl Recorder {
    pub fn new(tree: &Arc<Tree>, source: &Source, fuel: u64) -> Self {
        let log = Arc::new(Mutex::new(Log { fuel_left: fuel, ..Log::default() }));
        Self { tree: Arc::clone(tree), source: source.clone(), log }
    }

    pub fn count_text(&self, text: &str) -> Result<()> {
        self.log().text_bytes += text.len();
        self.charge(0)
    }

    pub fn charge(&self, fuel: usize) -> Result<()> {
        let mut log = self.log();
        log.fuel_owed += fuel as u64;
        log.past_limit().map_or(Ok(()), Err)
    }

    /// Reading a fact takes this lock, so it is never held while a `Value` is inspected.
    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Blames the expression under evaluation. Builtin filters swallow errors, but they cannot swallow this.
    pub fn blame(&self, fault: impl Into<Fault>) {
        if let Some(frame) = self.log().frames.last_mut() {
            frame.fault.get_or_insert(fault.into());
        }
    }

    /// Blames the expression under evaluation, and gives the error that ends it.
    pub fn fail(&self, problem: Diagnostic) -> Error {
        let error = Error::new(ErrorKind::InvalidOperation, problem.message.clone());
        self.blame(problem);
        error
    }

    /// Ends the innermost frame, and reports its fault if it has one.
    pub fn leave(&self) -> Frame {
        let frame = self.log().frames.pop().unwrap_or_default();
        if let Some(fault) = &frame.fault {
            self.report(frame.expression, fault.clone());
        }
        frame
    }

    pub fn report(&self, expression: usize, fault: Fault) {
        let Fault::Own(problem, name) = fault else { return };
        if !self.log().reported.insert((expression, problem.severity)) {
            return;
        }
        let mut span = self.tree.spans[expression].clone();
        if let Some(name) = name
            && let Some(at) = self.tree.source[span.clone()].find(&format!(".{name}"))
        {
            span = span.start + at + 1..span.start + at + 1 + name.len();
        }
        self.log().rendered.problems.push(problem.at(self.source.place(span)));
    }

    pub fn probing<T>(&self, read: impl FnOnce() -> T) -> T {
        let outer = std::mem::replace(&mut self.log().probing, true);
        let value = read();
        self.log().probing = outer;
        value
    }

    pub fn read_of_run(&self, run: &str, fact: &'static str) {
        let log = &mut *self.log();
        if let Some(frame) = log.frames.last() {
            let read = RunRead { expression: frame.expression, run: run.to_owned(), fact };
            if log.rendered.reads.last() != Some(&read) {
                log.rendered.reads.push(read);
            }
        }
    }

    /// The placeholder for a new piece of the page.
    pub fn place(&self, piece: Piece) -> String {
        let pieces = &mut self.log().rendered.pieces;
        pieces.push(piece);
        placeholder::spell(pieces.len() - 1)
    }

    /// An enumerated fact is a plain string to minijinja. Its address is how `choices` knows it again.
    pub fn word(&self, word: &'static str, choices: Vec<&'static str>) -> Value {
        let words = &mut self.log().words;
        let index = words
            .iter()
            .position(|(known, among)| **known == *word && *among == choices)
            .unwrap_or_else(|| {
                words.push((word.into(), choices));
                words.len() - 1
            });
        Value::from(Arc::clone(&words[index].0))
    }

    pub fn choices(&self, value: &Value) -> Option<Vec<&'static str>> {
        let text = value.as_str()?;
        self.log()
            .words
            .iter()
            .find(|(word, _)| std::ptr::eq(&**word, text))
            .map(|(_, choices)| choices.clone())
    }

    pub fn print_number(&self, value: f64) -> String {
        let printed = self.log().weights.get(&value.to_bits()).cloned();
        printed.map_or_else(|| number::print(value), |printed| printed())
    }
}
