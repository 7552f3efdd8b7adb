//! Pairs the accepted results with the present ones, and so tells a changed result from edited prose.

use std::collections::{BTreeMap, BTreeSet};

use super::accepted::{Cause, Record};
use super::diff;
use crate::page::results::ResultKind;

/// Positions among the accepted and the present records. At least one is there.
pub type Difference = (Option<usize>, Option<usize>);

/// `is_notebook` is set where the source holds the results, so that any edit may have moved them.
pub fn differences(
    old: &[Record],
    new: &[Record],
    cause: Cause,
    is_notebook: bool,
) -> Vec<Difference> {
    let cause = if is_notebook && cause == Cause::Edits { Cause::Both } else { cause };
    let (olds, news) = ((0..old.len()).collect(), (0..new.len()).collect());
    let mut pairing = Pairing { old, new, olds, news, pairs: Vec::new() };
    let keeps_order = matches!(cause, Cause::Version | Cause::Grounds);
    pairing.by_key(|record| &record.id, keeps_order);
    // A cell's number says nothing of what it holds.
    if !is_notebook {
        pairing.by_key(|record| &record.expression, keeps_order);
    }
    if cause == Cause::Both {
        // An edited cell is known by where it stands, before its output can pass for another's.
        if is_notebook {
            for [olds, news] in pairing.unpaired_by(|record| &record.place) {
                pairing.by_value_then_in_order(&olds, &news);
            }
        }
        let [olds, news] =
            [&pairing.olds, &pairing.news].map(|set| Vec::from_iter(set.iter().copied()));
        pairing.by_value_then_in_order(&olds, &news);
    }
    if is_notebook {
        pairing.cross_traded_places();
    }
    let Pairing { olds: gone, news: added, mut pairs, .. } = pairing;
    pairs.retain(|&(before, now)| is_change(&old[before], &new[now], cause));
    let mut differences: Vec<_> =
        pairs.into_iter().map(|(old, new)| (Some(old), Some(new))).collect();
    // An expression that was rewritten or removed while the data moved may have moved too.
    if cause == Cause::Grounds || (cause == Cause::Both && !gone.is_empty() && !is_notebook) {
        differences.extend(added.into_iter().map(|new| (None, Some(new))));
        differences.extend(gone.into_iter().map(|old| (Some(old), None)));
    }
    differences
}

fn is_change(old: &Record, new: &Record, cause: Cause) -> bool {
    if old.agrees(new) {
        return false;
    }
    match cause {
        // A new version may reword a sentence or redraw a figure, but a number must not move unseen.
        Cause::Version => {
            let is_number = |value: &String| value.trim_end_matches('%').parse::<f64>().is_ok();
            old.kind == ResultKind::Value && old.values.iter().chain(&new.values).all(is_number)
        }
        // Its notes name files and columns, which the author may rename or add.
        Cause::Edits if old.kind == ResultKind::Reading => false,
        // The same call over the same data differs only in its words, such as an axis's title.
        Cause::Edits if old.kind.is_block() && old.id == new.id => false,
        // To print more, fewer or in another order changes no result.
        Cause::Edits => {
            let [old, new] = [old, new].map(|record| record.values.iter().collect::<BTreeSet<_>>());
            !old.is_subset(&new) && !new.is_subset(&old)
        }
        Cause::Grounds | Cause::Both => true,
    }
}

struct Pairing<'a> {
    old: &'a [Record],
    new: &'a [Record],
    /// Those that have no partner yet.
    olds: BTreeSet<usize>,
    news: BTreeSet<usize>,
    pairs: Vec<(usize, usize)>,
}

impl<'a> Pairing<'a> {
    fn pair(&mut self, old: usize, new: usize) {
        self.olds.remove(&old);
        self.news.remove(&new);
        self.pairs.push((old, new));
    }

