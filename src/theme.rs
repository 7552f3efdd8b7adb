//! The embedded theme. A project's own copy of any of its files, in `templates/theme/`, takes its place.

use crate::diagnostic::{Result, Source};

#[derive(Clone, Copy)]
pub struct File {
    name: &'static str,
    embedded: &'static str,
}

pub const PAGE: File =
    File { name: "page.html", embedded: include_str!("../templates/theme/page.html") };
pub const INDEX: File =
    File { name: "index.html", embedded: include_str!("../templates/theme/index.html") };
pub const STYLE: File =
    File { name: "style.css", embedded: include_str!("../templates/theme/style.css") };

impl File {
    /// `read_own` gives the project's copy of a file, if it has one.
    pub fn load(self, read_own: impl Fn(&str) -> Result<Option<String>>) -> Result<Source> {
        // The binary may have been built from a checkout with CRLF line ends.
        let text = read_own(self.name)?.unwrap_or_else(|| self.embedded.replace("\r\n", "\n"));
        Ok(Source::new(&format!("templates/theme/{}", self.name), &text))
    }
}
