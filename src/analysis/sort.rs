//! Rows in order.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::facts::{
    Column, Fact, List, SortKey, is_ordered_by_key, order, order_numbers, ordered_bits,
};
use crate::{memory, number};

/// Fewer rows than this are dealt with sooner than threads start.
pub(super) const ROWS_FOR_THREADS: usize = 50_000;

/// A column to go by, with its name for messages.
pub struct By<'a> {
    pub path: Option<&'a str>,
    pub column: Column,
}

/// Rows that tie keep their order, even in reverse.
pub fn sort(list: &List, keys: &[By], is_reversed: bool) -> Result<List> {
    let mut rows: Vec<u32> = (0..list.len() as u32).collect();
    for by in keys.iter().rev() {
        let (mut ranks, count) = ranks(list, by)?;
        if is_reversed {
            ranks.iter_mut().for_each(|rank| *rank = count as u32 - 1 - *rank);
        }
        let code = |row: &u32| ranks[*row as usize];
        rows = gather(rows.iter().map(code), count, rows.iter().copied()).0;
    }
    Ok(list.pick(rows))
}

/// The rows that share the greatest value, or for `Less` the least.
pub fn extremes(list: &List, by: &By, wanted: Ordering) -> Result<Vec<usize>> {
    let is_greatest = wanted.is_gt();
    if let Column::Numbers(_) = by.column {
        let numbers = list.numbers_of(&by.column, by.path)?;
        let pick = |top: f64, next: f64| if (next > top) == is_greatest { next } else { top };
        let top = numbers.iter().copied().reduce(pick).unwrap_or_default();
        return Ok((0..numbers.len())
            .filter(|&row| order_numbers(numbers[row], top).is_eq())
            .collect());
    }
    // Times and ids are all different, and finding the last needs no sort.
    if let Column::Coded { codes, values } = &by.column
        && values.len() * 2 > codes.len()
        && values.iter().all(|value| value.as_text().is_some())
    {
        let (mut tied, value) = (Vec::new(), |row: usize| &values[codes[row] as usize]);
        for row in 0..codes.len() {
            match tied.first().map_or(Ok(wanted), |&top| order(value(row), value(top)))? {
                Ordering::Equal => tied.push(row),
                found if found == wanted => tied = vec![row],
                _ => {}
            }
        }
        return Ok(tied);
    }
    let (ranks, count) = ranks(list, by)?;
    let top = if is_greatest { count.saturating_sub(1) as u32 } else { 0 };
    Ok((0..ranks.len()).filter(|&row| ranks[row] == top).collect())
}

/// `values` in order of their `codes`, which lie below `count`, and where each code's values start and end.
pub fn gather<T: Copy + Default>(
    codes: impl Iterator<Item = u32> + Clone,
    count: usize,
    values: impl Iterator<Item = T>,
) -> (Vec<T>, Vec<u32>) {
    let mut starts = vec![0u32; count + 2];
    codes.clone().for_each(|code| starts[code as usize + 2] += 1);
    (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
    let mut gathered = memory::zeros(starts[count + 1] as usize);
    for (code, value) in codes.zip(values) {
        let next = &mut starts[code as usize + 1];
        gathered[*next as usize] = value;
        *next += 1;
    }
    starts.pop();
    (gathered, starts)
}

/// Each row's place among the different values, and how many of those there are.
fn ranks(list: &List, by: &By) -> Result<(Vec<u32>, usize)> {
    if let Column::Numbers(_) = by.column {
        return Ok(rank_numbers(&list.numbers_of(&by.column, by.path)?));
    }
    // Times and ids are all different, so grouping them first would gain nothing.
    if let Column::Coded { codes, values } = &by.column
        && values.len() * 2 > codes.len()
    {
        list.require_present(&by.column, by.path)?;
        return rank_facts(&Vec::from_iter(codes.iter().map(|&code| &values[code as usize])));
    }
    let groups = list.groups_of(&by.column, by.path)?;
    let (ranks, count) = rank_facts(&Vec::from_iter(&groups.keys))?;
    Ok((groups.codes.iter().map(|&code| ranks[code as usize]).collect(), count))
}

fn rank_facts(facts: &[&Fact]) -> Result<(Vec<u32>, usize)> {
    let keys = try_each(facts.len(), |at| SortKey::of(facts[at]))?;
    let mut sorted = try_each(facts.len(), |at| Ok((keys[at].opening(), at)))?;
    let by_key = |a: &([u64; 3], usize), b: &([u64; 3], usize)| {
        a.0.cmp(&b.0).then_with(|| keys[a.1].cmp(&keys[b.1])).then(a.1.cmp(&b.1))
    };
    if sorted.len() < ROWS_FOR_THREADS {
        sorted.sort_unstable_by(by_key);
    } else {
        sorted.par_sort_unstable_by(by_key);
    }
    // One pass in the order of memory is far quicker than a look at each pair of neighbours.
    let keys_decide =
        !try_each(facts.len(), |at| Ok(is_ordered_by_key(facts[0], facts[at])))?.contains(&false);
    let steps = try_each(sorted.len().saturating_sub(1), |at| {
        let [a, b] = [sorted[at], sorted[at + 1]];
        Ok(if keys_decide {
            a.0 != b.0 || keys[a.1] != keys[b.1]
        } else {
            order(facts[a.1], facts[b.1])?.is_ne()
        })
    })?;
    let (mut ranks, mut rank) = (vec![0; facts.len()], 0);
    for (&(_, at), is_after) in sorted.iter().skip(1).zip(steps) {
        rank += u32::from(is_after);
        ranks[at] = rank;
    }
    Ok((ranks, if facts.is_empty() { 0 } else { rank as usize + 1 }))
}

/// The error is the first position's, whichever thread meets one first.
fn try_each<T: Send>(count: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let shared = || (0..count).into_par_iter().map(|at| work(at).ok()).collect::<Option<_>>();
    (count >= ROWS_FOR_THREADS)
        .then(shared)
        .flatten()
        .map_or_else(|| (0..count).map(&work).collect(), Ok)
}

fn rank_numbers(numbers: &[f64]) -> (Vec<u32>, usize) {
    let mut sorted: Vec<(u64, u32)> =
        numbers.iter().map(|&value| ordered_bits(value)).zip(0..).collect();
    if sorted.len() < ROWS_FOR_THREADS {
        sorted.sort_unstable_by_key(|pair| pair.0);
    } else {
        sorted.par_sort_unstable_by_key(|pair| pair.0);
    }
    // Only floats that are a few steps apart can be tied, so the rest need not be looked up.
    let is_tied = |a: &(u64, u32), b: &(u64, u32)| {
        a.0 == b.0
            || (b.0 - a.0 < 16 && number::is_tied(numbers[a.1 as usize], numbers[b.1 as usize]))
    };
    let (mut ranks, mut count) = (vec![0; numbers.len()], 0);
    for tied in sorted.chunk_by(is_tied) {
        tied.iter().for_each(|&(_, row)| ranks[row as usize] = count);
        count += 1;
    }
    (ranks, count as usize)
}
