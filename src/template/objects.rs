//! Facts as minijinja values. Numbers and text are plain values; lists and records are read on demand.

use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::recorder::{Fault, Recorder};
use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::facts::{self, Fact, List, Record, Subject};
use crate::{number, placeholder};

/// The facts of a run that say how it ended, and those that mislead unless the page says so too.
const WATCHED: [&str; 4] = ["outcome", "converged_epoch", "epoch_count", "mistakes"];

/// The fuel for reading one fact, and for explaining why there is none.
const READ_FUEL: usize = 2;
const MISSING_FUEL: usize = 16;

pub struct Group<T> {
    pub facts: T,
    pub path: String,
    recorder: Recorder,
}

/// An absent fact that has been asked about or stored. Any other use of it is this fault.
#[derive(Debug)]
pub struct Missing(pub Fault);

pub fn value(recorder: &Recorder, path: impl FnOnce() -> String, fact: Result<Fact>) -> Value {
    let fuel = match &fact {
        Ok(Fact::Text(text)) => READ_FUEL + text.len() / 32,
        Ok(Fact::Absent(_)) => MISSING_FUEL,
        _ => READ_FUEL,
    };
    match recorder.charge(fuel).and(fact) {
        Ok(Fact::Bool(value)) => value.into(),
        Ok(Fact::Integer(value)) => value.into(),
        Ok(Fact::Number(value)) => value.into(),
        Ok(Fact::Fault(problem)) => recorder.fail((*problem).clone()).into(),
        Ok(Fact::Meant(meant)) => {
            if let Some((value, printed)) = meant.0.as_f64().zip(meant.1.printed.clone()) {
                recorder.log().weights.insert(value.to_bits(), printed);
            }
            match meant.1.words.iter().find(|word| Some(**word) == meant.0.as_text()) {
                Some(word) => recorder.word(word, meant.1.words.clone()),
                None => value(recorder, path, Ok(meant.0.clone())),
            }
        }
        Ok(Fact::Text(text)) => placeholder::disarm(&text).into(),
        Ok(Fact::List(facts)) => {
            Value::from_object(Group { facts, path: path(), recorder: recorder.clone() })
        }
        Ok(Fact::Record(facts)) => {
            Value::from_object(Group { facts, path: path(), recorder: recorder.clone() })
        }
        Ok(Fact::Absent(reason)) => {
            let path = path();
            let hint = match path.rsplit_once("].") {
                Some((_, field)) => format!(
                    "test it with `is defined`, or keep the items that have it: `| \
                     selectattr(\"{field}\", \"defined\")`"
                ),
                None => {
                    format!("rewrite the sentence, or put it inside `{{% if {path} is defined %}}`")
                }
            };
            let problem = Diagnostic::untrue(format!("`{path}` is absent: {reason}")).hint(hint);
            missing(
                recorder,
                Fault::Own(Box::new(problem), path.rsplit('.').next().map(str::to_owned)),
            )
        }
        Err(problem) => recorder.fail(problem).into(),
    }
}

fn missing(recorder: &Recorder, fault: Fault) -> Value {
    let log = recorder.log();
    // Outside any frame, a loop is storing its next item.
    if log.probing || log.frames.is_empty() {
        return Value::from_object(Missing(fault));
    }
    drop(log);
    recorder.blame(fault);
    Value::UNDEFINED
}

pub fn is_defined(recorder: &Recorder, value: &Value) -> bool {
    match value.downcast_object_ref::<Missing>() {
        Some(Missing(Fault::Inherited)) => {
            recorder.blame(Fault::Inherited);
            false
        }
        Some(_) => false,
        None => !value.is_undefined(),
    }
}

pub fn subject(value: &Value) -> Option<Subject> {
    value.downcast_object_ref::<Group<Record>>()?.facts.subject().as_ref().and_then(Subject::of)
}

/// The fact behind a list or record, with its path.
pub fn group(value: &Value) -> Option<(Fact, &str)> {
    match value.downcast_object_ref::<Group<Record>>() {
        Some(record) => Some((Fact::Record(Arc::clone(&record.facts)), &record.path)),
        None => value
            .downcast_object_ref::<Group<List>>()
            .map(|list| (Fact::List(list.facts.clone()), &*list.path)),
    }
}

