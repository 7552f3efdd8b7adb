//! The foot of a page: each claim beside its condition, and all the text that the guard took on trust.

use std::collections::BTreeSet;

use super::compose::{Composed, Phrase};
use super::manifest::Claim;
use crate::facts::Facts;
use crate::guard::{self, Guard};
use crate::number::{count, counted};
use crate::project::WriteUp;
use crate::spec::Spec;
use crate::template::Rendered;
use crate::template::tree::Tree;
use crate::text::{self, escape};
use crate::{markdown, placeholder};

pub(super) struct Ledger {
    claims: Vec<(usize, Claim)>,
    /// Each passage's line and HTML.
    background: BTreeSet<(usize, String)>,
    code: Vec<(String, String)>,
    names: Vec<String>,
    omissions: Vec<String>,
    /// Each file read, and where it came from.
    files: Vec<(String, String)>,
    facts: usize,
}

impl Ledger {
    pub fn new(
        write_up: &WriteUp,
        spec: &Spec,
        tree: &Tree,
        guard: &Guard,
        facts: &Facts,
        rendered: &Rendered,
        composed: &Composed,
    ) -> Self {
        let line = |expression: usize| write_up.source.line(tree.spans[expression].start);
        let read = |markdown: &str| {
            Phrase::from(markdown::render(markdown.trim(), &composed.fills, write_up))
        };
        let claims = rendered.claims.iter().map(|claimed| {
            let is_plain = claimed.markdown.chars().all(|c| {
                (c.is_alphanumeric() || " ,.-".contains(c)) && !placeholder::is_reserved(c)
            });
            let claim = Claim {
                text: if is_plain {
                    claimed.markdown.clone()
                } else {
                    read(&claimed.markdown).text
                },
                condition: tree.written(guard.condition(claimed.expression)),
                holds: claimed.holds,
                values: claimed
                    .operands
                    .iter()
                    .map(|(operand, value)| (tree.written(*operand), value.clone()))
                    .collect(),
            };
            (line(claimed.expression), claim)
        });
        Self {
            claims: claims.collect(),
            background: rendered
                .background
                .iter()
                .map(|(expression, passage)| {
                    (line(*expression), placeholder::unmark(&read(passage).html))
                })
                .collect(),
            code: composed
                .code
                .iter()
                .map(|(language, code)| (language.clone(), composed.fills.plain(code)))
                .collect(),
            names: spec.guard.names.clone(),
            omissions: facts.remarks.all.lines().collect(),
            files: write_up.origins(),
            facts: rendered.facts.len(),
        }
    }

    pub fn into_claims(self) -> Vec<Claim> {
        self.claims.into_iter().map(|(_, claim)| claim).collect()
    }

    pub fn html(&self) -> String {
        let place = |line: usize| format!("<span class=\"where\">line {line}</span>");
        let claims = self.claims.iter().map(|(line, claim)| {
            let values = claim
                .values
                .iter()
                .map(|(operand, value)| format!("{operand} is {}", guard::show(value)));
            let mut values: Vec<String> = values.collect();
            if !claim.holds {
                values.push("the condition is false, so this is its other wording".to_owned());
            }
            let [text, condition, values] =
                [&claim.text, &claim.condition, &values.join("; ")].map(|part| escape(part));
            format!(
                "<q>{text}</q> <code>{condition}</code> <span class=\"values\">{values}</span> {}",
                place(*line)
            )
        });
        let background =
            self.background.iter().map(|(line, html)| format!("<q>{html}</q> {}", place(*line)));
        let code = self.code.iter().map(|(language, code)| {
            let opening = text::shorten(
                code.lines().find(|line| !line.trim().is_empty()).unwrap_or_default().trim(),
                80,
            );
            format!(
                "<code>{}</code> <span class=\"values\">{} of {}</span>",
                escape(&opening),
                counted(code.lines().count(), "line"),
                escape(language)
            )
        });
        let lists = [
            list("Claims, each checked against its condition", claims),
            files(&self.files),
            list(
                "What reading the files left out or noticed",
                self.omissions.iter().map(|line| escape(line)),
            ),
            list("Background: passages marked as not about this run", background),
            list("Typed code, which was not run or checked", code),
            list(
                "Names that the write-up declares to be no result",
                self.names.iter().map(|name| format!("<q>{}</q>", escape(name))),
            ),
        ];
        let opening = format!(
            "This page was built from its experiment. It prints {} and makes {}; select one to see \
             the expression behind it. The other text was checked for typed results, by rules that \
             catch accidents but do not understand English.",
            counted(self.facts, "fact"),
            counted(self.claims.len(), "claim"),
        );
        footer(&opening, &lists)
    }
}

/// The ledger, from an opening paragraph and some lists, all as HTML.
pub fn footer(opening: &str, lists: &[String]) -> String {
    format!(
        "<footer class=\"ledger\">\n<h2>Ledger</h2>\n<p>{opening}</p>\n{}</footer>\n",
        lists.concat()
    )
}

/// The list of files that a page read, from each one's path and origin.
pub fn files(origins: &[(String, String)]) -> String {
    let item = |(path, origin): &(String, String)| {
        format!("<code>{}</code> <span class=\"values\">{}</span>", escape(path), escape(origin))
    };
    list("Files read, each with the step that made it", origins.iter().map(item))
}

/// Nothing, if there are no items.
pub fn list(heading: &str, items: impl ExactSizeIterator<Item = String>) -> String {
    if items.len() == 0 {
        return String::new();
    }
    let opening = format!("<details><summary>{heading} ({})</summary>\n<ol>\n", count(items.len()));
    opening
        + &items.map(|item| format!("<li>{item}</li>\n")).collect::<String>()
        + "</ol></details>\n"
}
