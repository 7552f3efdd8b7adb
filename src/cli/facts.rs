//! `report facts`.

use std::path::PathBuf;

use super::Outcome;
use crate::project::{Project, WriteUp};
use crate::{page, text};

pub const EXAMPLES: &str = "\
Examples:
  report facts templates/study.md
  report facts templates/study.md run.main.weights
  report facts templates/study.md 'run.main.epochs | map(attribute=\"mistakes\") | list'";

#[derive(clap::Args)]
pub struct Args {
    /// The write-up
    file: PathBuf,
    /// A template expression [default: all the facts that are cheap to compute]
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: Option<String>,
}

pub fn run(project: &Project, args: Args) -> Outcome {
    if crate::project::is_notebook(&args.file) {
        let problem = crate::diagnostic::Diagnostic::invalid("a notebook has no facts");
        return Err(problem
            .hint("its results are its saved outputs: see them with `report build`")
            .into());
    }
    let write_up = WriteUp::from_file(&project.clone().without_digests(), &args.file)?;
    let value = page::facts(&write_up, super::SOURCES, args.expression.as_deref())?;
    Ok(escape_controls(&format!("{value:#}\n")))
}

/// JSON allows some characters in a string that a terminal would act on.
fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character < '\u{7f}' || text::is_printable(character) {
            escaped.push(character);
        } else {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
        }
    }
    escaped
}
