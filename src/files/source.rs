//! `[facts.X]`: files of results as a source of facts.

use super::foreign;
use super::settings::{FORMAT_KEYS, format};
use super::table::Format;
use crate::facts::{self, Fact, FactSource, Loaded, Loader, Settings};
use crate::spec::Section;

const KIND: &str = "facts";
/// `report facts` leaves out a file with more rows, until it is named.
const LISTED_ROWS: usize = 10_000;

pub struct Files;

pub struct FileSettings {
    pub file: String,
    pub format: Format,
}

struct Declared(Vec<(String, FileSettings)>);

struct Root(Fact);

impl FactSource for Files {
    fn sections(&self) -> &'static [&'static str] {
        &[KIND]
    }

    fn settings(&self, front_matter: &Section) -> Box<dyn Settings> {
        Box::new(Declared(front_matter.named(KIND, settings).into_list()))
    }
}

fn settings(section: &Section) -> Option<FileSettings> {
    section.allow(&[&["file"], &FORMAT_KEYS]);
    let format = format(section);
    Some(FileSettings { file: section.require("file", "\"results.json\"")?.name()?, format })
}

impl Settings for Declared {
    fn load(&self, loader: &mut Loader) -> Option<Box<dyn Loaded>> {
        let write_up = loader.write_up;
        let files = loader.each(KIND, &self.0, |settings, _| foreign::read(write_up, settings))?;
        for ((name, read), (_, settings)) in files.iter().zip(&self.0) {
            let (section, file) = (format!("[{KIND}.{name}]"), write_up.shown(&settings.file));
            loader.remarks.passed_over(&section, &file, &read.ignored_lines);
        }
        Some(Box::new(Root(facts::root(&files, |read| {
            (read.fact.clone(), read.rows > LISTED_ROWS)
        }))))
    }
}

impl Loaded for Root {
    fn roots(&self) -> Vec<(&'static str, Fact)> {
        vec![(KIND, self.0.clone())]
    }
}
