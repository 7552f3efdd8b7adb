//! The functions that put something on the page. Most only record what was asked for; `page` draws it.

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, Error, State, Value};

use super::filters::checked;
use super::hooks::with_session;
use super::piece::{FigureRequest, Piece, TableRequest};
use super::session::Session;
use super::{growth, objects, rows, values};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Subject;
use crate::{describe, limits};

/// The functions that `program` calls in a frame of their own, as `__name`.
pub const BLOCKS: [&str; 6] = ["describe", "equation", "figure", "listing", "plot", "table"];
/// The others that a write-up may call.
pub const FUNCTIONS: [&str; 5] = ["answer", "claim", "dict", "namespace", "range"];

/// The fuel for a figure, table or listing, which keeps a page to a few thousand of them.
const BLOCK_FUEL: u64 = 2_000;

type Outcome<T> = std::result::Result<T, Error>;

pub fn register(environment: &mut Environment, session: &Session) {
    with_session!(
        environment.add_function("__describe"),
        session,
        |s, state: &State, id: usize, thing: Value| {
            let subject = checked(s, || subject("describe", &thing))?;
            if let Subject::Run(run) = &subject {
                s.read_of_run(&run.name, "outcome");
            }
            let text = checked(s, || describe::sentences(&subject))?;
            s.log().rendered.facts.push((id, text.as_str().into()));
            finish(
                s,
                state,
                BLOCK_FUEL / 20,
                Piece::Value { text, is_number: false, expression: Some(id) },
            )
        }
    );
    with_session!(
        environment.add_function("__equation"),
        session,
        |s, state: &State, expression: usize, thing: Value| {
            let tex = checked(s, || describe::equation(&subject("equation", &thing)?))?;
            s.log().rendered.facts.push((expression, tex.as_str().into()));
            finish(s, state, BLOCK_FUEL / 20, Piece::Equation { tex, expression })
        }
    );
    with_session!(
        environment.add_function("__listing"),
        session,
        |s,
         state: &State,
         expression: usize,
         path: String,
         anchor: Option<String>,
         named: Kwargs| {
            let piece = Piece::Listing {
                path,
                anchor: anchor.or(named.get("anchor")?),
                caption: named.get("caption")?,
                expression,
            };
            named.assert_all_used()?;
            finish(s, state, BLOCK_FUEL, piece)
        }
    );
    with_session!(
        environment.add_function("__figure"),
        session,
        |s, state: &State, expression: usize, thing: Value, kind: Option<String>, named: Kwargs| {
            let beside: Option<Value> = named.get("beside")?;
            let beside = checked(s, || one_or_more(beside))?;
            let request = FigureRequest::Of {
                subject: checked(s, || subject("figure", &thing))?,
                kind: kind.or(named.get("kind")?),
                widest: named.get::<Option<bool>>("widest")? == Some(true),
                beside: checked(s, || {
                    beside.iter().map(|other| subject("beside", other)).collect()
                })?,
            };
            let piece = Piece::Figure {
                request: Box::new(request),
                caption: named.get("caption")?,
                expression,
            };
            named.assert_all_used()?;
            finish(s, state, BLOCK_FUEL, piece)
        }
    );
    with_session!(
        environment.add_function("__plot"),
        session,
        |s, state: &State, expression: usize, list: Value, named: Kwargs| {
            let (x, y, series): (Option<&str>, Option<Value>, Option<&str>) =
                (named.get("x")?, named.get("y")?, named.get("series")?);
            let ys = checked(s, || one_or_more(y))?;
            let ys: Vec<String> = ys.iter().map(Value::to_string).collect();
            state.consume_fuel((list.len().unwrap_or(0) * ys.len().max(1)) as u64)?;
            let label = |key, path: Option<&str>, unnamed| {
                Outcome::Ok(
                    named
                        .get::<Option<String>>(key)?
                        .unwrap_or_else(|| path.unwrap_or(unnamed).replace(['_', '.'], " ")),
                )
            };
            let request = FigureRequest::Plot {
                points: checked(s, || rows::points(s, &list, x, &ys, series))?,
                kind: named.get("kind")?,
                x_label: label("x_label", x, "item")?,
                y_label: label(
                    "y_label",
                    ys.first().filter(|_| ys.len() == 1).map(String::as_str),
                    "value",
                )?,
                log_y: named.get::<Option<bool>>("log_y")? == Some(true),
            };
            let piece = Piece::Figure {
                request: Box::new(request),
                caption: named.get("caption")?,
                expression,
            };
            named.assert_all_used()?;
            finish(s, state, BLOCK_FUEL, piece)
        }
    );
    with_session!(
        environment.add_function("__table"),
        session,
        |s,
         state: &State,
         expression: usize,
         thing: Value,
         second: Option<Value>,
         named: Kwargs| {
            let request = table(s, state, &thing, second, &named)?;
            let piece = Piece::Table { request, caption: named.get("caption")?, expression };
            named.assert_all_used()?;
            finish(s, state, BLOCK_FUEL, piece)
        }
    );
    with_session!(
        environment.add_function("answer"),
        session,
        |s, state: &mut State, label: Option<String>, named: Kwargs| {
            let usage = || {
                Error::new(
                    minijinja::ErrorKind::InvalidOperation,
                    "write `{% call answer() %}…{% endcall %}`",
                )
            };
            let caller = named.get::<Option<Value>>("caller")?.ok_or_else(usage)?;
            named.assert_all_used()?;
            let markdown = caller.call(state, &[])?.to_string();
            state.consume_fuel(BLOCK_FUEL / 20 + markdown.len() as u64 / 8)?;
            Outcome::Ok(s.place(Piece::Answer { markdown, label }))
        }
    );
    environment.remove_global("debug");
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

fn finish(session: &Session, state: &State, fuel: u64, piece: Piece) -> Outcome<String> {
    state.consume_fuel(fuel)?;
    Ok(if session.leave().fault.is_some() { String::new() } else { session.place(piece) })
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

/// The second argument is a subject's kind of table, or a list's columns.
fn table(
    session: &Session,
    state: &State,
    thing: &Value,
    second: Option<Value>,
    named: &Kwargs,
) -> Outcome<TableRequest> {
    let second = second.or(named.get("columns")?).or(named.get("kind")?);
    let kind = second.as_ref().and_then(Value::as_str).map(str::to_owned);
    let list = match objects::subject(thing) {
        Some(subject) if second.is_none() || kind.is_some() => {
            return Ok(TableRequest::Of { subject, kind });
        }
        Some(Subject::Run(_)) => thing.get_attr("epochs")?,
        Some(Subject::Sweep(_)) => thing.get_attr("runs")?,
        _ if thing.kind() == ValueKind::Map => Value::from(vec![thing.clone()]),
        _ => thing.clone(),
    };
    let formats: Option<Value> = named.get("formats")?;
    let request =
        checked(session, || rows::table(session, &list, second.as_ref(), formats.as_ref()))?;
    if let TableRequest::Rows { headings, rows } = &request {
        state.consume_fuel((headings.len() * rows.len()) as u64 * 4)?;
    }
    Ok(request)
}
