//! A data set's rows as marks in the plane.

use super::plane::Plane;
use crate::chart::{Cells, Fingerprint, Ink, Point, Shape, Style, distance};
use crate::number::count;
use crate::perceptron::data::{DataSet, Rows};
use crate::perceptron::describe::alt;

/// More rows than this are drawn by cells.
const SINGLE_MARKS: usize = 1200;
const CELL: f64 = 9.0;
/// More rings or crosses than this are drawn by cells too, which are large enough to keep them apart.
const SINGLE_BADGES: usize = 120;
const BADGE_CELL: f64 = 17.0;

#[derive(Clone, Copy)]
struct Mark {
    point: Point,
    radius: f64,
    held_out: bool,
}

/// What the rows of a figure are drawn as.
pub struct Cloud {
    /// Of each class.
    marks: [Vec<Mark>; 2],
    radius: f64,
    pub notes: Vec<String>,
    /// Of the rows in the frame.
    pub data: Fingerprint,
}

/// Those of the chosen rows that lie in the frame.
pub fn shown(plane: &Plane, rows: &Rows, chosen: impl Iterator<Item = usize>) -> Vec<Point> {
    let points = chosen.map(|row| Plane::point(rows.x(row), rows.labels()[row]));
    points.filter(|&point| plane.shows(point)).collect()
}

impl Cloud {
    pub fn new(plane: &Plane, set: &DataSet) -> Self {
        let rows = |class: usize| {
            let held_out = set.held_out.iter().flat_map(|rows| rows.iter());
            let rows =
                set.train.iter().map(|row| (row, false)).chain(held_out.map(|row| (row, true)));
            rows.filter(move |((_, label), _)| usize::from(*label) == class)
                .map(|((x, label), held_out)| (Plane::point(x, label), held_out))
                .filter(|row| plane.shows(row.0))
        };
        let (mut data, mut total, mut has_held_out) = (Fingerprint::default(), 0, false);
        for class in 0..2 {
            for ((x, y), held_out) in rows(class) {
                data.add([x, y, class as f64, f64::from(held_out)]);
                (total, has_held_out) = (total + 1, has_held_out || held_out);
            }
        }
        let all = set.train.len() + set.held_out.as_ref().map_or(0, |rows| rows.len());
        let [negative, positive] = set.class_names.each_ref().map(|name| alt::class_name(name));
        let mut notes =
            vec![format!("Circles stand for {negative}, and triangles for {positive}.")];
        if total < all {
            notes.push(format!("This frame holds {} of the {} points.", count(total), count(all)));
        }
        let radius = Shape::radius(total);
        let marks = if total <= SINGLE_MARKS {
            notes.extend(has_held_out.then(|| "Hollow points are held out.".to_owned()));
            let mark = |(point, held_out)| Mark { point, radius, held_out };
            [0, 1].map(|class| rows(class).map(mark).collect())
        } else {
            notes.push(Cells::note(total));
            notes.extend(has_held_out.then(|| "That includes the held-out points.".to_owned()));
            let gather =
                |class| Cells::gather(&plane.chart, CELL, class, rows(class).map(|row| row.0));
            let grids = [0, 1].map(gather);
            let fullest = grids[0].fullest().max(grids[1].fullest());
            let mark = |(point, radius)| Mark { point, radius, held_out: false };
            grids.map(|cells| cells.marks(fullest).map(mark).collect())
        };
        Self { marks, radius, notes, data }
    }

    /// Draws the rows, and crosses those whose labels were flipped.
    pub fn draw(&mut self, plane: &mut Plane, set: &DataSet) {
        for (class, marks) in self.marks.iter().enumerate() {
            let (shape, mut hollow) = (Shape::of(class), Vec::new());
            for &Mark { point, radius, held_out } in marks {
                plane.keep_clear(point, radius);
                if held_out {
                    hollow.push(point);
                } else {
                    plane.chart.marks(&[point], shape, radius, Ink::Mark.of(class));
                }
            }
            for style in [Ink::Bar.paper(), Ink::Outline.of(class)] {
                plane.chart.marks(&hollow, shape, self.radius - 0.5, style);
            }
        }
        let flipped = shown(plane, &set.train, set.flipped.iter().copied());
        flipped.iter().for_each(|&(x, y)| self.data.add([x, y]));
        let flipped = Badges::new(plane, flipped);
        plane.chart.crosses(&flipped.points, self.radius + 1.0, Ink::Thin.into());
        self.notes.extend(flipped.note("A cross marks a point whose label was flipped"));
    }

    /// The radius of a ring around one of the marks.
    pub fn ring(&self) -> f64 {
        self.radius * 1.35 + 3.0
    }

    /// Names each class beside its own marks and away from the other's.
    pub fn name_classes(&self, plane: &mut Plane, names: &[String; 2]) {
        let places =
            |class: usize| self.marks[class].iter().map(|mark| plane.chart.place(mark.point));
        let samples = [0, 1].map(|class| outline(&Vec::from_iter(places(class))));
        for class in [1, 0].into_iter().filter(|&class| !samples[class].is_empty()) {
            let nearest = |class: usize, at: Point| {
                samples[class].iter().map(|&mark| distance(mark, at)).fold(f64::INFINITY, f64::min)
            };
            let confusable =
                |at| (nearest(class, at) + 70.0 - nearest(1 - class, at)).max(0.0) * 0.3;
            let label = (&*alt::class_name(&names[class]), Ink::Label.of(class));
            plane.space.label(
                &plane.chart.canvas,
                label,
                (&samples[class], self.ring() + 5.0),
                confusable,
            );
        }
    }
}

/// A few of the places: the outermost in each of eight directions, and some from within. Those
/// nearest the rest come first, because a name beside a stray point looks like a key.
fn outline(places: &[Point]) -> Vec<Point> {
    let directions = [(1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (-1, 0), (0, 1)];
    let outermost = directions.into_iter().filter_map(|(across, down)| {
        let reach = |at: &Point| at.0 * f64::from(across) + at.1 * f64::from(down);
        places.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)))
    });
    let mut few: Vec<Point> =
        outermost.chain(places.iter().step_by(places.len() / 8 + 1)).copied().collect();
    let remoteness =
        |&from: &Point| places.iter().map(|&to| distance(from, to)).sum::<f64>() as u64;
    few.sort_by_cached_key(remoteness);
    few
}

/// Points to single out. Too many to draw one by one are drawn once for each cell.
pub struct Badges {
    pub points: Vec<Point>,
    pub gathered: bool,
}

impl Badges {
    pub fn new(plane: &Plane, points: Vec<Point>) -> Self {
        Self::at_most(SINGLE_BADGES, BADGE_CELL, plane, points)
    }

    pub fn at_most(most: usize, cell: f64, plane: &Plane, points: Vec<Point>) -> Self {
        if points.len() <= most {
            return Self { points, gathered: false };
        }
        let cells = Cells::gather(&plane.chart, cell, 0, points.into_iter());
        Self { points: cells.marks(1).map(|mark| mark.0).collect(), gathered: true }
    }

    /// Draws them, and keeps labels off them.
    pub fn draw(&self, plane: &mut Plane, shape: Shape, radius: f64, style: Style) {
        plane.chart.marks(&self.points, shape, radius, style);
        self.points.iter().for_each(|&point| plane.keep_clear(point, radius));
    }

    /// Completes a sentence that says what one of them means, if there are any.
    pub fn note(&self, meaning: &str) -> Option<String> {
        let ending = if self.gathered { ", or several that lie close together." } else { "." };
        (!self.points.is_empty()).then(|| format!("{meaning}{ending}"))
    }
}
