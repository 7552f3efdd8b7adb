//! `line.X`.

use std::sync::Arc;

use super::known::{Field, Known};
use super::scored::{self, HasLine};
use super::{DataFacts, Subject, is_few, misclassified};
use crate::diagnostic::Result;
use crate::perceptron::experiment::Scored;
use crate::perceptron::settings::LineSettings;

pub struct LineFacts {
    pub name: String,
    pub data: Arc<DataFacts>,
    pub scored: Scored,
    data_name: String,
}

impl LineFacts {
    pub fn new(name: &str, settings: &LineSettings, data: &Arc<DataFacts>) -> Result<Self> {
        let scored =
            Scored::new(Arc::clone(&data.set), settings.line.clone(), settings.arithmetic)?;
        Ok(Self {
            name: name.to_owned(),
            data: Arc::clone(data),
            scored,
            data_name: settings.data.clone(),
        })
    }
}

impl HasLine for LineFacts {
    fn path(&self) -> String {
        format!("line.{}", self.name)
    }

    fn scored(&self) -> Result<&Scored> {
        Ok(&self.scored)
    }
}

impl Known for LineFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("weights", scored::weights),
        ("bias", scored::bias),
        ("train", scored::train),
        ("held_out", scored::held_out),
        ("scores", scored::scores),
        ("separates", scored::separates),
        ("confusion", misclassified::confusion),
        ("misclassified", misclassified::misclassified),
        ("boundary", scored::kept_boundary),
        ("data", |line| Ok((&line.data_name).into())),
    ];

    fn is_costly(&self, name: &str) -> bool {
        misclassified::NAMES.contains(&name) || (name == "scores" && !is_few(self.data.size()))
    }

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Line(Arc::clone(this))
    }
}
