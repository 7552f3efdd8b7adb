//! A data set's rows as marks in the plane.

use super::plane::Plane;
use crate::chart::draw::{Canvas, Cells, Ink, Point, Shape, Style, distance};
use crate::perceptron::data::{DataSet, Rows};
use crate::perceptron::describe::alt;

/// More rows than this are drawn by cells.
const SINGLE_MARKS: usize = 1200;
const CELL: f64 = 9.0;
/// More rings or crosses than this are drawn by cells too, which are large enough to keep them apart.
const SINGLE_BADGES: usize = 120;
const BADGE_CELL: f64 = 17.0;

/// The classes' shapes, as text.
pub const GLYPHS: [char; 2] = ['●', '▲'];

/// What the rows of a figure are drawn as.
pub struct Cloud {
    /// Of each class: place, radius and ink.
    marks: [Vec<(Point, f64, Ink)>; 2],
    radius: f64,
    pub notes: Vec<String>,
}

/// The name and the shape of a class. In brackets, the shape is not taken for a point.
pub fn class_label(names: &[String; 2], class: usize) -> String {
    format!("{}\u{a0}({})", alt::class_name(&names[class]), GLYPHS[class])
}

pub fn places(
    plane: &Plane,
    rows: &Rows,
    chosen: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Point> {
    chosen.map(|row| plane.place(rows.x(row), rows.labels()[row]))
}

impl Cloud {
    pub fn new(plane: &Plane, data: &DataSet) -> Self {
        let held_out = data.held_out.iter().flat_map(|rows| rows.iter());
        let rows = data.train.iter().map(|row| (row, Ink::Mark));
        let rows = rows.chain(held_out.map(|row| (row, Ink::Hollow)));
        let rows = rows.map(|((x, label), ink)| (plane.place(x, label), usize::from(label), ink));
        let total = data.train.len() + data.held_out.as_ref().map_or(0, |rows| rows.len());
        let radius = Shape::radius(total);
        let mut marks = [Vec::new(), Vec::new()];
        let mut notes = Vec::new();
        if total <= SINGLE_MARKS {
            for (place, class, ink) in rows {
                marks[class].push((
                    place,
                    if ink == Ink::Hollow { radius - 0.5 } else { radius },
                    ink,
                ));
            }
            notes.extend(data.held_out.as_ref().map(|_| "Hollow points are held out.".to_owned()));
        } else {
            let mut grids = [0, 1].map(|class| Cells::new(CELL, class));
            rows.for_each(|(place, class, _)| grids[class].push(place));
            let fullest = grids[0].fullest().max(grids[1].fullest());
            marks = grids.map(|cells| {
                cells.marks(fullest).map(|(at, size)| (at, size, Ink::Mark)).collect()
            });
            notes.push(Cells::note(total));
            notes.extend(
                data.held_out.as_ref().map(|_| "That includes the held-out points.".to_owned()),
            );
        }
        Self { marks, radius, notes }
    }

    /// Draws the rows, and crosses those whose labels were flipped.
    pub fn draw(&mut self, plane: &mut Plane, data: &DataSet) {
        for (class, marks) in self.marks.iter().enumerate() {
            for &(place, radius, ink) in marks {
                plane.canvas.mark(place, Shape::of(class), radius, ink.of(class));
                plane.space.take_mark(place, radius);
            }
        }
        let flipped =
            Badges::new(places(plane, &data.train, data.flipped.iter().copied()).collect());
        for &place in &flipped.places {
            plane.canvas.cross(place, self.radius + 1.0, Ink::Thin);
        }
        self.notes.extend(flipped.note("A cross marks a point whose label was flipped"));
    }

    /// The radius of a ring around one of the marks.
    pub fn ring(&self) -> f64 {
        self.radius * 1.35 + 3.0
    }

    /// Names each class beside its own marks and away from the other's.
    pub fn name_classes(&self, plane: &mut Plane, names: &[String; 2]) {
        let samples = [0, 1].map(|class| outline(&self.marks[class]));
        for class in [1, 0].into_iter().filter(|&class| !samples[class].is_empty()) {
            let nearest = |class: usize, at: Point| {
                samples[class].iter().map(|&mark| distance(mark, at)).fold(f64::INFINITY, f64::min)
            };
            let confusable =
                |at| (nearest(class, at) + 70.0 - nearest(1 - class, at)).max(0.0) * 0.3;
            let label = (&*class_label(names, class), Ink::Label.of(class));
            plane.space.label(
                &plane.canvas,
                label,
                (&samples[class], self.ring() + 5.0),
                confusable,
            );
        }
    }
}

/// A few of the marks: the outermost in each of eight directions, then some from within.
fn outline(marks: &[(Point, f64, Ink)]) -> Vec<Point> {
    let directions = [(1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (-1, 0), (0, 1)];
    let places = || marks.iter().map(|mark| mark.0);
    let outermost = directions.into_iter().filter_map(|(across, down)| {
        let reach = |at: &Point| at.0 * f64::from(across) + at.1 * f64::from(down);
        places().max_by(|a, b| reach(a).total_cmp(&reach(b)))
    });
    outermost.chain(places().step_by(marks.len() / 8 + 1)).collect()
}

/// Where to single points out. Too many to draw one by one are drawn once for each cell.
pub struct Badges {
    pub places: Vec<Point>,
    pub gathered: bool,
}

impl Badges {
    pub fn new(places: Vec<Point>) -> Self {
        Self::at_most(SINGLE_BADGES, BADGE_CELL, places)
    }

    pub fn at_most(most: usize, cell: f64, places: Vec<Point>) -> Self {
        if places.len() <= most {
            return Self { places, gathered: false };
        }
        let mut cells = Cells::new(cell, 0);
        places.into_iter().for_each(|place| cells.push(place));
        Self { places: cells.marks(1).map(|mark| mark.0).collect(), gathered: true }
    }

    pub fn draw(&self, canvas: &Canvas, shape: Shape, radius: f64, style: Style) {
        for &place in &self.places {
            canvas.mark(place, shape, radius, style);
        }
    }

    /// Draws them, and keeps labels off them.
    pub fn claim(&self, plane: &mut Plane, shape: Shape, radius: f64, style: Style) {
        self.draw(&plane.canvas, shape, radius, style);
        self.places.iter().for_each(|&place| plane.space.take_mark(place, radius));
    }

    /// Completes a sentence that says what one of them means, if there are any.
    pub fn note(&self, meaning: &str) -> Option<String> {
        let ending = if self.gathered { ", or several that lie close together." } else { "." };
        (!self.places.is_empty()).then(|| format!("{meaning}{ending}"))
    }
}
