//! A data set that is ready to train on, and the steps from a recipe to one.

use std::sync::Arc;

use super::labelled::Labelled;
use super::random::{Random, Stream};
use super::{Copies, Origin, Recipe, Rows, generate, split};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{count, counted, decimal_product};

#[derive(Clone, Debug)]
pub struct DataSet {
    pub train: Arc<Rows>,
    pub held_out: Option<Arc<Rows>>,
    pub feature_names: Vec<String>,
    /// Negative, then positive.
    pub class_names: [String; 2],
    /// The training rows, counted from 0, whose labels were flipped.
    pub flipped: Vec<usize>,
    /// How the rows of its table repeat, if it came from one.
    pub copies: Option<Arc<Copies>>,
    /// The held-out rows that repeat an earlier held-out row, unless they do so by nature.
    pub held_out_copies: usize,
}

impl DataSet {
    /// Makes the rows, stretches them, holds some out, and flips labels among the rest.
    ///
    /// `seed` stands in for the recipe's own. A recipe for a file needs its table as `loaded`.
    pub fn build(recipe: &Recipe, seed: u64, loaded: Option<&Labelled>) -> Result<Self> {
        let (mut train, mut held_out) = original_rows(&recipe.origin, seed, loaded);
        let features = train.features();
        if let Some(factors) = &recipe.stretch {
            check_one_each("stretch", "factor", factors.len(), features)?;
            train = stretch(train, factors)?;
            held_out = held_out.map(|rows| stretch(rows, factors)).transpose()?;
        }
        let (copies, mut held_out_copies) = (loaded.map(|loaded| Arc::clone(&loaded.copies)), 0);
        if let Some(amount) = recipe.hold_out {
            let classes = loaded.map_or(&[][..], |loaded| &loaded.row_classes);
            let groups = copies.as_ref().and_then(|copies| copies.groups(&train));
            let is_held = split::hold_out(&train, classes, groups.as_deref(), amount, seed)?;
            held_out_copies = split::copies_among(groups.as_deref(), |row| is_held[row]);
            let (kept, held) = split::split(&train, |row| is_held[row]);
            (train, held_out) = (Arc::new(kept), Some(Arc::new(held)));
        }
        let flipped = flip(&mut train, recipe.flip, seed)?;

        let feature_names = (recipe.feature_names.clone())
            .or_else(|| Some(loaded?.feature_names.clone()))
            .unwrap_or_else(|| (1..=features).map(|number| format!("x{number}")).collect());
        check_one_each("feature_names", "name", feature_names.len(), features)?;
        let class_names = (recipe.class_names.clone())
            .or_else(|| Some(loaded?.class_names.clone()))
            .unwrap_or_else(|| ["0", "1"].map(String::from));
        Ok(Self { train, held_out, feature_names, class_names, flipped, copies, held_out_copies })
    }
}

/// The training rows, and any held-out rows that the author listed.
fn original_rows(
    origin: &Origin,
    seed: u64,
    loaded: Option<&Labelled>,
) -> (Arc<Rows>, Option<Arc<Rows>>) {
    let rows = match origin {
        &Origin::TwoLines { points } => generate::two_lines(points, seed),
        &Origin::Blobs { points, features, gap } => generate::blobs(points, features, gap, seed),
        &Origin::Gate(gate) => generate::gate(gate),
        Origin::Inline { train, held_out } => {
            let held_out = held_out.clone().filter(|rows| !rows.is_empty());
            return (Arc::new(train.clone()), held_out.map(Arc::new));
        }
        Origin::File(_) => {
            return (loaded.expect("a file is read before it is built").rows.clone(), None);
        }
    };
    (Arc::new(rows), None)
}

fn check_one_each(key: &'static str, noun: &str, given: usize, features: usize) -> Result<()> {
    if given == features {
        return Ok(());
    }
    let (given, features) = (counted(given, noun), counted(features, "feature"));
    Err(Diagnostic::invalid(format!("`{key}` has {given}, but the data has {features}"))
        .key(key)
        .hint(format!("give one {noun} for each feature")))
}

fn stretch(rows: Arc<Rows>, factors: &[f64]) -> Result<Arc<Rows>> {
    let rows = Arc::unwrap_or_clone(rows).map_values(|column, value| match factors[column] {
        1.0 => value,
        factor => decimal_product(value, factor),
    });
    if !rows.values().iter().all(|value| value.is_finite()) {
        return Err(Diagnostic::invalid("stretching makes a value overflow")
            .key("stretch")
            .hint("use smaller factors"));
    }
    Ok(Arc::new(rows))
}

/// Flips `flips` labels, and returns their rows in order.
fn flip(train: &mut Arc<Rows>, flips: usize, seed: u64) -> Result<Vec<usize>> {
    if flips == 0 {
        return Ok(Vec::new());
    }
    if flips > train.len() {
        let (flips, rows) = (counted(flips, "label"), counted(train.len(), "training row"));
        return Err(Diagnostic::invalid(format!("cannot flip {flips} among {rows}"))
            .key("flip")
            .hint(format!("flip at most {}", count(train.len()))));
    }
    let mut rows: Vec<usize> = (0..train.len()).collect();
    let mut flipped = Random::new(seed, Stream::Flip).sample(&mut rows, flips).to_vec();
    flipped.sort_unstable();
    let train = Arc::make_mut(train);
    flipped.iter().for_each(|&row| train.flip_label(row));
    Ok(flipped)
}
