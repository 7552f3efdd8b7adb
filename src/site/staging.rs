//! Replaces files so that each is always whole: all are written aside, and only then renamed.

use std::fs::{self, File};

use super::folder::{Destination, Folder, Output};
use super::names::STAGING_PREFIX;
use crate::diagnostic::Result;
use crate::project::os_problem;

/// One build's turn at a folder. The system ends it even if the build is killed.
pub struct Turn {
    /// Absent where folders cannot be locked. Files are still whole there.
    lock: Option<File>,
}

impl Turn {
    /// Creates the folder, and waits for any other build to finish with it.
    pub fn take(at: &Destination) -> Result<Self> {
        fs::create_dir_all(&at.path).map_err(|error| at.problem("create", &error))?;
        Ok(Self { lock: File::open(&at.path).ok().filter(|folder| folder.lock().is_ok()) })
    }

    pub fn write(self, folder: &Folder, outputs: &[Output]) -> Result<()> {
        // Only under the lock is it certain that no live build owns them.
        for litter in folder.litter().filter(|_| self.lock.is_some()) {
            // Litter that stays does no harm: it is hidden, and holds no file named like a page.
            let _ = fs::remove_dir_all(litter);
        }
        if outputs.is_empty() {
            return Ok(());
        }
        let at = folder.at;
        let staging = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(&at.path);
        // By its kind alone, because tempfile's own message names the random folder.
        let staging = staging.map_err(|error| at.problem("write to", &error.kind().into()))?;
        let staged = |position: usize| staging.path().join(position.to_string());
        let failed = |output: &Output, error| os_problem("write", &at.shown(&output.file), &error);
        for (position, output) in outputs.iter().enumerate() {
            fs::write(staged(position), output.content.as_bytes())
                .map_err(|error| failed(output, error).note("no output was changed"))?;
        }
        for (position, output) in outputs.iter().enumerate() {
            fs::rename(staged(position), at.path.join(&output.file))
                .map_err(|error| failed(output, error))?;
        }
        Ok(())
    }
}
