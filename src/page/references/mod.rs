//! Numbers a page's figures, tables, equations and sections, and lists the works that it cites.

mod bibliography;
mod hidden;
mod order;
mod typed;
mod work;

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::markdown::{Entry, Macros, Numbered, Targets};
use crate::placeholder::{self, Part};
use crate::project::WriteUp;
use crate::spec::Spec;
use crate::template::{Piece, Rendered};
use crate::text::is_among;
pub use hidden::Hidden;
use order::{Met, Order};
use work::Work;

/// Headings that take no number, as in a journal.
const UNNUMBERED: &str = "abstract acknowledgements acknowledgments bibliography references";

#[derive(Default)]
pub struct References {
    pub targets: Targets,
    /// All that the page defines.
    pub macros: Macros,
    pub hidden: Hidden,
    /// Each problem, with the text that caused it.
    pub problems: Vec<(String, Diagnostic)>,
    /// The name of each figure and table that a call makes, by its piece.
    names: BTreeMap<usize, Name>,
    counts: [usize; 4],
    body: String,
    works: Vec<Work>,
    /// The end of the author's own heading for the list of works.
    works_at: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Name {
    pub number: usize,
    /// Of its element.
    pub id: String,
}

impl References {
    pub fn new(write_up: &WriteUp, spec: &Spec, rendered: &Rendered) -> Result<Self, Diagnostic> {
        let mut references = Self { body: rendered.body.clone(), ..Self::default() };
        let order = Order::new(rendered, &mut references.macros);
        let mut sections = section_numbers(&order.met, spec.title.is_none()).into_iter();
        let (mut cited, mut equations) = (Vec::new(), BTreeMap::new());
        for met in &order.met {
            let written = &met.text[met.span.clone()];
            let name = |label: &String| filled(label, &rendered.pieces);
            let number = match &met.entry {
                Entry::Placeholder(index) => {
                    references.piece(*index, &rendered.pieces);
                    continue;
                }
                Entry::Citation(key) => {
                    cited.push((name(key), written));
                    continue;
                }
                Entry::Equation { labels, tag } => {
                    let number = tag
                        .as_ref()
                        .map_or_else(|| references.next(Numbered::Equation).to_string(), name);
                    // An author may repeat a tag of their own, to restate an equation.
                    if equations.insert(number.clone(), tag.is_some()) == Some(tag.is_none()) {
                        let problem = Diagnostic::invalid(format!("two equations are numbered ({number})"))
                            .hint("replace the `\\tag` with a label such as `{#eq-loss}`, so that all are numbered in turn");
                        references.problems.push((written.to_owned(), problem));
                    }
                    labels.iter().for_each(|label| {
                        references.label(Numbered::Equation, name(label), &number)
                    });
                    continue;
                }
                Entry::Caption { kind, label } => {
                    let number = (met.is_body || label.is_some())
                        .then(|| references.next(*kind).to_string());
                    label
                        .iter()
                        .zip(&number)
                        .for_each(|(label, number)| references.label(*kind, name(label), number));
                    number
                }
                Entry::Heading { label, .. } => {
                    let number = sections.next().flatten();
                    label.iter().zip(&number).for_each(|(label, number)| {
                        references.label(Numbered::Section, name(label), number)
                    });
                    references.counts[Numbered::Section as usize] += usize::from(number.is_some());
                    number
                }
                Entry::Comment => continue,
            };
            references.targets.typed.extend(met.is_body.then_some(number));
        }
        if let Some(path) = &spec.bibliography {
            let located =
                |problem: Diagnostic| problem.at(write_up.source.place(path.span.clone()));
            let works = bibliography::read(write_up, &path.value, &cited, &mut references.problems)
                .map_err(located)?;
            references.targets.works =
                Some(works.iter().map(|work| (work.key.clone(), work.cited.clone())).collect());
            references.works = works;
            references.works_at =
                order.met.iter().rfind(|met| heads_the_works(met)).map(|met| met.span.end);
        }
        let background: Vec<&str> =
            rendered.background.iter().map(|(_, passage)| passage.trim()).collect();
        for text in &order.texts {
            let typed = typed::numbers(text, &background, &references.targets, &references.counts);
            references.problems.extend(typed);
        }
        let background =
            (0..background.len()).filter(|&at| order.hides_passage(background[at])).collect();
        Ok(Self { hidden: Hidden { pieces: order.hidden, background }, ..references })
    }

