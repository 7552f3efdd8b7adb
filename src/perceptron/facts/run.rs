//! `run.X`: a run, which is trained when it is first read.

mod fields;

use std::sync::{Arc, OnceLock};

use super::replays::Replays;
use super::scored::HasLine;
use super::{DataFacts, Fact, expectations};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Caveat, Heading};
use crate::perceptron::experiment::{CrossValidation, Run, Scored};
use crate::perceptron::settings::{RunSettings, Word};
use crate::perceptron::trainer::Outcome;

pub struct RunFacts {
    pub name: String,
    pub settings: RunSettings,
    pub data: Arc<DataFacts>,
    pub(super) replays: Replays,
    heading: Heading,
    run: OnceLock<Result<Run>>,
}

impl RunFacts {
    pub fn new(settings: &RunSettings, data: &Arc<DataFacts>, heading: &Heading) -> Self {
        Self {
            name: heading.name.clone(),
            settings: settings.clone(),
            data: Arc::clone(data),
            replays: Replays::default(),
            heading: heading.clone(),
            run: OnceLock::new(),
        }
    }

    /// Trains when first called.
    pub fn run(&self) -> Result<&Run> {
        let train = || self.heading.locate(Run::train(Arc::clone(&self.data.set), &self.settings));
        self.run.get_or_init(train).as_ref().map_err(Clone::clone)
    }

    pub fn mistake_bound(&self) -> Result<Option<f64>> {
        Ok(self.run()?.mistake_bound(|| self.data.margin()))
    }

    pub fn cross_validation(&self) -> Result<Option<&CrossValidation>> {
        self.heading.locate(self.run()?.cross_validation())
    }

    pub fn missed_expectations(&self) -> Result<Vec<Diagnostic>> {
        Ok(expectations::missed(&self.heading, self.run()?))
    }

    /// A fact that tells how the run ended.
    fn ending(&self, fact: Fact) -> Result<Fact> {
        Ok(fact.meant(|it| it.states = Some(self.path().into())))
    }

    /// "It took 1,000 epochs" reads as success, so only a page that says that a run gave up may count its work.
    fn effort(&self, name: &str, fact: Fact) -> Result<Fact> {
        let outcome = self.run()?.outcome();
        if outcome == Outcome::Converged || self.settings.expect.outcome.is_some() {
            return Ok(fact);
        }
        let (run, outcome) = (self.path(), outcome.word());
        let unsaid = Diagnostic::untrue(format!(
            "this prints {name} of `{run}`, but the page never says that it did not converge"
        ))
        .note(format!("`{run}.outcome` is \"{outcome}\""))
        .hint(format!(
            "say so with `{{{{ claim({run}.outcome == \"{outcome}\", \"{outcome}\") }}}}` or \
             `{{{{ describe({run}) }}}}`, or add `expect = {{ outcome = \"{outcome}\" }}`"
        ));
        Ok(fact.meant(|it| it.needs = Some(Arc::new(Caveat { topic: run.into(), unsaid }))))
    }
}

impl HasLine for RunFacts {
    fn path(&self) -> String {
        self.heading.path()
    }

    fn scored(&self) -> Result<&Scored> {
        Ok(self.run()?.scored())
    }
}

pub fn converged_epoch(epoch: Option<usize>, outcome: Outcome) -> Fact {
    epoch.map_or_else(
        || Fact::absent(format!("the run did not converge; its outcome is \"{}\"", outcome.word())),
        Fact::from,
    )
}
