//! A first look at a table, to choose the questions to ask of it and the settings that fit its size.

use std::collections::BTreeSet;

use super::request::Request;
use crate::diagnostic::Result;
use crate::files::table::{self, ColumnRef, Format, Purpose, Table};
use crate::perceptron::data::labelled::{self, Labelled, Selection};
use crate::project::WriteUp;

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
    /// The plan, and the rows for each of its contrasts. `reader` lies beside the table.
    pub fn new(reader: &WriteUp, request: &Request) -> Result<(Self, Vec<Labelled>)> {
        let name = request.file_name()?;
        let shown = reader.shown(name);
        let purpose = Purpose::Data { label: request.selection.label.clone() };
        let table = table::open(reader, name, &request.format, &purpose)?;
        let mut selection = request.selection.clone();
        selection.features = selection.features.map(|given| split_at_commas(given, &table));
        let loaded = labelled::contrasts(&table, &selection)?;

        let Selection { label, positive, negative, features, .. } = selection;
        let contrasts = if let [only] = &loaded[..] {
            let (data, run) = ("table".to_owned(), "main".to_owned());
            vec![Contrast { data, run, positive, negative, folds: folds(only) }]
        } else {
            each_class(&loaded)
        };
        let rows = loaded[0].rows.len();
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
fn folds(loaded: &Labelled) -> Option<usize> {
    let rows = loaded.rows.len();
    let [negatives, positives] = loaded.rows.class_rows();
    let rarer = negatives.min(positives);
    let held = if rows >= ROWS_FOR_A_HOLD_OUT { (rarer as f64 * HOLD_OUT).ceil() } else { 0.0 };
    Some((rarer - held as usize).min(FOLDS)).filter(|&folds| folds >= 2 && rows >= ROWS_FOR_FOLDS)
}

fn each_class(loaded: &[Labelled]) -> Vec<Contrast> {
    let mut taken = BTreeSet::new();
    let contrast = |loaded: &Labelled| {
        let class = &loaded.class_names[1];
        let mut section = section_name(class);
        while !taken.insert(section.clone()) {
            section += &format!("_{}", taken.len() + 1);
        }
        Contrast {
            data: section.clone(),
            run: section,
            positive: Some(class.clone()),
            negative: None,
            folds: folds(loaded),
        }
    };
    loaded.iter().map(contrast).collect()
}

/// A name that TOML and a template can both spell bare: "class_iris_setosa".
fn section_name(class: &str) -> String {
    let class: String = class.chars().take(30).collect();
    let words = class.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    ["class"].into_iter().chain(words).collect::<Vec<_>>().join("_").to_lowercase()
}
