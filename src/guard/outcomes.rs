//! Whether a page says what its facts need said.

use std::collections::BTreeSet;

use super::Problem;
use super::survey::{Bit, Survey};
use crate::facts::Facts;
use crate::template::RunRead;
use crate::template::tree::Tree;

/// "It took 1,000 epochs" reads as success, so a run that gave up may be counted only by a page that says it did.
pub fn unexplained_counts(
    tree: &Tree,
    survey: &Survey,
    facts: &Facts,
    reads: &[RunRead],
) -> Vec<Problem> {
    let reads: BTreeSet<&RunRead> = reads.iter().collect();
    let (endings, counts): (Vec<&RunRead>, Vec<&RunRead>) =
        reads.into_iter().partition(|read| ["outcome", "converged_epoch"].contains(&read.fact));
    let tests: BTreeSet<usize> = survey
        .conditions
        .iter()
        .filter(|condition| condition.is_test)
        .map(|condition| condition.expression)
        .collect();
    let claims: BTreeSet<usize> = survey.claims.iter().map(|claim| claim.id).collect();
    let stated: BTreeSet<&str> = endings
        .iter()
        .filter(|read| !tests.contains(&read.expression))
        .map(|read| &*read.run)
        .collect();
    let tested: BTreeSet<(usize, &str)> =
        endings.iter().map(|read| (read.expression, &*read.run)).collect();
    let printed = survey
        .passages
        .iter()
        .flat_map(|passage| &passage.bits)
        .filter_map(|(bit, _)| if let Bit::Value(value) = bit { Some(*value) } else { None });
    let reaches_page = survey.flow.upstream(printed);

    let unexplained = |read: &RunRead| {
        let caveat = facts.meaning(&format!("run.{}.{}", read.run, read.fact))?.needs?;
        let (value, context) = survey.values[read.expression]?;
        let is_printed = reaches_page[value]
            && !claims.contains(&read.expression)
            && !tests.contains(&read.expression);
        let is_explained = stated.contains(&*read.run)
            || survey
                .conditions_around(context)
                .any(|condition| tested.contains(&(condition.expression, &*read.run)));
        let problem = caveat.unsaid.clone();
        (is_printed && !is_explained).then(|| (tree.spans[read.expression].clone(), problem))
    };
    counts.into_iter().filter_map(unexplained).collect()
}
