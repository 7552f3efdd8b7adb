//! The page that lists all the pages in a folder.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::folder::{Other, Output};
use super::names::INDEX_FILE;
use crate::diagnostic::Result;
use crate::page::{self, IndexEntry, Manifest, Page};
use crate::project::Project;

const UNSAFE_IN_A_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A page that has lost its manifest is listed by its name.
pub fn index_entry(name: &str, manifest: Option<&Manifest>) -> IndexEntry {
    IndexEntry {
        file: format!("{}.html", utf8_percent_encode(name, UNSAFE_IN_A_URL)),
        title: manifest.map_or(name, |manifest| &manifest.title).to_owned(),
        description: manifest.and_then(|manifest| manifest.description.clone()),
        is_unread: manifest.is_some_and(|manifest| manifest.unread),
    }
}

/// Lists the pages just built together with the others that the folder holds.
pub fn output(project: &Project, pages: &[Page], others: &[Other]) -> Result<Output<'static>> {
    let built = pages.iter().map(|page| (&page.name, Some(&page.manifest)));
    let others = others.iter().filter(|other| other.has_page);
    let mut listed: Vec<_> =
        built.chain(others.map(|other| (&other.name, other.manifest.as_ref()))).collect();
    listed.sort_by_key(|(name, _)| *name);
    let entries: Vec<_> =
        listed.into_iter().map(|(name, manifest)| index_entry(name, manifest)).collect();
    let content = page::index(project, &entries)?.into();
    Ok(Output { file: INDEX_FILE.to_owned(), content, source: None })
}
