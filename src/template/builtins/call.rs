//! What a builtin is, and one call of it.

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::{Fact, List};
use crate::limits;
use crate::template::compare;
use crate::template::context::{Context, check_items};
use crate::template::values;

/// Among `parameters`, any more arguments by position, and any more by name.
pub(super) const MORE: &str = "…";
pub(super) const NAMED: &str = "NAME=…";

pub struct Builtin {
    pub name: &'static str,
    /// Each may be given by position or by name. One that ends in `=` may be left out.
    pub(super) parameters: &'static [&'static str],
    pub carries: Carries,
    pub run: Run,
}

/// The guard's rule for a builtin: what can reach its result from its input and arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carries {
    /// A value computed from the input.
    Number,
    /// The same, with the words of its arguments.
    Counted,
    /// A value computed from a field of each item.
    Statistic,
    /// How many items there are.
    Count,
    /// One of the items.
    Item,
    /// Some of the items, in any order.
    Items,
    /// A field of each item, or what a filter makes of it.
    Mapped,
    /// Each key with its value.
    Pairs,
    /// The input, or words in its place.
    Fallback,
    /// Any part of the input, and of the arguments of these names. The others only steer it.
    Parts(&'static [&'static str]),
    /// Any part of the input, or of any argument.
    Everything,
    /// Something for the page. Its caption is prose, and the arguments of these names are labels.
    Block(&'static [&'static str]),
    Record,
    Namespace,
}

#[derive(Clone, Copy)]
pub enum Run {
    Value(fn(&mut Call) -> Result<Fact>),
    /// Its input may be absent.
    Probe(fn(&mut Call) -> Result<Fact>),
    /// A test that is an operator too.
    Operator(&'static str),
    /// The parser or the evaluator gives it its meaning.
    Syntax,
}

/// The filters, the tests or the functions.
pub struct Group {
    pub(super) noun: &'static str,
    pub all: &'static [Builtin],
}

impl Group {
    pub fn find(&self, name: &str) -> Result<&'static Builtin> {
        self.all.iter().find(|builtin| builtin.name == name).ok_or_else(|| {
            let known: Vec<&str> = self.all.iter().map(|builtin| builtin.name).collect();
            Diagnostic::invalid(format!("there is no {} `{name}`", self.noun))
                .hint(suggest(name, &known))
        })
    }
}

impl Builtin {
    /// The parameter that takes the argument at some position.
    pub fn parameter(&self, position: usize) -> Option<&'static str> {
        let mut own = self.parameters.iter().take_while(|name| ![MORE, NAMED].contains(name));
        let more = || self.parameters.contains(&MORE).then_some(MORE);
        own.nth(position).map(|name| name.trim_end_matches('=')).or_else(more)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|known| known.strip_suffix('=').unwrap_or(known) == name)
    }

    /// Whether a call with so many arguments by position, and these by name, fits.
    pub fn check(&self, positional: usize, named: &[&str]) -> Result<()> {
        let refuse = |fault: String| {
            let usage = match self.parameters {
                [] => "it takes none".to_owned(),
                all => format!(
                    "its arguments are `{}`, and those with `=` may be left out",
                    all.join(", ")
                ),
            };
            Err(Diagnostic::invalid(format!("`{}` {fault}", self.name)).hint(usage))
        };
        if positional.checked_sub(1).is_some_and(|last| self.parameter(last).is_none()) {
            return refuse("has too many arguments".to_owned());
        }
        for (index, name) in named.iter().enumerate() {
            match self.position(name) {
                None if !self.parameters.contains(&NAMED) => {
                    return refuse(format!("has no argument `{name}`"));
                }
                at if at.is_some_and(|at| at < positional) || named[..index].contains(name) => {
                    return refuse(format!("is given `{name}` twice"));
                }
                _ => {}
            }
        }
        let is_missing = |name: &&&str| !name.ends_with(['=', '…']) && !named.contains(name);
        self.parameters
            .iter()
            .skip(positional)
            .find(is_missing)
            .map_or(Ok(()), |name| refuse(format!("needs `{name}`")))
    }
}

