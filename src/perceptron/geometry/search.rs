//! Looks for the shortest line that gives every row a score of one. It solves on a few rows, adds
//! those that the answer fails worst, and repeats; and it starts over in a finer arithmetic for as
//! long as the caller cannot verify what it finds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Line;
use super::active_set::{ActiveSet, Conflict};
use super::double::Double;
use super::frame::Frame;
use super::real::{Real, Wide, dot, fractions};
use super::score::Scorer;
use super::solution::Solution;
use super::work::Work;
use crate::perceptron::data::Rows;

/// The cost of reading a value as it was written.
const READING_COST: usize = 4000;

pub struct Problem<'a> {
    pub rows: &'a Rows,
    pub frame: &'a Frame,
    /// The lowest score that will do. Less than one stops the search short of the shortest line.
    pub goal: f64,
}

/// What a solver believes. Nothing in it has been verified.
pub enum Proposal {
    Line(Solution),
    Overlap(Vec<usize>),
}

impl Problem<'_> {
    /// The first proposal that `verify` accepts. The search starts from the rows in `start`.
    pub fn solve<Answer>(
        &self,
        mut start: Vec<usize>,
        work: &mut Work,
        verify: impl Fn(Proposal, &mut Work) -> Option<Answer>,
    ) -> Option<Answer> {
        // The last has digits enough for 1e308 and 1e-308 in one sum.
        let attempts = [
            Self::attempt::<f64>,
            Self::attempt::<Double>,
            Self::attempt::<Wide<384>>,
            Self::attempt::<Wide<4608>>,
        ];
        attempts.iter().find_map(|attempt| verify(attempt(self, &mut start, work)?, work))
    }

    /// Leaves the rows that mattered in `start`, for the next attempt.
    fn attempt<T: Real>(&self, start: &mut Vec<usize>, work: &mut Work) -> Option<Proposal> {
        let mut active = ActiveSet::<T>::new(&self.frame.sizes);
        let ending = self.run(&mut active, start, work);
        start.clone_from(&active.rows);
        match ending? {
            Ok(()) => Some(Proposal::Line(Solution {
                support: active.rows.clone(),
                multipliers: fractions(&active.multipliers)?,
                is_precise: active.noise() < T::of(f64::EPSILON / 16.0),
                ..Solution::new(self.frame, &active.normal)?
            })),
            Err(Conflict(rows)) => {
                start.extend(rows.last());
                Some(Proposal::Overlap(rows))
            }
        }
    }

    /// None when rounding error or the budget ends the search.
    fn run<T: Real>(
        &self,
        active: &mut ActiveSet<T>,
        start: &[usize],
        work: &mut Work,
    ) -> Option<Result<(), Conflict>> {
        let width = self.frame.sizes.len();
        // Exact steps cannot cycle, but rounded ones can.
        let mut steps_left = 1000 + 200 * width.min(self.rows.len());
        let mut working: Vec<(usize, Vec<T>)> =
            start.iter().map(|&row| Some((row, self.read(row, work)?))).collect::<Option<_>>()?;
        loop {
            while let Some(worst) = self.worst(active, &working)? {
                steps_left = steps_left.checked_sub(1)?;
                work.spend(&[working.len() + 8 * active.rows.len(), width, T::COST])?;
                let (row, vector) = working.swap_remove(worst);
                if let Err(conflict) = active.enforce(row, &vector) {
                    return Some(Err(conflict));
                }
            }
            active.refresh();
            working = self.failures(active, work)?;
            if working.is_empty() {
                return Some(Ok(()));
            }
        }
    }

    fn read<T: Real>(&self, row: usize, work: &mut Work) -> Option<Vec<T>> {
        work.spend(&[self.frame.sizes.len(), (T::COST * T::COST).min(READING_COST + T::COST)])?;
        Some(self.frame.vector(self.rows, row))
    }

    /// The score below which a row surely fails, unless rounding error has swamped the scores.
    fn pass_mark<T: Real>(&self, active: &ActiveSet<T>) -> Option<T> {
        let noise = active.noise();
        (noise < T::of(self.goal / 2.0)).then(|| T::of(self.goal).minus(&noise))
    }

    /// The place of the working row that fails worst, if any fails.
    fn worst<T: Real>(
        &self,
        active: &ActiveSet<T>,
        working: &[(usize, Vec<T>)],
    ) -> Option<Option<usize>> {
        let (mut lowest, mut worst) = (self.pass_mark(active)?, None);
        for (place, (_, vector)) in working.iter().enumerate() {
            let score = dot(vector, &active.normal);
            if score < lowest {
                (lowest, worst) = (score, Some(place));
            }
        }
        Some(worst)
    }

    /// The next working set: rows that fail, the worst first.
    fn failures<T: Real>(
        &self,
        active: &ActiveSet<T>,
        work: &mut Work,
    ) -> Option<Vec<(usize, Vec<T>)>> {
        let (width, pass_mark) = (self.frame.sizes.len(), self.pass_mark(active)?);
        let wanted = 2 * width + 4 * self.rows.len().isqrt() / T::COST;
        work.spend(&[self.rows.len(), width + 8, 2])?;
        let mut found = Vec::new();
        for row in suspects(&self.frame.line(&active.normal), self.rows, self.goal) {
            if active.rows.contains(&row) {
                continue;
            }
            let vector = self.read(row, work)?;
            // A score that has overflowed has no order, and ends the search.
            if dot(&vector, &active.normal).partial_cmp(&pass_mark)?.is_lt() {
                found.push((row, vector));
            }
            if found.len() == wanted {
                break;
            }
        }
        Some(found)
    }
}

/// The rows that may score below `goal`, the lowest first.
pub fn suspects(line: &Line, rows: &Rows, goal: f64) -> impl Iterator<Item = usize> + use<> {
    let scorer = Scorer::new(line, rows);
    let suspect = |row: usize| {
        let low = scorer.range(row).0;
        // Positive floats are ordered as their bits are.
        (low < goal).then(|| ((goal - low).to_bits(), Reverse(row)))
    };
    let mut heap: BinaryHeap<_> = (0..rows.len()).filter_map(suspect).collect();
    std::iter::from_fn(move || heap.pop().map(|(_, Reverse(row))| row))
}
