//! Finds misspelt and misused facts without running anything, so that a branch not taken is checked too.

use super::Problem;
use crate::diagnostic::Diagnostic;
use crate::facts::{self, Fact, Facts};
use crate::template::tree::{Expr, Kind, Tree};

pub fn misspelt(facts: &Facts, path: &Expr) -> Option<Problem> {
    let Kind::Attribute(owner, name) = &path.kind else { return None };
    let Some((Fact::Record(record), owner_path)) = look_up(facts, owner) else {
        return misspelt(facts, owner);
    };
    let is_unknown = !record.is_foreign() && !record.names().contains(&name.as_str());
    is_unknown.then(|| {
        (path.span.end - name.len()..path.span.end, facts::unknown_name(&owner_path, name, &record))
    })
}

/// `{{ accuracy }}%` would print 1% for a perfect run.
pub fn share_as_percentage(tree: &Tree, path: &Expr) -> Option<Problem> {
    let written = tree.precedes_percent_sign(path).then(|| tree.written(path.id))?;
    let is_share = !written.starts_with("facts")
        && [".accuracy", ".low", ".high"].iter().any(|name| written.ends_with(name));
    let problem = Diagnostic::untrue("this is a share from 0 to 1, not a percentage")
        .hint(format!("write `{{{{ {written} | percent }}}}`"));
    is_share.then(|| (path.span.clone(), problem))
}

/// The fact at a path, and that path, unless it is costly or there is none.
fn look_up(facts: &Facts, path: &Expr) -> Option<(Fact, String)> {
    match &path.kind {
        Kind::Name(name) => facts
            .roots()
            .into_iter()
            .find(|(root, _)| root == name)
            .map(|(root, fact)| (fact, root.to_owned())),
        Kind::Attribute(owner, name) => match look_up(facts, owner)? {
            (Fact::Record(record), path) if !record.is_costly(name) => {
                Some((record.get(name)?.ok()?, facts::path_to(&path, name)))
            }
            _ => None,
        },
        _ => None,
    }
}
