//! Standard output and standard error. `println!` is not used, because it panics on a closed pipe.

use std::io::{self, Write};

use super::review;
use crate::diagnostic::{Diagnostic, Result};
use crate::page::Review;
use crate::project::os_problem;
use crate::text;

/// A reader that has left, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(os_problem("write to", "standard output", &error))
        }
        _ => Ok(()),
    }
}

/// A warning that cannot be shown does not fail the command.
pub fn warn(warnings: &[String]) {
    for warning in warnings {
        let _ = writeln!(io::stderr(), "warning: {}", text::printable(warning));
    }
}

/// In colour only on a terminal, and never under `NO_COLOR`.
pub fn report(problems: &[Diagnostic]) {
    let colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    // If standard error fails too, the exit code is all that is left.
    let _ = anstream::stderr().write_all(Diagnostic::render_all(problems, colour).as_bytes());
}

/// `says_how` adds what to do next, which errors that follow would otherwise say.
pub fn reread(unread: &[Review], says_how: bool) {
    let mut text: String = unread.iter().map(review::draw).collect();
    if says_how && !unread.is_empty() {
        text += "Reread these and the passages that the page marks, then run `report accept`.\n";
    }
    let _ = anstream::stderr().write_all(text.as_bytes());
}
