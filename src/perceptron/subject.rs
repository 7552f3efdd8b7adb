//! What `describe`, `equation`, `figure` and `table` make of each of the perceptron's records.

use std::any::Any;
use std::sync::Arc;

use super::facts::{HasLine, Subject};
use super::{describe, figure, tables};
use crate::chart::Drawing;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{self, FigureRequest};
use crate::grid::Grid;

impl Subject {
    pub fn of(subject: &Arc<dyn facts::Subject>) -> Option<Self> {
        (&**subject as &dyn Any).downcast_ref().cloned()
    }
}

impl facts::Subject for Subject {
    fn noun(&self) -> &'static str {
        self.noun()
    }

    fn sentences(&self) -> Result<String> {
        describe::sentences(self)
    }

    fn states(&self) -> Option<Arc<str>> {
        match self {
            Self::Run(run) => Some(run.path().into()),
            Self::Sweep(sweep) => Some(sweep.path().into()),
            _ => None,
        }
    }

    fn equation(&self) -> Result<String> {
        describe::equation(self)
    }

    fn figure(&self, request: &FigureRequest, number: usize) -> Result<Drawing> {
        let own = |other| {
            Self::of(other).ok_or_else(|| Diagnostic::invalid("`beside` takes runs and lines"))
        };
        let beside = request.beside.iter().map(own).collect::<Result<Vec<_>>>()?;
        figure::choice::draw(self, request, &beside, number)
    }

    fn table(&self, kind: Option<&str>) -> Result<Grid> {
        tables::grid(self, kind)
    }
}
