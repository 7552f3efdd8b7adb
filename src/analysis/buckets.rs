//! A column's numbers, grouped by the values of other columns.

use super::sort::gather;
use crate::diagnostic::Result;
use crate::facts::{Groups, List};

/// Groups are in order of first appearance.
pub struct Buckets {
    /// Each row's group.
    pub codes: Vec<u32>,
    /// The first row of each group.
    pub firsts: Vec<u32>,
    numbers: Vec<f64>,
    starts: Vec<u32>,
}

impl Buckets {
    pub fn new(list: &List, keys: &[String], numbers: &[f64]) -> Result<Self> {
        let (codes, firsts) = combinations(list, keys)?;
        let (numbers, starts) =
            gather(codes.iter().copied(), firsts.len(), numbers.iter().copied());
        Ok(Self { codes, firsts, numbers, starts })
    }

    pub fn rows(&self) -> usize {
        self.numbers.len()
    }

    /// Never empty.
    pub fn get(&self, group: usize) -> &[f64] {
        &self.numbers[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.firsts.len()).map(|group| self.get(group))
    }
}

/// Each row's combination of some columns' values, and the first row of each combination.
pub fn combinations(list: &List, keys: &[String]) -> Result<(Vec<u32>, Vec<u32>)> {
    let groups = |key: &String| list.groups_of(&list.column(key)?, Some(key));
    let mut parts = keys.iter().map(groups).collect::<Result<Vec<_>>>()?;
    let [only] = &mut parts[..] else { return Ok(Groups::combine(&parts, list.len())) };
    // One column's codes are in order of first appearance already.
    let mut rows = only.codes.iter().zip(0..);
    let first = |key| rows.find(|(code, _)| **code == key).map(|(_, row)| row);
    let firsts = (0..only.keys.len() as u32).filter_map(first).collect();
    Ok((std::mem::take(&mut only.codes), firsts))
}

/// A row's values in some columns, for a message: `dataset = "iris", seed = 3`.
pub fn name_row(list: &List, keys: &[String], row: usize) -> Result<String> {
    let row = list.pick(vec![row as u32]);
    let named = |key: &String| Ok(format!("{key} = {}", row.column(key)?.get(0).quoted()));
    Ok(keys.iter().map(named).collect::<Result<Vec<_>>>()?.join(", "))
}

/// The declared key columns that differ within a group, and so are pooled over.
pub fn pooled_keys(list: &List, codes: &[u32], firsts: &[u32]) -> Result<Vec<String>> {
    let mut pooled = Vec::new();
    for key in list.key() {
        let own = list.column(key)?.groups()?.codes;
        if own
            .iter()
            .zip(codes)
            .any(|(value, &group)| *value != own[firsts[group as usize] as usize])
        {
            pooled.push(key.clone());
        }
    }
    Ok(pooled)
}
