//! Restates a diagnosis's errors in terms of the table and the flags, since the user has seen no write-up.

use crate::diagnostic::Diagnostic;
use crate::number;
use crate::perceptron::data::labelled::Labelled;

/// The keys of `[data.X]` that are also flags.
const FLAGS: [&str; 9] = [
    "label",
    "positive",
    "negative",
    "features",
    "header",
    "sheet",
    "delimiter",
    "decimal",
    "encoding",
];

pub fn on_the_table(
    problems: Vec<Diagnostic>,
    write_up: &str,
    loaded: &Labelled,
) -> Vec<Diagnostic> {
    // An overflow is blamed on one of these settings, which the diagnosis chose itself.
    let overflows =
        |problem: &Diagnostic| matches!(problem.key, Some("learning_rate" | "weights" | "data"));
    if problems.iter().any(overflows)
        && let Some(problem) = extreme_column(loaded)
    {
        return problem.into();
    }
    let unplace = |mut problem: Diagnostic| {
        problem.place.take_if(|place| place.path == write_up);
        name_flag(problem)
    };
    problems.into_iter().map(unplace).collect()
}

/// Blames an overflow on the feature whose largest value is the most orders of magnitude from 1.
fn extreme_column(loaded: &Labelled) -> Option<Diagnostic> {
    let rows = &loaded.rows;
    let largest = |feature: usize| {
        let size = |row: usize| rows.x(row)[feature].abs();
        let row = (0..rows.len()).max_by(|&a, &b| size(a).total_cmp(&size(b)))?;
        Some((feature, row, rows.x(row)[feature])).filter(|_| size(row) > 0.0)
    };
    let features = (0..rows.features()).filter_map(largest);
    let (feature, row, value) = features.max_by_key(|found| libm::ilogb(found.2).abs())?;
    let (size, cure) = if value.abs() > 1.0 { ("large", "divide") } else { ("small", "multiply") };
    let name = &loaded.feature_names[feature];
    let message = format!("the values in column `{name}` are too {size} to compute with");
    let note = format!(
        "the largest is {} on line {}, and a weight or score overflows floating point",
        number::shortest(value),
        rows.line(row)?
    );
    Some(
        Diagnostic::invalid(message).note(note).hint(format!(
            "{cure} the column by a power of ten, or leave it out with `--features`"
        )),
    )
}

pub fn name_flag(mut problem: Diagnostic) -> Diagnostic {
    let Some(key) = problem.key.filter(|key| FLAGS.contains(key)) else { return problem };
    let flag = format!("--{key}");
    if !problem.hint.as_ref().is_some_and(|hint| hint.contains(&flag)) {
        problem.message = format!("{flag}: {}", problem.message);
    }
    problem
}
