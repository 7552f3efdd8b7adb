//! One file's bytes, with all that is worked out from them once for a whole build.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::{fmt, panic, thread};

use sha2::{Digest, Sha256};

use super::{file, lock};
use crate::diagnostic;

/// A smaller file is digested in less time than it takes to start a thread.
const LARGE_BYTES: usize = 256 << 10;

pub struct Content {
    /// UTF-8 is checked once, and then shared by every reader.
    bytes: Result<Arc<String>, Vec<u8>>,
    digest: OnceLock<String>,
    digest_started: Once,
    readings: Memo<String, Arc<dyn Any + Send + Sync>>,
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        let bytes = String::from_utf8(bytes).map(Arc::new).map_err(|error| error.into_bytes());
        Self {
            bytes,
            digest: OnceLock::new(),
            digest_started: Once::new(),
            readings: Memo::default(),
        }
    }
}

impl Content {
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref().map_or_else(Vec::as_slice, |text| text.as_bytes())
    }

    pub fn utf8(&self) -> Option<&Arc<String>> {
        self.bytes.as_ref().ok()
    }

    pub(super) fn to_text(&self, shown: &str) -> diagnostic::Result<String> {
        file::decode(shown, self.bytes().to_vec())
    }

    /// SHA-256, in hex.
    pub fn digest(&self) -> &str {
        let hex = |byte: &u8| format!("{byte:02x}");
        self.digest.get_or_init(|| Sha256::digest(self.bytes()).iter().map(hex).collect())
    }

    /// Lets a large file be digested while it is parsed.
    pub(super) fn start_digest(self: &Arc<Self>) {
        if self.bytes().len() >= LARGE_BYTES {
            let content = Arc::clone(self);
            // Without the thread, whoever needs the digest works it out.
            let start = || _ = thread::Builder::new().spawn(move || _ = content.digest());
            self.digest_started.call_once(start);
        }
    }

    /// What `read` makes of the file. `how` holds all that it depends on, and it runs once for each.
    pub fn reading<T: Any + Clone + Send + Sync>(
        &self,
        how: impl fmt::Debug,
        read: impl FnOnce() -> T + Send,
    ) -> T {
        let key = format!("{} {how:?}", std::any::type_name::<T>());
        let reading = self.readings.get(key, || Arc::new(read()));
        reading.downcast_ref::<T>().expect("the key names the type").clone()
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Content({} bytes)", self.bytes().len())
    }
}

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
