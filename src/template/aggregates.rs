//! Filters over lists of facts: `mean`, `sd`, `median`, `best`, `summarise` and `rows`.

use std::collections::BTreeMap;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, State, Value};

use super::compare::is_tied;
use super::filters::checked;
use super::hooks::with_recorder;
use super::recorder::{Outcome, Recorder};
use super::values;
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{self, statistics};

type Statistic = fn(&[f64]) -> Option<f64>;

const STATISTICS: [(&str, Statistic); 3] =
    [("mean", statistics::mean), ("sd", statistics::sd), ("median", statistics::median)];

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    for (name, statistic) in STATISTICS {
        with_recorder!(
            environment.add_filter(name),
            recorder,
            |s, state: &State, list: Value, path: Option<&str>, named: Kwargs| {
                let path = path.or(named.get("attribute")?);
                named.assert_all_used()?;
                let numbers = numbers(s, state, &list, path)?;
                checked(s, || statistic(&numbers).ok_or_else(|| too_few(name, numbers.len())))
            }
        );
    }
    with_recorder!(
        environment.add_filter("best"),
        recorder,
        |s, state: &State, list: Value, path: Option<&str>, named: Kwargs| {
            let (path, lowest) =
                (path.or(named.get("attribute")?), named.get::<Option<bool>>("lowest")?);
            named.assert_all_used()?;
            let numbers = numbers(s, state, &list, path)?;
            checked(s, || {
                Ok(values::items(&list)?
                    .nth(best(&numbers, lowest == Some(true))?)
                    .unwrap_or_default())
            })
        }
    );
    with_recorder!(
        environment.add_filter("summarise"),
        recorder,
        |s, state: &State, list: Value, by: &str, path: &str| {
            let numbers = numbers(s, state, &list, Some(path))?;
            checked(s, || summarise(s, &list, by, &numbers))
        }
    );
    with_recorder!(
        environment.add_filter("rows"),
        recorder,
        |s, state: &State, record: Value, key: Option<&str>| {
            state.consume_fuel(record.len().unwrap_or(0) as u64 * 8)?;
            checked(s, || rows(&record, key.unwrap_or("name")))
        }
    );
}

fn numbers(
    recorder: &Recorder,
    state: &State,
    list: &Value,
    path: Option<&str>,
) -> Outcome<Vec<f64>> {
    let mut numbers = Vec::new();
    for item in checked(recorder, || values::items(list))? {
        state.consume_fuel(1)?;
        let number = || {
            values::number(
                &path.map_or(Ok(item.clone()), |path| values::attribute(recorder, &item, path))?,
            )
        };
        numbers.push(checked(recorder, number)?);
    }
    Ok(numbers)
}

fn too_few(name: &str, len: usize) -> Diagnostic {
    Diagnostic::untrue(format!("a list of {} has no `{name}`", number::counted(len, "number")))
        .hint("if the list was selected from another, check the spelling of what selects it")
}

fn best(numbers: &[f64], lowest: bool) -> Result<usize> {
    let top = numbers
        .iter()
        .copied()
        .reduce(if lowest { f64::min } else { f64::max })
        .ok_or_else(|| too_few("best", 0))?;
    match (0..numbers.len()).filter(|&index| is_tied(numbers[index], top)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        ref tied => Err(Diagnostic::untrue(format!(
            "there is no one best: {} items tie on {}",
            tied.len(),
            number::print(top)
        ))
        .hint("say that they tie, or rank them by something else")),
    }
}

/// One record for each value of `by`, in order of first appearance.
fn summarise(recorder: &Recorder, list: &Value, by: &str, numbers: &[f64]) -> Result<Value> {
    let mut positions = BTreeMap::new();
    let mut groups: Vec<(Value, Vec<f64>)> = Vec::new();
    for (item, &number) in values::items(list)?.zip(numbers) {
        let key = values::attribute(recorder, &item, by)?;
        let position = *positions.entry(key.clone()).or_insert(groups.len());
        if position == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[position].1.push(number);
    }
    let record = |(key, numbers): (Value, Vec<f64>)| {
        let mut fields = vec![(by, key), ("n", numbers.len().into())];
        fields.extend(
            STATISTICS
                .iter()
                .filter_map(|(name, statistic)| Some((*name, statistic(&numbers)?.into()))),
        );
        fields.push(("min", numbers.iter().copied().fold(f64::INFINITY, f64::min).into()));
        fields.push(("max", numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max).into()));
        Value::from_pairs(fields)
    };
    Ok(groups.into_iter().map(record).collect())
}

/// A record of records, as results are often saved, as a list with each one's name under `key`.
fn rows(record: &Value, key: &str) -> Result<Value> {
    if record.kind() != ValueKind::Map {
        return Err(Diagnostic::invalid(format!(
            "`rows` takes a record, but this is {}",
            values::kind(record)
        )));
    }
    let row = |(name, value): (Value, Value)| {
        let fields = if value.kind() == ValueKind::Map {
            values::entries(&value).collect()
        } else {
            vec![("value".into(), value)]
        };
        Value::from_pairs(std::iter::once((Value::from(key), name)).chain(fields))
    };
    Ok(values::entries(record).map(row).collect())
}