impl Object for Group<Record> {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str() {
            Some(name) => self.get_value_by_str(name),
            None => self.get_value_by_str(&key.to_string()),
        }
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        let Some(fact) = self.facts.get(name) else {
            // The hint weighs the name against every other.
            if let Err(problem) =
                self.recorder.charge(MISSING_FUEL * (1 + self.facts.names().len()))
            {
                return Some(self.recorder.fail(problem).into());
            }
            let fault = Fault::Own(
                Box::new(facts::unknown_name(&self.path, name, &self.facts)),
                Some(name.to_owned()),
            );
            if self.facts.is_foreign() {
                return Some(missing(&self.recorder, fault));
            }
            self.recorder.blame(fault);
            return None;
        };
        if let Some(subject) = self.facts.subject().as_ref().and_then(Subject::of) {
            if let (Subject::Run(run), Some(watched)) =
                (&subject, WATCHED.iter().find(|watched| **watched == name))
            {
                self.recorder.read_of_run(&run.name, watched);
            }
            if let Some(note) = subject.explain(name)
                && let Some(frame) = self.recorder.log().frames.last_mut()
            {
                frame.notes.push(format!("`{}` {note}", self.path));
            }
        }
        Some(value(&self.recorder, || facts::path_to(&self.path, name), fact))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let is_present = |name: &&str| {
            self.facts.is_costly(name) || !matches!(self.facts.get(name), Some(Ok(Fact::Absent(_))))
        };
        // minijinja prints and hashes a record through all its parts, and `all` has an `all` in turn.
        let is_data =
            matches!(self.facts.subject().as_ref().and_then(Subject::of), Some(Subject::Data(_)));
        Enumerator::Values(
            self.facts
                .names()
                .into_iter()
                .filter(|name| !(is_data && *name == "all"))
                .filter(is_present)
                .map(|name| placeholder::disarm(name).into())
                .collect(),
        )
    }
}

impl Object for Group<List> {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let (path, len) = (&self.path, self.facts.len());
        match (key.as_usize().filter(|&index| index < len), key.as_str()) {
            (Some(index), _) => {
                // A builtin filter may read on after a failure, so nothing is computed past a limit.
                let item = self.recorder.charge(0).and_then(|()| self.facts.get(index));
                Some(value(&self.recorder, || format!("{path}[{index}]"), item))
            }
            (None, Some(name)) => {
                let hint = format!(
                    "take one item, as in `{path}[0].{name}`, or all with `{path} | \
                     map(attribute=\"{name}\")`"
                );
                self.recorder.blame(
                    Diagnostic::invalid(format!("`{path}` is a list, so it has no `{name}`"))
                        .hint(hint),
                );
                None
            }
            (None, None) => {
                let reason =
                    format!("the list has {}, counted from 0", number::counted(len, "item"));
                Some(value(&self.recorder, || format!("{path}[{key}]"), Ok(Fact::absent(reason))))
            }
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.facts.len())
    }
}

impl Object for Missing {
    fn get_value(self: &Arc<Self>, _: &Value) -> Option<Value> {
        Some(Value::from_dyn_object(Arc::clone(self)))
    }
}

impl<T> fmt::Debug for Group<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)
    }
}

pub fn fact(value: &Value) -> Fact {
    use minijinja::value::ValueKind;
    match (group(value), value.kind()) {
        (Some((fact, _)), _) => fact,
        (_, ValueKind::Number) => super::values::number(value).map_or_else(Fact::fault, Fact::from),
        (_, ValueKind::Map) => Fact::of_fields(
            super::values::entries(value)
                .map(|(key, field)| (key.to_string(), fact(&field)))
                .collect::<crate::facts::Entries>(),
        ),
        (_, ValueKind::Seq | ValueKind::Iterable) => {
            Fact::list(value.try_iter().into_iter().flatten().map(|item| fact(&item)))
        }
        _ => (&value.to_string()).into(),
    }
}