pub struct Call<'a> {
    pub context: &'a mut Context,
    pub builtin: &'static Builtin,
    /// The filters and the tests, for a builtin that is given one by name.
    pub others: [&'static Group; 2],
    /// The `id` of the expression that makes the call.
    pub expression: usize,
    /// What stands before a filter or a test, or the body of a `call` block.
    pub input: Fact,
    pub positional: &'a [Fact],
    pub named: &'a [(&'a str, Fact)],
}

impl<'a> Call<'a> {
    pub fn run(&mut self) -> Result<Fact> {
        self.context.spend(2)?;
        match self.builtin.run {
            Run::Probe(run) | Run::Value(run) => run(self),
            Run::Operator(operator) => {
                compare::compare(self.context, operator, &self.input, self.required("other")?)
                    .map(Fact::Bool)
            }
            Run::Syntax => Err(Diagnostic::invalid(format!(
                "`{}` cannot be used here",
                self.builtin.name
            ))
            .hint(
                "a namespace cannot be put inside another value, nor `background` passed to `map`",
            )),
        }
    }

    /// An argument, unless it was left out or is `none`.
    pub(super) fn get(&self, name: &str) -> Option<&'a Fact> {
        let by_position = self.builtin.position(name).and_then(|at| self.positional.get(at));
        let by_name = || self.named.iter().find(|(given, _)| *given == name).map(|(_, fact)| fact);
        by_position.or_else(by_name).filter(|fact| !values::is_none(fact))
    }

    pub(super) fn required(&self, name: &str) -> Result<&'a Fact> {
        self.get(name)
            .ok_or_else(|| Diagnostic::invalid(format!("`{}` needs `{name}`", self.builtin.name)))
    }

    /// The arguments by position that follow those with names.
    pub(super) fn more(&self) -> &'a [Fact] {
        self.builtin.position(MORE).and_then(|at| self.positional.get(at..)).unwrap_or_default()
    }

    pub(super) fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'a Fact) -> Result<T>,
    ) -> Result<Option<T>> {
        let place = |problem: Diagnostic| {
            problem.note(format!("it is the `{name}` of `{}`", self.builtin.name))
        };
        self.get(name).map(read).transpose().map_err(place)
    }

    /// Any single value, as it prints.
    pub(super) fn text(&self, name: &str) -> Result<Option<String>> {
        self.read(name, Fact::print)
    }

    pub(super) fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.read(name, |fact| match fact.plain() {
            Fact::Bool(flag) => Ok(*flag),
            _ => Err(fact.unexpected("`true` or `false`")),
        })
    }

    /// A whole number from zero to `most`.
    pub(super) fn count(&self, name: &str, most: usize) -> Result<Option<usize>> {
        self.read(name, |fact| {
            let count = usize::try_from(values::whole(fact)?).ok().filter(|&count| count <= most);
            count.ok_or_else(|| {
                Diagnostic::invalid(format!(
                    "{} is below zero, or past the limit of {most}",
                    fact.quoted()
                ))
            })
        })
    }

    /// One value, or a list of a few.
    pub(super) fn one_or_more(&self, name: &str) -> Result<Vec<Fact>> {
        match self.get(name) {
            Some(given) if matches!(given.plain(), Fact::List(_)) => {
                let list = given.rows()?;
                check_items(list.len(), limits::PLOT_SERIES)?;
                list.iter().collect()
            }
            given => Ok(given.into_iter().cloned().collect()),
        }
    }

    /// The name of a column, or a list of names.
    pub(super) fn names(&self, name: &str) -> Result<Vec<String>> {
        self.one_or_more(name)?.iter().map(Fact::print).collect()
    }

    /// The input's rows if a field of each is wanted, and otherwise what a loop would visit.
    pub(super) fn items(&mut self, path: Option<&str>) -> Result<List> {
        if path.is_some() { self.input.rows() } else { values::items(self.context, &self.input) }
    }
}
