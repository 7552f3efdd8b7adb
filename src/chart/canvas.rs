//! The sheet that charts lie on. Keys, labels and pointers are put on it by place, not by value.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, PathElement, Polygon, Rectangle};
use plotters::style::ShapeStyle;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::elements::Marker;
use super::svg::{INFALLIBLE, Svg, pixel};
use super::{Ink, Point, Shape, Style, WIDTH, between, distance};
use crate::text;

/// Which part of a text lies at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A clone draws on the same sheet.
#[derive(Clone, Default)]
pub struct Canvas(Rc<RefCell<Svg>>);

impl Canvas {
    pub(super) fn area(&self) -> DrawingArea<Svg, Shift> {
        DrawingArea::from(&self.0)
    }

    pub(super) fn height(&self) -> f64 {
        self.0.borrow().height
    }

    /// Makes the sheet reach at least this far down.
    pub(super) fn extend_to(&self, height: f64) {
        self.0.borrow_mut().height = self.height().max(height.ceil());
    }

    /// Hands `draw` a style as plotters takes it, with the style's dashes in force meanwhile.
    pub(super) fn paint<T, E: std::fmt::Debug>(
        &self,
        style: Style,
        draw: impl FnOnce(ShapeStyle) -> Result<T, E>,
    ) {
        self.0.borrow_mut().dash = style.dash;
        draw(style.shape()).expect(INFALLIBLE);
        self.0.borrow_mut().dash = None;
    }

    pub fn line(&self, places: &[Point], style: impl Into<Style>) {
        let path: Vec<_> = places.iter().copied().map(pixel).collect();
        self.paint(style.into(), |style| self.area().draw(&PathElement::new(path, style)));
    }

    pub(super) fn rectangle(&self, corners: [Point; 2], style: Style) {
        self.paint(style, |style| self.area().draw(&Rectangle::new(corners.map(pixel), style)));
    }

    pub(super) fn mark(&self, place: Point, shape: Shape, radius: f64, style: Style) {
        self.paint(style, |style| {
            self.area().draw(&Marker { at: pixel(place), shape, radius, style })
        });
    }

    pub fn arrow(&self, from: Point, to: Point, style: Style) {
        let neck = between(to, from, 9.0 / distance(from, to).max(9.0));
        let (across, down) = ((to.1 - neck.1) * 0.4, (neck.0 - to.0) * 0.4);
        self.line(&[from, neck], style.with(Ink::Line));
        let head = [to, (neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)];
        self.paint(style.with(Ink::Bar), |style| {
            self.area().draw(&Polygon::new(head.map(pixel), style))
        });
    }

    /// One line of text, centred on the height of its place.
    pub fn text(&self, words: &str, place: Point, anchor: Anchor, style: impl Into<Style>) {
        let side = match anchor {
            Anchor::Start => HPos::Left,
            Anchor::Middle => HPos::Center,
            Anchor::End => HPos::Right,
        };
        let style = style.into().text().pos(Pos::new(side, VPos::Center));
        self.area().draw_text(words, &style, pixel(place)).expect(INFALLIBLE);
    }

    /// The markup of everything drawn since the last call.
    pub fn take(&self) -> String {
        self.0.borrow_mut().take()
    }

    /// Wraps markup as an image of this sheet's size.
    pub fn image(&self, markup: &str, alt: &str) -> String {
        format!(
            "<svg class=\"chart\" viewBox=\"0 0 {WIDTH} {}\" fill=\"none\" role=\"img\" \
             aria-label=\"{}\">{markup}</svg>",
            self.height(),
            text::escape(&text::printable(alt))
        )
    }
}
