//! Any text as front matter.
#![no_main]

use report::diagnostic::{Diagnostic, Source};
use report::facts::Declared;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(problems) = Declared::parse(&Source::new("fuzz.md", text), report::cli::SOURCES) {
        Diagnostic::render_all(&problems, false);
    }
});
