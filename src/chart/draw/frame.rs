//! The plotting area and its two axes.

use super::ticks::Ticks;
use super::{Anchor, Canvas, Ink, LINE_HEIGHT, Point, Scale, WIDTH, fit, signed, text_width};
use crate::number;

/// Between an axis and its labels.
const GAP: f64 = 7.0;
/// Kept free on each side, for a mark at the very end of the axis.
const EDGE: f64 = 13.0;
const LONGEST_NAME: f64 = 196.0;
const LONGEST_SLANTED_NAME: f64 = 150.0;
/// The least distance between ticks. It is the same both ways, so equal scales get equal ticks.
const PITCH: f64 = 46.0;
/// How much of a slanted text's length it takes up, across and down.
const SLANT: f64 = 0.71;

/// The size of the plotting area. It is narrower than asked when its labels need the room.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: f64,
    pub height: f64,
    /// Kept free on the right.
    pub gutter: f64,
}

impl Size {
    pub fn wide(height: f64) -> Self {
        Self { width: WIDTH, height, gutter: 0.0 }
    }
}

pub struct Frame {
    pub x: Scale,
    pub y: Scale,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    x_ticks: Ticks,
    y_ticks: Ticks,
    x_anchor: Anchor,
}

fn widest(ticks: &Ticks) -> f64 {
    ticks.marks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max)
}

fn shortened(mut ticks: Ticks, width: f64) -> Ticks {
    for (_, label) in &mut ticks.marks {
        *label = fit(label, width);
    }
    ticks
}

/// As many ticks as can be read side by side. Names that do not fit so are slanted.
fn ticks_across(scale: &Scale, width: f64) -> (Ticks, Anchor) {
    let fits = |ticks: &Ticks| {
        let [(first, _), (second, _), ..] = ticks.marks[..] else { return true };
        // A label at the very end of the axis is pushed inwards.
        let pushed =
            if scale.names().is_some() { 0.0 } else { (widest(ticks) / 2.0 - EDGE).max(0.0) };
        widest(ticks) + pushed + 8.0 <= (scale.share(second) - scale.share(first)) * width
    };
    let most = scale.names().map_or(width / PITCH, |names| names.len().clamp(1, 40) as f64);
    let ticks = shortened(scale.ticks(most), width);
    if scale.names().is_some() && !fits(&ticks) && widest(&ticks) > 40.0 {
        let ticks = scale.ticks(width / (LINE_HEIGHT + 4.0));
        return (shortened(ticks, LONGEST_SLANTED_NAME), Anchor::Slanted);
    }
    let fewer = (2..most as usize).rev().map(|count| scale.ticks(count as f64));
    (
        std::iter::once(ticks).chain(fewer).find(fits).unwrap_or_else(|| scale.ticks(2.0)),
        Anchor::Middle,
    )
}

fn title(scale: &Scale, ticks: &Ticks, width: f64) -> String {
    let from = ticks.origin.map_or(String::new(), |origin| {
        let sign = if origin < 0.0 { '+' } else { '−' };
        format!(" {sign} {}", signed(&number::shortest(origin.abs())))
    });
    fit(&scale.title, width - text_width(&from)) + &from
}

impl Frame {
    pub fn new(x: Scale, y: Scale, size: Size) -> Self {
        let rows = y.names().map_or(size.height / PITCH, |names| names.len() as f64);
        let y_ticks = shortened(y.ticks(rows), LONGEST_NAME);
        let room = WIDTH - size.gutter;
        let mut left =
            (widest(&y_ticks) + GAP + 2.0).max((room - size.width) / 2.0).max(EDGE).ceil();
        let right = (left + size.width).min(room - GAP).min(WIDTH - EDGE).round();
        let (x_ticks, x_anchor) = ticks_across(&x, right - left);
        if let (Anchor::Slanted, Some((_, first))) = (x_anchor, x_ticks.marks.first()) {
            left = left.max((text_width(first) * SLANT).ceil());
        }
        let top = if y.title.is_empty() { 10.0 } else { 32.0 };
        Self { x, y, left, right, top, bottom: top + size.height, x_ticks, y_ticks, x_anchor }
    }

    pub fn across(&self, x: f64) -> f64 {
        self.left + self.x.share(x) * (self.right - self.left)
    }

    pub fn down(&self, y: f64) -> f64 {
        self.bottom - self.y.share(y) * (self.bottom - self.top)
    }

    /// Where a pair of data values is drawn.
    pub fn at(&self, (x, y): Point) -> Point {
        (self.across(x), self.down(y))
    }

    pub fn places(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// A canvas with the grid, the ticks and the titles on it.
    pub fn canvas(&self) -> Canvas {
        let ticks_height = match self.x_anchor {
            Anchor::Slanted => widest(&self.x_ticks) * SLANT + LINE_HEIGHT,
            _ => LINE_HEIGHT + 4.0,
        };
        let title_middle = self.bottom + ticks_height + 11.0;
        let canvas = Canvas::new(title_middle + if self.x.title.is_empty() { -8.0 } else { 11.0 });
        self.draw_grid(&canvas);
        for (value, label) in &self.x_ticks.marks {
            let half = if self.x_anchor == Anchor::Middle { text_width(label) / 2.0 } else { 0.0 };
            let across = self.across(*value).min(WIDTH - half).max(half);
            canvas.text(label, (across, self.bottom + 13.0), self.x_anchor, Ink::Tick);
        }
        let names = if self.y.names().is_some() { Ink::Title } else { Ink::Tick };
        for (value, label) in &self.y_ticks.marks {
            canvas.text(label, (self.left - GAP, self.down(*value)), Anchor::End, names);
        }
        let start = (self.left - GAP - widest(&self.y_ticks) * 0.7).max(0.0);
        let y_title = title(&self.y, &self.y_ticks, WIDTH - start);
        canvas.text(&y_title, (start, 11.0), Anchor::Start, Ink::Title);
        let middle = (self.left + self.right) / 2.0;
        let x_title = title(&self.x, &self.x_ticks, 2.0 * middle.min(WIDTH - middle));
        canvas.text(&x_title, (middle, title_middle), Anchor::Middle, Ink::Title);
        canvas
    }

    /// Rules at the ticks of each axis that measures something, darker at zero.
    fn draw_grid(&self, canvas: &Canvas) {
        for (ink, at_zero) in [(Ink::Grid, false), (Ink::Axis, true)] {
            let rules = |scale: &Scale, ticks: &Ticks| -> Vec<f64> {
                let values = ticks.marks.iter().map(|mark| mark.0);
                values.filter(|&at| scale.names().is_none() && (at == 0.0) == at_zero).collect()
            };
            let uprights = rules(&self.x, &self.x_ticks).into_iter().filter(|_| !self.x.is_whole());
            for x in uprights.map(|x| self.across(x)) {
                canvas.line(&[(x, self.top), (x, self.bottom)], ink);
            }
            for y in rules(&self.y, &self.y_ticks).into_iter().map(|y| self.down(y)) {
                canvas.line(&[(self.left, y), (self.right, y)], ink);
            }
        }
    }
}
