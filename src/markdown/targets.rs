//! What a page's references can point to, and how each one reads.

use std::collections::BTreeMap;

use super::numbered::Numbered;
use super::syntax::{Reference, ReferenceForm};
use crate::diagnostic::{Diagnostic, Result, suggest};

/// A work in the bibliography, as the text names it.
#[derive(Clone, PartialEq)]
pub struct Cited {
    pub authors: String,
    pub year: String,
}

#[derive(Default)]
pub struct Targets {
    /// The kind and number of each label. A label is also its element's id.
    pub labels: BTreeMap<String, (Numbered, String)>,
    /// The number, if any, of each heading and caption that is typed in the body, in order.
    pub typed: Vec<Option<String>>,
    /// By key. `None` for a write-up with no bibliography, in which `@name` is only text.
    pub works: Option<BTreeMap<String, Cited>>,
}

/// Words that lead to an element of the page.
pub struct Link {
    pub text: String,
    pub id: String,
}

impl Targets {
    pub fn work_id(key: &str) -> String {
        format!("ref-{key}")
    }

    pub(super) fn number(&self, label: &str) -> Option<String> {
        self.labels.get(label).map(|(_, number)| number.clone())
    }

    /// `None` for a reference that stays as it was typed. `key` is the reference's, with its facts filled in.
    pub(super) fn resolve(&self, reference: &Reference, key: &str) -> Result<Option<Link>> {
        if reference.is_label {
            let (kind, number) = self.labels.get(key).ok_or_else(|| self.unlabelled(key))?;
            let text = match reference.form {
                ReferenceForm::Number => number.clone(),
                ReferenceForm::Equation => format!("({number})"),
                _ => format!("{} {number}", kind.noun()),
            };
            return Ok(Some(Link { text, id: key.to_owned() }));
        }
        // The page has already refused a key that the bibliography lacks.
        let cited = self.works.as_ref().and_then(|works| works.get(key));
        Ok(cited.map(|Cited { authors, year }| {
            let text = match reference.form {
                ReferenceForm::Running => format!("{authors} ({year})"),
                ReferenceForm::Bracketed => format!("{authors} {year}"),
                _ => year.clone(),
            };
            Link { text, id: Self::work_id(key) }
        }))
    }

    /// What stands for a bracket around references.
    pub(super) fn bracket(&self, opens: bool, cites: bool) -> &'static str {
        match (cites, self.works.is_some()) {
            (false, _) => "",
            (true, true) => [")", "("][usize::from(opens)],
            (true, false) => ["]", "["][usize::from(opens)],
        }
    }

    fn unlabelled(&self, key: &str) -> Diagnostic {
        let kind = Numbered::of(key);
        let alike: Vec<_> =
            self.labels.keys().filter(|label| Numbered::of(label) == kind).collect();
        let problem = Diagnostic::invalid(format!("nothing is labelled `{key}`"));
        let problem = if alike.is_empty() { problem } else { problem.note(suggest(key, &alike)) };
        problem.hint(match kind {
            Some(Numbered::Figure) => format!("give the figure `label=\"{key}\"`"),
            Some(Numbered::Table) => format!("give the table `label=\"{key}\"`"),
            Some(Numbered::Equation) => {
                format!("write `{{#{key}}}` after the formula's closing `$$`")
            }
            Some(Numbered::Section) => format!("write `{{#{key}}}` at the end of the heading"),
            None => format!("write `\\label{{{key}}}` in the formula"),
        })
    }
}
