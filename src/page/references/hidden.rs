//! What is printed only inside an HTML comment, or into a variable that nothing prints. It is published nowhere: not on the page, in the ledger or in the manifest.

use std::collections::BTreeSet;

use crate::markdown::{self, Entry, Macros};
use crate::template::Rendered;
use crate::template::tree::Tree;

#[derive(Default)]
pub struct Hidden {
    pub(super) pieces: BTreeSet<usize>,
    /// By their positions in `Rendered::background`.
    pub(super) background: BTreeSet<usize>,
}

impl Hidden {
    pub fn has(&self, piece: usize) -> bool {
        self.pieces.contains(&piece)
    }

    pub fn remove_from(&self, rendered: &mut Rendered, tree: &Tree) {
        let mut positions = 0..;
        rendered
            .background
            .retain(|_| positions.next().is_some_and(|at| !self.background.contains(&at)));
        rendered.facts.retain(|fact| !self.has(fact.piece));
        rendered.claims.retain(|claimed| !self.has(claimed.piece));
        // A branch prints nothing of its own, so it is judged by where it is written.
        if !rendered.branches.is_empty() && tree.source.contains("<!--") {
            let mut comments = markdown::outline(&tree.source, &mut Macros::default());
            comments.retain(|(entry, _)| matches!(entry, Entry::Comment));
            rendered.branches.retain(|&(id, _)| {
                let at = tree.spans[id].start;
                !comments
                    .get(comments.partition_point(|(_, span)| span.end <= at))
                    .is_some_and(|(_, span)| span.contains(&at))
            });
        }
    }
}
