//! One epoch: each row is shown to the perceptron once.

use super::rule::Perceptron;
use super::space::{Number, Scorer, Space, State};
use super::{Overflow, Plan, Rule};
use crate::data::random::{Purpose, Random};

/// Shuffled rows are copied into blocks of about this many values. The copy waits for many cache
/// misses at once, where training would wait for each in turn.
const BLOCK_VALUES: usize = 2048;

/// Runs epochs, and remembers the updates of the latest.
pub struct Pass<N> {
    rule: Rule,
    shuffle: Option<u64>,
    /// The rows in the order shown. Empty without a shuffle.
    order: Vec<u32>,
    /// Where in that order the updates came.
    updates: Vec<u32>,
    block_values: Vec<N>,
    block_labels: Vec<bool>,
}

impl<N: Number> Pass<N> {
    pub fn new(plan: &Plan) -> Self {
        Self {
            rule: plan.rule,
            shuffle: plan.shuffle,
            order: Vec::new(),
            updates: Vec::new(),
            block_values: Vec::new(),
            block_labels: Vec::new(),
        }
    }

    /// Moves `state` from the start of an epoch, counted from 0, to its end.
    pub fn run<S: Space<Number = N>>(
        &mut self,
        space: &S,
        state: &mut State<N>,
        epoch: usize,
    ) -> Result<(), Overflow> {
        let (values, labels) = (space.values(), space.rows().labels());
        let features = state.weights.len();
        let mut perceptron = perceptron(space, state, self.rule)?;
        self.updates.clear();
        if let Some(seed) = self.shuffle {
            self.order.clear();
            self.order.extend(0..labels.len() as u32);
            Random::new(seed, Purpose::Epoch(epoch)).shuffle(&mut self.order);
            let block_rows = BLOCK_VALUES.div_ceil(features);
            for (first, rows) in (0..).step_by(block_rows).zip(self.order.chunks(block_rows)) {
                self.block_values.clear();
                self.block_labels.clear();
                for &row in rows {
                    self.block_values
                        .extend_from_slice(&values[row as usize * features..][..features]);
                    self.block_labels.push(labels[row as usize]);
                }
                show(
                    &mut perceptron,
                    &self.block_values,
                    &self.block_labels,
                    first,
                    &mut self.updates,
                )?;
            }
        } else {
            show(&mut perceptron, values, labels, 0, &mut self.updates)?;
        }
        state.bias = perceptron.bias;
        Ok(())
    }

    pub fn mistakes(&self) -> usize {
        self.updates.len()
    }

    /// For one of the epoch's updates: how many rows were shown before it, and its row.
    pub fn update(&self, index: usize) -> (usize, usize) {
        let position = self.updates[index] as usize;
        (position, self.order.get(position).map_or(position, |&row| row as usize))
    }

    /// Makes one of the epoch's updates again, on the `state` that came before it.
    pub fn repeat_update<S: Space<Number = N>>(
        &self,
        space: &S,
        state: &mut State<N>,
        scorer: S::Scorer,
        index: usize,
    ) -> Result<(), Overflow> {
        let ((_, row), features) = (self.update(index), state.weights.len());
        let y = N::LABELS[usize::from(space.rows().labels()[row])];
        let mut perceptron = Perceptron {
            weights: &mut state.weights,
            bias: state.bias,
            rate: space.rate(),
            rule: self.rule,
            scorer,
        };
        perceptron.learn(&space.values()[row * features..][..features], y)?;
        state.bias = perceptron.bias;
        Ok(())
    }
}

fn perceptron<'a, S: Space>(
    space: &S,
    state: &'a mut State<S::Number>,
    rule: Rule,
) -> Result<Perceptron<'a, S::Number, S::Scorer>, Overflow> {
    let scorer = space.scorer(state)?;
    Ok(Perceptron {
        weights: &mut state.weights,
        bias: state.bias,
        rate: space.rate(),
        rule,
        scorer,
    })
}

/// Shows rows in order, and records where the updates came, counting from `first`.
fn show<N: Number, S: Scorer<N>>(
    perceptron: &mut Perceptron<N, S>,
    values: &[N],
    labels: &[bool],
    first: u32,
    updates: &mut Vec<u32>,
) -> Result<(), Overflow> {
    let rows = values.chunks_exact(perceptron.weights.len()).zip(labels);
    for (position, (x, &label)) in (first..).zip(rows) {
        if perceptron.learn(x, N::LABELS[usize::from(label)])? {
            updates.push(position);
        }
    }
    Ok(())
}

/// How many rows a line predicts wrongly.
pub fn misclassified<S: Space>(space: &S, state: &State<S::Number>) -> Result<usize, Overflow> {
    let scorer = space.scorer(state)?;
    let mut wrong = 0;
    for (x, &label) in space.values().chunks_exact(state.weights.len()).zip(space.rows().labels()) {
        let score = scorer.score(&state.weights, state.bias, x)?;
        wrong += usize::from((score >= S::Number::ZERO) != label);
    }
    Ok(wrong)
}
