//! The functions that put something on the page. Most only record what was asked for; `page` draws it.

use std::cell::Cell;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use super::filters::checked;
use super::hooks::with_recorder;
use super::piece::{Picture, Piece};
use super::recorder::{Outcome, Recorder};
use super::{growth, objects, rows, values};
use crate::analysis::PlotRequest;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::FigureRequest;
use crate::grid::Grid;
use crate::perceptron::describe;
use crate::perceptron::facts::Subject;
use crate::{limits, text};
use std::sync::Arc;

/// The functions that `program` calls in a frame of their own, as `__name`.
pub const BLOCKS: [&str; 6] = ["describe", "equation", "figure", "listing", "plot", "table"];
/// The others that a write-up may call.
pub const FUNCTIONS: [&str; 5] = ["answer", "claim", "dict", "namespace", "range"];

/// The fuel for a figure, table or listing, which keeps a page to a few thousand of them.
const BLOCK_FUEL: u64 = 2_000;
/// The same for sentences, an equation or an answer.
const TEXT_FUEL: u64 = 100;

/// One call of a function in `BLOCKS`.
struct Call<'a, 't, 'e> {
    recorder: &'a Recorder,
    state: &'a State<'t, 'e>,
    expression: usize,
    thing: Value,
    /// A kind, a table's columns or a listing's anchor, if it was given by position.
    second: Cell<Option<Value>>,
    named: Kwargs,
}

pub fn register(environment: &mut Environment, recorder: &Recorder) {
    let makers: [fn(&Call) -> Outcome<Piece>; BLOCKS.len()] =
        [sentences, equation, figure, listing, plot, table];
    for (name, make) in BLOCKS.into_iter().zip(makers) {
        let recorder = recorder.clone();
        let block = move |state: &State,
                          expression: usize,
                          thing: Value,
                          second: Option<Value>,
                          named: Kwargs| {
            Call { recorder: &recorder, state, expression, thing, second: second.into(), named }
                .place(make)
        };
        environment.add_function(format!("__{name}"), block);
    }
    with_recorder!(
        environment.add_function("answer"),
        recorder,
        |s, state: &mut State, label: Option<String>, named: Kwargs| answer(
            s, state, label, &named
        )
    );
    environment.remove_global("debug");
}

impl Call<'_, '_, '_> {
    /// Makes the piece, ends the call's frame, and gives the placeholder.
    fn place(self, make: fn(&Call) -> Outcome<Piece>) -> Outcome<String> {
        let piece = make(&self)?;
        self.named.assert_all_used()?;
        if self.second.take().is_some() {
            return Err(Error::from(ErrorKind::TooManyArguments));
        }
        let is_text = matches!(piece, Piece::Value { .. } | Piece::Equation { .. });
        self.state.consume_fuel(if is_text { TEXT_FUEL } else { BLOCK_FUEL })?;
        Ok(if self.recorder.leave().fault.is_some() {
            String::new()
        } else {
            self.recorder.place(piece)
        })
    }

    fn checked<T>(&self, compute: impl FnOnce() -> Result<T>) -> Outcome<T> {
        checked(self.recorder, compute)
    }

    /// The second argument, by position or by this name.
    fn second(&self, name: &str) -> Outcome<Option<Value>> {
        Ok(self.second.take().or(self.named.get(name)?))
    }

    fn second_text(&self, name: &str) -> Outcome<Option<String>> {
        self.second(name)?
            .map(|value| self.checked(|| values::print(self.recorder, &value)))
            .transpose()
    }

    fn flag(&self, name: &str) -> Outcome<bool> {
        Ok(self.named.get::<Option<bool>>(name)? == Some(true))
    }

    fn record(&self, text: &str) {
        self.recorder.log().rendered.facts.push((self.expression, text.into()));
    }

    fn figure(&self, request: Picture) -> Outcome<Piece> {
        Ok(Piece::Figure {
            picture: Box::new(request),
            label: self.named.get("label")?,
            caption: self.named.get("caption")?,
            expression: self.expression,
        })
    }
}

fn sentences(call: &Call) -> Outcome<Piece> {
    let subject = call.checked(|| subject("describe", &call.thing))?;
    if let Subject::Run(run) = &subject {
        call.recorder.read_of_run(&run.name, "outcome");
    }
    let text = call.checked(|| describe::sentences(&subject))?;
    call.record(&text);
    Ok(Piece::Value { text, is_number: false, expression: Some(call.expression) })
}

