//! What training costs, in units of about one multiplication of floats, and how much it may spend.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::{Halt, Keep};

/// Work is paid for in amounts of at least this, so that threads seldom meet at the budget.
const INSTALMENT: u64 = 1_000_000;

/// Shared by fits that run at once. Whether it runs out depends on their total, not their timing.
pub struct Budget(AtomicI64);

impl Budget {
    pub fn new(amount: u64) -> Self {
        Self(AtomicI64::new(amount as i64))
    }

    pub fn grant(&self, amount: u64) {
        self.0.fetch_add(amount as i64, Relaxed);
    }

    pub fn spend(&self, amount: u64) -> Result<(), Halt> {
        let had = self.0.fetch_sub(amount as i64, Relaxed);
        if had >= amount as i64 { Ok(()) } else { Err(Halt::OverBudget) }
    }

    pub fn is_overspent(&self) -> bool {
        self.0.load(Relaxed) < 0
    }
}

/// What one fit owes.
pub struct Tab<'a> {
    budget: &'a Budget,
    owed: u64,
}

impl<'a> Tab<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, owed: 0 }
    }

    pub fn add(&mut self, amount: u64) -> Result<(), Halt> {
        self.owed += amount;
        if self.owed < INSTALMENT { Ok(()) } else { self.settle() }
    }

    pub fn settle(&mut self) -> Result<(), Halt> {
        self.budget.spend(std::mem::take(&mut self.owed))
    }
}

/// The costs of one product in a score.
pub const FLOAT_PRODUCT: u64 = 1;
pub const FIXED_PRODUCT: u64 = 6;
pub const UNBOUNDED_PRODUCT: u64 = 400;

/// What decides the cost of an epoch, apart from its arithmetic and its mistakes.
#[derive(Clone, Copy)]
pub struct EpochCost {
    pub rows: usize,
    pub features: usize,
    pub is_shuffled: bool,
    pub keep: Keep,
}

impl EpochCost {
    pub fn with(self, product: u64, mistakes: usize) -> u64 {
        let (rows, weights) = (self.rows as u64, self.features as u64 + 1);
        let scoring = rows * (8 + weights * product) * if self.keep == Keep::Best { 2 } else { 1 };
        // The processor cannot foresee a mistake, nor where a shuffled row lies.
        let updating = mistakes as u64 * (60 + weights * product.min(FIXED_PRODUCT));
        let shuffling = if self.is_shuffled { 600 + rows * (50 + 2 * weights) } else { 0 };
        let recording = 400 + 10 * weights;
        scoring + updating + shuffling + recording
    }
}
