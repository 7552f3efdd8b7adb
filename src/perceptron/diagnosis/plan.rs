//! A first look at a table, to choose the questions to ask of it and the settings that fit its size.

use std::collections::BTreeSet;

use super::Request;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::files::table::{self, ColumnRef, Format, Purpose, Table};
use crate::perceptron::labelled::{self, Labelled, Selection};
use crate::project::Project;
use crate::text;

// docs/diagnosis.md has the measurements behind these.
const HOLD_OUT: f64 = 0.2;
const FOLDS: usize = 5;
const MOST_EPOCHS: usize = 50;
const FEWEST_EPOCHS: usize = 5;
/// The average settles with the rows that it has visited, so a longer table needs fewer epochs.
/// The classes share these.
const VISITS: usize = 1_000_000;
/// With fewer rows, each of these would be noise, and would take rows that training needs.
const ROWS_FOR_A_HOLD_OUT: usize = 20;
const ROWS_FOR_FOLDS: usize = 10;

pub struct Plan {
    /// The table's path, as pages and messages give it.
    pub shown: String,
    pub format: Format,
    pub label: ColumnRef,
    pub features: Option<Vec<ColumnRef>>,
    /// One, or one for each class against the rest.
    pub contrasts: Vec<Contrast>,
    pub hold_out: Option<f64>,
    pub max_epochs: usize,
}

/// Two sides to tell apart, with the names of their sections.
pub struct Contrast {
    pub data: String,
    pub run: String,
    pub positive: Option<String>,
    pub negative: Option<String>,
    pub folds: Option<usize>,
}

impl Plan {
    /// The plan, and the rows that it is for.
    pub fn new(project: &Project, request: &Request) -> Result<(Self, Labelled)> {
        let name = request.file_name()?;
        let reader = request.write_up(&project.clone().without_digests(), Source::new("", ""))?;
        let shown = reader.shown(name);
        let purpose = Purpose::Data { label: request.selection.label.clone() };
        let table = table::read(&shown, reader.read(name)?, &request.format, &purpose)?;

        let mut selection = request.selection.clone();
        selection.features = selection.features.map(|given| split_at_commas(given, &table));
        let mut is_each_class = false;
        if selection.positive.is_none() {
            let classes = labelled::classes(&table, &selection.label)?;
            is_each_class = classes.len() > 2;
            if is_each_class && selection.negative.is_some() {
                let names: Vec<_> = classes.iter().map(|class| &class.name).collect();
                return Err(Diagnostic::invalid(
                    "with more than two classes, `--negative` needs `--positive`",
                )
                .hint(format!("the classes are {}", text::list(&names))));
            }
            // Whichever class is positive, the same rows are usable.
            let largest = classes.into_iter().max_by_key(|class| class.rows);
            selection.positive = largest.filter(|_| is_each_class).map(|class| class.name);
        }
        let loaded = labelled::select(&table, &selection)?;

        let rows = loaded.rows.len();
        let Selection { label, positive, negative, features } = selection;
        let contrasts = if is_each_class {
            each_class(&loaded)
        } else {
            let positives = loaded.rows.labels().iter().filter(|&&label| label).count();
            let (data, run) = ("table".to_owned(), "main".to_owned());
            vec![Contrast { data, run, positive, negative, folds: folds(positives, rows) }]
        };
        let plan = Self {
            shown,
            format: request.format.clone(),
            label,
            features,
            hold_out: (rows >= ROWS_FOR_A_HOLD_OUT).then_some(HOLD_OUT),
            max_epochs: (VISITS / rows / contrasts.len()).clamp(FEWEST_EPOCHS, MOST_EPOCHS),
            contrasts,
        };
        Ok((plan, loaded))
    }
}

/// `A,B` names two columns, unless the table has one of just that name.
fn split_at_commas(given: Vec<ColumnRef>, table: &Table) -> Vec<ColumnRef> {
    let split = |column: ColumnRef| match &column {
        ColumnRef::Name(list) if !table.columns().contains(list) => {
            list.split(',').map(|name| ColumnRef::Name(name.trim().to_owned())).collect()
        }
        _ => vec![column],
    };
    given.into_iter().flat_map(split).collect()
}

/// As many as leave a row of the rarer side in each, even once some are held out.
fn folds(positives: usize, rows: usize) -> Option<usize> {
    let rarer = positives.min(rows - positives);
    let held = if rows >= ROWS_FOR_A_HOLD_OUT { (rarer as f64 * HOLD_OUT).ceil() } else { 0.0 };
    Some((rarer - held as usize).min(FOLDS)).filter(|&folds| folds >= 2 && rows >= ROWS_FOR_FOLDS)
}

/// A class whose rows were all dropped has no contrast.
fn each_class(loaded: &Labelled) -> Vec<Contrast> {
    let classes = loaded.reading.classes.iter().zip(loaded.class_rows());
    let mut taken = BTreeSet::new();
    let contrast = |(class, rows): (&labelled::Class, usize)| {
        let mut section = section_name(&class.name);
        while !taken.insert(section.clone()) {
            section += &format!("_{}", taken.len() + 1);
        }
        Contrast {
            data: section.clone(),
            run: section,
            positive: Some(class.name.clone()),
            negative: None,
            folds: folds(rows, loaded.rows.len()),
        }
    };
    classes.filter(|&(_, rows)| rows > 0).map(contrast).collect()
}

/// A name that TOML and a template can both spell bare: "class_iris_setosa".
fn section_name(class: &str) -> String {
    let class: String = class.chars().take(30).collect();
    let words = class.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    ["class"].into_iter().chain(words).collect::<Vec<_>>().join("_").to_lowercase()
}
