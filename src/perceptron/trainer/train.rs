//! The training loop: epochs, until one is clean, a line comes back, or they run out.

use rustc_hash::FxHashSet;

use super::budget::{Budget, EpochCost, Tab};
use super::pass::{self, Pass};
use super::replay::{History, Recording};
use super::space::{Space, State};
use super::{Halt, Keep, Outcome, Overflow, Plan, Trace};
use crate::perceptron::arithmetic::Number;
use crate::perceptron::geometry::Line;
use crate::progress::Task;

pub fn train<S: Space>(space: S, plan: &Plan, budget: &Budget) -> Result<Trace, Halt> {
    let task = Task::start("Training", plan.max_epochs as u64);
    let mut state = space.start();
    let mut pass = Pass::new(plan);
    let mut history = History::new(&state);
    let mut keeper = Keeper::new(plan.keep, space.rows().len());
    let (rows, features) = (space.rows().len(), space.rows().features());
    let cost = EpochCost { rows, features, is_shuffled: plan.shuffle.is_some(), keep: plan.keep };
    let mut tab = Tab::new(budget);
    // Under a shuffle, the same line does not lead to the same epoch, so there is no cycle to find.
    let mut seen = plan.shuffle.is_none().then(|| FxHashSet::from_iter([fingerprint(&state)]));

    let (outcome, repeats_epoch) = loop {
        let epoch = history.epoch_count();
        pass.run(&space, &mut state, epoch)?;
        history.record(pass.mistakes(), &state);
        keeper.observe(&space, &pass, &state, epoch)?;
        tab.add(cost.with(pass.product_cost, pass.mistakes()))?;
        task.advance(1);
        if pass.mistakes() == 0 {
            break (Outcome::Converged, None);
        }
        if seen.as_mut().is_some_and(|seen| !seen.insert(fingerprint(&state)))
            && let Some(earlier) = find_earlier(&space, plan, &state, epoch)?
        {
            break (Outcome::Cycled, Some(earlier));
        }
        if epoch + 1 >= plan.max_epochs {
            break (Outcome::Stopped, None);
        }
    };

    tab.settle()?;
    let (kept, kept_epoch) = keeper.finish(&space, &state, history.epoch_count(), outcome);
    if !(kept.is_finite() && space.line(&state).is_finite()) {
        return Err(Halt::Overflow);
    }
    let replay = Box::new(Recording::new(space, plan, history));
    Ok(Trace { outcome, repeats_epoch, kept, kept_epoch, replay })
}

/// A hash of a line. Its terms do not wait for each other, which matters when an epoch is short.
fn fingerprint<N: Number>(state: &State<N>) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |word: u64| {
        let product = u128::from(word) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    };
    let mut salt = ODD;
    state.weights.iter().fold(mix(mix(state.bias.fingerprint())), |hash, weight| {
        salt = salt.wrapping_add(ODD);
        hash.wrapping_add(mix(mix(weight.fingerprint() ^ salt)))
    })
}

/// Confirms a repeated fingerprint: after how many epochs, `most` at most, was the line `wanted`?
fn find_earlier<S: Space>(
    space: &S,
    plan: &Plan,
    wanted: &State<S::Number>,
    most: usize,
) -> Result<Option<usize>, Overflow> {
    let (mut state, mut pass) = (space.start(), Pass::new(plan));
    for epoch in 0..=most {
        if state == *wanted {
            return Ok(Some(epoch));
        }
        pass.run(space, &mut state, epoch)?;
    }
    Ok(None)
}

/// What has to be noted along the way to hand over the kept line.
enum Keeper<N> {
    Last,
    Best {
        fewest_wrong: usize,
        best: Option<(usize, State<N>)>,
    },
    /// A line is a sum of updates, so its mean follows from when each row was added, at one
    /// addition for each update. See [`Space::average`].
    Averaged {
        delays: Vec<u64>,
    },
}

impl<N: Number> Keeper<N> {
    fn new(keep: Keep, rows: usize) -> Self {
        match keep {
            Keep::Last => Self::Last,
            Keep::Best => Self::Best { fewest_wrong: usize::MAX, best: None },
            Keep::Averaged => Self::Averaged { delays: vec![0; rows] },
        }
    }

    fn observe<S: Space<Number = N>>(
        &mut self,
        space: &S,
        pass: &Pass<N>,
        state: &State<N>,
        epoch: usize,
    ) -> Result<(), Overflow> {
        match self {
            Self::Last => {}
            Self::Best { fewest_wrong, best } => {
                let wrong = pass::misclassified(space, state)?;
                if wrong < *fewest_wrong {
                    (*fewest_wrong, *best) = (wrong, Some((epoch + 1, state.clone())));
                }
            }
            Self::Averaged { delays } => {
                let earlier_visits = epoch as u64 * delays.len() as u64;
                for (position, row) in (0..pass.mistakes()).map(|index| pass.update(index)) {
                    delays[row] += earlier_visits + position as u64;
                }
            }
        }
        Ok(())
    }

    /// The kept line, and the epoch that ended on it.
    fn finish<S: Space<Number = N>>(
        self,
        space: &S,
        last: &State<N>,
        epochs: usize,
        outcome: Outcome,
    ) -> (Line, Option<usize>) {
        match self {
            Self::Averaged { delays } => {
                (space.average(last, &delays, epochs as u64 * delays.len() as u64), None)
            }
            Self::Best { best: Some((epoch, best)), .. } if outcome != Outcome::Converged => {
                (space.line(&best), Some(epoch))
            }
            Self::Best { .. } | Self::Last => (space.line(last), Some(epochs)),
        }
    }
}
