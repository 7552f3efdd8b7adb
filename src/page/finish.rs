//! A draft to a page: its review, the sources of its results, the theme and the manifest.

use super::edits::Edits;
use super::manifest::Manifest;
use super::outline::Outline;
use super::review::{self, Present, Review};
use super::shell::{self, Parts};
use super::{Draft, Page, Problems, popovers};
use crate::diagnostic::{Diagnostic, Severity};
use crate::project::WriteUp;
use crate::{limits, placeholder};

/// Parts the title, the description and the body while they are read as one text.
const PART: &str = "<x-part>";

/// How a draft stands to the folder that its page goes in.
#[derive(Clone, Copy, Default)]
pub struct Standing<'a> {
    /// The page's manifest from the last build.
    pub earlier: Option<&'a Manifest>,
    /// Whether its present results are to be recorded as read.
    pub is_accepted: bool,
    /// The address of the folder's index, if there is one.
    pub index: Option<&'a str>,
}

/// Why a draft gave no page, and what else had changed on it.
#[derive(Default)]
pub struct Failure {
    pub problems: Problems,
    pub review: Option<Box<Review>>,
}

impl<T: Into<Problems>> From<T> for Failure {
    fn from(problems: T) -> Self {
        Self { problems: problems.into(), review: None }
    }
}

impl Draft {
    /// Reviews the results, and completes the page.
    pub fn finish(mut self, standing: Standing) -> Result<Page, Failure> {
        if self.problems.iter().any(|problem| problem.severity == Severity::Invalid) {
            return Err(self.problems.into());
        }
        self.name_false_claims();
        let subtitle = self.description.as_ref().map_or("", |description| &description.html);
        let html = format!("<h1>{PART}{}{PART}</h1>{subtitle}{PART}{}", self.title.html, self.body);
        let outline = Outline::read(&html, &mut self.results);
        let present = Present::new(&self, &html, &outline);
        let mut edits = Edits::default();
        let (accepted, review) = match standing.earlier {
            Some(earlier) => review::decide(present, earlier, standing.is_accepted, &mut edits),
            None => (present.accepted, None),
        };
        if standing.is_accepted && self.stale.iter().any(|number| number.write.is_some()) {
            self.problems.push(stale_numbers(&self.write_up));
        }
        if !self.problems.is_empty() {
            return Err(Failure {
                problems: self.problems,
                review: review.filter(|review| review.count() > 0).map(Box::new),
            });
        }
        let popovers = popovers::add(&html, &outline, &self.results, &mut edits);
        let html = edits.apply(&html);
        let mut parts = html.splitn(4, PART).skip(1);
        let [heading, subtitle, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let unread = review.as_ref().filter(|_| !standing.is_accepted);
        let banner = unread.map(review::banner).unwrap_or_default();
        let styles = [
            if popovers.is_empty() { "" } else { popovers::STYLE },
            if unread.is_some() { review::STYLE } else { "" },
            &self.style,
        ];
        let parts = Parts {
            heading,
            subtitle: subtitle.trim_start_matches("</h1>"),
            body,
            index: standing.index.unwrap_or_default(),
            style: &styles.concat(),
            first: &banner,
            last: &popovers,
        };
        let html = shell::page(&self, &parts)?;
        let manifest = Manifest {
            description: self.description.map(|description| description.text),
            unread: unread.is_some(),
            facts: self.facts,
            claims: self.claims,
            accepted: Some(accepted),
            ..Manifest::new(&self.write_up, self.title.text)
        };
        let Self { write_up, notes, warnings, export, .. } = self;
        let export = export.map(|export| export.finish(&write_up.path, manifest.unread));
        Ok(Page { name: write_up.name, html, manifest, export, review, notes, warnings })
    }

    /// A false claim prints nothing, which would leave a hole in the sentences that are quoted.
    fn name_false_claims(&mut self) {
        let refuted = self.results.shown.iter().enumerate().filter(|(_, shown)| shown.is_refuted());
        for (result, _) in refuted.take(if self.problems.is_empty() { 0 } else { limits::PROBLEMS })
        {
            let [hole, named] =
                ["", "(a false claim)"].map(|words| placeholder::mark(&[result], words));
            self.body = self.body.replacen(&hole, &named, 1);
        }
    }
}

fn stale_numbers(write_up: &WriteUp) -> Diagnostic {
    Diagnostic::untrue(format!(
        "{} cannot be accepted while a number in it is stale",
        write_up.path
    ))
    .hint("correct each one, or untie them all with `report accept --force`")
}
