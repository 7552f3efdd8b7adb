//! Which text is a typed result, and which claims are sound.
//!
//! The guard reads the template and not its output, so it sees loops, macros and branches not taken,
//! and each problem has an exact place.

mod advice;
mod agreement;
mod calls;
mod claims;
mod correction;
mod flow;
mod licence;
mod names;
mod scopes;
mod survey;
mod typed;
mod values;
mod walk;
pub mod wording;
mod words;

use std::collections::BTreeMap;

pub use correction::show;

use crate::diagnostic::{Diagnostic, Source};
use crate::facts::Facts;
use crate::limits;
use crate::spec::Spec;
use crate::template::tree::{Expr, ExprKind, Span, Tree};
use crate::template::{Plan, Rendered};
use survey::Survey;
use wording::Vocabulary;

type Problem = (Span, Diagnostic);

pub struct Guard<'a> {
    source: &'a Source,
    tree: &'a Tree,
    survey: Survey<'a>,
    /// Each claim, by its `id`.
    claims: BTreeMap<usize, &'a Expr>,
}

impl<'a> Guard<'a> {
    /// Follows each value in a template back to where it came from.
    pub fn new(source: &'a Source, tree: &'a Tree) -> Result<Self, Diagnostic> {
        let mut survey = walk::survey(tree).ok_or_else(|| too_tangled().at(source.place(0..0)))?;
        let claims: BTreeMap<_, _> = survey.claims.iter().map(|claim| (claim.id, *claim)).collect();
        for (&id, claim) in &claims {
            if let Some(problem) = claims::unsound(tree, &survey, claim) {
                survey.plan.faulty.insert(id);
                survey.problems.push(problem);
            }
        }
        Ok(Self { source, tree, survey, claims })
    }

    pub fn plan(&self) -> &Plan {
        &self.survey.plan
    }

    /// The `id` of a claim's condition.
    pub fn condition(&self, claim: usize) -> usize {
        claims::condition(self.claims[&claim]).id
    }

    /// Names that do not exist, and claims that cannot fail.
    pub fn check_names(&self, facts: Option<&Facts>) -> Vec<Diagnostic> {
        let misspelt = self
            .survey
            .paths
            .iter()
            .filter_map(|path| {
                names::misspelt(facts?, path)
                    .or_else(|| names::share_as_percentage(self.tree, facts?, path))
            })
            .take(limits::PROBLEMS);
        self.located(self.survey.problems.iter().cloned().chain(misspelt))
    }

    /// Typed quantities and verdicts. With facts, each comes with what to write instead.
    pub fn check_text(
        &self,
        spec: &Spec,
        facts: Option<&Facts>,
        rendered: &Rendered,
    ) -> Vec<Diagnostic> {
        let (tree, survey, vocabulary) = (self.tree, &self.survey, &vocabulary(spec));
        let licences = licence::Licences { survey, fractions_tested: &rendered.fractions_tested };
        let mut problems = typed::check(tree, licences, vocabulary, &advice::Adviser::new(facts));
        let judge = agreement::Judge { tree, survey, vocabulary };
        let opposed = self.claims.values().filter_map(|claim| judge.direction(claim));
        problems.extend(opposed.take(limits::PROBLEMS));
        self.located(problems)
    }

    /// Claims that are false and have no `otherwise`, or whose words do not fit the values.
    pub fn check_claims(&self, spec: &Spec, rendered: &Rendered) -> Vec<Diagnostic> {
        let vocabulary = vocabulary(spec);
        let judge =
            agreement::Judge { tree: self.tree, survey: &self.survey, vocabulary: &vocabulary };
        let problems = rendered.claims.iter().filter_map(|claimed| {
            let claim = self.claims[&claimed.expression];
            if !claimed.holds && matches!(claim.kind, ExprKind::Claim { otherwise: None, .. }) {
                return Some(correction::false_claim(self.tree, claim, claimed, &vocabulary));
            }
            judge.fit(claim, claimed)
        });
        self.located(problems.take(limits::PROBLEMS * 10))
    }

    fn located(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
        problems.into_iter().map(|(span, problem)| problem.at(self.source.place(span))).collect()
    }
}

fn vocabulary(spec: &Spec) -> Vocabulary {
    Vocabulary::new(&spec.guard.verdicts, &spec.guard.names)
}

fn too_tangled() -> Diagnostic {
    let limit = crate::number::count(limits::GUARD_WORK);
    Diagnostic::invalid(format!(
        "following the template's variables is past the limit of {limit} steps"
    ))
    .hint("put long data in a `[facts.X]` file, and repeated text in a loop or a macro")
}
