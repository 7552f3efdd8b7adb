//! The names in an output folder that no page may have.

use crate::diagnostic::Diagnostic;

pub const INDEX_FILE: &str = "index.html";

/// Of the files that a page can be built from again.
pub const EXTENSIONS: [&str; 2] = ["md", crate::project::NOTEBOOK_EXTENSION];

/// Starts the name of a staging folder. It lies among the outputs, since a rename cannot cross disks.
pub const STAGING_PREFIX: &str = concat!(".", env!("CARGO_PKG_NAME"), "-staging-");

pub fn is_index(name: &str) -> bool {
    name.eq_ignore_ascii_case("index")
}

pub fn taken_by_index(source: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{source} cannot become {INDEX_FILE}, which lists the pages"))
        .hint("rename it")
}

pub fn collision(first: &str, second: &str) -> Diagnostic {
    Diagnostic::invalid(format!("the names of {first} and {second} collide"))
        .note("pages share one folder, and some systems ignore letter case")
}
