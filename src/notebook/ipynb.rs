//! Reads nbformat 4.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, IgnoredAny, Visitor};
use serde_json::Value as Json;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::{limits, number};

const FORMAT: u64 = 4;

#[derive(Deserialize)]
pub struct Notebook {
    nbformat: u64,
    /// Editors put what they like here, and merges repeat its keys, so no shape of it is refused.
    #[serde(default)]
    metadata: Json,
    pub cells: Vec<Cell>,
}

#[derive(Deserialize)]
pub struct Cell {
    pub cell_type: CellType,
    pub source: Text,
    #[serde(default)]
    metadata: Json,
    pub execution_count: Option<i64>,
    #[serde(default)]
    pub outputs: Vec<Output>,
    pub attachments: Option<BTreeMap<String, Bundle>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CellType {
    Markdown,
    Code,
    Raw,
}

/// One value in several forms, by media type.
pub type Bundle = BTreeMap<String, Text>;

/// Not an enum: serde would first copy each output aside to find its tag.
#[derive(Deserialize)]
pub struct Output {
    pub output_type: OutputType,
    #[serde(default)]
    pub name: Text,
    #[serde(default)]
    pub text: Text,
    #[serde(default)]
    pub data: Bundle,
    #[serde(default)]
    pub metadata: Json,
    #[serde(default)]
    pub ename: Text,
    #[serde(default)]
    pub evalue: Text,
    #[serde(default)]
    pub traceback: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutputType {
    Stream,
    DisplayData,
    ExecuteResult,
    Error,
}

/// A string, or a list of its lines. Other JSON, such as a widget's state, is skipped.
#[derive(Default, PartialEq)]
pub struct Text(pub String);

impl Notebook {
    pub fn read(source: &Source) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            nbformat: u64,
        }
        let notebook: Self = serde_json::from_str(&source.text).map_err(|error| {
            match serde_json::from_str(&source.text) {
                Ok(Version { nbformat }) if nbformat != FORMAT => other_format(source, nbformat),
                _ => malformed(source, &error),
            }
        })?;
        if notebook.nbformat != FORMAT {
            return Err(other_format(source, notebook.nbformat));
        }
        if notebook.cells.len() > limits::NOTEBOOK_CELLS {
            let limit = number::count(limits::NOTEBOOK_CELLS);
            let message = format!("{} is past the limit of {limit} cells", source.path);
            return Err(Diagnostic::invalid(message).hint("split the notebook"));
        }
        Ok(notebook)
    }

    /// Colab often names only the kernel, or nothing.
    pub fn language(&self) -> &str {
        let [language_info, kernelspec] =
            ["language_info", "kernelspec"].map(|key| &self.metadata[key]);
        let names = [&language_info["name"], &kernelspec["language"], &kernelspec["name"]];
        names.into_iter().find_map(Json::as_str).unwrap_or("python")
    }

    pub fn title(&self) -> Option<&str> {
        self.metadata["title"].as_str().filter(|title| !title.trim().is_empty())
    }

    pub fn authors(&self) -> Vec<&str> {
        let authors = self.metadata["authors"].as_array().into_iter().flatten();
        authors.filter_map(|author| author["name"].as_str().or(author.as_str())).collect()
    }
}

impl Cell {
    /// Jupyter Book writes `remove-cell`, and nbconvert's manual `remove_cell`.
    pub fn has_tag(&self, tag: &str) -> bool {
        let tags = self.metadata["tags"].as_array().into_iter().flatten();
        tags.filter_map(Json::as_str).any(|known| known.replace('_', "-") == tag)
    }

    /// By its tag, or as JupyterLab or Colab saved it.
    pub fn hides_input(&self) -> bool {
        self.has_tag("hide-input")
            || self.has_tag("hide-cell")
            || self.metadata["jupyter"]["source_hidden"] == true
            || self.metadata["cellView"] == "form"
            || self.metadata["_kg_hide-input"] == true
    }

    pub fn hides_output(&self) -> bool {
        self.has_tag("hide-output")
            || self.has_tag("hide-cell")
            || self.metadata["_kg_hide-output"] == true
    }

    /// Colab records this apart from the count.
    pub fn has_run(&self) -> bool {
        self.metadata["executionInfo"].is_object()
    }

    pub fn shows_output(&self) -> bool {
        !self.has_tag("remove-cell") && !self.has_tag("remove-output")
    }

    /// The media type that a raw cell is meant for, if it names one.
    pub fn raw_format(&self) -> Option<&str> {
        let formats = [&self.metadata["raw_mimetype"], &self.metadata["format"]];
        formats.into_iter().find_map(Json::as_str).filter(|format| !format.is_empty())
    }
}

fn other_format(source: &Source, format: u64) -> Diagnostic {
    let path = &source.path;
    let problem = Diagnostic::invalid(format!(
        "{path} is in notebook format {format}, and `report` reads format {FORMAT}"
    ));
    problem.hint(format!(
        "convert it: `jupyter nbconvert --to notebook --nbformat {FORMAT} --inplace \"{path}\"`"
    ))
}

fn malformed(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let lines_before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    Diagnostic::invalid(format!("{} is not a Jupyter notebook: {cause}", source.path))
        .at(source.place(at..at + 1))
        .hint("check that Jupyter opens it; a merge conflict or a cut-off download can break it")
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: de::Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        json.deserialize_any(Self::default())
    }
}

macro_rules! skip {
    ($($visit:ident($($value:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> std::result::Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Text {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("text")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(
        mut self,
        mut lines: A,
    ) -> std::result::Result<Self, A::Error> {
        while let Some(Self(line)) = lines.next_element()? {
            self.0 += &line;
        }
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> std::result::Result<Self, A::Error> {
        IgnoredAny.visit_map(map).map(|_| self)
    }

    skip!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));
}
