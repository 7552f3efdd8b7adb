//! Marks, lines and text, drawn through plotters at places in the figure.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::prelude::{Circle, DrawingArea, FontTransform, PathElement, Polygon, TextStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::svg::{PIXELS_PER_UNIT, Svg};
use super::{Ink, Point, Shape, Style, WIDTH, between, distance};
use crate::text;

const INFALLIBLE: &str = "writing to a string cannot fail";

/// Which part of a text lies at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The end, with the text sloping up to it.
    Slanted,
}

pub struct Canvas {
    svg: Rc<RefCell<Svg>>,
    area: DrawingArea<Svg, Shift>,
    height: f64,
}

fn pixel((x, y): Point) -> (i32, i32) {
    ((x * PIXELS_PER_UNIT).round() as i32, (y * PIXELS_PER_UNIT).round() as i32)
}

fn pixels(points: &[Point]) -> Vec<(i32, i32)> {
    points.iter().copied().map(pixel).collect()
}

impl Canvas {
    pub fn new(height: f64) -> Self {
        let svg = Rc::new(RefCell::new(Svg::default()));
        Self { area: DrawingArea::from(&svg), svg, height: height.ceil() }
    }

    pub fn line(&self, points: &[Point], style: impl Into<Style>) {
        self.area.draw(&PathElement::new(pixels(points), style.into().pack())).expect(INFALLIBLE);
    }

    pub fn polygon(&self, corners: &[Point], style: impl Into<Style>) {
        self.area.draw(&Polygon::new(pixels(corners), style.into().pack())).expect(INFALLIBLE);
    }

    pub fn rectangle(&self, from: Point, to: Point, style: impl Into<Style>) {
        self.polygon(&[from, (to.0, from.1), to, (from.0, to.1)], style);
    }

    pub fn mark(&self, at: Point, shape: Shape, radius: f64, style: impl Into<Style>) {
        if shape == Shape::Circle {
            let radius = (radius * PIXELS_PER_UNIT).round() as i32;
            let circle = Circle::new(pixel(at), radius, style.into().pack());
            self.area.draw(&circle).expect(INFALLIBLE);
        } else {
            let corners = shape.corners().iter();
            let corners: Vec<_> =
                corners.map(|(x, y)| (at.0 + x * radius, at.1 + y * radius)).collect();
            self.polygon(&corners, style);
        }
    }

    pub fn cross(&self, (x, y): Point, reach: f64, style: impl Into<Style> + Copy) {
        self.line(&[(x - reach, y - reach), (x + reach, y + reach)], style);
        self.line(&[(x - reach, y + reach), (x + reach, y - reach)], style);
    }

    pub fn arrow(&self, from: Point, to: Point, style: Style) {
        let neck = between(to, from, 9.0 / distance(from, to).max(9.0));
        let (across, down) = ((to.1 - neck.1) * 0.4, (neck.0 - to.0) * 0.4);
        self.line(&[from, neck], style.with(Ink::Line));
        let head = [to, (neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)];
        self.polygon(&head, style.with(Ink::Bar));
    }

    /// One line of text, centred on the height of its place.
    pub fn text(&self, words: &str, at: Point, anchor: Anchor, style: impl Into<Style>) {
        if words.is_empty() {
            return;
        }
        let (side, turn) = match anchor {
            Anchor::Start => (HPos::Left, FontTransform::None),
            Anchor::Middle => (HPos::Center, FontTransform::None),
            Anchor::End => (HPos::Right, FontTransform::None),
            Anchor::Slanted => (HPos::Right, FontTransform::Rotate270),
        };
        let colour = style.into().pack();
        let style = TextStyle::from(("sans-serif", 1)).color(&colour);
        let style = style.pos(Pos::new(side, VPos::Center)).transform(turn);
        self.area.draw_text(words, &style, pixel((at.0.round(), at.1.round()))).expect(INFALLIBLE);
    }

    /// The markup of everything drawn since the last call.
    pub fn take(&self) -> String {
        self.svg.borrow_mut().take()
    }

    /// Wraps markup as an image of this canvas's size.
    pub fn image(&self, markup: &str, alt: &str) -> String {
        format!(
            "<svg class=\"chart\" viewBox=\"0 0 {WIDTH} {}\" role=\"img\" \
             aria-label=\"{}\">{markup}</svg>",
            self.height,
            text::escape(&text::printable(alt))
        )
    }
}
