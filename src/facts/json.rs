//! Facts as JSON. A list is whole or refused.

use serde_json::Value as Json;

use super::{Fact, path_to};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

#[derive(Default)]
pub struct JsonBudget {
    spent: usize,
    passes_over_faults: bool,
}

impl JsonBudget {
    /// For a listing that nobody asked for by name, where a value that cannot be read is `null`.
    pub fn for_listing() -> Self {
        Self { spent: 0, passes_over_faults: true }
    }

    fn spend(&mut self, values: usize) -> Result<()> {
        self.check(values)?;
        self.spent += values;
        Ok(())
    }

    fn check(&self, values: usize) -> Result<()> {
        if self.spent.saturating_add(values) <= limits::JSON_VALUES {
            return Ok(());
        }
        Err(Diagnostic::invalid(format!(
            "this is past the limit of {} values",
            number::count(limits::JSON_VALUES)
        ))
        .hint("ask for a part of it, as in `rows[:100]`, or for its `| length`"))
    }
}

/// A record leaves out its absent facts, and its costly ones.
pub fn json(fact: &Fact, budget: &mut JsonBudget) -> Result<Json> {
    budget.spend(1)?;
    Ok(match fact {
        Fact::Bool(value) => (*value).into(),
        Fact::Integer(value) => serde_json::Number::from_i128(*value)
            .map_or_else(|| value.to_string().into(), Json::Number),
        Fact::Number(value) => (*value).into(),
        Fact::Text(text) => {
            budget.spend(text.len() / 32)?;
            (**text).into()
        }
        Fact::Meant(meant) => json(&meant.0, budget)?,
        Fact::Fault(_) if budget.passes_over_faults => Json::Null,
        Fact::Fault(problem) => return Err((**problem).clone()),
        Fact::Absent(_) => Json::Null,
        Fact::List(list) => {
            let (before, mut items) = (budget.spent, Vec::new());
            for index in 0..list.len() {
                items.push(json(&list.get(index)?, budget)?);
                // Items are alike, so the first few show whether the whole is far too large.
                if index == 9 {
                    budget.check((budget.spent - before).saturating_mul(list.len()) / 20)?;
                }
            }
            Json::Array(items)
        }
        Fact::Record(record) => {
            let mut fields = serde_json::Map::new();
            for name in record.names().into_iter().filter(|name| !record.is_costly(name)) {
                match record.get(name).transpose()? {
                    Some(fact) if !fact.is_absent() => {
                        drop(fields.insert(name.to_owned(), json(&fact, budget)?))
                    }
                    _ => {}
                }
            }
            Json::Object(fields)
        }
    })
}

/// The single values under a fact, by path, as far as they are cheap, few and wanted.
pub fn leaves(
    path: &str,
    fact: &Fact,
    is_wanted: &dyn Fn(&str, &Fact) -> bool,
    found: &mut Vec<(String, Json)>,
) {
    const MOST: usize = 3_000;
    match fact.plain() {
        _ if found.len() > MOST || !is_wanted(path, fact) => {}
        Fact::Record(record) => {
            for name in record.names().into_iter().filter(|name| !record.is_costly(name)).take(MOST)
            {
                if let Some(Ok(fact)) = record.get(name) {
                    leaves(&path_to(path, name), &fact, is_wanted, found);
                }
            }
        }
        Fact::List(list) if list.len() <= 12 => {
            for (index, item) in
                (0..list.len()).filter_map(|index| Some((index, list.get(index).ok()?)))
            {
                leaves(&format!("{path}[{index}]"), &item, is_wanted, found);
            }
        }
        Fact::List(_) | Fact::Absent(_) => {}
        _ => found
            .extend(json(fact, &mut JsonBudget::default()).map(|value| (path.to_owned(), value))),
    }
}
