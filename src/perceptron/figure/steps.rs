//! A run's updates: one of them, or a stepper through them all.

use super::cloud::{Badges, Cloud, shown};
use super::history::start;
use super::plane::{Plane, TINT_NOTE};
use super::{Drawing, coefficients};
use crate::chart::{Ink, Point, Shape};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::count;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::{Run, Scored, Step};
use crate::perceptron::geometry::Line;
use crate::{limits, text};

/// A stepper draws its rings again in every frame, so it gathers them sooner than other figures.
const RINGS_IN_A_FRAME: usize = 40;
const RING_CELL: f64 = 45.0;

fn wrong_rows(run: &Run, line: &Line) -> Result<Vec<usize>> {
    let scored = Scored::new(run.data().clone(), line.clone(), run.settings().arithmetic)?;
    Ok(scored.train().wrong_rows().collect())
}

/// Draws the line before an update, and a halo where the point that caused it is. Returns their places.
fn draw_cause(plane: &mut Plane, cloud: &Cloud, step: &Step) -> (Option<[Point; 2]>, Point) {
    let point = Plane::point(&step.x, step.y);
    plane.chart.marks(&[point], Shape::Circle, cloud.ring() + 5.0, Ink::Halo.of(step.y.into()));
    (plane.rule(&step.before, Ink::Line.muted().dashed(1)), plane.chart.place(point))
}

/// The update at `index`, from 0.
pub fn step(run: &Run, index: usize) -> Result<Drawing> {
    let (data, step) = (run.data(), run.step(index)?);
    let mut plane = Plane::of(data)?;
    let mut cloud = Cloud::new(&plane, data);
    plane.tint(&step.after);
    let (before, cause) = draw_cause(&mut plane, &cloud, &step);
    let after = plane.rule(&step.after, Ink::Line.into());
    cloud.draw(&mut plane, data);

    let mut notes = vec!["The halo marks the point that caused the update, and the tints are the predictions after it.".to_owned()];
    notes.extend(plane.absence(&step.before, "The line before the update"));
    notes.extend(plane.absence(&step.after, "The line after the update"));
    let changes = run.changes(&step);
    let mut unchanged = wrong_rows(run, &step.after)?;
    unchanged.retain(|row| changes.broken.binary_search(row).is_err());
    let groups = [
        (
            &changes.fixed,
            Shape::Square,
            Ink::Ring.of(2),
            "fixed",
            "A square marks a point that the update fixed",
        ),
        (
            &changes.broken,
            Shape::Circle,
            Ink::Ring.into(),
            "broken",
            "A ring marks a point that the update broke",
        ),
        (
            &unchanged,
            Shape::Circle,
            Ink::Ring.muted().dashed(2),
            "still wrong",
            "A dotted ring marks a point that is still wrong",
        ),
    ];
    let groups = groups.map(|(rows, shape, style, name, meaning)| {
        let badges = Badges::new(&plane, shown(&plane, &data.train, rows.iter().copied()));
        badges.draw(&mut plane, shape, cloud.ring(), style);
        notes.extend(badges.note(meaning));
        let name =
            if rows.len() == 1 { name.to_owned() } else { format!("{} {name}", count(rows.len())) };
        let places = badges.points.iter().take(12).map(|&point| plane.chart.place(point));
        (Vec::from_iter(places), name, style)
    });
    let row = format!("row {}", step.row + 1);
    plane.name(&[cause], cloud.ring() + 8.0, &row, Ink::Label.of(step.y.into()));
    for (places, name, style) in groups.iter().filter(|group| !group.0.is_empty()) {
        plane.name(places, cloud.ring() + 7.0, name, *style);
    }
    for (ends, name, style) in
        [(after, "after", Ink::Line.into()), (before, "before", Ink::Line.muted())]
    {
        ends.into_iter().for_each(|ends| plane.name_segment(ends, name, style));
    }
    cloud.name_classes(&mut plane, &data.class_names);
    notes.append(&mut cloud.notes);
    let data = cloud.data.with("before", coefficients(&step.before));
    let data = data.with("after", coefficients(&step.after).chain([step.row as f64]));
    Ok(Drawing::new(&plane.chart.canvas, alt::step(run, index, &step, &changes), &notes, &data))
}

