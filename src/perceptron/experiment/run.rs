//! A finished run: its outcome, its kept line, and its trace on demand.

use std::sync::{Arc, OnceLock};

use super::fit::{Fit, overflowed};
use super::folds::{self, CrossValidation};
use super::scored::{Scored, predict};
use super::work::Workload;
use crate::diagnostic::{Diagnostic, Result};
use crate::number::counted;
use crate::perceptron::data::DataSet;
use crate::perceptron::geometry::{self, Line, Separability};
use crate::perceptron::settings::{RunSettings, Scale};
use crate::perceptron::trainer::{Budget, Outcome};

/// Every line here is in the data's own units, as is the `start` in its settings.
pub struct Run {
    settings: RunSettings,
    fit: Fit,
    scored: Scored,
    mistake_bound: OnceLock<Option<f64>>,
    cross_validation: OnceLock<Result<CrossValidation>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Epoch {
    /// Counted from 1.
    pub epoch: usize,
    /// Updates during the epoch.
    pub mistakes: usize,
    /// Training rows that `line` gets wrong.
    pub misclassified: usize,
    /// The line that the epoch ended on.
    pub line: Line,
}

/// One update.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Counted from 1.
    pub epoch: usize,
    /// The training row, counted from 0.
    pub row: usize,
    pub x: Vec<f64>,
    /// True for +1.
    pub y: bool,
    pub score_before: f64,
    pub score_after: f64,
    pub before: Line,
    pub after: Line,
}

/// The training rows, counted from 0, whose prediction an update changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes {
    pub fixed: Vec<usize>,
    pub broken: Vec<usize>,
}

impl Run {
    pub fn train(data: Arc<DataSet>, settings: &RunSettings) -> Result<Self> {
        let rows = Arc::clone(&data.train);
        let mut work = Workload::new(&rows, settings, 1, "max_epochs");
        if let Some(folds) = settings.folds {
            folds::check(&rows, folds)?;
            work = Workload { fits: folds + 1, key: "folds", ..work };
        }
        work.first(|budget| Self::train_within(data, settings, budget))
    }

    pub(super) fn train_within(
        data: Arc<DataSet>,
        settings: &RunSettings,
        budget: &Budget,
    ) -> Result<Self> {
        let fit = Fit::new(data.train.clone(), settings, budget)?;
        let scored = Scored::new(data, fit.kept()?, settings.arithmetic)
            .map_err(|error| error.key("data"))?;
        Ok(Self {
            settings: settings.clone(),
            fit,
            scored,
            mistake_bound: OnceLock::new(),
            cross_validation: OnceLock::new(),
        })
    }

    pub fn settings(&self) -> &RunSettings {
        &self.settings
    }

    pub fn data(&self) -> &Arc<DataSet> {
        self.scored.data()
    }

    /// The kept line and its tallies. Ask this, not the outcome, whether the line separates: the
    /// average of a run that converged may not, and the last line of one that stopped may.
    pub fn scored(&self) -> &Scored {
        &self.scored
    }

    pub fn outcome(&self) -> Outcome {
        self.fit.trace.outcome
    }

    pub fn epoch_count(&self) -> usize {
        self.fit.epoch_count()
    }

    /// The first epoch with no mistake.
    pub fn converged_epoch(&self) -> Option<usize> {
        (self.outcome() == Outcome::Converged).then(|| self.epoch_count())
    }

    /// Absent if the start was never updated.
    pub fn last_update_epoch(&self) -> Option<usize> {
        let epoch = self.converged_epoch().map_or(self.epoch_count(), |clean| clean - 1);
        (epoch > 0).then_some(epoch)
    }

    /// For a run that cycled, the earlier epoch whose line came back, or 0 for the start.
    pub fn repeats_epoch(&self) -> Option<usize> {
        self.fit.trace.repeats_epoch
    }

    /// The epoch that ended on the kept line. An average has none.
    pub fn kept_epoch(&self) -> Option<usize> {
        self.fit.trace.kept_epoch
    }

    /// All updates, and so the number of steps.
    pub fn mistakes(&self) -> usize {
        self.fit.mistakes() as usize
    }

    /// Needs no replay, and `nth` takes constant time.
    pub fn mistakes_by_epoch(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.fit.trace.replay.update_totals().windows(2).map(|pair| (pair[1] - pair[0]) as usize)
    }

