//! One file's bytes, with all that is worked out from them once for a whole build.

use std::any::Any;
use std::sync::{Arc, Once, OnceLock};
use std::{fmt, thread};

use sha2::{Digest, Sha256};

use super::file;
use super::memo::Memo;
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
