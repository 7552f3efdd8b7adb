//! The facts that a run's kept line shares with a chosen one.

use std::sync::Arc;

use super::known;
use crate::diagnostic::Result;
use crate::facts::{Fact, Fields};
use crate::number;
use crate::perceptron::evidence::Tally;
use crate::perceptron::experiment::Scored;
use crate::perceptron::geometry::Line;

pub trait HasLine: Send + Sync + 'static {
    /// How a template spells it.
    fn path(&self) -> String;

    fn scored(&self) -> Result<&Scored>;
}

pub const NO_HOLD_OUT: &str = "its data set has no `hold_out`";

/// A weight or the bias. How many digits it needs is worked out only if it is printed.
fn weight<T: HasLine>(
    owner: &Arc<T>,
    pick: impl Fn(&Line) -> f64 + Send + Sync + 'static,
) -> Result<Fact> {
    let (value, owner) = (pick(owner.scored()?.line()) + 0.0, Arc::clone(owner));
    Ok(known::weight(
        value,
        Arc::new(move || owner.scored().map_or(value, |scored| pick(scored.printed()))),
    ))
}

pub fn weights<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    let (len, owner) = (owner.scored()?.line().weights.len(), Arc::clone(owner));
    Ok(Fact::lazy_list(len, move |feature| weight(&owner, move |line| line.weights[feature])))
}

pub fn bias<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    weight(owner, |line| line.bias)
}

pub fn train<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    Ok(owner.scored()?.train().tally().into())
}

pub fn held_out<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    Ok(Fact::or_absent(owner.scored()?.held_out().map(|held_out| held_out.tally()), NO_HOLD_OUT))
}

pub fn scores<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    let (len, owner) = (owner.scored()?.train().rows().len(), Arc::clone(owner));
    Ok(Fact::lazy_list(len, move |row| Ok(owner.scored()?.train().scores()[row].into())))
}

pub fn separates<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    let tally = owner.scored()?.train().tally();
    let [right, rows] = [tally.correct, tally.total].map(number::count);
    let behind = format!("`{}` gets {right} of {rows} training rows right", owner.path());
    Ok(Fact::from(tally.is_perfect()).meant(|it| it.behind = Some(behind.into())))
}

pub fn kept_boundary<T: HasLine>(owner: &Arc<T>) -> Result<Fact> {
    let scored = owner.scored()?;
    Ok(boundary(scored.line(), scored.slope_intercept()))
}

pub fn boundary(line: &Line, slope_intercept: Option<(f64, f64)>) -> Fact {
    if line.weights.len() != 2 {
        return Fact::absent("only a line in two features has a slope and an intercept");
    }
    let reason = if line.is_flat() {
        "every weight is zero, so there is no boundary"
    } else {
        "the boundary is vertical"
    };
    let (slope, intercept) = slope_intercept.unzip();
    Fact::record([
        ("slope", Fact::or_absent(slope, reason)),
        ("intercept", Fact::or_absent(intercept, reason)),
    ])
}

pub fn tally(tally: Tally) -> Vec<(&'static str, Fact)> {
    vec![
        ("correct", tally.correct.into()),
        ("wrong", tally.wrong().into()),
        ("total", tally.total.into()),
        ("accuracy", known::share(tally.accuracy())),
        ("interval", Fact::Record(Arc::new(Bounds(tally)))),
    ]
}

impl From<Tally> for Fact {
    fn from(counted: Tally) -> Self {
        Self::record(tally(counted))
    }
}

/// An interval takes a search to find, and a sweep has thousands of tallies.
struct Bounds(Tally);

impl Fields for Bounds {
    fn names(&self) -> Vec<&str> {
        vec!["low", "high"]
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        match name {
            "low" => Some(Ok(known::share(self.0.interval().low))),
            "high" => Some(Ok(known::share(self.0.interval().high))),
            _ => None,
        }
    }
}
