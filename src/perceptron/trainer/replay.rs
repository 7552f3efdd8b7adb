//! Any epoch or update of a run, found by training again from the nearest checkpoint.

use std::sync::{Mutex, PoisonError};

use super::pass::Pass;
use super::space::{Space, State};
use super::{Overflow, Plan};
use crate::perceptron::arithmetic::Number;
use crate::perceptron::geometry::Line;

/// Checkpoints hold about this many numbers in all, within `CHECKPOINTS`.
const CHECKPOINT_NUMBERS: usize = 1 << 18;
const CHECKPOINTS: (usize, usize) = (64, 4096);

/// One update, in the units that were trained on.
pub struct Update {
    /// Counted from 0, like `row`.
    pub epoch: usize,
    pub row: usize,
    pub before: Line,
    pub after: Line,
    pub score_before: f64,
    pub score_after: f64,
}

/// A finished run, whichever its arithmetic. Indices count from 0 and must be in range.
pub trait Replay: Send + Sync {
    /// How many updates had been made when each epoch began, and lastly how many in all.
    fn update_totals(&self) -> &[u64];

    /// The most epochs that are run again to reach any one.
    fn stride(&self) -> usize;

    /// The line that an epoch ended on.
    fn line_after(&self, epoch: usize) -> Result<Line, Overflow>;

    fn update(&self, index: u64) -> Result<Update, Overflow>;
}

/// What training writes down: a count for each epoch, and evenly spaced lines.
pub struct History<N> {
    update_totals: Vec<u64>,
    /// The line after 0, `stride`, 2·`stride`, ... epochs.
    checkpoints: Vec<State<N>>,
    stride: usize,
    capacity: usize,
}

impl<N: Number> History<N> {
    pub fn new(start: &State<N>) -> Self {
        let capacity =
            (CHECKPOINT_NUMBERS / start.weights.len()).clamp(CHECKPOINTS.0, CHECKPOINTS.1);
        Self { update_totals: vec![0], checkpoints: vec![start.clone()], stride: 1, capacity }
    }

    pub fn epoch_count(&self) -> usize {
        self.update_totals.len() - 1
    }

    pub fn record(&mut self, mistakes: usize, end: &State<N>) {
        self.update_totals.push(self.update_totals[self.epoch_count()] + mistakes as u64);
        if self.epoch_count() == self.checkpoints.len() * self.stride {
            self.checkpoints.push(end.clone());
        }
        if self.checkpoints.len() > self.capacity {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
    }
}

pub struct Recording<S: Space> {
    space: S,
    history: History<S::Number>,
    /// Epochs and updates each keep their place, so reading either in order replays the run once.
    epochs: Mutex<Cursor<S::Number>>,
    updates: Mutex<UpdateCursor<S::Number>>,
}

/// The line after some number of epochs.
struct Cursor<N> {
    epochs: usize,
    state: State<N>,
    pass: Pass<N>,
}

struct UpdateCursor<N> {
    /// At the end of the epoch being read, whose updates its pass remembers.
    end: Cursor<N>,
    start: State<N>,
    /// How many of those updates `state` has had.
    made: usize,
    state: State<N>,
}

impl<S: Space> Recording<S> {
    pub fn new(space: S, plan: &Plan, history: History<S::Number>) -> Self {
        let cursor = || Cursor { epochs: 0, state: space.start(), pass: Pass::new(plan) };
        let updates =
            UpdateCursor { end: cursor(), start: space.start(), made: 0, state: space.start() };
        Self { epochs: Mutex::new(cursor()), updates: Mutex::new(updates), space, history }
    }

    fn seek(&self, cursor: &mut Cursor<S::Number>, epochs: usize) -> Result<(), Overflow> {
        let checkpoint = epochs / self.history.stride;
        if !(checkpoint * self.history.stride..=epochs).contains(&cursor.epochs) {
            cursor.epochs = checkpoint * self.history.stride;
            cursor.state.clone_from(&self.history.checkpoints[checkpoint]);
        }
        while cursor.epochs < epochs {
            self.advance(cursor)?;
        }
        Ok(())
    }

    fn advance(&self, cursor: &mut Cursor<S::Number>) -> Result<(), Overflow> {
        cursor.pass.run(&self.space, &mut cursor.state, cursor.epochs)?;
        cursor.epochs += 1;
        Ok(())
    }
}

impl<S: Space> Replay for Recording<S> {
    fn update_totals(&self) -> &[u64] {
        &self.history.update_totals
    }

    fn stride(&self) -> usize {
        self.history.stride
    }

    fn line_after(&self, epoch: usize) -> Result<Line, Overflow> {
        let mut cursor = self.epochs.lock().unwrap_or_else(PoisonError::into_inner);
        self.seek(&mut cursor, epoch + 1)?;
        Ok(self.space.line(&cursor.state))
    }

    fn update(&self, index: u64) -> Result<Update, Overflow> {
        let epoch = self.update_totals().partition_point(|&total| total <= index) - 1;
        let within = (index - self.update_totals()[epoch]) as usize;
        let mut cursor = self.updates.lock().unwrap_or_else(PoisonError::into_inner);
        let UpdateCursor { end, start, made, state } = &mut *cursor;
        let is_another_epoch = end.epochs != epoch + 1;
        if is_another_epoch {
            self.seek(end, epoch)?;
            start.clone_from(&end.state);
            self.advance(end)?;
        }
        if is_another_epoch || *made > within {
            state.clone_from(start);
            *made = 0;
        }

        let (space, pass) = (&self.space, &end.pass);
        let scorer = space.scorer(start)?;
        for earlier in *made..within {
            pass.repeat_update(space, state, scorer, earlier)?;
        }
        let (_, row) = pass.update(within);
        let (before, score_before) = (space.line(state), space.score(state, row));
        pass.repeat_update(space, state, scorer, within)?;
        *made = within + 1;
        let (after, score_after) = (space.line(state), space.score(state, row));
        Ok(Update { epoch, row, before, after, score_before, score_after })
    }
}
