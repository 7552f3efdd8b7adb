//! A draft, with its results as they would be recorded.

use std::collections::BTreeMap;

use super::accepted::{Accepted, Record, grounds, unrecorded};
use crate::page::Draft;
use crate::page::outline::Outline;
use crate::page::results::{ResultKind, Results, digest};

/// The most bytes of a table, listing or output that are recorded. A longer one has its digest.
const RECORDED: usize = 64 << 10;

pub struct Present<'a> {
    pub draft: &'a Draft,
    pub html: &'a str,
    pub outline: &'a Outline,
    pub accepted: Accepted,
    /// For each record, the positions of its values among the draft's results.
    pub members: Vec<Vec<usize>>,
}

impl<'a> Present<'a> {
    pub fn new(draft: &'a Draft, html: &'a str, outline: &'a Outline) -> Self {
        let (results, members) = records(&draft.results);
        let (source, files) = grounds(&draft.write_up.path, &draft.write_up.inputs());
        let has_branch = results.iter().any(|record| record.kind == ResultKind::Branch);
        let accepted = Accepted {
            markup: if has_branch { digest(html) } else { String::new() },
            source,
            files,
            settings: draft
                .settings
                .as_ref()
                .map(|settings| settings.digests())
                .unwrap_or_default(),
            results,
            passages: outline.passages.iter().map(|passage| passage.text.clone()).collect(),
            ties: draft.ties.clone(),
        };
        Self { draft, html, outline, accepted, members }
    }
}

fn records(results: &Results) -> (Vec<Record>, Vec<Vec<usize>>) {
    let (mut records, mut members) = (Vec::<Record>::new(), Vec::<Vec<usize>>::new());
    let mut positions = BTreeMap::new();
    for (index, shown) in results.shown.iter().enumerate().filter(|(_, shown)| !shown.is_unused) {
        let position = *positions.entry((shown.origin, shown.kind)).or_insert_with(|| {
            let origin = results.origin(index);
            let (id, expression) = (origin.id.clone(), origin.expression.clone());
            let (values, wordings, looks) = Default::default();
            let place = origin.place.clone();
            records.push(Record {
                kind: shown.kind,
                id,
                expression,
                place,
                values,
                wordings,
                looks,
            });
            members.push(Vec::new());
            records.len() - 1
        });
        members[position].push(index);
        let record = &mut records[position];
        let is_long = shown.kind.is_block() && shown.value.len() > RECORDED;
        record.values.push(if is_long { unrecorded(&shown.value) } else { shown.value.clone() });
        if matches!(shown.kind, ResultKind::Claim | ResultKind::Figure) {
            record.wordings.push(shown.wording.clone());
        }
        record.looks.extend((!shown.look.is_empty()).then(|| shown.look.clone()));
    }
    (records, members)
}
