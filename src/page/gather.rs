//! Gathers a write-up's results from its pieces, its claims and its branches.

use std::collections::{BTreeMap, VecDeque};

use super::manifest::Claim;
use super::results::{Origin, ResultKind, Results, Shown};

/// `claims` come with the `id` of their conditions, and `branches` with that of what decided them.
pub fn results<'a>(
    mut shown: Vec<Shown>,
    claims: impl Iterator<Item = (usize, &'a Claim)>,
    branches: &[(usize, usize)],
) -> Results {
    let mut evaluations: BTreeMap<usize, VecDeque<&Claim>> = BTreeMap::new();
    for (condition, claim) in claims {
        evaluations.entry(condition).or_default().push_back(claim);
    }
    for shown in shown.iter_mut().filter(|shown| shown.kind == ResultKind::Claim) {
        if let Some(claim) = evaluations.get_mut(&shown.origin).and_then(VecDeque::pop_front) {
            shown.value = claim.value();
            shown.operands = claim.values.keys().cloned().collect();
        }
    }
    let branch = |&(id, way): &(usize, usize)| Shown::new(ResultKind::Branch, id, way.to_string());
    shown.extend(branches.iter().map(branch));
    Results { shown, origins: BTreeMap::new() }
}

/// What the ledger says was left out of the files is a result too, even while it says nothing.
pub fn add_reading(results: &mut Results, lines: impl Iterator<Item = String>) {
    let expression = "what reading the files left out or noticed".to_owned();
    let origin = Origin { id: "reading".to_owned(), expression, ..Origin::default() };
    let text = lines.collect::<Vec<_>>().join("\n");
    results.add(origin, ResultKind::Reading, text, String::new());
}
