//! The tables of where a line goes wrong.

use super::{Grid, headings, whole};
use crate::diagnostic::{Diagnostic, Result};
use crate::grid::Cell;
use crate::number::{self, count, counted};
use crate::perceptron::experiment::Scored;
use crate::perceptron::facts::{Miss, misses};

const MOST_MISSES: usize = 50;

/// On the held-out rows, or if there are none, on the training rows.
pub fn confusion(scored: &Scored) -> Grid {
    let classes = &scored.data().class_names;
    let (corner, part) = match scored.held_out() {
        Some(held_out) => ("Held-out rows of", held_out),
        None => ("Training rows of", scored.train()),
    };
    let confusion = part.confusion();
    let row = |class: usize| {
        let recall = confusion.recall(class == 1).map_or(Cell::Absent, |tally| {
            Cell::Printed(number::percent(tally.accuracy(), Some(1)))
        });
        let [negative, positive] = confusion.counts[class].map(|rows| Cell::Printed(count(rows)));
        vec![Cell::Text(classes[class].clone()), negative, positive, recall]
    };
    let predicted = classes.iter().map(|class| format!("Predicted {class}"));
    Grid::new(headings(&[corner], predicted, &["Recall"]), &[0, 1].map(row), |_| 0)
}

pub fn misclassified(scored: &Scored) -> Result<Grid> {
    let (misses, classes) = (misses(scored), &scored.data().class_names);
    let Some(first) = misses.first() else {
        return Err(Diagnostic::untrue("no row is misclassified, so there is no table of them")
            .hint("put it inside an `if` that tests `misclassified | length`"));
    };
    let row = |miss: &Miss| {
        vec![
            whole(miss.line.map_or(miss.row + 1, |line| line as usize)),
            Cell::Text(classes[usize::from(miss.label)].clone()),
            Cell::Number(miss.score),
            Cell::Text(if miss.is_held_out { "held out" } else { "training" }.to_owned()),
        ]
    };
    let names = [if first.line.is_some() { "Line" } else { "Row" }, "Class", "Score", "Use"];
    let rows: Vec<_> = misses.iter().take(MOST_MISSES).map(row).collect();
    let mut grid = Grid::new(headings(&names, [], &[]), &rows, |_| 0);
    let left_out = misses.len() - rows.len();
    grid.gap = (left_out > 0)
        .then(|| (rows.len(), format!("{}, nearer the boundary", counted(left_out, "more row"))));
    Ok(grid)
}
