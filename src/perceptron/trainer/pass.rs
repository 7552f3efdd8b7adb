//! One epoch: each row is shown to the perceptron once.

use fearless_simd::{Level, Simd, dispatch};

use super::screen::Screen;
use super::space::{Space, State};
use super::{Overflow, Plan, Rule};
use crate::perceptron::arithmetic::{Number, Scorer};
use crate::perceptron::data::random::{Random, Stream};
use crate::perceptron::rule::Perceptron;

/// Shuffled rows are copied into blocks of about this many values. The copy waits for many cache
/// misses at once, where training would wait for each in turn.
const BLOCK_VALUES: usize = 2048;
/// A row of this many values is quicker to read where it lies.
const LONG_ROW: usize = 256;

/// Runs epochs, and remembers the updates of the latest.
pub struct Pass<N> {
    rule: Rule,
    shuffle: Option<u64>,
    /// The rows in the order shown. Empty without a shuffle.
    order: Vec<u32>,
    /// Where in that order the updates came.
    updates: Vec<u32>,
    pub product_cost: u64,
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
            product_cost: 0,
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
        let (rule, rate, scorer) = (self.rule, space.rate(), space.scorer(state)?);
        let (values, labels) = (space.values(), space.rows().labels());
        let earlier_mistakes = self.mistakes();
        self.updates.clear();
        self.product_cost = scorer.product_cost();
        let Some(seed) = self.shuffle else {
            let block = Block { rule, rate, scorer, values, labels, first: 0 };
            return match space.screen(epoch, earlier_mistakes) {
                Some(screen) => {
                    dispatch!(Level::new(), simd => block.show_suspects(simd, screen, state, &mut self.updates))
                }
                None => block.show(state, &mut self.updates),
            };
        };

        self.order.clear();
        self.order.extend(0..labels.len() as u32);
        Random::new(seed, Stream::Epoch(epoch)).shuffle(&mut self.order);
        let features = state.weights.len();
        let block_rows = if features < LONG_ROW { BLOCK_VALUES / features } else { 1 };
        for (first, rows) in (0..).step_by(block_rows).zip(self.order.chunks(block_rows)) {
            self.block_labels.clear();
            self.block_labels.extend(rows.iter().map(|&row| labels[row as usize]));
            let values = if let &[row] = rows {
                space.x(row as usize)
            } else {
                self.block_values.clear();
                rows.iter()
                    .for_each(|&row| self.block_values.extend_from_slice(space.x(row as usize)));
                &self.block_values
            };
            let block = Block { rule, rate, scorer, values, labels: &self.block_labels, first };
            block.show(state, &mut self.updates)?;
        }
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
        let (_, row) = self.update(index);
        let (values, labels) = (space.x(row), &space.rows().labels()[row..=row]);
        let block = Block { rule: self.rule, rate: space.rate(), scorer, values, labels, first: 0 };
        block.show(state, &mut Vec::new())
    }
}

/// Rows that follow each other in an epoch, and how to learn from them.
#[derive(Clone, Copy)]
struct Block<'a, N, S> {
    rule: Rule,
    rate: N,
    scorer: S,
    values: &'a [N],
    labels: &'a [bool],
    /// How many rows the epoch has shown before these.
    first: u32,
}

impl<N: Number, S: Scorer<N>> Block<'_, N, S> {
    /// Shows each row, and records where the updates came. Every arm runs the same loop, compiled
    /// for this processor and, where they are few, for this number of features.
    fn show(self, state: &mut State<N>, updates: &mut Vec<u32>) -> Result<(), Overflow> {
        dispatch!(Level::new(), simd => match state.weights.len() {
            1 => self.show_narrow::<1>(simd, state, updates),
            2 => self.show_narrow::<2>(simd, state, updates),
            3 => self.show_narrow::<3>(simd, state, updates),
            4 => self.show_narrow::<4>(simd, state, updates),
            5 => self.show_narrow::<5>(simd, state, updates),
            6 => self.show_narrow::<6>(simd, state, updates),
            7 => self.show_narrow::<7>(simd, state, updates),
            _ => self.show_to(simd, &mut state.weights, &mut state.bias, updates),
        })
    }

    /// Holds the weights in registers.
    #[inline(always)]
    fn show_narrow<const FEATURES: usize>(
        self,
        simd: impl Simd,
        state: &mut State<N>,
        updates: &mut Vec<u32>,
    ) -> Result<(), Overflow> {
        let mut weights = [N::ZERO; FEATURES];
        weights.copy_from_slice(&state.weights);
        self.show_to(simd, &mut weights, &mut state.bias, updates)?;
        state.weights.copy_from_slice(&weights);
        Ok(())
    }

    #[inline(always)]
    fn show_to(
        self,
        simd: impl Simd,
        weights: &mut [N],
        bias: &mut N,
        updates: &mut Vec<u32>,
    ) -> Result<(), Overflow> {
        let Self { rule, rate, scorer, values, labels, first } = self;
        let ys = ys();
        let rows = values.chunks_exact(weights.len()).zip(labels);
        let mut perceptron = Perceptron { weights, bias: *bias, rate, rule, scorer, simd };
        for (position, (x, &label)) in (first..).zip(rows) {
            if perceptron.learn(x, ys[usize::from(label)])? {
                updates.push(position);
            }
        }
        *bias = perceptron.bias;
        Ok(())
    }

    /// Like `show`, without the rows that `screen` proves to be no mistake.
    #[inline(always)]
    fn show_suspects(
        self,
        simd: impl Simd,
        screen: &Screen,
        state: &mut State<N>,
        updates: &mut Vec<u32>,
    ) -> Result<(), Overflow> {
        let Self { rule, rate, scorer, values, labels, .. } = self;
        let (ys, features) = (ys(), state.weights.len());
        let mut perceptron =
            Perceptron { weights: &mut state.weights, bias: state.bias, rate, rule, scorer, simd };
        let mut suspects = screen.suspects(simd);
        while let Some(row) = suspects.next(perceptron.weights, perceptron.bias) {
            let x = &values[row * features..][..features];
            if perceptron.learn(x, ys[usize::from(labels[row])])? {
                updates.push(row as u32);
                suspects.follow_update(row);
            }
        }
        state.bias = perceptron.bias;
        Ok(())
    }
}

/// Each label's `y`. Left to itself, the compiler turns this lookup into a branch that cannot be
/// predicted.
#[inline(always)]
fn ys<N: Number>() -> [N; 2] {
    std::hint::black_box([false, true].map(N::y))
}

/// How many rows a line predicts wrongly.
pub fn misclassified<S: Space>(space: &S, state: &State<S::Number>) -> Result<usize, Overflow> {
    let scorer = space.scorer(state)?;
    let rows = space.values().chunks_exact(state.weights.len()).zip(space.rows().labels());
    dispatch!(Level::new(), simd => {
        let mut wrong = 0;
        for (x, &label) in rows {
            let score = scorer.score(simd, &state.weights, state.bias, x)?;
            wrong += usize::from((score >= S::Number::ZERO) != label);
        }
        Ok(wrong)
    })
}
