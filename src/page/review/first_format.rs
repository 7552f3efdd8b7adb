//! The accepted results of a manifest in format 1, which records only `facts` and `claims`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::accepted::{self, Accepted, Record};
use super::present::Present;
use crate::guard;
use crate::markdown::image_type;
use crate::page::manifest::{Claim, Manifest};
use crate::page::results::{Origin, ResultKind};

/// The present results, with the old value in place of each one that the manifest shows to differ.
pub fn accepted(earlier: &Manifest, present: &Present) -> Accepted {
    let (source, files) = accepted::grounds(&earlier.source, &earlier.inputs);
    let now = &present.accepted;
    let mut old =
        Accepted { source, files, passages: Vec::new(), markup: String::new(), ..now.clone() };
    // Then only this version can have moved a result, and its new wording or layout is no change.
    let has_same_inputs = (&old.source, &old.files) == (&now.source, &now.files);
    if old.source != now.source {
        // Any setting may have been another.
        old.settings.values_mut().for_each(String::clear);
    }
    let has_moved =
        |path: &String| old.files.get(path).is_some_and(|was| now.files.get(path) != Some(was));
    let has_new_picture =
        now.files.keys().any(|path| image_type(path).is_some() && has_moved(path));
    let origin = |record: usize| present.draft.results.origin(present.members[record][0]);
    let [facts_before, facts_now] = [&earlier.facts, &present.draft.facts].map(by_expression);
    let earlier_claims = earlier.claims.iter().map(by_length).collect();
    let [claims_before, claims_now] = [&earlier_claims, &present.draft.claims].map(by_condition);
    // Whether the manifest knows of the record.
    let restore = |(index, record): (usize, &mut Record)| {
        let key = origin(index).key.as_str();
        if record.kind == ResultKind::Claim {
            let Some(before) = claims_before.get(key) else { return has_same_inputs };
            let values =
                |claims: &[&Claim]| claims.iter().map(|claim| claim.value()).collect::<Vec<_>>();
            if claims_now.get(key).is_none_or(|now| values(now) != values(before)) {
                record.values = values(before);
                record.wordings = before.iter().map(|claim| claim.text.clone()).collect();
            }
            return true;
        }
        match (record.kind, facts_before.get(key)) {
            (ResultKind::Image, _) if has_new_picture => forget(record),
            (ResultKind::Image | ResultKind::Branch | ResultKind::Reading, _) => {}
            (_, None) => return has_same_inputs,
            (kind, before)
                if has_same_inputs
                    && (kind != ResultKind::Value || is_reworded(before, facts_now.get(key))) => {}
            // Format 1 did not repeat a value that a filter reworded.
            (_, Some(before))
                if has_same_inputs
                    && facts_now.get(key).is_some_and(|now| {
                        BTreeSet::from_iter(now) == BTreeSet::from_iter(before)
                    }) => {}
            (_, before) if before == facts_now.get(key) => {}
            (ResultKind::Value, Some(before)) => record.values = before.clone(),
            (_, Some(_)) => forget(record),
        }
        true
    };
    let are_known: Vec<bool> = old.results.iter_mut().enumerate().map(restore).collect();
    let changed = (0..are_known.len()).filter(|&record| old.results[record] != now.results[record]);
    let moved: BTreeSet<&String> = changed.flat_map(|record| &origin(record).settings).collect();
    // A figure's alt text was all that was kept, and its points can move under the same one.
    for (index, record) in old.results.iter_mut().enumerate() {
        let Origin { files, settings, .. } = origin(index);
        let may_differ =
            files.iter().any(has_moved) || settings.iter().any(|name| moved.contains(name));
        if record.kind == ResultKind::Figure && may_differ {
            forget(record);
        }
    }
    let mut are_known = are_known.into_iter();
    old.results.retain(|_| are_known.next() == Some(true));
    if old.source == now.source && !has_same_inputs {
        let gone = facts_before.into_iter().filter(|(key, _)| !facts_now.contains_key(key));
        old.results.extend(gone.map(|(key, values)| {
            let (id, expression, wordings, looks) = (key.into(), key.into(), vec![], vec![]);
            Record {
                kind: ResultKind::Value,
                id,
                expression,
                place: String::new(),
                values,
                wordings,
                looks,
            }
        }));
    }
    old
}

/// Format 1 kept the items of a short list that a claim read, where a page now gives only its length.
fn by_length(claim: &Claim) -> Claim {
    let mut claim = claim.clone();
    for value in claim.values.values_mut() {
        if let Json::Array(items) = value {
            *value = format!("a list of {}", items.len()).into();
        }
    }
    claim
}

/// Whether these are generated sentences or formulas that hold the same digits as before.
fn is_reworded(before: Option<&Vec<String>>, now: Option<&Vec<String>>) -> bool {
    let [before, now] =
        [before, now].map(|values| values.map(|values| values.concat()).unwrap_or_default());
    let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).collect::<String>();
    before.contains(' ') && digits(&before) == digits(&now)
}

/// It was something else, and what is not known.
fn forget(record: &mut Record) {
    record.values.fill(accepted::unrecorded(""));
    record.looks.clear();
}

/// As the page printed them. Each turn of a loop has its own key, which ends in `#2`, `#3` and so on.
fn by_expression(facts: &serde_json::Map<String, Json>) -> BTreeMap<&str, Vec<String>> {
    let mut values: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, value) in facts {
        let numbered = key.rsplit_once(" #").filter(|(_, turn)| turn.parse::<usize>().is_ok());
        let printed = value.as_str().map_or_else(|| guard::show(value), str::to_owned);
        values.entry(numbered.map_or(&**key, |(key, _)| key)).or_default().push(printed);
    }
    values
}

fn by_condition(claims: &Vec<Claim>) -> BTreeMap<&str, Vec<&Claim>> {
    let mut grouped: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for claim in claims {
        grouped.entry(claim.condition.as_str()).or_default().push(claim);
    }
    grouped
}
