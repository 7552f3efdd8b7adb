//! `table`: the rows and columns for each kind of subject.

mod misclassified;

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::grid::{Cell, Grid};
use crate::number::{self, counted};
use crate::perceptron::evidence::Tally;
use crate::perceptron::experiment::{Example, Run, Scored};
use crate::perceptron::facts::{DataFacts, Subject, SweepFacts};
use crate::perceptron::geometry::{Line, Separability};
use crate::perceptron::settings::Word;

/// A longer list shows `ENDS` rows from each end, and says how many lie between.
const LONGEST_WHOLE: usize = 100;
const ENDS: usize = 10;
/// With more features than this, a table has no column for each.
const MOST_FEATURES: usize = 12;

pub fn grid(subject: &Subject, kind: Option<&str>) -> Result<Grid> {
    match (subject, kind, subject.scored()?) {
        (Subject::Run(run), None | Some("epochs"), _) => epochs(run.run()?),
        (Subject::Run(run), Some("steps"), _) => steps(run.run()?),
        (Subject::Line(_), None, Some((scored, _))) | (_, Some("scores"), Some((scored, _))) => {
            scores(scored)
        }
        (_, Some("confusion"), Some((scored, _))) => Ok(misclassified::confusion(scored)),
        (_, Some("misclassified"), Some((scored, _))) => misclassified::misclassified(scored),
        (_, Some("weights"), Some((scored, _))) => {
            Ok(weights(scored.printed(), &scored.data().feature_names))
        }
        (Subject::Data(data), None | Some("points"), _) => points(data),
        (Subject::Data(data), Some(kind @ ("certificate" | "proof")), _) => {
            certificate(data, kind == "certificate")
        }
        (Subject::Example(example), None | Some("contributions"), _) => Ok(contributions(example)),
        (Subject::Sweep(sweep), None | Some("seeds"), _) => seeds(sweep),
        _ => {
            let kinds: &[&str] = match subject {
                Subject::Run(_) => {
                    &["epochs", "steps", "scores", "weights", "confusion", "misclassified"]
                }
                Subject::Line(_) => &["scores", "weights", "confusion", "misclassified"],
                Subject::Data(_) => &["points", "certificate", "proof"],
                Subject::Example(_) => &["contributions"],
                Subject::Sweep(_) => &["seeds"],
                Subject::Step(_) | Subject::Weights(..) => &[],
            };
            let kind = kind.unwrap_or_default();
            Err(Diagnostic::invalid(format!("{} has no table \"{kind}\"", subject.noun()))
                .hint(suggest(kind, kinds)))
        }
    }
}

/// A grid of `len` rows, or of those at its two ends. Columns from `weights_from` on are weights.
fn abridged(
    headings: Vec<String>,
    len: usize,
    noun: &str,
    weights_from: Option<usize>,
    row: impl Fn(usize) -> Result<Vec<Cell>>,
) -> Result<Grid> {
    let left_out = if len > LONGEST_WHOLE { len - 2 * ENDS } else { 0 };
    let shown = (0..len.min(ENDS)).chain(ENDS + left_out..len);
    let rows = shown.map(row).collect::<Result<Vec<_>>>()?;
    let mut grid = Grid::new(headings, &rows, |column| {
        if weights_from.is_some_and(|first| column >= first) { 3 } else { 0 }
    });
    grid.gap = (left_out > 0).then(|| (ENDS, format!("{} not shown", counted(left_out, noun))));
    Ok(grid)
}

fn headings(
    before: &[&str],
    middle: impl IntoIterator<Item = String>,
    after: &[&str],
) -> Vec<String> {
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
    [owned(before), middle.into_iter().collect(), owned(after)].concat()
}

/// One item for each feature, or none if there are too many.
fn if_few<T>(items: &[T]) -> &[T] {
    if items.len() <= MOST_FEATURES { items } else { &[] }
}

