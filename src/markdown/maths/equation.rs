//! A formula's rows, tags and labels, in environments that the converter draws anywhere.

use super::macros::Macros;
use super::tokens::{self, Input, Tokens, unparsed};
use crate::diagnostic::{Diagnostic, Result};
use crate::text::is_among;

/// Environments for a whole display, each with the one that stands in for it, and whether each row has its own tag.
const DISPLAYS: [(&str, &str, bool); 9] = [
    ("equation", "gathered", false),
    ("displaymath", "gathered", false),
    ("multline", "gathered", false),
    ("split", "aligned", false),
    ("gather", "gathered", true),
    ("align", "aligned", true),
    ("flalign", "aligned", true),
    ("alignat", "alignedat", true),
    ("eqnarray", "array", true),
];
const OTHER_ENVIRONMENTS: &str =
    "aligned alignedat gathered array cases dcases matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix";

pub fn is_environment(name: &str) -> bool {
    let name = name.trim_end_matches('*');
    DISPLAYS.iter().any(|(known, ..)| *known == name) || is_among(OTHER_ENVIRONMENTS, name)
}

/// The number of a label, if it has one.
pub type Numbers<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Default)]
pub struct Equation {
    tokens: Tokens,
    /// The rows that can have a tag, and where each ends in `tokens`.
    rows: Vec<(usize, Marks)>,
    whole: Marks,
}

#[derive(Default)]
struct Marks {
    labels: Vec<String>,
    /// The argument of `\tag`, and whether it goes in brackets.
    tag: Option<(String, bool)>,
}

impl Equation {
    /// `label` is the one that follows the formula.
    pub fn read(tex: &str, label: Option<&str>, macros: &mut Macros) -> Result<Self> {
        let mut input = Input::new(macros.expand(tex)?);
        let mut equation = Self::default();
        equation.whole.labels.extend(label.map(str::to_owned));
        let (mut row, mut depth) = (Marks::default(), 0);
        // The depth at which a `\\` ends a row that can have a tag.
        let mut rows_at = None;
        while let Some(token) = input.pop() {
            let is_starred = token == r"\tag" && input.take("*");
            let mut argument = || {
                let argument =
                    input.argument().ok_or_else(|| unparsed(&format!("`{token}` lacks a part")));
                argument.map(|tokens| tokens::write(&tokens))
            };
            let marks = if rows_at.is_some() { &mut row } else { &mut equation.whole };
            match token.as_str() {
                // People write `\color{red}{x}` and mean only the x.
                r"\color" => {
                    let colour = argument()?;
                    let has_argument = input.take("{");
                    equation.tokens.push(format!(
                        "\\{}color{{{colour}}}",
                        if has_argument { "text" } else { "" }
                    ));
                    input.put_back(has_argument.then(|| "{".to_owned()).into_iter().collect());
                }
                r"\label" => marks.labels.push(argument()?),
                r"\tag" => marks.tag = Some((argument()?, !is_starred)),
                r"\begin" | r"\end" => {
                    let (name, begins) = (argument()?, token == r"\begin");
                    let display =
                        DISPLAYS.iter().find(|(known, ..)| *known == name.trim_end_matches('*'));
                    if !begins && rows_at.take_if(|at| *at == depth).is_some() {
                        equation.rows.push((equation.tokens.len(), std::mem::take(&mut row)));
                    }
                    depth += if begins { 1 } else { -1 };
                    if begins && display.is_some_and(|(.., has_rows)| *has_rows) {
                        rows_at = rows_at.or(Some(depth));
                    }
                    let drawn = display.map_or(name.as_str(), |(_, drawn, _)| drawn);
                    let columns = if begins && name.starts_with("eqnarray") { "{rcl}" } else { "" };
                    equation.tokens.push(format!("{token}{{{drawn}}}{columns}"));
                }
                _ => {
                    depth += i32::from(token == "{") - i32::from(token == "}");
                    if token == r"\\" && rows_at == Some(depth) {
                        equation.rows.push((equation.tokens.len(), std::mem::take(&mut row)));
                    }
                    equation.tokens.push(token);
                }
            }
        }
        // The tag of a single row sits in the margin, as that of a whole formula does.
        if let [(_, only)] = &mut equation.rows[..] {
            equation.whole.labels.append(&mut only.labels);
            equation.whole.tag = equation.whole.tag.take().or(only.tag.take());
        }
        Ok(equation)
    }

    /// The labels that share each number, and the tag that the author gave in its place.
    pub fn labels(&self) -> impl Iterator<Item = (&[String], Option<&str>)> {
        let marks = self.rows.iter().map(|(_, marks)| marks).chain([&self.whole]);
        let labelled = marks.filter(|marks| !marks.labels.is_empty() || marks.tag.is_some());
        labelled.map(|marks| (&marks.labels[..], marks.tag.as_ref().map(|(tag, _)| tag.as_str())))
    }

    /// The TeX of the tag of the whole formula.
    pub fn tag(&self, numbers: Numbers) -> Option<String> {
        self.whole.tag(numbers)
    }

    /// The formula, with its references resolved and each row's tag written by `place`.
    pub fn tex(&self, numbers: Numbers, place: fn(&str) -> String) -> Result<String> {
        let mut placed = self.tokens.clone();
        for (end, marks) in self.rows.iter().rev() {
            placed.splice(*end..*end, marks.tag(numbers).map(|tag| place(&tag)));
        }
        let (mut input, mut resolved) = (Input::new(placed), Tokens::new());
        while let Some(token) = input.pop() {
            if token != r"\ref" && token != r"\eqref" {
                resolved.push(token);
                continue;
            }
            let label = tokens::write(&input.argument().unwrap_or_default());
            let number = numbers(&label)
                .ok_or_else(|| Diagnostic::invalid(format!("nothing is labelled `{label}`")))?;
            resolved.push(as_text(&number, token == r"\eqref"));
        }
        Ok(tokens::write(&resolved).trim().to_owned())
    }
}

impl Marks {
    fn tag(&self, numbers: Numbers) -> Option<String> {
        let (tag, in_brackets) =
            self.tag.clone().or_else(|| Some((numbers(self.labels.first()?)?, true)))?;
        Some(as_text(&tag, in_brackets))
    }
}

fn as_text(tag: &str, in_brackets: bool) -> String {
    if in_brackets { format!("\\text{{({tag})}}") } else { format!("\\text{{{tag}}}") }
}
