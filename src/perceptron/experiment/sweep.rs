//! One run repeated over many seeds, to show how much of its result is luck.

use std::sync::Arc;

use super::work::{self, Workload};
use super::{Assessment, Run};
use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::data::labelled::Labelled;
use crate::perceptron::data::{DataSet, Recipe};
use crate::perceptron::evidence::Tally;
use crate::perceptron::settings::RunSettings;
use crate::perceptron::trainer::{Budget, Outcome};
use crate::progress::Task;

#[derive(Clone, Debug)]
pub struct Sweep {
    /// In the order of their seeds.
    pub runs: Vec<SeedResult>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeedResult {
    pub seed: u64,
    pub outcome: Outcome,
    pub epoch_count: usize,
    pub converged_epoch: Option<usize>,
    pub mistakes: usize,
    pub train: Tally,
    pub held_out: Option<Tally>,
}

impl Sweep {
    /// Repeats a run with its data's seed and its shuffle seed, whichever it has, both set to 0,
    /// 1, ... `seeds` - 1. `recipe` and `loaded` are what its data set was built from.
    pub fn run(
        run: &Run,
        recipe: &Recipe,
        loaded: Option<&Labelled>,
        seeds: usize,
    ) -> Result<Self> {
        let (data, settings) = (run.data(), run.settings());
        let varies_data = recipe.is_seeded();
        let mut work = Workload::new(&data.train, settings, seeds, "seeds");
        if varies_data {
            let parts = data.held_out.iter().chain([&data.train]);
            let values = parts.map(|rows| rows.values().len()).sum();
            work.drawing = work::drawing(values, recipe.stretch.is_some());
        }

        let task = Task::start("Sweeping seeds", seeds as u64);
        let repeat = |seed: u64, budget: &Budget| {
            let data = if varies_data {
                Arc::new(DataSet::build(recipe, seed, loaded)?)
            } else {
                data.clone()
            };
            let shuffle = settings.shuffle.map(|_| seed);
            let run = Run::train_within(
                data,
                &RunSettings { shuffle, folds: None, ..settings.clone() },
                budget,
            )?;
            task.advance(1);
            Ok(SeedResult {
                seed,
                outcome: run.outcome(),
                epoch_count: run.epoch_count(),
                converged_epoch: run.converged_epoch(),
                mistakes: run.mistakes(),
                train: run.scored().train().tally(),
                held_out: run.scored().held_out().map(Assessment::tally),
            })
        };
        let runs = work.each(run.epoch_count(), |seed, budget| {
            repeat(seed as u64, budget).map_err(|error: Diagnostic| {
                error.key("run").note(format!("this is with seed {seed}"))
            })
        })?;
        Ok(Self { runs })
    }

    /// How many runs had an outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.runs.iter().filter(|run| run.outcome == outcome).count()
    }
}
