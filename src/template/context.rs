//! What one evaluation has spent, printed and noticed so far. The evaluator and the builtins share it.

use std::sync::Arc;

use super::piece::{Piece, Rendered};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Caveat, Column, Fact, List};
use crate::{limits, number, placeholder, text};

/// A step of work reads about this many bytes of text, or cells of a column.
const PER_STEP: usize = 16;
/// The steps for one piece of the page, beyond those that compute it.
const PIECE_STEPS: usize = 40;

#[derive(Default)]
pub struct Context {
    pub rendered: Rendered,
    /// What the facts of the expression under evaluation meant.
    pub met: Met,
    /// Once a limit is passed, nothing more is evaluated.
    pub is_halted: bool,
    steps: u64,
    /// All that has been printed, whether to the page or into a variable.
    text_bytes: usize,
}

/// The meanings that outlast a calculation, since they bear on whatever comes of it.
#[derive(Clone, Default)]
pub struct Met {
    pub needs: Vec<Arc<Caveat>>,
    pub states: Vec<Arc<str>>,
    pub notes: Vec<Arc<str>>,
    /// A word that settles nothing, and was compared with another.
    pub unsettled: Option<Fact>,
}

impl Met {
    pub fn add(&mut self, needs: &[Arc<Caveat>], states: &[Arc<str>], notes: &[Arc<str>]) {
        /// A sweep has a caveat for each seed, and the first few are enough to stop the build.
        const KEPT: usize = 64;
        fn add<T: Clone>(known: &mut Vec<T>, more: &[T], is_same: impl Fn(&T, &T) -> bool) {
            for item in more {
                if known.len() < KEPT && !known.iter().any(|known| is_same(known, item)) {
                    known.push(item.clone());
                }
            }
        }
        add(&mut self.needs, needs, |a, b| a.topic == b.topic);
        add(&mut self.states, states, Arc::eq);
        add(&mut self.notes, notes, Arc::eq);
    }
}

impl Context {
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps as u64);
        if self.steps > limits::TEMPLATE_WORK {
            return Err(self.halt(&work_limit()));
        }
        Ok(())
    }

    /// Pays for one pass over some bytes of text or cells of a column.
    pub fn scan(&mut self, length: usize) -> Result<()> {
        self.spend(1 + length / PER_STEP)
    }

    /// Pays for one pass over a list.
    pub fn pass_over(&mut self, list: &List) -> Result<()> {
        if list.is_columnar() {
            self.scan(list.len())
        } else {
            self.spend(list.len().saturating_mul(3))
        }
    }

    pub fn halt(&mut self, limit: &str) -> Diagnostic {
        self.is_halted = true;
        runaway(limit)
    }

    pub fn count_text(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes;
        if self.text_bytes > limits::PAGE_BYTES {
            return Err(self.halt(&format!("{} MiB of text", limits::PAGE_BYTES >> 20)));
        }
        self.scan(bytes)
    }

    /// The placeholder for a new piece of the page.
    pub fn place(&mut self, piece: Piece) -> Result<String> {
        self.spend(PIECE_STEPS)?;
        if self.rendered.pieces.len() >= limits::PIECES {
            return Err(self.halt(&format!("{} printed values", number::count(limits::PIECES))));
        }
        self.rendered.pieces.push(piece);
        Ok(placeholder::spell(self.rendered.pieces.len() - 1))
    }

    /// Keeps what a fact's meaning says of whatever is computed from it.
    pub fn notice(&mut self, fact: &Fact) {
        if let Some(meaning) = fact.meaning() {
            self.met.add(
                meaning.needs.as_slice(),
                meaning.states.as_slice(),
                meaning.behind.as_slice(),
            );
        }
    }

    /// A field of each item or, without a path, the items.
    pub fn column(&mut self, list: &List, path: Option<&str>) -> Result<Column> {
        self.pass_over(list)?;
        path.map_or_else(|| list.cells(), |path| list.column(path))
    }

    /// As `column`, for values that go into a result and do not merely choose among rows.
    pub fn used_column(&mut self, list: &List, path: Option<&str>) -> Result<Column> {
        let column = self.column(list, path)?;
        if let Column::Coded { codes, values } = &column
            && list.columns().is_none()
        {
            codes.iter().for_each(|&code| self.notice(&values[code as usize]));
        }
        Ok(column)
    }

    /// A value as a reader sees it. Numbers in a list read as a vector, and anything else as a series.
    pub fn print(&mut self, fact: &Fact) -> Result<String> {
        self.print_within(fact, 0)
    }

    fn print_within(&mut self, fact: &Fact, depth: usize) -> Result<String> {
        match fact.usable()? {
            Fact::List(list) if depth < 2 => {
                let parts = self.print_each(list, depth + 1)?;
                let is_vector =
                    list.iter().next().transpose()?.is_some_and(|first| first.as_f64().is_some());
                Ok(if is_vector { format!("({})", parts.join(", ")) } else { text::list(&parts) })
            }
            Fact::List(_) => {
                Err(Diagnostic::invalid("a list this deep cannot be printed as it is")
                    .hint("print one of its parts, or use `table(…)`"))
            }
            Fact::Record(record) => Err(Diagnostic::invalid("a record cannot be printed as it is")
                .hint(format!(
                    "print one of its fields: {}",
                    text::shorten(&record.names().join(", "), 300)
                ))),
            plain => {
                self.notice(fact);
                let text = fact.print()?;
                self.spend(
                    text.len() / PER_STEP + if let Fact::Number(_) = plain { 20 } else { 1 },
                )?;
                Ok(text)
            }
        }
    }

    pub fn print_each(&mut self, list: &List, depth: usize) -> Result<Vec<String>> {
        let mut bytes = 0;
        let print = |item: Result<Fact>| {
            let text = self.print_within(&item?, depth)?;
            bytes += text.len() + 8;
            check_text(bytes).map(|()| text)
        };
        list.iter().map(print).collect()
    }

    /// Text that the template has made.
    pub fn text(&mut self, text: &str) -> Result<Fact> {
        check_text(text.len())?;
        self.scan(text.len()).map(|()| Fact::Text(text.into()))
    }

    /// A list that the template makes, from `length` items.
    pub fn list(
        &mut self,
        length: usize,
        items: impl Iterator<Item = Result<Fact>>,
    ) -> Result<Fact> {
        check_items(length, limits::LIST_ITEMS)?;
        self.spend(1 + length)?;
        Ok(List::ready(items.collect::<Result<_>>()?).into())
    }
}

pub fn work_limit() -> String {
    format!("{} steps of work", number::count(limits::TEMPLATE_WORK as usize))
}

pub fn runaway(limit: &str) -> Diagnostic {
    Diagnostic::invalid(format!("the template is past the limit of {limit}")).hint(
        "look for a loop that is longer than you meant, work that could be done once before it, \
         or text that keeps growing",
    )
}

pub fn check_text(bytes: usize) -> Result<()> {
    if bytes > limits::TEXT_BYTES {
        return Err(Diagnostic::invalid(format!(
            "this text is past the limit of {} MiB",
            limits::TEXT_BYTES >> 20
        )));
    }
    Ok(())
}

pub fn check_items(length: usize, limit: usize) -> Result<()> {
    if length > limit {
        return Err(Diagnostic::invalid(format!(
            "this list is past the limit of {} items",
            number::count(limit)
        ))
        .hint("look for a list that keeps growing, or is longer than you meant"));
    }
    Ok(())
}