    /// The body, with the list of works under the author's own heading for it, or else under a new one at the end.
    pub fn with_works(&self, is_html: bool) -> String {
        let list = work::list(&self.works, is_html);
        match self.works_at {
            _ if self.works.is_empty() => self.body.clone(),
            Some(at) => format!("{}\n\n{list}\n{}", &self.body[..at], &self.body[at..]),
            None => format!("{}\n\n## References\n\n{list}", self.body),
        }
    }

    pub fn name(&self, piece: usize) -> Name {
        self.names.get(&piece).cloned().unwrap_or_default()
    }

    fn next(&mut self, kind: Numbered) -> usize {
        self.counts[kind as usize] += 1;
        self.counts[kind as usize]
    }

    fn piece(&mut self, index: usize, pieces: &[Piece]) {
        let (kind, label) = match pieces.get(index) {
            Some(Piece::Figure { label, .. }) => (Numbered::Figure, label),
            Some(Piece::Table { label, .. }) => (Numbered::Table, label),
            _ => return,
        };
        let (number, label) = (self.next(kind), label.as_ref().map(|label| filled(label, pieces)));
        // No heading's id has a capital, so none can collide with this one.
        let id = label.clone().unwrap_or_else(|| format!("{}-{number}", kind.noun()));
        self.names.insert(index, Name { number, id });
        let Some(label) = label else { return };
        if Numbered::of(&label) == Some(kind) && crate::markdown::is_key(&label) {
            return self.label(kind, label, &number.to_string());
        }
        let (noun, prefix) = (kind.noun().to_lowercase(), kind.prefix());
        let problem = Diagnostic::invalid(format!("`{label}` cannot be the label of a {noun}"))
            .hint(format!(
                "write `{prefix}` and then letters, digits and hyphens, as in `{prefix}main`"
            ));
        self.problems.push((label, problem));
    }

    fn label(&mut self, kind: Numbered, label: String, number: &str) {
        if self.targets.labels.insert(label.clone(), (kind, number.to_owned())).is_some() {
            let problem =
                Diagnostic::invalid(format!("two things are labelled `{label}`")).hint(format!(
                    "rename one. In a loop, join a name to the label: `label=\"{}\" ~ name`",
                    kind.prefix()
                ));
            self.problems.push((label, problem));
        }
    }
}

/// A label or key, with the values that are printed in it.
fn filled(text: &str, pieces: &[Piece]) -> String {
    let part = |part| match part {
        Part::Text(text) => text,
        Part::Placeholder(index) => match pieces.get(index) {
            Some(Piece::Value { text, .. }) => text,
            _ => "",
        },
    };
    placeholder::split(text).map(part).collect()
}

/// A number for each heading, such as 2.1, if any of them has a label.
fn section_numbers(met: &[Met], takes_title: bool) -> Vec<Option<String>> {
    let (mut levels, mut is_wanted) = (Vec::new(), false);
    // The level of the unnumbered heading that we are under.
    let mut unnumbered = None;
    for met in met {
        let Entry::Heading { level, text, label, is_numbered } = &met.entry else { continue };
        let is_title = takes_title && *level == 1 && levels.is_empty();
        let is_left_out = !is_numbered || is_among(UNNUMBERED, &text.trim().to_lowercase());
        unnumbered = unnumbered.filter(|outer| outer < level).or(is_left_out.then_some(*level));
        is_wanted |= label.is_some();
        levels.push(
            (label.is_some() || met.is_body && !is_title && unnumbered.is_none()).then_some(*level),
        );
    }
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut number = |level: usize| {
        let outer = open.partition_point(|&(open, _)| open < level);
        let count = open.get(outer).map_or(1, |(_, count)| count + 1);
        open.splice(outer.., [(level, count)]);
        open.iter().map(|(_, count)| count.to_string()).collect::<Vec<_>>().join(".")
    };
    levels.into_iter().map(|level| level.filter(|_| is_wanted).map(&mut number)).collect()
}

fn heads_the_works(met: &Met) -> bool {
    let is_named = |text: &str| is_among("references bibliography", &text.trim().to_lowercase());
    met.is_body && matches!(&met.entry, Entry::Heading { text, .. } if is_named(text))
}