fn numbers(values: &[f64]) -> Vec<Cell> {
    if_few(values).iter().copied().map(Cell::Number).collect()
}

fn whole(value: usize) -> Cell {
    Cell::Number(value as f64)
}

fn weight_names(run: &Run) -> impl Iterator<Item = String> {
    (1..=if_few(&run.data().feature_names).len()).map(|feature| format!("w{feature}"))
}

/// The kept line has all the digits that its tallies depend on, where it needs more than a number usually gets.
fn line_cells(run: &Run, line: &Line) -> Vec<Cell> {
    let values = |line: &Line| [if_few(&line.weights), &[line.bias]].concat();
    if line != run.scored().line() {
        return values(line).into_iter().map(Cell::Number).collect();
    }
    let cell = |(value, printed): (f64, f64)| {
        let (usual, needed) = (number::print(value), number::shortest(printed));
        if needed.len() > usual.len() { Cell::Printed(needed) } else { Cell::Number(value) }
    };
    values(line).into_iter().zip(values(run.scored().printed())).map(cell).collect()
}

fn epochs(run: &Run) -> Result<Grid> {
    abridged(
        headings(&["Epoch", "Mistakes"], weight_names(run), &["Bias"]),
        run.epoch_count(),
        "epoch",
        Some(2),
        |index| {
            let mistakes = run.mistakes_by_epoch().nth(index).unwrap_or_default();
            Ok([vec![whole(index + 1), whole(mistakes)], line_cells(run, &run.line_after(index)?)]
                .concat())
        },
    )
}

fn steps(run: &Run) -> Result<Grid> {
    let names = headings(
        &["Update", "Epoch", "Row", "y", "Score before", "Score after"],
        weight_names(run),
        &["Bias"],
    );
    abridged(names, run.mistakes(), "update", None, |index| {
        let step = run.step(index)?;
        let y = Cell::Printed(if step.y { "+1" } else { "-1" }.to_owned());
        let cells = vec![
            whole(index + 1),
            whole(step.epoch),
            whole(step.row + 1),
            y,
            Cell::Number(step.score_before),
            Cell::Number(step.score_after),
        ];
        Ok([cells, line_cells(run, &step.after)].concat())
    })
}

fn scores(scored: &Scored) -> Result<Grid> {
    let (data, train) = (scored.data(), scored.train());
    let names =
        headings(&["Row"], if_few(&data.feature_names).to_vec(), &["Class", "Score", "Prediction"]);
    abridged(names, data.train.len(), "row", None, |row| {
        let (label, predicted) = (data.train.labels()[row], train.predictions()[row]);
        let class = |class: bool| data.class_names[usize::from(class)].clone();
        let prediction = if predicted == label {
            class(predicted)
        } else {
            format!("{} (wrong)", class(predicted))
        };
        let verdict = vec![
            Cell::Text(class(label)),
            Cell::Number(train.scores()[row]),
            Cell::Text(prediction),
        ];
        Ok([vec![whole(row + 1)], numbers(data.train.x(row)), verdict].concat())
    })
}

fn points(data: &DataFacts) -> Result<Grid> {
    let set = &data.set;
    let names = headings(
        &["Row"],
        set.feature_names.clone(),
        if set.held_out.is_some() { &["Class", "Use"] } else { &["Class"] },
    );
    abridged(names, set.train.len() + data.held_out_rows(), "row", None, |index| {
        let (rows, row, number, purpose) = match (&set.held_out, index.checked_sub(set.train.len()))
        {
            (Some(held_out), Some(row)) => (held_out, row, Cell::Absent, "held out"),
            _ => (&set.train, index, whole(index + 1), "training"),
        };
        let class = Cell::Text(set.class_names[usize::from(rows.labels()[row])].clone());
        Ok([
            vec![number],
            rows.x(row).iter().copied().map(Cell::Number).collect(),
            vec![class, Cell::Text(purpose.to_owned())],
        ]
        .concat())
    })
}

