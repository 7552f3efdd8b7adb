//! What the pages of one build share among their threads.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{panic, thread};

/// Values that are each made once. Whoever wants one that is being made waits for it.
#[derive(Debug)]
pub(super) struct Memo<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Ord, V: Clone + Send> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V + Send) -> V {
        let slot = Arc::clone(lock(&self.0).entry(key).or_default());
        slot.get_or_init(|| outside_the_pool(make)).clone()
    }
}

/// A thread of a pool takes up other pages while it waits for its own parallel work. One of those
/// could want the very value that the thread is making, and would wait for ever.
fn outside_the_pool<V: Send>(make: impl FnOnce() -> V + Send) -> V {
    if rayon::current_thread_index().is_none() {
        return make();
    }
    thread::scope(|scope| scope.spawn(make).join())
        .unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// The records behind these locks are only added to, so they stay whole through a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
