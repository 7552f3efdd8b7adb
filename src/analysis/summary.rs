//! `summarise`: a row of statistics for each group. Each statistic is worked out when it is first read.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::buckets::{Buckets, combinations, pooled_keys};
use super::sort::ROWS_FOR_THREADS;
use crate::diagnostic::Result;
use crate::facts::{Column, Columns, Fact, List};
use crate::number::{self, statistics, student};
use crate::text;

const STATISTICS: [&str; 8] = ["n", "mean", "sd", "median", "min", "max", "low", "high"];
const MEAN: usize = 1;
const SD: usize = 2;

struct Summary {
    names: Vec<String>,
    key: Vec<String>,
    value: String,
    pooled: List,
    pooled_keys: OnceLock<Result<Vec<String>>>,
    /// The first row of each group.
    firsts: List,
    buckets: Buckets,
    are_shares: bool,
    columns: Vec<OnceLock<Result<Column>>>,
}

/// A key column keeps its name. A statistic of the same name goes after `value`, as in `accuracy_n`.
pub fn summarise(list: &List, key: Vec<String>, value: &str, column: &Column) -> Result<List> {
    let are_shares = !column.is_empty() && column.get(0).averages_to_share();
    let mut buckets = Buckets::new(list, &key, &list.numbers_of(column, Some(value))?)?;
    buckets.codes = Vec::new();
    let statistics = STATISTICS.map(|name| {
        if key.iter().any(|key| key == name) { format!("{value}_{name}") } else { name.to_owned() }
    });
    let names = [&key[..], &statistics].concat();
    let (firsts, columns) = (list.pick(buckets.firsts.clone()), vec![OnceLock::new(); names.len()]);
    Ok(List::of_rows(Arc::new(Summary {
        names,
        key,
        value: value.to_owned(),
        pooled: list.clone(),
        pooled_keys: OnceLock::new(),
        firsts,
        buckets,
        are_shares,
        columns,
    })))
}

impl Summary {
    fn statistic(&self, name: &str) -> Result<Column> {
        let values = match name {
            "n" => self.of_each(|numbers| Some(numbers.len() as f64)),
            "mean" => self.of_each(statistics::mean),
            "sd" => self.of_each(statistics::sd),
            "median" => self.of_each(statistics::median),
            "min" => self.of_each(|numbers| numbers.iter().copied().reduce(f64::min)),
            "max" => self.of_each(|numbers| numbers.iter().copied().reduce(f64::max)),
            _ => self.interval_end(if name == "low" { -1.0 } else { 1.0 })?,
        };
        let fact = |value: Option<f64>| {
            let fact = value.map_or(Fact::absent("one value has no spread"), Fact::from_cell);
            fact.share_if(self.are_shares && name != "n")
        };
        Ok(Column::of_facts(values.into_iter().map(fact).collect()))
    }

    fn of_each(&self, statistic: fn(&[f64]) -> Option<f64>) -> Vec<Option<f64>> {
        if self.buckets.rows() < ROWS_FOR_THREADS {
            return self.buckets.iter().map(statistic).collect();
        }
        let groups = (0..self.row_count()).into_par_iter();
        groups.map(|group| statistic(self.buckets.get(group))).collect()
    }

    /// From the columns of means and deviations, which are worked out only once.
    fn interval_end(&self, side: f64) -> Result<Vec<Option<f64>>> {
        let (means, sds) = (self.column(self.key.len() + MEAN)?, self.column(self.key.len() + SD)?);
        let mut reaches = BTreeMap::new();
        let end = |(group, numbers): (usize, &[f64])| {
            // An overflow in either carries over.
            let of = |column: &Column| match column.get(group) {
                Fact::Fault(_) => Some(f64::INFINITY),
                fact => fact.as_f64(),
            };
            let (sd, count) = (of(&sds)?, numbers.len() as f64);
            let reach =
                reaches.entry(numbers.len()).or_insert_with(|| student::reach_of_95(count - 1.0));
            Some(of(&means)? + side * (*reach * sd / count.sqrt()))
        };
        Ok(self.buckets.iter().enumerate().map(end).collect())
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
            Some(statistic) => self.statistic(STATISTICS[statistic]),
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

    fn pooling(&self, rows: &List) -> Result<Option<String>> {
        if self.pooled.key().is_empty() {
            return Ok(None);
        }
        let over = self.pooled_keys.get_or_init(|| {
            let (codes, firsts) = combinations(&self.pooled, &self.key)?;
            pooled_keys(&self.pooled, &codes, &firsts)
        });
        let over = over.clone()?;
        let counts = rows.numbers(Some(&self.names[self.key.len()]))?;
        let [least, most] = [f64::min, f64::max]
            .map(|pick| counts.iter().copied().reduce(pick).unwrap_or_default() as usize);
        let from =
            if least < most { format!("{} to ", number::count(least)) } else { String::new() };
        let (values, name) = (number::counted(most, "value"), self.value.replace('_', " "));
        Ok((!over.is_empty() && most > 1).then(|| {
            format!("Each row summarises {from}{values} of {name}, over {}.", text::list(&over))
        }))
    }

    fn depth(&self) -> usize {
        self.firsts.depth() + 1
    }
}
