//! What is printed only inside an HTML comment. It is published nowhere: not on the page, in the ledger or in the manifest.

use std::collections::BTreeSet;

use crate::template::Rendered;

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

    pub fn remove_from(&self, rendered: &mut Rendered) {
        let mut positions = 0..;
        rendered
            .background
            .retain(|_| positions.next().is_some_and(|at| !self.background.contains(&at)));
        rendered.facts.retain(|fact| !self.has(fact.piece));
        rendered.claims.retain(|claimed| !self.has(claimed.piece));
    }
}
