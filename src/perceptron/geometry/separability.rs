//! Whether any line separates the classes, with the proof.

use super::frame::{Frame, sample};
use super::search::{Problem, Proposal};
use super::work::Work;
use super::{Line, Overlap, cone, rounding};
use crate::perceptron::data::Rows;

/// Any positive score would do. Asking for more leaves room to round the line.
const GOAL: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Separability {
    /// As it is printed, this line has every row strictly on its own side.
    Separable(Line),
    Inseparable(Overlap),
    /// Neither proof could be verified.
    Undecided,
}

pub fn separability(rows: &Rows) -> Separability {
    let has = |class: bool| rows.labels().contains(&class);
    if !(has(true) && has(false)) {
        let bias = if has(false) { -1.0 } else { 1.0 };
        return Separability::Separable(Line { weights: vec![0.0; rows.features()], bias });
    }
    let verify = |proposal, work: &mut Work| match proposal {
        Proposal::Line(solution) => {
            rounding::separator(rows, &solution).map(Separability::Separable)
        }
        Proposal::Overlap(among) => {
            Overlap::verify(rows, &among, work).map(Separability::Inseparable)
        }
    };
    let problem = Problem { rows, frame: &Frame::balanced(rows), goal: GOAL };
    let mut working = sample(rows, 3 * rows.features() + 16).collect();
    let mut work = Work::start("Deciding separability");
    // Clarabel's overlaps mix every row that it was given, so the search reduces them to a few.
    cone::propose(&problem, &mut working)
        .and_then(|solution| verify(Proposal::Line(solution), &mut work))
        .or_else(|| problem.solve(working, &mut work, verify))
        .unwrap_or(Separability::Undecided)
}
