//! The proof that a line can separate the training rows, or that none can.

use std::sync::Arc;

use super::cloud::Cloud;
use super::plane::Plane;
use super::{Drawing, scores};
use crate::chart::{Fingerprint, Ink, Point, Shape, WIDTH, bars, fit};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::count;
use crate::perceptron::data::{DataSet, Rows};
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Scored;
use crate::perceptron::geometry::{Line, Overlap, Separability, convex_hull};
use crate::perceptron::trainer::Arithmetic;

/// Of each class's proving rows, in more than two dimensions.
const SHOWN_ROWS: usize = 10;

pub fn certificate(data: &DataSet, separability: &Separability) -> Result<Drawing> {
    // The proof is about the training rows alone.
    let data = DataSet { held_out: None, ..data.clone() };
    let alt = alt::certificate(&data, separability);
    if data.train.features() <= 2 {
        return in_the_plane(&data, separability, alt);
    }
    // The rows stand for it, because another search could find another proof of the same verdict.
    let mut rows = Fingerprint::default();
    data.train.iter().for_each(|(x, label)| rows.add(x.iter().copied().chain([f64::from(label)])));
    match separability {
        Separability::Separable(line) => {
            let scored = Scored::new(Arc::new(data), line.clone(), Arithmetic::Exact)?;
            let note = "Under the proving line, every row scores strictly on its own side of zero.";
            Ok(scores::draw(&scored, alt, vec![note.to_owned()], &rows))
        }
        Separability::Inseparable(overlap) => Ok(shares(&data, overlap, alt, &rows)),
        Separability::Undecided => {
            Err(Diagnostic::untrue("separability is undecided, so there is no proof to draw")
                .hint("put the figure inside an `if` that tests whether `certificate is defined`"))
        }
    }
}

/// The hull of one class as it is drawn. Only the top and bottom of each column can be a corner.
fn hull(plane: &Plane, rows: &Rows, class: bool) -> Vec<Point> {
    let mut columns: Vec<Option<[Point; 2]>> = vec![None; WIDTH as usize];
    for point in rows.iter().filter(|row| row.1 == class).map(|(x, _)| Plane::point(x, class)) {
        let [bottom, top] = columns[plane.chart.across(point.0) as usize].get_or_insert([point; 2]);
        if point.1 < bottom.1 {
            *bottom = point;
        } else if point.1 > top.1 {
            *top = point;
        }
    }
    // By their places, among which no product overflows.
    let ends: Vec<Point> = columns.into_iter().flatten().flatten().collect();
    let places: Vec<[f64; 2]> = ends.iter().map(|&end| plane.chart.place(end).into()).collect();
    let position = |corner| places.iter().position(|&place| place == corner);
    convex_hull(&places).into_iter().filter_map(position).map(|at| ends[at]).collect()
}

fn in_the_plane(data: &DataSet, separability: &Separability, alt: String) -> Result<Drawing> {
    let mut plane = Plane::of(data)?;
    let mut cloud = Cloud::new(&plane, data);
    for class in [false, true] {
        let corners = hull(&plane, &data.train, class);
        plane.chart.area(&corners, Ink::Band.of(class.into()));
        plane.outline(&corners, Ink::Outline.of(class.into()));
    }
    let mut notes = vec!["Each class's convex hull is outlined: the smallest convex shape around its training points.".to_owned()];
    match separability {
        Separability::Separable(line) => {
            let ends = plane.rule(line, Ink::Line.into());
            cloud.draw(&mut plane, data);
            ends.into_iter()
                .for_each(|ends| plane.name_segment(ends, "proving line", Ink::Line.into()));
            notes.extend(plane.absence(line, "The proving line"));
        }
        Separability::Inseparable(overlap) => {
            cloud.draw(&mut plane, data);
            shared_point(&mut plane, &cloud, &data.train, overlap);
            notes.push("The shared point lies in both hulls, as the named rows show, and no line can have it on both sides.".to_owned());
        }
        Separability::Undecided => {
            cloud.draw(&mut plane, data);
            notes
                .push("Neither a separating line nor a shared point could be verified.".to_owned());
        }
    }
    cloud.name_classes(&mut plane, &data.class_names);
    notes.append(&mut cloud.notes);
    Ok(Drawing::new(&plane.chart.canvas, alt, &notes, &cloud.data))
}

fn shared_point(plane: &mut Plane, cloud: &Cloud, rows: &Rows, overlap: &Overlap) {
    let proving = overlap.rows.iter().map(|&row| (row, rows.labels()[row]));
    let proving: Vec<_> = proving
        .map(|(row, label)| (row, usize::from(label), Plane::point(rows.x(row), label)))
        .collect();
    for class in 0..2 {
        let corners: Vec<Point> =
            proving.iter().filter(|row| row.1 == class).map(|row| row.2).collect();
        plane.outline(&corners, Ink::Line.of(class));
    }
    for &(_, class, point) in &proving {
        plane.chart.marks(&[point], Shape::of(class), 5.5, Ink::Mark.of(class));
        plane.keep_clear(point, 5.5);
    }
    let point = Plane::point(&overlap.point, true);
    if rows.features() == 1 {
        plane.rule(
            &Line { weights: vec![1.0], bias: -overlap.point[0] },
            Ink::Thin.muted().dashed(1),
        );
    }
    // Hollow and wide, because the shared point is often one of the rows.
    let reach = cloud.ring().max(8.0);
    plane.chart.marks(&[point], Shape::Diamond, reach, Ink::Line);
    plane.keep_clear(point, reach);
    plane.name(&[plane.chart.place(point)], reach * 1.3 + 5.0, "shared point", Ink::Label.into());
    for &(row, class, point) in &proving {
        plane.name(&[plane.chart.place(point)], 11.0, &name(rows, row), Ink::Label.of(class));
    }
}

fn name(rows: &Rows, row: usize) -> String {
    let (noun, number) = rows.place(row);
    format!("{noun} {number}")
}

/// The proving rows as bars: two mixtures, one of each class, that come to the same point.
fn shares(data: &DataSet, overlap: &Overlap, alt: String, rows: &Fingerprint) -> Drawing {
    let names = data.class_names.each_ref().map(|name| alt::class_name(name));
    let mut bars = Vec::new();
    for class in [1, 0] {
        let shares = overlap.rows.iter().copied().zip(overlap.coefficients.iter().copied());
        let mut shares: Vec<_> =
            shares.filter(|&(row, _)| usize::from(data.train.labels()[row]) == class).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let bar = |name: String, share: f64| {
            (format!("{name}, {}", fit(&names[class], 90.0)), share, Ink::Bar.of(class))
        };
        let (shown, rest) =
            shares.split_at(if shares.len() <= SHOWN_ROWS + 1 { shares.len() } else { SHOWN_ROWS });
        bars.extend(shown.iter().map(|&(row, share)| bar(name(&data.train, row), share)));
        if !rest.is_empty() {
            bars.push(bar(
                format!("{} more", count(rest.len())),
                rest.iter().map(|row| row.1).sum(),
            ));
        }
    }
    let chart = bars::rows(&bars, "share of the mixture");
    let [negative, positive] = names;
    let note = format!(
        "Mixed in these shares, the rows of {positive} and those of {negative} come to the same \
         point, and no line can have it on both sides."
    );
    Drawing::new(&chart.canvas, alt, &[note], rows)
}
