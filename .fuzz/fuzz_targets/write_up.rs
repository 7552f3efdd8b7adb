//! Any text as a whole write-up: through the template, the guard and the Markdown to a page.
#![no_main]

use std::path::Path;

use report::diagnostic::{Diagnostic, Source};
use report::project::{Project, WriteUp};

/// For a text that has no front matter of its own.
const EXPERIMENT: &str = r#"+++
data.toy = { gate = "and" }
run.main = { data = "toy" }
line.guess = { data = "toy", weights = [-1.5, 1.1], bias = -10 }
facts.scores = { file = "scores.csv" }
+++
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../templates/study"));
    let project = Project::new(folder).unwrap().without_digests();
    let front_matter = if text.starts_with("+++") { "" } else { EXPERIMENT };
    let source = Source::new("fuzz.md", &format!("{front_matter}{text}"));
    let write_up = WriteUp::from_memory(&project, "fuzz", source, folder, folder).unwrap();
    if let Err(problems) = report::page::build_with_facts(&write_up, report::cli::SOURCES) {
        Diagnostic::render_all(&problems, false);
    }
});
