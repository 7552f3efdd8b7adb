//! Any text as front matter.
#![no_main]

use report::diagnostic::{Diagnostic, Source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(problems) = report::spec::parse(&Source::new("fuzz.md", text)) {
        Diagnostic::render_all(&problems, false);
    }
});
