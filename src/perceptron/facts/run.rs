//! `run.X`.

use std::sync::{Arc, OnceLock};

use super::line::{self, HasLine};
use super::load::Section;
use super::replays::{Read, Replays};
use super::value::{About, Field, Known};
use super::{DataFacts, Fact, StepFacts, Subject, errors, is_few};
use crate::diagnostic::Result;
use crate::perceptron::experiment::{CrossValidation, Run, Scored};
use crate::perceptron::trainer::Outcome;
use crate::spec::{RunSettings, Word};

pub struct RunFacts {
    pub name: String,
    pub settings: RunSettings,
    pub data: Arc<DataFacts>,
    pub(super) replays: Replays,
    section: Section,
    run: OnceLock<Result<Run>>,
}

const NOT_SET: &str = "this run has no such setting";

impl RunFacts {
    pub(super) fn new(
        name: &str,
        settings: &RunSettings,
        data: &Arc<DataFacts>,
        section: Section,
    ) -> Self {
        Self {
            name: name.to_owned(),
            settings: settings.clone(),
            data: Arc::clone(data),
            replays: Replays::default(),
            section,
            run: OnceLock::new(),
        }
    }

    /// Trains when first called.
    pub fn run(&self) -> Result<&Run> {
        let train = || self.section.locate(Run::train(Arc::clone(&self.data.set), &self.settings));
        self.run.get_or_init(train).as_ref().map_err(Clone::clone)
    }

    pub fn mistake_bound(&self) -> Result<Option<f64>> {
        Ok(self.run()?.mistake_bound(|| self.data.margin()))
    }

    pub fn cross_validation(&self) -> Result<Option<&CrossValidation>> {
        self.section.locate(self.run()?.cross_validation())
    }
}

impl HasLine for RunFacts {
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
    Ok(Fact::lazy_list(len, move |index| Ok(Fact::of(&Arc::new(StepFacts::new(&facts, index)?)))))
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
        ("outcome", |facts| Ok(Fact::word(facts.run()?.outcome()))),
        ("converged_epoch", |facts| {
            facts.run().map(|run| converged_epoch(run.converged_epoch(), run.outcome()))
        }),
        ("last_update_epoch", |facts| {
            Ok(Fact::or_absent(facts.run()?.last_update_epoch(), "the run made no update"))
        }),
        ("epoch_count", |facts| Ok(facts.run()?.epoch_count().into())),
        ("mistakes", |facts| Ok(facts.run()?.mistakes().into())),
        ("weights", line::weights),
        ("bias", line::bias),
        ("train", line::train),
        ("held_out", line::held_out),
        ("separates", line::separates),
        ("boundary", line::kept_boundary),
        ("scores", line::scores),
        ("confusion", errors::confusion),
        ("misclassified", errors::misclassified),
        ("mistake_bound", |facts| {
            Ok(Fact::or_absent(
                facts.mistake_bound()?,
                "only separable rows with a known margin have a bound",
            ))
        }),
        ("cross_validation", cross_validation),
        ("epochs", epochs),
        ("steps", steps),
        ("data", |facts| Ok((&facts.settings.data).into())),
        ("rule", |facts| Ok(Fact::word(facts.settings.rule))),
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
        ("scale", |facts| Ok(Fact::word(facts.settings.scale))),
        ("keep", |facts| Ok(Fact::word(facts.settings.keep))),
        ("folds", |facts| Ok(Fact::or_absent(facts.settings.folds, NOT_SET))),
        ("arithmetic", |facts| Ok(Fact::word(facts.settings.arithmetic))),
        ("expect", |facts| {
            let expect = &facts.settings.expect;
            Ok(Fact::record([
                ("outcome", Fact::or_absent(expect.outcome.map(Word::word), NOT_SET)),
                ("converged_epoch", Fact::or_absent(expect.converged_epoch, NOT_SET)),
                ("train_accuracy", Fact::or_absent(expect.train_accuracy, NOT_SET)),
                ("held_out_accuracy", Fact::or_absent(expect.held_out_accuracy, NOT_SET)),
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
            _ => errors::NAMES.contains(&name),
        }
    }

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Run(Arc::clone(this))
    }
}
