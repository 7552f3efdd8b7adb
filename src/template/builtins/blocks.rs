//! The functions that put something on the page. A figure is only asked for here; `page` draws it.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Call;
use crate::analysis::{self, CellFormat, PivotRequest, PlotRequest};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Fact, FigureRequest, List, Subject};
use crate::grid::Grid;
use crate::template::piece::{Picture, Piece};
use crate::template::values;
use crate::text;

/// The steps for a figure, table or listing, which keeps a page to a few thousand of them.
const BLOCK_STEPS: usize = 8_000;
/// The same for sentences, an equation or an answer.
const TEXT_STEPS: usize = 400;

fn place(call: &mut Call, steps: usize, piece: Piece) -> Result<Fact> {
    call.context.spend(steps)?;
    Ok(Fact::Text(call.context.place(piece)?.into()))
}

fn subject(function: &str, fact: &Fact) -> Result<Arc<dyn Subject>> {
    fact.usable()?.as_record().and_then(|record| record.subject()).ok_or_else(|| {
        Diagnostic::invalid(format!(
            "`{function}` takes a comparison or a part of an experiment, but this is {}",
            fact.kind()
        ))
        .hint("for a list of facts, use `table`, `pivot` or `plot`")
    })
}

pub fn describe(call: &mut Call) -> Result<Fact> {
    let things = call.one_or_more("thing")?;
    let mut sentences = Vec::new();
    for thing in &things {
        let subject = subject("describe", thing)?;
        call.context.met.add(&[], subject.states().as_slice(), &[]);
        sentences.push(subject.sentences()?);
    }
    let text = sentences.join(" ");
    call.context.rendered.record(call.expression, text.as_str().into());
    place(
        call,
        TEXT_STEPS * things.len(),
        Piece::Value { text, is_number: false, expression: Some(call.expression) },
    )
}

pub fn equation(call: &mut Call) -> Result<Fact> {
    let tex = subject("equation", call.required("thing")?)?.equation()?;
    call.context.rendered.record(call.expression, text::unshield(&tex, str::to_owned).into());
    place(call, TEXT_STEPS, Piece::Equation { tex, expression: call.expression })
}

pub fn listing(call: &mut Call) -> Result<Fact> {
    let (path, anchor, caption) =
        (call.required("path")?.print()?, call.text("anchor")?, call.text("caption")?);
    place(call, BLOCK_STEPS, Piece::Listing { path, anchor, caption, expression: call.expression })
}

pub fn answer(call: &mut Call) -> Result<Fact> {
    let usage = || {
        Diagnostic::invalid("an answer needs a body")
            .hint("write `{% call answer() %}…{% endcall %}`")
    };
    let markdown = call.input.as_text().ok_or_else(usage)?.to_owned();
    place(call, TEXT_STEPS, Piece::Answer { markdown, label: call.text("label")? })
}

fn place_figure(call: &mut Call, picture: Picture) -> Result<Fact> {
    let (caption, label) = (call.text("caption")?, call.text("label")?);
    place(
        call,
        BLOCK_STEPS,
        Piece::Figure {
            picture: Box::new(picture),
            titles: String::new(),
            caption,
            label,
            expression: call.expression,
        },
    )
}

pub fn image(call: &mut Call) -> Result<Fact> {
    place_figure(call, Picture::Image(call.required("path")?.print()?))
}

pub fn figure(call: &mut Call) -> Result<Fact> {
    let within = |ends: &Fact| {
        <[f64; 4]>::try_from(&ends.rows()?.numbers(None)?[..]).map_err(|_| {
            Diagnostic::invalid("`within` takes four numbers")
                .hint("give the least and greatest x, then the least and greatest y")
        })
    };
    let request = FigureRequest {
        kind: call.text("kind")?,
        widest: call.flag("widest")? == Some(true),
        beside: call
            .one_or_more("beside")?
            .iter()
            .map(|other| subject("beside", other))
            .collect::<Result<_>>()?,
        within: call.read("within", within)?,
    };
    place_figure(call, Picture::Of(subject("figure", call.required("thing")?)?, request))
}

