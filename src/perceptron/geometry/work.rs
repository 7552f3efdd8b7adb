//! The budget that keeps a hard problem from running on.

use std::sync::Arc;

use crate::limits;
use crate::progress::Task;

/// Counts work, in units of about one multiplication of floats.
pub struct Work {
    left: u64,
    task: Arc<Task>,
}

impl Work {
    pub fn start(label: &'static str) -> Self {
        Self { left: limits::GEOMETRY_WORK, task: Task::start(label, 0) }
    }

    /// Pays for the product of `factors`. None from the moment that the budget runs out.
    pub fn spend(&mut self, factors: &[usize]) -> Option<()> {
        let amount = factors.iter().fold(1u64, |product, &by| product.saturating_mul(by as u64));
        self.left = self.left.saturating_sub(amount);
        self.task.advance(1);
        (self.left > 0).then_some(())
    }
}
