//! How much training is too much, and when it is worth threads.
//!
//! `max_epochs` is only a ceiling, and most runs end far below it. So work is counted as it is
//! done. Settings that could pass the limit get a short trial, and after it must keep a pace that
//! stays within the limit. Either way, a hopeless section is refused in a second or so.

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Result};
use crate::limits::{TRAINING_TRIAL, TRAINING_WORK};
use crate::number::counted;
use crate::perceptron::data::Rows;
use crate::perceptron::settings::RunSettings;
use crate::perceptron::trainer::{Arithmetic, Budget, EpochCost, FIXED_PRODUCT, FLOAT_PRODUCT};

/// Below this much work, starting threads takes longer than it saves.
const WORTH_THREADS: u64 = 4_000_000;
/// Fits that run at once hold about this many values between them, though two always may.
const VALUES_AT_ONCE: usize = 4_000_000;
/// So short a fit of a large table is not worth the memory of another copy beside it.
const FEW_EPOCHS: usize = 20;
/// How often the pace is checked, over all the fits.
const PACE_CHECKS: usize = 1000;

/// The cost of getting a fit ready and scoring its line, and of each value for that.
const FIT_COST: u64 = 30_000;
const VALUE_COST: u64 = 80;
/// The cost of finding the decimal that a float prints as.
const DECIMAL_COST: u64 = 1_500;

/// Some fits that are alike.
#[derive(Clone, Copy)]
pub struct Workload<'a> {
    pub rows: &'a Rows,
    pub settings: &'a RunSettings,
    pub fits: usize,
    /// The setting that asks for so many.
    pub key: &'static str,
    /// What it costs to make one fit's rows.
    pub drawing: u64,
}

impl<'a> Workload<'a> {
    pub fn new(rows: &'a Rows, settings: &'a RunSettings, fits: usize, key: &'static str) -> Self {
        Self { rows, settings, fits, key, drawing: 0 }
    }

    /// Runs the first of the fits by itself.
    pub fn first<T>(self, fit: impl FnOnce(&Budget) -> Result<T>) -> Result<T> {
        let budget = Budget::new(if self.is_affordable() { TRAINING_WORK } else { TRAINING_TRIAL });
        let fitted = fit(&budget);
        if budget.is_overspent() { Err(self.refusal()) } else { fitted }
    }

    /// Runs `fit` for each of `0..fits`, in order or on threads, with the same result either way.
    /// `epochs` is how long one is expected to take.
    pub fn each<T: Send>(
        self,
        epochs: usize,
        fit: impl Fn(usize, &Budget) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        if self.amount(epochs) > TRAINING_WORK {
            return Err(self.refusal());
        }
        let values = self.rows.values().len();
        let is_mostly_copying = values > VALUES_AT_ONCE / 4 && epochs <= FEW_EPOCHS;
        let is_serial = self.amount(epochs) < WORTH_THREADS || is_mostly_copying;
        let mut at_once = (VALUES_AT_ONCE / values).clamp(2, 4096);
        let (mut budget, mut share) = (Budget::new(TRAINING_WORK), 0);
        if !self.is_affordable() {
            (budget, share) = (Budget::new(TRAINING_TRIAL), TRAINING_WORK / self.fits as u64);
            at_once = at_once.min(self.fits / PACE_CHECKS).max(2);
        }
        let charged = |index| {
            budget.spend(self.preparation()).map_err(|_| too_much())?;
            fit(index, &budget)
        };
        let mut results = Vec::with_capacity(self.fits);
        for first in (0..self.fits).step_by(at_once) {
            let batch = first..self.fits.min(first + at_once);
            budget.grant(share * batch.len() as u64);
            let batch: Vec<_> = if is_serial {
                batch.map(charged).collect()
            } else {
                batch.into_par_iter().map(charged).collect()
            };
            if budget.is_overspent() {
                return Err(self.refusal());
            }
            for result in batch {
                results.push(result?);
            }
        }
        Ok(results)
    }

    fn preparation(self) -> u64 {
        let decimals = if self.settings.arithmetic == Arithmetic::Exact { DECIMAL_COST } else { 0 };
        FIT_COST + self.drawing + self.rows.values().len() as u64 * (VALUE_COST + decimals)
    }

    /// An epoch that has half its rows wrong.
    fn epoch(self) -> u64 {
        let RunSettings { shuffle, keep, arithmetic, .. } = *self.settings;
        let (rows, features) = (self.rows.len(), self.rows.features());
        let product = if arithmetic == Arithmetic::Exact { FIXED_PRODUCT } else { FLOAT_PRODUCT };
        EpochCost { rows, features, is_shuffled: shuffle.is_some(), keep }.with(product, rows / 2)
    }

    fn amount(self, epochs: usize) -> u64 {
        let one = self.epoch().saturating_mul(epochs as u64).saturating_add(self.preparation());
        one.saturating_mul(self.fits as u64)
    }

    fn is_affordable(self) -> bool {
        self.amount(self.settings.max_epochs) <= TRAINING_WORK
    }

    fn refusal(self) -> Diagnostic {
        let sizes = [
            (self.rows.len(), "row"),
            (self.rows.features() + 1, "weight"),
            (self.settings.max_epochs, "epoch"),
            (self.fits, "run"),
        ];
        let sizes = sizes.map(|(size, noun)| counted(size, noun)).join(" × ");
        let each = (TRAINING_WORK / self.fits as u64).saturating_sub(self.preparation());
        let (key, epochs) = (self.key, each / self.epoch());
        let hint = match key {
            _ if self.is_affordable() && self.settings.arithmetic == Arithmetic::Exact => {
                "lower `max_epochs`, or set `arithmetic = \"float\"`".to_owned()
            }
            _ if self.is_affordable() => "lower `max_epochs`".to_owned(),
            "max_epochs" => format!("set `max_epochs` to {epochs} or less"),
            _ if epochs == 0 => format!("use fewer `{key}`"),
            _ => format!("use fewer `{key}`, or set `max_epochs` to {epochs} or less"),
        };
        too_much()
            .key(key)
            .note(format!("{sizes} would pass the limit of {TRAINING_WORK:e} operations"))
            .hint(hint)
    }
}

pub fn too_much() -> Diagnostic {
    Diagnostic::invalid("this is more training than the limit allows")
}

/// The cost of drawing, stretching and splitting so many values.
pub fn drawing(values: usize, is_stretched: bool) -> u64 {
    values as u64 * (VALUE_COST + if is_stretched { DECIMAL_COST } else { 0 })
}