pub fn plot(call: &mut Call) -> Result<Fact> {
    let request = PlotRequest {
        rows: call.required("thing")?.rows()?,
        x: call.text("x")?,
        y: call.names("y")?,
        z: call.text("z")?,
        series: call.text("series")?,
        facet: call.text("facet")?,
        kind: call.text("kind")?,
        band: call.text("band")?,
        x_label: call.text("x_label")?,
        y_label: call.text("y_label")?,
        log_x: call.flag("log_x")? == Some(true),
        log_y: call.flag("log_y")? == Some(true),
    };
    call.context.spend(request.rows.len() * request.y.len().max(1) / 2)?;
    for path in
        [&request.x, &request.series].into_iter().flatten().filter(|_| !request.rows.is_columnar())
    {
        let labels = call.context.column(&request.rows, Some(path))?;
        (0..labels.len()).try_for_each(|row| call.context.spend(labels.get(row).weight()))?;
    }
    place_figure(call, Picture::Plot(request))
}

fn place_table(call: &mut Call, grid: Grid) -> Result<Fact> {
    let (caption, label) = (call.text("caption")?, call.text("label")?);
    let steps = BLOCK_STEPS + 20 * grid.cell_count();
    place(
        call,
        steps,
        Piece::Table { grid: Box::new(grid), caption, label, expression: call.expression },
    )
}

/// The second argument is a subject's kind of table, or a list's columns.
pub fn table(call: &mut Call) -> Result<Fact> {
    let (thing, second) = (call.required("thing")?, call.get("columns").or(call.get("kind")));
    let record = thing.as_record();
    if let Some(subject) = record.and_then(|record| record.subject())
        && second.is_none_or(|kind| kind.as_text().is_some())
    {
        return place_table(call, subject.table(second.and_then(Fact::as_text))?);
    }
    let is_one_row = record.is_some_and(|record| record.rows().is_none());
    let list = if is_one_row { List::ready(vec![thing.clone()]) } else { thing.rows()? };
    let columns = match second {
        Some(columns) if columns.as_record().is_some() => {
            Some(values::pairs(call.context, columns)?)
        }
        Some(columns) => Some(
            columns
                .rows()?
                .iter()
                .map(|path| path.map(|path| (path.clone(), path)))
                .collect::<Result<_>>()?,
        ),
        None => None,
    };
    let mut named = |(heading, path): (Fact, Fact)| {
        Ok((call.context.print(&heading)?, call.context.print(&path)?))
    };
    let columns = columns
        .map(|columns| columns.into_iter().map(&mut named).collect::<Result<_>>())
        .transpose()?;
    let formats =
        call.get("formats").map(|formats| values::pairs(call.context, formats)).transpose()?;
    let format = |(path, format): (Fact, Fact)| Ok((path.print()?, CellFormat::read(&format)?));
    let formats = formats.into_iter().flatten().map(format).collect::<Result<Vec<_>>>()?;
    let grid = analysis::tabulate(&list, columns, &formats, &mut |fact| call.context.print(fact))?;
    place_table(call, grid)
}

pub fn pivot(call: &mut Call) -> Result<Fact> {
    let ends = [("highest", Ordering::Greater), ("lowest", Ordering::Less)];
    let request = PivotRequest {
        rows: call.names("rows")?,
        columns: call.names("columns")?,
        value: call.text("value")?,
        format: call.read("format", CellFormat::read)?,
        best: call.read("best", |best| values::choice(best, "best", &ends))?,
    };
    let list = call.required("thing")?.rows()?;
    call.context.used_column(
        &list,
        request.value.as_deref().or(request.rows.first().map(String::as_str)),
    )?;
    call.context.spend(list.len())?;
    place_table(call, analysis::pivot(&list, &request)?)
}