    /// The most epochs that are run again to reach any one.
    pub fn replay_stride(&self) -> usize {
        self.fit.trace.replay.stride()
    }

    /// The epoch at `index`, from 0.
    pub fn epoch(&self, index: usize) -> Result<Epoch> {
        let line = self.line_after(index)?;
        let totals = self.fit.trace.replay.update_totals();
        let misclassified = self.rows_right(&line).filter(|is_right| !is_right).count();
        let mistakes = (totals[index + 1] - totals[index]) as usize;
        Ok(Epoch { epoch: index + 1, mistakes, misclassified, line })
    }

    /// The line of [`Self::epoch`], without the cost of scoring it.
    pub fn line_after(&self, index: usize) -> Result<Line> {
        check_index(index, self.epoch_count(), "epoch")?;
        let line = self.fit.trace.replay.line_after(index);
        self.fit.unscale(line.map_err(overflowed(self.settings.arithmetic))?)
    }

    /// The update at `index`, from 0.
    pub fn step(&self, index: usize) -> Result<Step> {
        check_index(index, self.mistakes(), "update")?;
        let overflowed = overflowed(self.settings.arithmetic);
        let update = self.fit.trace.replay.update(index as u64).map_err(&overflowed)?;
        let rows = &self.data().train;
        Ok(Step {
            epoch: update.epoch + 1,
            row: update.row,
            x: rows.x(update.row).to_vec(),
            y: rows.labels()[update.row],
            score_before: update.score_before,
            score_after: update.score_after,
            before: self.fit.unscale(update.before)?,
            after: self.fit.unscale(update.after)?,
        })
    }

    /// What a step fixed and broke. This scores every training row twice.
    pub fn changes(&self, step: &Step) -> Changes {
        let pairs = self.rows_right(&step.before).zip(self.rows_right(&step.after));
        let mut changes = Changes { fixed: Vec::new(), broken: Vec::new() };
        for (row, pair) in pairs.enumerate() {
            match pair {
                (false, true) => changes.fixed.push(row),
                (true, false) => changes.broken.push(row),
                _ => {}
            }
        }
        changes
    }

    /// Absent without `folds`. The folds are trained when this is first called.
    pub fn cross_validation(&self) -> Result<Option<&CrossValidation>> {
        let Some(folds) = self.settings.folds else { return Ok(None) };
        let validate =
            || CrossValidation::new(self.data(), &self.settings, folds, self.epoch_count());
        self.cross_validation.get_or_init(validate).as_ref().map(Some).map_err(Clone::clone)
    }

    /// The convergence theorem's limit on this run's mistakes, (R/γ)² + 2‖start‖/(rate·γ), on the
    /// rows as they were trained on. Absent unless a margin is established for them.
    ///
    /// `own_margin` gives the margin of the data set's training rows, which the caller may have
    /// cached. A scaled run does not call it.
    pub fn mistake_bound(&self, own_margin: impl FnOnce() -> Option<f64>) -> Option<f64> {
        *self.mistake_bound.get_or_init(|| {
            let Fit { rows, plan, .. } = &self.fit;
            let margin = match self.settings.scale {
                Scale::None => own_margin()?,
                Scale::Standard => {
                    let Separability::Separable(line) = geometry::separability(rows) else {
                        return None;
                    };
                    geometry::margin(rows, &line)?.margin
                }
            };
            let ratio = geometry::radius(rows) / margin;
            let start = plan
                .start
                .weights
                .iter()
                .fold(plan.start.bias.abs(), |length, &weight| libm::hypot(length, weight));
            let bound = ratio * ratio + 2.0 * start / plan.learning_rate / margin;
            bound.is_finite().then_some(bound)
        })
    }

    fn rows_right(&self, line: &Line) -> impl Iterator<Item = bool> {
        let rows = &self.data().train;
        let predictions = predict(line, rows, self.settings.arithmetic);
        predictions.into_iter().zip(rows.labels()).map(|(prediction, &label)| prediction == label)
    }
}

fn check_index(index: usize, length: usize, noun: &str) -> Result<()> {
    if index < length {
        return Ok(());
    }
    let message = format!("this run has {}, so none at index {index}", counted(length, noun));
    Err(Diagnostic::untrue(message).hint("lists count from 0"))
}
