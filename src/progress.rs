//! How far long work has got. Workers count here and `cli` draws the bar, so no result depends on it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};

static TASKS: Mutex<Vec<Weak<Task>>> = Mutex::new(Vec::new());

/// A piece of work under way. Dropping it ends it.
pub struct Task {
    pub label: &'static str,
    /// Zero when the amount of work is not known beforehand.
    pub total: u64,
    done: AtomicU64,
}

impl Task {
    pub fn start(label: &'static str, total: u64) -> Arc<Self> {
        let task = Arc::new(Self { label, total, done: AtomicU64::new(0) });
        let mut tasks = TASKS.lock().unwrap_or_else(PoisonError::into_inner);
        tasks.retain(|task| task.strong_count() > 0);
        tasks.push(Arc::downgrade(&task));
        task
    }

    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}

/// The outermost task that is under way.
pub fn current() -> Option<Arc<Task>> {
    TASKS.lock().unwrap_or_else(PoisonError::into_inner).iter().find_map(Weak::upgrade)
}
