//! The values of printed expressions, as the manifest and `report facts` give them.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::markdown::Fills;
use crate::template::tree::Tree;

/// In source order. An expression that printed again, as one in a loop does, has `#2`, `#3` and so on after it.
pub fn by_expression<'a>(
    tree: &Tree,
    printed: impl Iterator<Item = (usize, &'a Value)>,
) -> Map<String, Value> {
    let mut printed: Vec<_> = printed.collect();
    printed.sort_by_key(|(expression, _)| (tree.spans[*expression].start, *expression));
    let (mut facts, mut uses) = (Map::new(), BTreeMap::new());
    for prints in printed.chunk_by(|a, b| a.0 == b.0) {
        let key = key(tree, prints[0].0);
        if let [(_, value)] = prints
            && facts.get(&key) == Some(*value)
        {
            continue;
        }
        for (_, value) in prints {
            let count = uses.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
            facts.insert(
                if *count == 1 { key.clone() } else { format!("{key} #{count}") },
                (*value).clone(),
            );
        }
    }
    facts
}

/// An expression as written, up to its caption, since rewording that changes no fact.
pub fn key(tree: &Tree, expression: usize) -> String {
    let written = tree.written(expression);
    let ends =
        [", caption=", ",caption=", ", caption =", ",caption ="].map(|mark| written.find(mark));
    ends.into_iter().flatten().min().map_or(written.clone(), |end| format!("{})", &written[..end]))
}

/// Replaces what `describe` and the like left in a value with their text.
pub fn fill_in(value: &mut Value, fills: &Fills) {
    match value {
        Value::String(text) => *text = fills.plain(text),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_in(item, fills)),
        Value::Object(fields) => fields.values_mut().for_each(|field| fill_in(field, fills)),
        _ => {}
    }
}
