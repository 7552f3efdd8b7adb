//! The first opinion on separability, from Clarabel's interior-point method on a working set.

use clarabel::algebra::CscMatrix;
use clarabel::solver::SupportedConeT::{NonnegativeConeT, SecondOrderConeT};
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver};

use super::real::dot;
use super::search::{Problem, suspects};
use super::solution::Solution;

/// Clarabel factors a sparse matrix afresh at each step, which is too slow on wider dense rows.
const MOST_FEATURES: usize = 32;
const ROUNDS: usize = 20;
/// A margin below this cannot be told from none at the solver's tolerance.
const THINNEST: f64 = 1e-7;

/// A line that seems to separate the rows. Either way, `working` ends as the rows that mattered.
pub fn propose(problem: &Problem, working: &mut Vec<usize>) -> Option<Solution> {
    let (Problem { rows, frame, .. }, width) = (problem, problem.frame.sizes.len());
    if rows.features() > MOST_FEATURES {
        return None;
    }
    for _ in 0..ROUNDS {
        let vectors: Vec<Vec<f64>> = working.iter().map(|&row| frame.vector(rows, row)).collect();
        let (normal, multipliers) = widest_normal(&vectors, width)?;
        let margin =
            vectors.iter().map(|vector| dot(vector, &normal)).fold(f64::INFINITY, f64::min);

        let mut ranked: Vec<(usize, f64)> = working.iter().copied().zip(multipliers).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept = if margin < THINNEST { ranked.len() } else { 2 * width };
        *working = ranked.iter().take(kept).map(|&(row, _)| row).collect();
        if margin < THINNEST {
            return None;
        }
        let goal = margin * problem.goal;
        let near = suspects(&frame.line(&normal), rows, goal).take(4 * width + 32);
        let failures: Vec<usize> =
            near.filter(|&row| dot(&frame.vector(rows, row), &normal) < goal).collect();
        if failures.is_empty() {
            return Some(Solution { support: working.clone(), ..Solution::new(frame, &normal)? });
        }
        working.extend(failures);
    }
    None
}

/// Maximises `t` with `a·v ≥ t` for every vector `a` and `‖v‖ ≤ 1`, which is always feasible.
/// Gives `v` and each vector's multiplier. The status is ignored, since the answer gets checked.
fn widest_normal(vectors: &[Vec<f64>], width: usize) -> Option<(Vec<f64>, Vec<f64>)> {
    let count = vectors.len();
    // Clarabel wants `b - A·(v, t)` in the cones: first each `a·v - t`, then `(1, v)`.
    let (mut starts, mut places, mut values) = (vec![0], Vec::new(), Vec::new());
    for column in 0..width {
        places.extend((0..count).chain([count + 1 + column]));
        values.extend(vectors.iter().map(|vector| -vector[column]).chain([-1.0]));
        starts.push(places.len());
    }
    places.extend(0..count);
    values.resize(places.len(), 1.0);
    starts.push(places.len());
    let a = CscMatrix::new(count + 1 + width, width + 1, starts, places, values);
    let b = [vec![0.0; count], vec![1.0], vec![0.0; width]].concat();
    let cost = [vec![0.0; width], vec![-1.0]].concat();
    let cones = [NonnegativeConeT(count), SecondOrderConeT(width + 1)];
    // The frame has already balanced the columns.
    let settings = DefaultSettings {
        verbose: false,
        max_iter: 50,
        equilibrate_enable: false,
        iterative_refinement_enable: false,
        ..DefaultSettings::default()
    };
    let no_quadratic = CscMatrix::zeros((width + 1, width + 1));
    let mut solver = DefaultSolver::new(&no_quadratic, &cost, &a, &b, &cones, settings).ok()?;
    solver.solve();
    let (normal, multipliers) = (&solver.solution.x[..width], &solver.solution.z[..count]);
    let is_finite = normal.iter().chain(multipliers).all(|value| value.is_finite());
    is_finite.then(|| (normal.to_vec(), multipliers.to_vec()))
}
