//! One field of many rows.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Fact;
use crate::diagnostic::{Diagnostic, Result};
use crate::number;

#[derive(Clone)]
pub enum Column {
    /// NaN is an absent value, and an infinity is a fault.
    Numbers(Arc<Vec<f64>>),
    /// Each row's position among `values`, which may hold repeats, and some that no row uses.
    Coded { codes: Arc<Vec<u32>>, values: Arc<Vec<Fact>> },
}

/// A column's different values.
pub struct Groups {
    /// Each row's position among `keys`.
    pub codes: Vec<u32>,
    /// In order of first appearance. The rows that have no value share an absent key.
    pub keys: Vec<Fact>,
}

/// What tells one value from another.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Absent,
    Bool(bool),
    Integer(i128),
    Bits(u64),
    Text(&'a str),
    Json(String),
}

const UNSEEN: u32 = u32::MAX;

impl Column {
    pub fn of_facts(facts: Vec<Fact>) -> Self {
        Self::Coded { codes: Arc::new((0..facts.len() as u32).collect()), values: Arc::new(facts) }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Coded { codes, .. } => codes.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, row: usize) -> Fact {
        match self {
            Self::Numbers(numbers) if numbers[row].is_nan() => Fact::absent("its cell is empty"),
            Self::Numbers(numbers) if numbers[row].is_infinite() => Fact::fault(
                Diagnostic::invalid("this value is not a finite number")
                    .hint("mend the run that wrote it, or name its column in `text` to print it"),
            ),
            Self::Numbers(numbers) => Fact::from_cell(numbers[row]),
            Self::Coded { codes, values } => values[codes[row] as usize].clone(),
        }
    }

    pub fn pick(&self, rows: &[u32]) -> Self {
        fn pick<T: Copy>(all: &[T], rows: &[u32]) -> Arc<Vec<T>> {
            Arc::new(rows.iter().map(|&row| all[row as usize]).collect())
        }
        match self {
            Self::Numbers(numbers) => Self::Numbers(pick(numbers, rows)),
            Self::Coded { codes, values } => {
                Self::Coded { codes: pick(codes, rows), values: Arc::clone(values) }
            }
        }
    }

    /// This column's rows, and then another's.
    pub fn followed_by(&self, other: &Self) -> Self {
        let coded = |column: &Self| match column {
            Self::Coded { codes, values } => (Arc::clone(codes), Arc::clone(values)),
            Self::Numbers(numbers) => {
                let rows = 0..numbers.len();
                (
                    Arc::new(rows.clone().map(|row| row as u32).collect()),
                    Arc::new(rows.map(|row| column.get(row)).collect()),
                )
            }
        };
        if let (Self::Numbers(own), Self::Numbers(others)) = (self, other) {
            return Self::Numbers([&own[..], others].concat().into());
        }
        let ((codes, values), (more_codes, more_values)) = (coded(self), coded(other));
        let more_codes = more_codes.iter().map(|code| code + values.len() as u32);
        Self::Coded {
            codes: Arc::new(codes.iter().copied().chain(more_codes).collect()),
            values: [&values[..], &more_values].concat().into(),
        }
    }

    /// A yes counts as 1 and a no as 0. The error is the first row that holds no number.
    pub fn numbers(&self) -> std::result::Result<Arc<Vec<f64>>, usize> {
        let numbers = self.numbers_with_gaps()?;
        numbers.iter().position(|value| value.is_nan()).map_or(Ok(numbers), Err)
    }

    /// As `numbers`, with NaN for an absent value.
    pub fn numbers_with_gaps(&self) -> std::result::Result<Arc<Vec<f64>>, usize> {
        let number = |fact: &Fact| match fact.plain() {
            Fact::Absent(_) => f64::NAN,
            Fact::Bool(value) => f64::from(*value),
            other => other.as_f64().unwrap_or(f64::INFINITY),
        };
        let numbers = match self {
            Self::Numbers(numbers) => Arc::clone(numbers),
            Self::Coded { codes, values } => {
                Arc::new(codes.iter().map(|&code| number(&values[code as usize])).collect())
            }
        };
        numbers.iter().position(|value| value.is_infinite()).map_or(Ok(numbers), Err)
    }

