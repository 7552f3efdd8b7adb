//! Finds misspelt and misused facts without running anything, so that a branch not taken is checked too.

use super::Problem;
use crate::facts::{self, Fact, Facts};
use crate::template::tree::{Expr, ExprKind, Tree};

pub fn misspelt(facts: &Facts, path: &Expr) -> Option<Problem> {
    let ExprKind::Attribute(owner, name) = &path.kind else { return None };
    let Some((Fact::Record(record), owner_path)) = look_up(facts, owner) else {
        return misspelt(facts, owner);
    };
    let is_unknown = !record.is_foreign() && !record.names().contains(&name.as_str());
    is_unknown.then(|| (path.name_span(), facts::unknown_name(&owner_path, name, &record)))
}

pub fn share_as_percentage(tree: &Tree, facts: &Facts, path: &Expr) -> Option<Problem> {
    let (fact, _) = tree.precedes_percent_sign(path).then(|| look_up(facts, path))??;
    fact.meaning()?.is_share.then(|| (path.span.clone(), crate::template::not_a_percentage()))
}

/// The fact at a path, and that path, unless it is costly or there is none.
fn look_up(facts: &Facts, path: &Expr) -> Option<(Fact, String)> {
    match &path.kind {
        ExprKind::Name(name) => facts
            .roots()
            .into_iter()
            .find(|(root, _)| root == name)
            .map(|(root, fact)| (fact, root.to_owned())),
        ExprKind::Attribute(owner, name) => match look_up(facts, owner)? {
            (Fact::Record(record), path) if !record.is_costly(name) => {
                Some((record.get(name)?.ok()?, facts::path_to(&path, name)))
            }
            _ => None,
        },
        _ => None,
    }
}
