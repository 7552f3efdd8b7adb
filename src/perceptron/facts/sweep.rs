//! `sweep.X`.

use std::sync::{Arc, OnceLock};

use super::known::{self, Field, Known};
use super::run::converged_epoch;
use super::scored::NO_HOLD_OUT;
use super::{Fact, RunFacts, Subject, is_few};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Caveat, Heading};
use crate::perceptron::experiment::Sweep;
use crate::perceptron::settings::SweepSettings;
use crate::perceptron::trainer::Outcome;

pub struct SweepFacts {
    pub run: Arc<RunFacts>,
    seeds: usize,
    heading: Heading,
    sweep: OnceLock<Result<Sweep>>,
}

impl SweepFacts {
    pub fn new(settings: &SweepSettings, run: &Arc<RunFacts>, heading: &Heading) -> Self {
        Self {
            run: Arc::clone(run),
            seeds: settings.seeds,
            heading: heading.clone(),
            sweep: OnceLock::new(),
        }
    }

    pub fn path(&self) -> String {
        self.heading.path()
    }

    /// A fact that tells how the seeds ended.
    fn ending(&self, fact: Fact) -> Fact {
        fact.meant(|it| it.states = Some(self.path().into()))
    }

    /// The mistakes of a seed that gave up measure `max_epochs`, and not the cost of learning.
    fn caveat(&self) -> Result<Caveat> {
        let (sweep, converged) = (self.path(), self.sweep()?.count(Outcome::Converged));
        let unsaid = Diagnostic::untrue(format!(
            "this prints `mistakes` of `{sweep}`, but the page never says that not every seed converged"
        ))
        .note(format!("`{sweep}.converged` is {converged}, of {}", self.seeds))
        .hint(format!("say so with `{{{{ {sweep}.converged }}}}` or `{{{{ describe({sweep}) }}}}`"));
        Ok(Caveat { topic: sweep.into(), unsaid })
    }

    /// Trains every seed when first called.
    pub fn sweep(&self) -> Result<&Sweep> {
        let data = &self.run.data;
        let sweep = || {
            self.heading.locate(Sweep::run(
                self.run.run()?,
                &data.recipe,
                data.loaded.as_deref(),
                self.seeds,
            ))
        };
        self.sweep.get_or_init(sweep).as_ref().map_err(Clone::clone)
    }
}

fn runs(facts: &Arc<SweepFacts>) -> Result<Fact> {
    let (len, facts) = (facts.sweep()?.runs.len(), Arc::clone(facts));
    let caveat = Arc::new(facts.caveat()?);
    Ok(Fact::lazy_list(len, move |index| {
        let run = &facts.sweep()?.runs[index];
        let needs = (run.outcome != Outcome::Converged).then(|| Arc::clone(&caveat));
        Ok(Fact::record([
            ("seed", run.seed.into()),
            ("outcome", facts.ending(known::word(run.outcome))),
            ("converged_epoch", facts.ending(converged_epoch(run.converged_epoch, run.outcome))),
            ("mistakes", Fact::from(run.mistakes).meant(|it| it.needs = needs)),
            ("train", run.train.into()),
            ("held_out", Fact::or_absent(run.held_out, NO_HOLD_OUT)),
        ]))
    }))
}

impl Known for SweepFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("total", |facts| Ok(facts.seeds.into())),
        ("converged", |facts| Ok(facts.ending(facts.sweep()?.count(Outcome::Converged).into()))),
        ("runs", runs),
        ("run", |facts| Ok((&facts.run.name).into())),
        ("seeds", |facts| Ok(facts.seeds.into())),
    ];

    fn is_costly(&self, name: &str) -> bool {
        match name {
            "converged" => !is_few(self.seeds * self.run.data.size() / 100),
            "runs" => !is_few(self.seeds * self.run.data.size()),
            _ => false,
        }
    }

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Sweep(Arc::clone(this))
    }
}
