//! Filters on random tables, with mixed columns, odd keys and missing cells, against a plain implementation.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::write_ups::on_file;

const KEYS: [&str; 7] = ["acc,none", "a.b", "n", "mean", "two words", "é", "0"];

/// Each filter gives row ids, or a number. `K` stands for a column's name.
const FILTERS: [&str; 10] = [
    "sort(attribute=K) | map(attribute='id')",
    "sort(attribute=K, reverse=true) | map(attribute='id')",
    "unique(attribute=K) | map(attribute='id')",
    "selectattr(K, 'defined') | map(attribute='id')",
    "selectattr(K, 'ge', 1) | map(attribute='id')",
    "where({K: [1]}) | map(attribute='id')",
    "max(attribute=K) | attr('id')",
    "sum(attribute=K)",
    "median(K)",
    "summarise(K, 'id') | map(attribute='max')",
];

/// What each filter gives, or `None` where it must be refused.
fn expected(filter: usize, cells: &[Value]) -> Option<Value> {
    let ids = |keep: &dyn Fn(usize) -> bool| {
        json!((0..cells.len()).filter(|&id| keep(id)).collect::<Vec<_>>())
    };
    let numbers: Option<Vec<f64>> = cells.iter().map(Value::as_f64).collect();
    let is_whole = !cells.contains(&Value::Null);
    // Words go by the alphabet, and then by their case.
    let ranks: Option<Vec<(i64, String, &str)>> = match &numbers {
        Some(numbers) => {
            Some(numbers.iter().map(|number| ((number * 4.0) as i64, String::new(), "")).collect())
        }
        None => cells
            .iter()
            .map(|cell| Some((0, cell.as_str()?.to_lowercase(), cell.as_str()?)))
            .collect(),
    };
    let is_first = |id: usize| !cells[..id].contains(&cells[id]);
    Some(match filter {
        0 | 1 => {
            let (ranks, mut order) = (ranks?, (0..cells.len()).collect::<Vec<_>>());
            order.sort_by(|&a, &b| {
                if filter == 0 { ranks[a].cmp(&ranks[b]) } else { ranks[b].cmp(&ranks[a]) }
            });
            json!(order)
        }
        2 => is_whole.then(|| ids(&is_first))?,
        3 => ids(&|id| !cells[id].is_null()),
        4 => numbers.map(|numbers| ids(&|id| numbers[id] >= 1.0))?,
        5 => cells.contains(&json!(1)).then(|| ids(&|id| cells[id] == json!(1)))?,
        6 => ranks
            .map(|ranks| json!(ranks.iter().position(|rank| Some(rank) == ranks.iter().max())))?,
        7 => json!(numbers?.iter().sum::<f64>()),
        8 => {
            let mut sorted = numbers?;
            sorted.sort_by(f64::total_cmp);
            json!((sorted[sorted.len() / 2] + sorted[(sorted.len() - 1) / 2]) / 2.0)
        }
        _ => {
            let last = |id: usize| cells.iter().rposition(|cell| *cell == cells[id]);
            is_whole.then(|| {
                json!((0..cells.len()).filter(|&id| is_first(id)).map(last).collect::<Vec<_>>())
            })?
        }
    })
}

#[test]
fn filters_agree_with_a_plain_implementation() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut pick = |choices: usize| random.next_u32() as usize % choices;
    let pool = [
        json!(1),
        json!(-2),
        json!(0.25),
        json!(7.5),
        json!("ab"),
        json!("Ab"),
        json!("b c"),
        Value::Null,
    ];
    let (mut answered, mut refused) = (0, 0);
    for case in 0..40 {
        let (key, kinds) =
            (KEYS[pick(KEYS.len())], [0..4, 0..2, 4..7, 0..7, 0..8][case % 5].clone());
        let cells: Vec<Value> =
            (0..1 + pick(9)).map(|_| pool[kinds.start + pick(kinds.len())].clone()).collect();
        let rows: Vec<Value> =
            cells.iter().enumerate().map(|(id, cell)| json!({ "id": id, key: cell })).collect();
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        let project = match case % 2 {
            0 => on_file("r.json", &json!(rows).to_string(), ""),
            _ => on_file("r.jsonl", &lines, ""),
        };
        for (index, filter) in FILTERS.iter().enumerate() {
            let expression = format!("facts.r | {}", filter.replace('K', &format!("'{key}'")));
            let run = project.run(&["facts", "templates/study.md", &expression]);
            let Some(expected) = expected(index, &cells) else {
                assert!(matches!(run.code, Some(1 | 2)), "{expression}\n{lines}{run:?}");
                refused += 1;
                continue;
            };
            assert_eq!(run.code, Some(0), "{expression}\n{lines}{}", run.stderr);
            let found: Value = serde_json::from_str(&run.stdout).unwrap();
            let is_same =
                found == expected || (found.is_number() && found.as_f64() == expected.as_f64());
            assert!(is_same, "{expression}\n{lines}found {found}, expected {expected}");
            answered += 1;
        }
    }
    assert!(answered > 200 && refused > 50, "{answered} and {refused}");
}
