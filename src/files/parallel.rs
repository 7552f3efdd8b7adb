//! Work on a long column, shared among threads.
//!
//! These are not rayon's. A column is parsed under a lock, and a thread of a pool that waits there
//! could take up another job that needs the same lock.

use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

/// A thread takes this many rows at a time.
pub const PART_ROWS: usize = 1 << 15;

/// The result of each part, in order.
pub fn map<P: Send, T: Send>(
    parts: impl ExactSizeIterator<Item = P> + Send,
    work: impl Fn(P) -> T + Sync,
) -> Vec<T> {
    let count = parts.len();
    if count < 2 {
        return parts.map(work).collect();
    }
    let queue = Mutex::new(parts.enumerate());
    let take_turns = || {
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::iter::from_fn(next).map(|(at, part)| (at, work(part))).collect::<Vec<_>>()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(count);
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_turns).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut results = take_turns();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