/// Every update of a run. `figure_number` keeps the ids apart from those of a page's other steppers.
pub fn steps(run: &Run, figure_number: usize) -> Result<Drawing> {
    let (data, updates) = (run.data(), run.mistakes());
    if updates > limits::STEPPER_UPDATES {
        return Err(Diagnostic::invalid(format!(
            "this run made {} updates, and the limit for a stepper is {}",
            count(updates),
            limits::STEPPER_UPDATES
        ))
        .hint("step through a run with a lower `max_epochs` or fewer rows, or draw \"weights\""));
    }
    let id = format!("steps-{figure_number}");
    let mut plane = Plane::of(data)?;
    let axes = plane.chart.canvas.take();
    let mut cloud = Cloud::new(&plane, data);
    cloud.draw(&mut plane, data);
    cloud.name_classes(&mut plane, &data.class_names);
    let points = plane.chart.canvas.take();
    let mut html = format!(
        "<fieldset class=\"stepper\"><legend>Step through the run with the buttons, or choose a dot and use the arrow keys.</legend>\
         <svg aria-hidden=\"true\"><defs><g id=\"{id}-axes\">{axes}</g><g id=\"{id}-points\">{points}</g></defs></svg>"
    );

    let (mut ring_note, mut last_frame) = (None, String::new());
    for number in 0..=updates {
        let step = number.checked_sub(1).map(|index| run.step(index)).transpose()?;
        let line = step.as_ref().map_or_else(|| start(run), |step| Ok(step.after.clone()))?;
        plane.tint(&line);
        cloud.data.add(coefficients(&line).chain([number as f64]));
        let mut sentences = vec![match &step {
            Some(step) => {
                draw_cause(&mut plane, &cloud, step);
                alt::update(run, step, &run.changes(step))
            }
            None => alt::start(&line),
        }];
        plane.rule(&line, Ink::Line.into());
        let under = plane.chart.canvas.take();
        let wrong = wrong_rows(run, &line)?;
        let tally = alt::still_wrong(wrong.len(), data.train.len());
        let rings = shown(&plane, &data.train, wrong.into_iter());
        let rings = Badges::at_most(RINGS_IN_A_FRAME, RING_CELL, &plane, rings);
        rings.draw(&mut plane, Shape::Circle, cloud.ring(), Ink::Ring.into());
        if rings.gathered || ring_note.is_none() {
            ring_note = rings.note("A ring marks a misclassified training point");
        }
        let over = plane.chart.canvas.take();
        let layers = format!("<use href=\"#{id}-axes\"/>{under}<use href=\"#{id}-points\"/>{over}");
        if number == updates {
            last_frame = [&*axes, &under, &points, &over].concat();
        }
        sentences.extend(plane.absence(&line, "The line"));
        sentences.extend((number == updates).then(|| alt::ending(run)));
        html += &frame(
            &id,
            (number, updates),
            &plane.chart.canvas.image(&layers, &tally),
            &sentences.join(" "),
        );
    }
    html += "</fieldset>";

    let cause = "The dashed line is the one before the update, and the halo marks the point that caused it.";
    let mut notes = vec![TINT_NOTE.to_owned()];
    notes.extend((updates > 0).then(|| cause.to_owned()).into_iter().chain(ring_note));
    notes.append(&mut cloud.notes);
    Ok(Drawing::interactive(
        html,
        (&plane.chart.canvas, last_frame),
        alt::steps(run),
        &notes,
        &cloud.data,
    ))
}

/// A radio button, and the frame that the style sheet shows while it is checked.
fn frame(id: &str, (number, last): (usize, usize), image: &str, sentences: &str) -> String {
    let (title, checked) = match number {
        0 => ("Start".to_owned(), " checked"),
        _ => (format!("Update {number} of {last}"), ""),
    };
    let mut buttons = String::new();
    if number > 0 {
        buttons += &format!("<label for=\"{id}-{}\">← Previous</label>", number - 1);
    }
    if number < last {
        buttons += &format!("<label for=\"{id}-{}\" class=\"next\">Next →</label>", number + 1);
    }
    format!(
        "<input type=\"radio\" name=\"{id}\" id=\"{id}-{number}\" aria-label=\"{title}\" aria-describedby=\"{id}-{number}p\"{checked}>\
         <div class=\"frame\">{image}<b>{title}</b>{buttons}<p id=\"{id}-{number}p\">{}</p></div>",
        text::escape(sentences)
    )
}
