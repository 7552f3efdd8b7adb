//! `summarise`: a row of statistics for each group. Each statistic is worked out when it is first read.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::buckets::Buckets;
use crate::diagnostic::Result;
use crate::facts::{Column, Columns, Fact, List};
use crate::number::{statistics, student};

const STATISTICS: [&str; 8] = ["n", "mean", "sd", "median", "min", "max", "low", "high"];

struct Summary {
    names: Vec<String>,
    key: Vec<String>,
    /// The first row of each group.
    firsts: List,
    buckets: Buckets,
    columns: Vec<OnceLock<Result<Column>>>,
}

/// A key column keeps its name. A statistic of the same name goes after `value`, as in `accuracy_n`.
pub fn summarise(list: &List, key: Vec<String>, value: &str) -> Result<List> {
    let mut buckets = Buckets::new(list, &key, &list.numbers(Some(value))?)?;
    buckets.codes = Vec::new();
    let statistics = STATISTICS.map(|name| {
        if key.iter().any(|key| key == name) { format!("{value}_{name}") } else { name.to_owned() }
    });
    let names = [&key[..], &statistics].concat();
    let (firsts, columns) = (list.pick(buckets.firsts.clone()), vec![OnceLock::new(); names.len()]);
    Ok(List::of_rows(Arc::new(Summary { names, key, firsts, buckets, columns })))
}

impl Summary {
    fn statistic(&self, name: &str) -> Column {
        let mut reaches = BTreeMap::new();
        let compute = |numbers: &[f64]| match name {
            "n" => Some(numbers.len() as f64),
            "mean" => statistics::mean(numbers),
            "sd" => statistics::sd(numbers),
            "median" => statistics::median(numbers),
            "min" => numbers.iter().copied().reduce(f64::min),
            "max" => numbers.iter().copied().reduce(f64::max),
            _ => {
                let (sd, count) = (statistics::sd(numbers)?, numbers.len() as f64);
                let reach = reaches
                    .entry(numbers.len())
                    .or_insert_with(|| student::reach_of_95(count - 1.0));
                let half = *reach * sd / count.sqrt();
                Some(statistics::mean(numbers)? + if name == "low" { -half } else { half })
            }
        };
        let fact = |value: Option<f64>| {
            value.map_or(Fact::absent("one value has no spread"), Fact::from_cell)
        };
        Column::of_facts(self.buckets.iter().map(compute).map(fact).collect())
    }
}

impl Columns for Summary {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn row_count(&self) -> usize {
        self.firsts.len()
    }

    fn column(&self, index: usize) -> Result<Column> {
        let compute = || match index.checked_sub(self.key.len()) {
            Some(statistic) => Ok(self.statistic(STATISTICS[statistic])),
            None => self.firsts.column(&self.key[index]),
        };
        self.columns[index].get_or_init(compute).clone()
    }

    fn place(&self, row: usize) -> String {
        format!("the group of {}", self.firsts.place(row))
    }

    fn key(&self) -> &[String] {
        &self.key
    }

    fn depth(&self) -> usize {
        self.firsts.depth() + 1
    }
}
