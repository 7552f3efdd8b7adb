//! Stratified cross-validation over the training rows.

use std::sync::Arc;

use super::fit::Fit;
use super::scored::Assessment;
use super::work::Workload;
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{count, counted};
use crate::perceptron::data::{DataSet, Rows, split};
use crate::perceptron::evidence::Tally;
use crate::perceptron::settings::RunSettings;
use crate::progress::Task;

#[derive(Clone, Debug)]
pub struct CrossValidation {
    /// Each fold's rows, as predicted by a run that was scaled and trained on the other folds.
    pub folds: Vec<Tally>,
}

impl CrossValidation {
    /// The folds are drawn from the run's shuffle seed, or from 0 if it has none. `epochs` is how
    /// many the run itself took.
    pub(super) fn new(
        data: &DataSet,
        settings: &RunSettings,
        folds: usize,
        epochs: usize,
    ) -> Result<Self> {
        let (rows, seed) = (&data.train, settings.shuffle.unwrap_or(0));
        let groups = data.copies.as_ref().and_then(|copies| copies.groups(rows));
        let folds = groups.as_ref().map_or(folds, |groups| folds.min(groups.len()));
        if folds < 2 {
            return Err(Diagnostic::invalid("the training rows are all copies of one row")
                .key("folds")
                .hint("remove `folds`"));
        }
        let task = Task::start("Cross-validating", folds as u64);
        let assigned = match &groups {
            Some(groups) => split::assign_groups(rows.labels(), groups, folds, seed),
            None => split::assign_folds(rows.labels(), folds, seed),
        };
        let folds =
            Workload::new(rows, settings, folds, "folds").each(epochs, |fold, budget| {
                let (train, held_out) = split::split(rows, |row| assigned[row] == fold);
                let line = Fit::new(Arc::new(train), settings, budget)?.kept()?;
                task.advance(1);
                let copies = split::copies_among(groups.as_deref(), |row| assigned[row] == fold);
                Ok(Assessment::new(Arc::new(held_out), copies, line, settings.arithmetic)?.tally())
            })?;
        Ok(Self { folds })
    }

    /// Every training row, each predicted once.
    pub fn pooled(&self) -> Tally {
        self.folds.iter().copied().sum()
    }
}

/// Refuses a number of folds that could not be run.
pub(super) fn check(rows: &Rows, folds: usize) -> Result<()> {
    if !(2..=rows.len()).contains(&folds) {
        let (rows, folds) = (counted(rows.len(), "training row"), count(folds));
        return Err(Diagnostic::invalid(format!("{rows} cannot be split into {folds} folds"))
            .key("folds")
            .hint("use at least 2 folds, and no more than there are training rows"));
    }
    Ok(())
}
