//! Review: which of a page's results differ from the accepted ones, and what to reread for them.

mod accepted;
mod blocks;
mod change;
mod diff;
mod finder;
mod first_format;
mod marks;
mod pairing;
mod present;
mod sentences;

pub use accepted::Accepted;
pub use change::{Change, Review};
pub use diff::{Line, Words};
pub use marks::{STYLE, banner, list};
pub(super) use present::Present;

use super::edits::Edits;
use super::manifest::Manifest;
use super::results::ResultKind;
use accepted::Cause;
use finder::Finder;
use pairing::Difference;

/// The results to record, and what there is to reread. An unread page is marked through `edits`.
pub(super) fn decide(
    present: Present,
    earlier: &Manifest,
    is_accepted: bool,
    edits: &mut Edits,
) -> (Accepted, Option<Review>) {
    let old = match &earlier.accepted {
        Some(accepted) => accepted,
        None => &first_format::accepted(earlier, &present),
    };
    let (new, is_notebook) = (&present.accepted, present.draft.settings.is_none());
    let cause = old.cause(new);
    let mut differences = pairing::differences(&old.results, &new.results, cause, is_notebook);
    let is_branch = |&(before, now): &Difference| {
        let record = now.map(|now| &new.results[now]).or(before.map(|before| &old.results[before]));
        record.is_some_and(|record| record.kind == ResultKind::Branch)
    };
    // A branch may go the other way and print the same.
    if cause == Cause::Grounds && old.markup == new.markup && differences.iter().all(is_branch) {
        differences.clear();
    }
    if differences.is_empty() && present.draft.stale.is_empty() {
        return (present.accepted, None);
    }
    if is_accepted {
        let review = review(&present, old, &differences, &mut Edits::default());
        return (present.accepted, Some(review));
    }
    (old.clone(), Some(review(&present, old, &differences, edits)))
}

fn review(
    present: &Present,
    old: &Accepted,
    differences: &[Difference],
    edits: &mut Edits,
) -> Review {
    let mut finder = Finder::new(present, old, differences, edits);
    finder.stale_numbers();
    finder.sentences();
    finder.blocks();
    finder.unplaced(differences);
    finder.finish()
}
