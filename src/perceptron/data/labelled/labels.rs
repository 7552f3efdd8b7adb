//! Reads the label column, and picks the two sides from its classes.

use super::Selection;
use super::categories::{self, Categories};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::table::body::Body;
use crate::files::table::grid::Grid;
use crate::files::table::names::{self, listed};
use crate::files::table::numerals::{self, Mark};
use crate::{limits, number};

/// The most different integers that are taken for labels unasked. Codes that count up from 0 or 1 are as good as names.
const MOST_INTEGERS: usize = 20;
/// The same for numbers with decimals, and for classes that mostly have one row.
const MOST_SPARSE: usize = 10;

pub struct Sides {
    pub positive: usize,
    /// `None` for all the rest.
    pub negative: Option<usize>,
    /// Negative, then positive.
    pub names: [String; 2],
}

impl Sides {
    pub fn against_the_rest(labels: &Categories, positive: usize) -> Self {
        let name = &labels.classes[positive].name;
        Self { positive, negative: None, names: [format!("not {name}"), name.clone()] }
    }

    /// Whether a class is the positive one, unless it is on neither side.
    pub fn of(&self, class: usize) -> Option<bool> {
        let is_positive = class == self.positive;
        (is_positive || self.negative.is_none_or(|negative| class == negative))
            .then_some(is_positive)
    }
}

/// The classes of a column that has at least two.
pub fn read(body: &Body, grid: &Grid, column: usize) -> Result<Categories> {
    let labels = Categories::of_labels(body, grid, column).ok_or_else(|| {
        let count = format!("over {}", number::count(limits::LABELS));
        not_classes(&body.names[column], "measurements or ids", &count, body.starts.len())
    })?;
    let problem = match &labels.classes[..] {
        [] => body.emptiness(column).to_owned(),
        [only] if only.also_spelt.is_empty() => {
            format!("has only one class, {}", listed(&[&only.name]))
        }
        [only] => format!(
            "has only one class, {}, which it also spells {}",
            listed(&[&only.name]),
            listed(&only.also_spelt)
        ),
        _ => return Ok(labels),
    };
    Err(Diagnostic::invalid(format!("the label column `{}` {problem}", body.names[column]))
        .key("label")
        .hint("choose a column that sorts the rows into two or more classes"))
}

/// Refuses a column of measurements or identifiers.
fn check_are_classes(labels: &Categories, name: &str) -> Result<()> {
    let count = labels.classes.len();
    let rows: usize = labels.classes.iter().map(|class| class.rows).sum();
    let sparse = count * 2 > rows;
    let (too_many, holds) = match &labels.numbers {
        Some(numbers) if numbers.iter().any(|value| value.fract() != 0.0) => {
            (count > MOST_SPARSE || (sparse && count > 3), "measurements")
        }
        Some(numbers) => {
            let are_codes = (0.0..=1.0).contains(&numbers[0]) && numbers[count - 1] <= count as f64;
            let most = if are_codes { usize::MAX } else { MOST_INTEGERS };
            (count > most || (sparse && count > MOST_SPARSE), "measurements or ids")
        }
        None => (sparse && count > MOST_SPARSE, "ids or free text"),
    };
    if !too_many && (count < rows || count <= 4) {
        return Ok(());
    }
    Err(not_classes(name, holds, &number::count(count), rows))
}

fn not_classes(name: &str, holds: &str, values: &str, rows: usize) -> Diagnostic {
    Diagnostic::invalid(format!("the label column `{name}` holds {holds}, not classes"))
        .key("label")
        .note(format!("it has {values} different values in {}", number::counted(rows, "row")))
        .hint("choose a column with a few classes, or add one that sorts these values into groups")
}

pub fn sides(labels: &Categories, name: &str, selection: &Selection) -> Result<Sides> {
    let classes = labels.names();
    let find = |wanted: &Option<String>, key| {
        wanted.as_ref().map(|wanted| class(&classes, name, wanted, key)).transpose()
    };
    let negative = find(&selection.negative, "negative")?;
    let positive = match find(&selection.positive, "positive")? {
        Some(positive) => positive,
        None if classes.len() == 2 => usize::from(negative != Some(1)),
        None => {
            check_are_classes(labels, name)?;
            let example = classes[usize::from(negative == Some(0))];
            let message = format!(
                "the label column `{name}` has {} classes: {}",
                classes.len(),
                listed(&classes)
            );
            return Err(Diagnostic::invalid(message).key("label").hint(format!(
                "name one with `positive = \"{example}\"` (`--positive`); it is set against the rest, or against `negative`"
            )));
        }
    };
    if negative == Some(positive) {
        return Err(Diagnostic::invalid(format!(
            "`{}` is both the positive and the negative class",
            classes[positive]
        ))
        .key("negative")
        .hint("name another class, or leave `negative` out to use all the rest"));
    }
    let Some(negative) = negative.or((classes.len() == 2).then(|| 1 - positive)) else {
        return Ok(Sides::against_the_rest(labels, positive));
    };
    let names = [negative, positive].map(|class| classes[class].to_owned());
    Ok(Sides { positive, negative: Some(negative), names })
}

/// Refuses to set each class against the rest, where that cannot be what was meant.
pub fn check_each_class(labels: &Categories, name: &str, selection: &Selection) -> Result<()> {
    check_are_classes(labels, name)?;
    if selection.negative.is_some() {
        return Err(Diagnostic::invalid(
            "with more than two classes, `--negative` needs `--positive`",
        )
        .hint(format!("the classes are {}", listed(&labels.names()))));
    }
    if labels.classes.len() <= limits::CLASSES {
        return Ok(());
    }
    let [classes, limit] = [labels.classes.len(), limits::CLASSES].map(number::count);
    let message =
        format!("the label column `{name}` has {classes} classes, over the limit of {limit}");
    Err(Diagnostic::invalid(message).key("label").hint("name one of them with `--positive`"))
}

fn class(classes: &[&str], column: &str, wanted: &str, key: &'static str) -> Result<usize> {
    let find = |wanted: &str| {
        let wanted = categories::key(wanted);
        classes.iter().position(|class| categories::key(class) == wanted)
    };
    let with_comma = || find(&number::shortest(numerals::read(wanted, Mark::Comma)?));
    find(wanted).or_else(with_comma).ok_or_else(|| {
        let error =
            Diagnostic::invalid(format!("the label column `{column}` has no class `{wanted}`"));
        names::with_choices(error.key(key), wanted, "classes", classes)
    })
}