fn equation(call: &Call) -> Outcome<Piece> {
    let tex = call.checked(|| describe::equation(&subject("equation", &call.thing)?))?;
    call.record(&text::unshield(&tex, str::to_owned));
    Ok(Piece::Equation { tex, expression: call.expression })
}

fn listing(call: &Call) -> Outcome<Piece> {
    Ok(Piece::Listing {
        path: call.checked(|| values::print(call.recorder, &call.thing))?,
        anchor: call.second_text("anchor")?,
        caption: call.named.get("caption")?,
        expression: call.expression,
    })
}

fn figure(call: &Call) -> Outcome<Piece> {
    let beside = call.named.get("beside")?;
    call.figure(Picture::Of(
        Arc::new(call.checked(|| subject("figure", &call.thing))?),
        FigureRequest {
            within: call
                .named
                .get::<Option<Vec<f64>>>("within")?
                .and_then(|ends| ends.try_into().ok()),
            kind: call.second_text("kind")?,
            widest: call.flag("widest")?,
            beside: call.checked(|| {
                one_or_more(beside)?
                    .iter()
                    .map(|other| Ok(Arc::new(subject("beside", other)?) as _))
                    .collect()
            })?,
        },
    ))
}

fn plot(call: &Call) -> Outcome<Piece> {
    let named = &call.named;
    let y = named.get("y")?;
    call.figure(Picture::Plot(PlotRequest {
        rows: call.checked(|| objects::fact(&call.thing).rows())?,
        x: named.get("x")?,
        y: call.checked(|| one_or_more(y))?.iter().map(Value::to_string).collect(),
        z: named.get("z")?,
        series: named.get("series")?,
        facet: named.get("facet")?,
        kind: named.get("kind")?,
        band: named.get("band")?,
        x_label: named.get("x_label")?,
        y_label: named.get("y_label")?,
        log_x: call.flag("log_x")?,
        log_y: call.flag("log_y")?,
    }))
}

fn table(call: &Call) -> Outcome<Piece> {
    Ok(Piece::Table {
        grid: Box::new(table_request(call)?),
        caption: call.named.get("caption")?,
        label: call.named.get("label")?,
        expression: call.expression,
    })
}

/// The second argument is a subject's kind of table, or a list's columns.
fn table_request(call: &Call) -> Outcome<Grid> {
    let (thing, second) = (&call.thing, call.second("columns")?.or(call.named.get("kind")?));
    let kind = second.as_ref().and_then(Value::as_str).map(str::to_owned);
    let list = match objects::subject(thing) {
        Some(subject) if second.is_none() || kind.is_some() => {
            return call.checked(|| crate::facts::Subject::table(&subject, kind.as_deref()));
        }
        Some(Subject::Run(_)) => thing.get_attr("epochs")?,
        Some(Subject::Sweep(_)) => thing.get_attr("runs")?,
        _ if thing.kind() == ValueKind::Map => Value::from(vec![thing.clone()]),
        _ => thing.clone(),
    };
    let formats: Option<Value> = call.named.get("formats")?;
    let request =
        call.checked(|| rows::table(call.recorder, &list, second.as_ref(), formats.as_ref()))?;
    Ok(request)
}

fn answer(
    recorder: &Recorder,
    state: &mut State,
    label: Option<String>,
    named: &Kwargs,
) -> Outcome<String> {
    let usage = "write `{% call answer() %}…{% endcall %}`";
    let caller: Option<Value> = named.get("caller")?;
    let caller = caller.ok_or_else(|| Error::new(ErrorKind::InvalidOperation, usage))?;
    named.assert_all_used()?;
    let markdown = caller.call(state, &[])?.to_string();
    state.consume_fuel(TEXT_FUEL + markdown.len() as u64 / 8)?;
    Ok(recorder.place(Piece::Answer { markdown, label }))
}

/// The lines or series of one figure.
fn one_or_more(value: Option<Value>) -> Result<Vec<Value>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let Ok(items) = values::items(&value) else { return Ok(vec![value]) };
    let items: Vec<Value> = items.take(limits::PLOT_SERIES + 1).collect();
    if items.len() > limits::PLOT_SERIES {
        Err(growth::too_many(limits::PLOT_SERIES))
    } else {
        Ok(items)
    }
}

fn subject(function: &str, value: &Value) -> Result<Subject> {
    objects::subject(value).ok_or_else(|| {
        Diagnostic::invalid(format!(
            "`{function}` takes a run, line, example, data set or sweep, but this is {}",
            values::kind(value)
        ))
        .hint("name one, such as `run.main`. For a list of facts, use `table` or `plot`")
    })
}