/// With every digit, since the line's predictions depend on them.
fn weights(line: &Line, features: &[String]) -> Grid {
    let terms = features.iter().map(String::as_str).zip(line.weights.iter().copied());
    let row = |(name, weight): (&str, f64)| {
        vec![Cell::Text(name.to_owned()), Cell::Printed(number::shortest(weight))]
    };
    let rows: Vec<_> = terms.chain([("(bias)", line.bias)]).map(row).collect();
    Grid::new(headings(&["Feature", "Weight"], [], &[]), &rows, |_| 0)
}

/// Whole however long, since part of a proof proves nothing.
fn certificate(data: &DataFacts, shows_values: bool) -> Result<Grid> {
    let set = &data.set;
    let shown = if shows_values { if_few(&set.feature_names) } else { &[] };
    let (names, rows): (_, Vec<Vec<Cell>>) = match data.separability() {
        Separability::Separable(line) => return Ok(weights(line, &set.feature_names)),
        Separability::Inseparable(overlap) => {
            let row = |(&row, &coefficient): (&usize, &f64)| {
                let number = whole(set.train.place(row).1);
                let class =
                    Cell::Text(set.class_names[usize::from(set.train.labels()[row])].clone());
                [
                    vec![number, class, Cell::Number(coefficient)],
                    numbers(&set.train.x(row)[..shown.len()]),
                ]
                .concat()
            };
            let mut pairs: Vec<_> = overlap.rows.iter().zip(&overlap.coefficients).collect();
            pairs.sort_by_key(|(row, _)| set.train.labels()[**row]);
            let first = if set.train.line(0).is_some() { "Line" } else { "Row" };
            (
                headings(&[first, "Class", "Weight"], shown.to_vec(), &[]),
                pairs.into_iter().map(row).collect(),
            )
        }
        Separability::Undecided => {
            return Err(Diagnostic::untrue(
                "separability is undecided, so there is no certificate",
            ));
        }
    };
    Ok(Grid::new(names, &rows, |_| 0))
}

fn contributions(example: &Example) -> Grid {
    let (line, x) = (&example.settings.line, &example.settings.x);
    let term = |name: String, values: [Option<f64>; 3]| {
        [Cell::Text(name)]
            .into_iter()
            .chain(values.map(|value| value.map_or(Cell::Printed(String::new()), Cell::Number)))
            .collect()
    };
    let features = (0..x.len()).map(|at| {
        term(format!("x{}", at + 1), [x[at], line.weights[at], example.contributions[at]].map(Some))
    });
    let totals = [
        term("Bias".to_owned(), [None, None, Some(line.bias)]),
        term("Score".to_owned(), [None, None, Some(example.score)]),
    ];
    Grid::new(
        headings(&["Term", "Value", "Weight", "Contribution"], [], &[]),
        &features.chain(totals).collect::<Vec<_>>(),
        |_| 0,
    )
}

fn seeds(sweep: &SweepFacts) -> Result<Grid> {
    let runs = &sweep.sweep()?.runs;
    let accuracy = |tally: Option<Tally>| {
        tally
            .map_or(Cell::Absent, |tally| Cell::Printed(number::percent(tally.accuracy(), Some(1))))
    };
    abridged(
        headings(
            &["Seed", "Outcome", "First clean pass", "Mistakes", "Training", "Held out"],
            [],
            &[],
        ),
        runs.len(),
        "seed",
        None,
        |index| {
            let run = &runs[index];
            let (outcome, clean) = (
                Cell::Text(run.outcome.word().to_owned()),
                run.converged_epoch.map_or(Cell::Absent, whole),
            );
            Ok(vec![
                whole(index),
                outcome,
                clean,
                whole(run.mistakes),
                accuracy(Some(run.train)),
                accuracy(run.held_out),
            ])
        },
    )
}