    /// The old and the new records of each kind and key.
    fn unpaired_by(&self, key: impl Fn(&'a Record) -> &'a String) -> Vec<[Vec<usize>; 2]> {
        let mut groups: BTreeMap<_, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, (records, unpaired)) in
            [(self.old, &self.olds), (self.new, &self.news)].into_iter().enumerate()
        {
            for &index in unpaired {
                let record = &records[index];
                groups.entry((record.kind, key(record))).or_default()[side].push(index);
            }
        }
        groups.into_values().collect()
    }

    fn by_key(&mut self, key: impl Fn(&'a Record) -> &'a String, keeps_order: bool) {
        for [olds, news] in self.unpaired_by(key) {
            if keeps_order && olds.len() == news.len() {
                olds.into_iter().zip(news).for_each(|(old, new)| self.pair(old, new));
            } else {
                self.namesakes(&olds, &news);
            }
        }
    }

    /// One expression may be printed in more or fewer places than it was, and in another order.
    fn namesakes(&mut self, olds: &[usize], news: &[usize]) {
        let (old, new) = (self.old, self.new);
        let earlier: BTreeMap<_, _> =
            olds.iter().map(|&index| (&old[index].values, index)).collect();
        let present: BTreeSet<_> = news.iter().map(|&index| &new[index].values).collect();
        let (kept, lost): (Vec<usize>, Vec<usize>) =
            olds.iter().partition(|&&index| present.contains(&old[index].values));
        let mut partners = lost.iter().chain(lost.last().into_iter().cycle());
        for &index in news {
            if let Some(&partner) = earlier.get(&new[index].values).or_else(|| partners.next()) {
                self.pair(partner, index);
            }
        }
        for index in kept {
            self.olds.remove(&index);
        }
    }

    /// Values are matched in order, so that two which trade places are still a change. Blocks that are left pair in turn.
    fn by_value_then_in_order(&mut self, olds: &[usize], news: &[usize]) {
        let [before, now] = [(self.old, olds), (self.new, news)].map(|(records, unpaired)| {
            let value = |&index: &usize| (records[index].kind, &records[index].values);
            unpaired.iter().map(value).collect::<Vec<_>>()
        });
        for run in diff::runs(&before, &now).into_iter().filter(|run| run.is_same) {
            run.old.zip(run.new).for_each(|(old, new)| self.pair(olds[old], news[new]));
        }
        let mut waiting: BTreeMap<ResultKind, Vec<usize>> = BTreeMap::new();
        for &index in olds.iter().rev().filter(|index| self.olds.contains(index)) {
            if self.old[index].kind.is_block() {
                waiting.entry(self.old[index].kind).or_default().push(index);
            }
        }
        for &index in news {
            let partners =
                waiting.get_mut(&self.new[index].kind).filter(|_| self.news.contains(&index));
            if let Some(partner) = partners.and_then(Vec::pop) {
                self.pair(partner, index);
            }
        }
    }

    /// Where two cells traded places, the prose below one now stands under the other's output.
    fn cross_traded_places(&mut self) {
        let [before, now] = [self.old, self.new].map(|records| {
            let shown = |(record, _): &(&Record, usize)| {
                !record.place.is_empty() && record.values.iter().any(|value| !value.is_empty())
            };
            let last = records.iter().zip(0..).filter(shown);
            last.map(|(record, index)| (&record.place, index)).collect::<BTreeMap<_, _>>()
        });
        let later: BTreeMap<_, _> = self.pairs.iter().copied().collect();
        let earlier: BTreeMap<_, _> = self.pairs.iter().map(|&(old, new)| (new, old)).collect();
        let traded = |(place, &new): (&&String, &usize)| {
            let old = *before.get(place)?;
            let has_traded = old.cmp(earlier.get(&new)?) != later.get(&old)?.cmp(&new);
            has_traded.then_some((new, old))
        };
        let crossed: BTreeMap<_, _> = now.iter().filter_map(traded).collect();
        for (old, new) in &mut self.pairs {
            *old = crossed.get(new).copied().unwrap_or(*old);
        }
    }
}
