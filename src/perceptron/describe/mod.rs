//! Facts to sentences and alt text. Each sentence is true of whatever outcome it is given.

pub mod alt;
mod data;
mod example;
mod formula;
mod line;
mod run;
mod sweep;

use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::facts::Subject;

pub fn sentences(subject: &Subject) -> Result<String> {
    let sentences = match subject {
        Subject::Data(data) => data::sentences(data),
        Subject::Run(run) => run::sentences(run)?,
        Subject::Line(line) => line::sentences("This line", &line.scored),
        Subject::Example(example) => example::sentences(example),
        Subject::Sweep(sweep) => sweep::sentences(sweep.sweep()?),
        Subject::Step(step) => vec![alt::update(step.run.run()?, &step.step, step.changes()?)],
        Subject::Weights(..) => {
            return Err(Diagnostic::invalid("there is nothing to describe in a set of weights")
                .hint("`equation` writes it as maths"));
        }
    };
    Ok(sentences.join(" "))
}

/// A boundary, as TeX.
pub fn equation(subject: &Subject) -> Result<String> {
    if let Some((scored, data)) = subject.scored()? {
        return Ok(formula::boundary(scored.printed(), &data.set.feature_names));
    }
    match subject {
        Subject::Example(example) => Ok(formula::boundary(&example.settings.line, &[])),
        Subject::Step(step) => Ok(formula::boundary(
            &formula::rounded(&step.step.after),
            &step.run.data.set.feature_names,
        )),
        Subject::Weights(line, names) => Ok(formula::boundary(line, names)),
        _ => Err(Diagnostic::invalid(format!("{} has no boundary to write", subject.noun()))
            .hint("give `equation` a run, a line or an example")),
    }
}
