//! `sweep.X`.

use std::sync::{Arc, OnceLock};

use super::line::NO_HOLD_OUT;
use super::load::Section;
use super::run::converged_epoch;
use super::value::{Field, Known};
use super::{Fact, RunFacts, Subject, is_few};
use crate::diagnostic::Result;
use crate::perceptron::experiment::Sweep;
use crate::perceptron::trainer::Outcome;
use crate::spec::SweepSettings;

pub struct SweepFacts {
    pub run: Arc<RunFacts>,
    seeds: usize,
    section: Section,
    sweep: OnceLock<Result<Sweep>>,
}

impl SweepFacts {
    pub(super) fn new(settings: &SweepSettings, run: &Arc<RunFacts>, section: Section) -> Self {
        Self { run: Arc::clone(run), seeds: settings.seeds, section, sweep: OnceLock::new() }
    }

    /// Trains every seed when first called.
    pub fn sweep(&self) -> Result<&Sweep> {
        let data = &self.run.data;
        let sweep = || {
            self.section.locate(Sweep::run(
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
    Ok(Fact::lazy_list(len, move |index| {
        let run = &facts.sweep()?.runs[index];
        Ok(Fact::record([
            ("seed", run.seed.into()),
            ("outcome", Fact::word(run.outcome)),
            ("converged_epoch", converged_epoch(run.converged_epoch, run.outcome)),
            ("mistakes", run.mistakes.into()),
            ("train", run.train.into()),
            ("held_out", Fact::or_absent(run.held_out, NO_HOLD_OUT)),
        ]))
    }))
}

impl Known for SweepFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("total", |facts| Ok(facts.seeds.into())),
        ("converged", |facts| Ok(facts.sweep()?.count(Outcome::Converged).into())),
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
