//! One write-up to one page, with its ledger and its review.

mod compose;
mod draft;
mod edits;
mod export;
mod expression;
mod figures;
mod finish;
mod gather;
pub mod ledger;
mod listing;
pub mod manifest;
pub mod mark;
mod origins;
mod outline;
mod popovers;
mod printed;
mod references;
mod results;
pub mod review;
mod settings;
mod shell;

use std::sync::Arc;

pub use compose::Phrase;
pub use draft::{Draft, Output, StaleNumber};
pub use export::Export;
pub use expression::facts;
pub use finish::{Failure, Standing};
pub use manifest::Manifest;
pub use results::digest;
pub use review::{Accepted, Review};
pub use shell::{IndexEntry, index};

use crate::diagnostic::{Diagnostic, Severity};
use crate::facts::{Declared, Facts, Sources};
use crate::guard::Guard;
use crate::project::WriteUp;
use crate::{limits, template};
use compose::Composer;
use settings::Settings;

type Problems = Vec<Diagnostic>;

pub struct Page {
    pub name: String,
    pub html: String,
    pub manifest: Manifest,
    pub export: Option<Export>,
    /// What differs from the results that were accepted before this build.
    pub review: Option<Review>,
    /// What its author should know of how its files were read.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// Runs a write-up's experiment and drafts its page, or reports all the problems that it can find.
pub fn draft(write_up: &WriteUp, sources: Sources) -> Result<Draft, Problems> {
    draft_with_facts(write_up, sources).map(|(draft, _)| draft)
}

/// A page that is never reviewed and has no index, and the facts behind it, with all that it computed.
pub fn build_with_facts(write_up: &WriteUp, sources: Sources) -> Result<(Page, Facts), Problems> {
    let (draft, facts) = draft_with_facts(write_up, sources)?;
    Ok((draft.finish(Standing::default()).map_err(|failure| failure.problems)?, facts))
}

fn draft_with_facts(write_up: &WriteUp, sources: Sources) -> Result<(Draft, Facts), Problems> {
    let source = &write_up.source;
    let declared = Declared::parse(source, sources)?;
    let spec = Arc::clone(&declared.spec);
    let tree = template::parse(source, &spec)?;
    let guard = Guard::new(source, &tree)?;
    let (facts, unmet) = match declared.load(write_up).and_then(verified) {
        Ok(verified) => verified,
        Err(problems) => {
            return Err(tidy(
                [
                    problems,
                    guard.check_names(None),
                    guard.check_text(&spec, None, &Default::default()),
                ]
                .concat(),
            ));
        }
    };
    let mut rendered = template::render(source, &tree, guard.plan(), &facts.roots());
    let composed = Composer::new(write_up, source, &spec, &tree).compose(&rendered);
    let problems = [
        guard.check_names(Some(&facts)),
        guard.check_text(&spec, Some(&facts), &rendered),
        guard.check_claims(&spec, &rendered),
        unmet,
        rendered.problems.clone(),
        composed.problems.clone(),
    ];
    let problems = tidy(problems.concat());
    // Results that could not all be computed cannot be compared with the accepted ones.
    if !rendered.problems.is_empty() || !composed.problems.is_empty() {
        return Err(problems);
    }
    composed.references.hidden.remove_from(&mut rendered, &tree);
    let export = spec
        .export
        .as_ref()
        .map(|target| Export::new(write_up, &spec, target, &rendered.pieces, &composed));
    let export =
        export.transpose().map_err(|problem| tidy([problems.clone(), problem.into()].concat()))?;
    let ledger = ledger::Ledger::new(write_up, &spec, &tree, &guard, &facts, &rendered, &composed);
    let (ledger, claims) = (ledger.html(), ledger.into_claims());
    let settings = Settings::read(write_up, spec.body_start);
    let conditions = rendered.claims.iter().map(|claimed| guard.condition(claimed.expression));
    let mut results =
        gather::results(composed.results, conditions.zip(&claims), &rendered.branches);
    results.origins = origins::trace(source, &tree, &settings, &results.shown);
    gather::add_reading(&mut results, facts.remarks.all.lines());
    let [notes, warnings] = [&facts.remarks.notes, &facts.remarks.warnings]
        .map(|remarks| remarks.lines().map(|line| format!("{}: {line}", write_up.path)).collect());
    let [author, date] = [&spec.author, &spec.date].map(|text| Some(text.as_ref()?.value.clone()));
    let draft = Draft {
        language: spec.language.clone(),
        author,
        date,
        facts: printed::by_expression(
            &tree,
            rendered
                .facts
                .iter()
                .map(|fact| (fact.expression, &fact.value))
                .chain(composed.blocks.iter().map(|(id, value)| (*id, value))),
        ),
        title: composed.title,
        description: composed.description,
        body: composed.body,
        sections: composed.sections,
        ledger,
        notes,
        warnings,
        problems,
        results,
        settings: Some(settings),
        claims,
        export,
        ..Draft::new(write_up)
    };
    Ok((draft, facts))
}

/// The facts and the expectations that they miss, unless some cannot be computed at all.
fn verified(facts: Facts) -> Result<(Facts, Problems), Problems> {
    let problems = facts.verify();
    let is_broken = problems.iter().any(|problem| problem.severity == Severity::Invalid);
    if is_broken { Err(problems) } else { Ok((facts, problems)) }
}

/// In source order, and one for each place, since a loop meets a problem again.
fn tidy(mut problems: Problems) -> Problems {
    let place = |problem: &Diagnostic| {
        problem.place.as_ref().map(|place| (place.path.clone(), place.line, place.column))
    };
    problems.sort_by_key(|problem| (place(problem), std::cmp::Reverse(problem.severity)));
    problems.dedup_by(|later, earlier| {
        later.place == earlier.place && (later.place.is_some() || later == earlier)
    });
    let unlisted = problems.split_off(problems.len().min(limits::PROBLEMS));
    if let Some(severity) = unlisted.iter().map(|problem| problem.severity).max() {
        problems.push(Diagnostic {
            severity,
            ..Diagnostic::invalid(format!(
                "there are more problems than the {} shown",
                limits::PROBLEMS
            ))
        });
    }
    problems
}