    /// Numbers that differ only by rounding are one value, and text keeps its case.
    pub fn groups(&self) -> Result<Groups> {
        let mut keys = Vec::new();
        let mut add = |key: Fact| {
            keys.push(key);
            keys.len() as u32 - 1
        };
        let codes = match self {
            // Seeds, epochs and ids are small whole numbers, which can be looked up by their value.
            Self::Numbers(numbers)
                if numbers.iter().all(|&value| {
                    f64::from(value as u32) == value && (value as usize) < 2 * numbers.len()
                }) =>
            {
                let mut known = vec![0; 2 * numbers.len()];
                let code = |&value: &f64| {
                    let known = &mut known[value as usize];
                    if *known == 0 {
                        *known = 1 + add(Fact::Integer((value as u32).into()));
                    }
                    *known - 1
                };
                numbers.iter().map(code).collect()
            }
            Self::Numbers(numbers) => {
                let (mut seen, mut last) = (FxHashMap::default(), None);
                let code = |(row, value): (usize, &f64)| {
                    let bits =
                        number::hash_key(if value.is_nan() { f64::NAN } else { value + 0.0 });
                    let code = match last {
                        Some((last_bits, code)) if last_bits == bits => code,
                        _ => *seen.entry(bits).or_insert_with(|| add(self.get(row))),
                    };
                    last.insert((bits, code)).1
                };
                numbers.iter().enumerate().map(code).collect()
            }
            Self::Coded { codes, values } => {
                let (mut seen, mut known) = (FxHashMap::default(), vec![UNSEEN; values.len()]);
                seen.reserve(values.len().min(codes.len()));
                let mut recoded = Vec::with_capacity(codes.len());
                for &code in codes.iter() {
                    let (known, value) = (&mut known[code as usize], &values[code as usize]);
                    if *known == UNSEEN {
                        *known =
                            *seen.entry(identity(value)?).or_insert_with(|| add(value.clone()));
                    }
                    recoded.push(*known);
                }
                recoded
            }
        };
        keys.iter().filter(|key| !key.is_absent()).try_for_each(|key| key.usable().map(drop))?;
        Ok(Groups { codes, keys }.without_noise())
    }
}

impl Groups {
    fn without_noise(mut self) -> Self {
        if !self.keys.iter().any(|key| matches!(key.plain(), Fact::Number(_))) {
            return self;
        }
        let numbered = self.keys.iter().enumerate();
        let mut numbers: Vec<_> =
            numbered.filter_map(|(at, key)| Some((key.as_f64()?, at))).collect();
        numbers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut first: Vec<usize> = (0..self.keys.len()).collect();
        let is_noise = |a: &(f64, usize), b: &(f64, usize)| a.0 != b.0 && number::is_tied(a.0, b.0);
        for tied in numbers.chunk_by(is_noise).filter(|tied| tied.len() > 1) {
            let earliest = tied.iter().map(|(_, at)| *at).min().unwrap_or_default();
            tied.iter().for_each(|(_, at)| first[*at] = earliest);
        }
        let (mut keys, mut recoded) = (Vec::new(), Vec::new());
        for (at, key) in self.keys.into_iter().enumerate() {
            recoded.push(if first[at] == at { keys.len() as u32 } else { recoded[first[at]] });
            keys.extend((first[at] == at).then_some(key));
        }
        self.codes.iter_mut().for_each(|code| *code = recoded[*code as usize]);
        Self { codes: self.codes, keys }
    }

    /// Each row's combination of several columns' values, numbered in order of first appearance,
    /// and the first row of each combination.
    pub fn combine(parts: &[Self], rows: usize) -> (Vec<u32>, Vec<u32>) {
        let (mut codes, mut firsts) = (vec![0u32; rows], vec![0; rows.min(1)]);
        for part in parts {
            let (width, cells) = (part.keys.len(), firsts.len().saturating_mul(part.keys.len()));
            // A table of every combination is quicker than a hash, while it is small.
            let mut table = vec![UNSEEN; if cells <= 4 * rows { cells } else { 0 }];
            let mut seen = FxHashMap::default();
            firsts.clear();
            for (row, (code, &own)) in codes.iter_mut().zip(&part.codes).enumerate() {
                let cell = *code as usize * width + own as usize;
                let known =
                    table.get_mut(cell).unwrap_or_else(|| seen.entry(cell).or_insert(UNSEEN));
                if *known == UNSEEN {
                    *known = firsts.len() as u32;
                    firsts.push(row as u32);
                }
                *code = *known;
            }
        }
        (codes, firsts)
    }
}

fn identity(fact: &Fact) -> Result<Identity<'_>> {
    Ok(match fact.plain() {
        Fact::Absent(_) => Identity::Absent,
        Fact::Bool(value) => Identity::Bool(*value),
        Fact::Integer(value) => Identity::Integer(*value),
        Fact::Number(value) if value.fract() == 0.0 && value.abs() < 1e38 => {
            Identity::Integer(*value as i128)
        }
        Fact::Number(value) => Identity::Bits(value.to_bits()),
        Fact::Text(text) => Identity::Text(text),
        _ => Identity::Json(super::json(fact, &mut super::JsonBudget::default())?.to_string()),
    })
}
