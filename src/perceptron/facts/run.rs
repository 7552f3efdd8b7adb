//! `run.X`.

use std::sync::{Arc, OnceLock};

use super::expectations;
use super::known::{self, About, Field, Known};
use super::line::{self, HasLine};
use super::replays::{Read, Replays};
use super::{DataFacts, Fact, StepFacts, Subject, is_few, misclassified};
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

const NOT_SET: &str = "this run has no such setting";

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

fn epochs(facts: &Arc<RunFacts>) -> Result<Fact> {
    let (len, facts) = (facts.run()?.epoch_count(), Arc::clone(facts));
    Ok(Fact::lazy_list(len, move |index| {
        facts.replays.charge(facts.run()?, Read::Epoch(index))?;
        let epoch = facts.run()?.epoch(index)?;
        let fields = vec![
            ("epoch", epoch.epoch.into()),
            ("mistakes", epoch.mistakes.into()),
            ("misclassified", epoch.misclassified.into()),
            ("weights", epoch.line.weights[..].into()),
            ("bias", epoch.line.bias.into()),
        ];
        Ok(About(fields, Subject::Weights(epoch.line, facts.data.set.feature_names.clone())).into())
    }))
}

fn steps(facts: &Arc<RunFacts>) -> Result<Fact> {
    let (len, facts) = (facts.run()?.mistakes(), Arc::clone(facts));
    Ok(Fact::lazy_list(len, move |index| {
        Ok(known::record(&Arc::new(StepFacts::new(&facts, index)?)))
    }))
}

fn cross_validation(facts: &Arc<RunFacts>) -> Result<Fact> {
    let record = |found: &CrossValidation| {
        Fact::record(
            line::tally(found.pooled())
                .into_iter()
                .chain([("folds", Fact::list(found.folds.clone()))]),
        )
    };
    Ok(Fact::or_absent(facts.cross_validation()?.map(record), "the run has no `folds`"))
}

impl Known for RunFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("outcome", |facts| facts.ending(known::word(facts.run()?.outcome()))),
        ("converged_epoch", |facts| {
            let run = facts.run()?;
            facts.ending(converged_epoch(run.converged_epoch(), run.outcome()))
        }),
        ("last_update_epoch", |facts| {
            let epoch = Fact::or_absent(facts.run()?.last_update_epoch(), "the run made no update");
            facts.effort("`last_update_epoch`", epoch)
        }),
        ("epoch_count", |facts| facts.effort("`epoch_count`", facts.run()?.epoch_count().into())),
        ("mistakes", |facts| facts.effort("`mistakes`", facts.run()?.mistakes().into())),
        ("weights", line::weights),
        ("bias", line::bias),
        ("train", line::train),
        ("held_out", line::held_out),
        ("separates", line::separates),
        ("boundary", line::kept_boundary),
        ("scores", line::scores),
        ("confusion", misclassified::confusion),
        ("misclassified", misclassified::misclassified),
        ("mistake_bound", |facts| {
            Ok(Fact::or_absent(
                facts.mistake_bound()?,
                "only separable rows with a known margin have a bound",
            ))
        }),
        ("cross_validation", cross_validation),
        ("epochs", |facts| facts.effort("the number of epochs", epochs(facts)?)),
        ("steps", |facts| facts.effort("the number of steps", steps(facts)?)),
        ("data", |facts| Ok((&facts.settings.data).into())),
        ("rule", |facts| Ok(known::word(facts.settings.rule))),
        ("learning_rate", |facts| Ok(facts.settings.learning_rate.into())),
        ("start", |facts| {
            let zeros = || crate::perceptron::geometry::Line {
                weights: vec![0.0; facts.data.set.train.features()],
                bias: 0.0,
            };
            Ok(facts.data.weights(&facts.settings.start.clone().unwrap_or_else(zeros), Vec::new()))
        }),
        ("max_epochs", |facts| Ok(facts.settings.max_epochs.into())),
        ("shuffle", |facts| Ok(Fact::or_absent(facts.settings.shuffle, NOT_SET))),
        ("scale", |facts| Ok(known::word(facts.settings.scale))),
        ("keep", |facts| Ok(known::word(facts.settings.keep))),
        ("folds", |facts| Ok(Fact::or_absent(facts.settings.folds, NOT_SET))),
        ("arithmetic", |facts| Ok(known::word(facts.settings.arithmetic))),
        ("expect", |facts| {
            let expect = &facts.settings.expect;
            Ok(Fact::record([
                ("outcome", Fact::or_absent(expect.outcome.map(Word::word), NOT_SET)),
                ("converged_epoch", Fact::or_absent(expect.converged_epoch, NOT_SET)),
                (
                    "train_accuracy",
                    Fact::or_absent(expect.train_accuracy.map(known::share), NOT_SET),
                ),
                (
                    "held_out_accuracy",
                    Fact::or_absent(expect.held_out_accuracy.map(known::share), NOT_SET),
                ),
            ]))
        }),
    ];

    fn is_costly(&self, name: &str) -> bool {
        let is_long =
            |length: fn(&Run) -> usize| self.run().is_ok_and(|run| !is_few(length(run) * 10));
        match name {
            "scores" | "mistake_bound" | "cross_validation" => !is_few(self.data.size()),
            "epochs" => !is_few(self.data.size()) || is_long(Run::epoch_count),
            "steps" => !is_few(self.data.size()) || is_long(Run::mistakes),
            _ => misclassified::NAMES.contains(&name),
        }
    }

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Run(Arc::clone(this))
    }
}
