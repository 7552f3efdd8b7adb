//! `run.X.steps[i]`.

use std::sync::{Arc, OnceLock};

use super::known::{self, Field, Known};
use super::replays::Read;
use super::{Fact, RunFacts, Subject};
use crate::diagnostic::Result;
use crate::perceptron::experiment::{Changes, Step};

pub struct StepFacts {
    pub run: Arc<RunFacts>,
    /// Counted from 0.
    pub index: usize,
    pub step: Step,
    changes: OnceLock<Changes>,
}

impl StepFacts {
    pub(super) fn new(run: &Arc<RunFacts>, index: usize) -> Result<Self> {
        run.replays.check(run.run()?)?;
        let step = run.run()?.step(index)?;
        run.replays.charge(run.run()?, Read::Step { index, epoch: step.epoch - 1 })?;
        Ok(Self { step, run: Arc::clone(run), index, changes: OnceLock::new() })
    }

    pub fn changes(&self) -> Result<&Changes> {
        let run = self.run.run()?;
        if self.changes.get().is_none() {
            self.run.replays.charge(run, Read::Changes)?;
        }
        Ok(self.changes.get_or_init(|| run.changes(&self.step)))
    }
}

/// A label or a prediction as ±1.
pub fn sign(is_positive: bool) -> Fact {
    Fact::Integer(if is_positive { 1 } else { -1 })
}

impl Known for StepFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("update", |facts| Ok((facts.index + 1).into())),
        ("epoch", |facts| Ok(facts.step.epoch.into())),
        ("row", |facts| Ok((facts.step.row + 1).into())),
        ("x", |facts| Ok(facts.step.x[..].into())),
        ("y", |facts| Ok(sign(facts.step.y))),
        ("score_before", |facts| Ok(facts.step.score_before.into())),
        ("score_after", |facts| Ok(facts.step.score_after.into())),
        ("weights", |facts| Ok(facts.step.after.weights[..].into())),
        ("bias", |facts| Ok(facts.step.after.bias.into())),
        ("fixed", |facts| Ok(known::row_numbers(&facts.changes()?.fixed))),
        ("broken", |facts| Ok(known::row_numbers(&facts.changes()?.broken))),
    ];

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Step(Arc::clone(this))
    }
}
