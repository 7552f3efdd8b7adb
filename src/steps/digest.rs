//! The SHA-256 of a step's files, as a page's manifest has it: CRLF in text counts as LF.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use memchr::{memchr, memmem};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::diagnostic::Result;
use crate::project::{Project, os_problem};

/// By path from the project's folder.
pub type Digests = BTreeMap<String, String>;

const CHUNK_BYTES: u64 = 256 << 10;
/// Less than this is hashed sooner than threads start.
const THREADED_BYTES: u64 = 1 << 20;

/// Changes whenever a file is written. It is never saved, and never decides that a step is stale.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    length: u64,
    pub modified: Option<SystemTime>,
    /// Where the system keeps it, the time of the last change, which no program can set.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let found = fs::metadata(path)?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (found.ctime(), found.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        Ok(Self { length: found.len(), modified: found.modified().ok(), changed })
    }
}

type Slot = Arc<OnceLock<Result<String>>>;

/// Shared by every step and page of the process, so that a file is hashed again only once it is written.
static HASHED: Mutex<BTreeMap<PathBuf, (Stamp, Slot)>> = Mutex::new(BTreeMap::new());

/// `read` has the digests, by real path, of files that a page has just read. Those bytes are the
/// ones that count, whatever is on the disk by now.
pub fn digests(
    folder: &Project,
    files: BTreeSet<String>,
    read: &BTreeMap<PathBuf, String>,
) -> Result<Digests> {
    let mut jobs = Vec::new();
    let mut bytes = 0;
    for file in files {
        let failed = |error| os_problem("read", &file, &error);
        let real = folder.root().join(&file).canonicalize().map_err(failed)?;
        let stamp = Stamp::of(&real).map_err(failed)?;
        let slot = match read.get(&real) {
            Some(digest) => Arc::new(OnceLock::from(Ok(digest.clone()))),
            None => slot(&real, stamp),
        };
        bytes += if slot.get().is_none() { stamp.length } else { 0 };
        jobs.push((file, real, slot));
    }
    let work = |(file, real, slot): &(String, PathBuf, Slot)| {
        let digest =
            slot.get_or_init(|| sha256(real).map_err(|error| os_problem("read", file, &error)));
        Ok((file.clone(), digest.clone()?))
    };
    if bytes < THREADED_BYTES || jobs.len() == 1 {
        return jobs.iter().map(work).collect();
    }
    jobs.par_iter().with_max_len(1).map(work).collect::<Vec<_>>().into_iter().collect()
}

fn slot(real: &Path, stamp: Stamp) -> Slot {
    let mut hashed = HASHED.lock().unwrap_or_else(PoisonError::into_inner);
    let known = hashed.entry(real.to_owned()).or_insert_with(|| (stamp, Slot::default()));
    if known.0 != stamp {
        *known = (stamp, Slot::default());
    }
    Arc::clone(&known.1)
}

/// In one pass and little memory. A NUL anywhere makes the file binary, so from its first CRLF
/// until then, it is hashed both ways.
fn sha256(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let (mut binary, mut text) = (Sha256::new(), None::<Sha256>);
    let (mut chunk, mut has_nul) = (Vec::with_capacity(CHUNK_BYTES as usize + 1), false);
    loop {
        let is_last = (&mut file).take(CHUNK_BYTES).read_to_end(&mut chunk)? == 0;
        // A CR at the end waits for the byte after it.
        let ready = &chunk[..chunk.len() - usize::from(!is_last && chunk.ends_with(b"\r"))];
        has_nul = has_nul || memchr(0, ready).is_some();
        if !has_nul && (text.is_some() || memmem::find(ready, b"\r\n").is_some()) {
            let text = text.get_or_insert_with(|| binary.clone());
            let mut from = 0;
            for cr in memmem::find_iter(ready, b"\r\n") {
                text.update(&ready[from..cr]);
                from = cr + 1;
            }
            text.update(&ready[from..]);
        }
        binary.update(ready);
        if is_last {
            let digest = text.filter(|_| !has_nul).unwrap_or(binary).finalize();
            return Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect());
        }
        chunk.drain(..ready.len());
    }
}
