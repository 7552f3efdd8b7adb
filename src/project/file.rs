//! Reading one file, and saying why it could not be read.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use memchr::{memchr, memmem};
use rayon::prelude::*;

use crate::diagnostic::{self, Diagnostic, Result, Source};
use crate::memory;

/// A file of more than a few such parts is read on threads.
const PART_BYTES: usize = 512 << 10;

/// The paths in a folder, sorted. One that does not exist is empty.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
    };
    paths.sort();
    Ok(paths)
}

/// The bytes of a regular file, with the line ends of text made uniform.
pub fn read(path: &Path, shown: &str, limit: u64) -> Result<Vec<u8>> {
    let failed = |error: io::Error| os_problem("read", shown, &error);
    // Asked before opening, because opening a named pipe waits for a writer.
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Diagnostic::invalid(format!("{shown} is not a regular file"))
            .hint("name a file, not a folder, a pipe or a device"));
    }
    if metadata.len() > limit {
        return Err(too_big(shown, limit));
    }
    let (mut bytes, may_have_crlf) = match read_in_parts(path, metadata.len() as usize) {
        Some(read) => read,
        None => {
            let mut bytes = Vec::with_capacity(metadata.len() as usize);
            let file = File::open(path).map_err(failed)?;
            file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
            (bytes, true)
        }
    };
    if bytes.len() as u64 > limit {
        return Err(too_big(shown, limit));
    }
    if may_have_crlf {
        normalise_line_ends(&mut bytes);
    }
    Ok(bytes)
}

pub fn too_big(shown: &str, limit: u64) -> Diagnostic {
    Diagnostic::invalid(format!("{shown} is over the limit of {} MiB", limit >> 20))
        .hint("use a smaller file")
}

/// A large file's bytes and whether one is a CR, unless it fails or no longer has that length.
fn read_in_parts(path: &Path, length: usize) -> Option<(Vec<u8>, bool)> {
    if length < 4 * PART_BYTES {
        return None;
    }
    let mut bytes = memory::zeros(length);
    let read = |file: &mut io::Result<File>, (number, part): (usize, &mut [u8])| {
        let file = file.as_mut().ok()?;
        file.seek(SeekFrom::Start((number * PART_BYTES) as u64)).ok()?;
        file.read_exact(part).ok()?;
        Some(memchr(b'\r', part).is_some())
    };
    let parts = bytes.par_chunks_mut(PART_BYTES).enumerate().map_init(|| File::open(path), read);
    let has_cr = parts.try_reduce(|| false, |one, other| Some(one || other))?;
    (fs::metadata(path).ok()?.len() == length as u64).then_some((bytes, has_cr))
}

/// Turns CRLF into LF, so that a checkout on Windows gives the same pages. Like Git, it takes a
/// file with a NUL for binary and leaves it alone.
pub fn normalise_line_ends(bytes: &mut Vec<u8>) {
    let crlf = memmem::Finder::new(b"\r\n");
    let Some(mut kept) = crlf.find(bytes).filter(|_| memchr(0, bytes).is_none()) else { return };
    let mut from = kept + 1;
    while from < bytes.len() {
        let to = crlf.find(&bytes[from..]).map_or(bytes.len(), |length| from + length);
        bytes.copy_within(from..to, kept);
        kept += to - from;
        from = to + 1;
    }
    bytes.truncate(kept);
}

/// UTF-8 text without its byte-order mark.
pub fn decode(shown: &str, bytes: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let at = error.utf8_error().valid_up_to();
        let source = Source::new(shown, &String::from_utf8_lossy(error.as_bytes()));
        Diagnostic::invalid(format!("{shown} is not UTF-8 text"))
            .at(source.place(at..at + 1))
            .hint("save it as UTF-8")
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// "cannot write reports/a.html: no space left on device".
pub fn os_problem(action: &str, shown: &str, error: &io::Error) -> Diagnostic {
    let cause = error.to_string().to_lowercase();
    let cause = cause.split(" (os error").next().unwrap_or_default();
    Diagnostic::invalid(format!("cannot {action} {shown}: {cause}"))
}

/// For a missing file, offers the nearest name beside it.
pub fn unreadable(path: &Path, shown: &str, error: &io::Error) -> Diagnostic {
    let problem = os_problem("read", shown, error);
    let neighbours = path.parent().and_then(|folder| fs::read_dir(folder).ok());
    let mut names: Vec<String> = (neighbours.into_iter().flatten().flatten())
        .filter(|entry| entry.path().extension() == path.extension() && entry.path().is_file())
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    match path.file_name() {
        Some(name) if error.kind() == io::ErrorKind::NotFound && !names.is_empty() => {
            problem.hint(diagnostic::suggest(&name.to_string_lossy(), &names))
        }
        _ => problem,
    }
}

pub fn outside(shown: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{shown} leads outside the project"))
        .note("a write-up reads only from the current folder and its own, through links too")
        .hint("copy the file into the project")
}
