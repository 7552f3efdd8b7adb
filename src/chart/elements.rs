//! The few elements and coordinates that plotters lacks.

use std::iter::{Once, once};
use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, DiscreteRanged, KeyPointHint, Ranged};
use plotters::element::{Drawable, PointCollection};
use plotters::style::ShapeStyle;
use plotters_backend::{BackendCoord, DrawingBackend};

use super::svg::{Drawn, Svg, pixel, pixels};
use super::{Point, Scale, Shape};

/// A mark of any of the series' shapes, filled or in outline.
pub struct Marker<Place> {
    pub at: Place,
    pub shape: Shape,
    pub radius: f64,
    pub style: ShapeStyle,
}

impl<'a, Place> PointCollection<'a, Place> for &'a Marker<Place> {
    type Point = &'a Place;
    type IntoIter = Once<&'a Place>;

    fn point_iter(self) -> Self::IntoIter {
        once(&self.at)
    }
}

impl<Place> Drawable<Svg> for Marker<Place> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        mut places: I,
        svg: &mut Svg,
        _: (u32, u32),
    ) -> Drawn {
        let Self { shape, radius, style, .. } = *self;
        let Some((x, y)) = places.next() else { return Ok(()) };
        let corners = shape.corners().iter().chain(shape.corners().first());
        let offsets = corners.map(|(across, down)| pixel((across * radius, down * radius)));
        let outline = offsets.map(|(across, down)| (x + across, y + down));
        match shape {
            Shape::Circle => svg.draw_circle((x, y), pixels(radius) as u32, &style, style.filled),
            _ if style.filled => svg.fill_polygon(outline, &style),
            _ => svg.draw_path(outline, &style),
        }
    }
}

/// A `Boxplot` at five points of our choosing. Its own are 32-bit floats, and its whiskers end at
/// the fences, where there may be no value.
pub struct Placed<Element> {
    pub element: Element,
    pub points: [Point; 5],
}

impl<'a, Element> PointCollection<'a, Point> for &'a Placed<Element> {
    type Point = &'a Point;
    type IntoIter = &'a [Point];

    fn point_iter(self) -> Self::IntoIter {
        &self.points
    }
}

impl<Element: Drawable<Svg>> Drawable<Svg> for Placed<Element> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        places: I,
        svg: &mut Svg,
        size: (u32, u32),
    ) -> Drawn {
        self.element.draw(places, svg, size)
    }
}

/// An axis cut into the bins that a `Histogram` needs. A value is the number of an edge.
#[derive(Clone)]
pub struct Bins {
    pub scale: Scale,
    pub edges: Vec<f64>,
}

impl Ranged for Bins {
    type FormatOption = DefaultFormatting;
    type ValueType = usize;

    fn map(&self, &edge: &usize, limits: (i32, i32)) -> i32 {
        self.scale.map(&self.edges[edge], limits)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<usize> {
        self.range().collect()
    }

    fn range(&self) -> Range<usize> {
        0..self.edges.len()
    }
}

impl DiscreteRanged for Bins {
    fn size(&self) -> usize {
        self.edges.len()
    }

    fn index_of(&self, &edge: &usize) -> Option<usize> {
        self.from_index(edge)
    }

    fn from_index(&self, edge: usize) -> Option<usize> {
        self.range().contains(&edge).then_some(edge)
    }
}
