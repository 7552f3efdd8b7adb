//! What reading a run's epochs and steps costs. They are not stored, but found by training again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::experiment::Run;
use crate::{limits, number};

/// Indices count from 0.
pub enum Read {
    Epoch(usize),
    Step { index: usize, epoch: usize },
    Changes,
}

#[derive(Default)]
pub struct Replays(Mutex<Account>);

#[derive(Default)]
struct Account {
    rows_visited: u64,
    last_epoch: usize,
    last_step: usize,
    last_step_epoch: usize,
}

impl Replays {
    pub fn charge(&self, run: &Run, read: Read) -> Result<()> {
        let mut guard = self.account();
        let (account, rows) = (&mut *guard, run.data().train.len());
        let stride = run.replay_stride();
        let passes = |from: &mut usize, to: usize| {
            to.checked_sub(std::mem::replace(from, to)).map_or(stride, |ahead| ahead.min(stride))
        };
        account.rows_visited += match read {
            Read::Epoch(epoch) => rows * (1 + passes(&mut account.last_epoch, epoch)),
            Read::Step { index, epoch } => {
                let goes_on = std::mem::replace(&mut account.last_step, index) + 1 == index;
                let updates = run.mistakes_by_epoch().nth(epoch).filter(|_| !goes_on);
                rows * passes(&mut account.last_step_epoch, epoch) + updates.unwrap_or(1)
            }
            Read::Changes => rows * 2,
        } as u64;
        drop(guard);
        self.check(run)
    }

    fn account(&self) -> MutexGuard<'_, Account> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn check(&self, run: &Run) -> Result<()> {
        let (rows, weights) = (run.data().train.len(), run.data().train.features() + 1);
        let whole_runs = limits::REPLAYS * (rows * run.epoch_count()) as u64;
        if self.account().rows_visited.saturating_sub(whole_runs) * weights as u64
            <= limits::REPLAY_WORK
        {
            return Ok(());
        }
        Err(Diagnostic::invalid(format!(
            "reading this run's epochs and steps is past the limit of {} replays and {} \
             multiplications",
            limits::REPLAYS,
            number::count(limits::REPLAY_WORK as usize)
        ))
        .hint("read them in order, or take a slice, as in `steps[:100]`. Each `fixed` or `broken` scores every row"))
    }
}
