//! The names under `run.X`.

use std::sync::Arc;

use super::{RunFacts, converged_epoch};
use crate::diagnostic::Result;
use crate::facts::Fact;
use crate::perceptron::experiment::{CrossValidation, Run};
use crate::perceptron::facts::known::{self, About, Field, Known};
use crate::perceptron::facts::replays::Read;
use crate::perceptron::facts::{StepFacts, Subject, is_few, misclassified, scored};
use crate::perceptron::geometry::Line;
use crate::perceptron::settings::Word;

const NOT_SET: &str = "this run has no such setting";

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
            scored::tally(found.pooled())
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
        ("weights", scored::weights),
        ("bias", scored::bias),
        ("train", scored::train),
        ("held_out", scored::held_out),
        ("separates", scored::separates),
        ("boundary", scored::kept_boundary),
        ("scores", scored::scores),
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
            let zeros = || Line { weights: vec![0.0; facts.data.set.train.features()], bias: 0.0 };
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
