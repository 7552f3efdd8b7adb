//! Data drawn in a chart, by plotters' series and elements. Points are in the data's units, and
//! sizes in the figure's. plotters moves a point that is outside the chart onto its edge.

use plotters::chart::ChartBuilder;
use plotters::coord::ranged1d::Ranged;
use plotters::data::Quartiles;
use plotters::element::{Boxplot, Cross, Drawable, ErrorBar, PointCollection, Polygon, Rectangle};
use plotters::series::{Histogram, LineSeries, PointSeries};
use plotters::style::ShapeStyle;

use super::elements::{Bins, Marker, Placed};
use super::svg::{Svg, pixels};
use super::{Chart, Extent, Ink, Point, Shape, Style};

/// A bar that is not zero is never too short to see.
const SHORTEST_BAR: f64 = 1.2;
const WIDEST_BAR: f64 = 44.0;

/// Which way bars and boxes run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Upright,
    Sideways,
}

impl Direction {
    pub fn point(self, position: f64, value: f64) -> Point {
        if self == Self::Upright { (position, value) } else { (value, position) }
    }
}

#[derive(Clone, Copy)]
pub struct Bar {
    /// The part of the axis that it stands on.
    pub span: [f64; 2],
    pub value: f64,
}

impl Bar {
    pub fn centred(middle: f64, width: f64, value: f64) -> Self {
        Self { span: [middle - width / 2.0, middle + width / 2.0], value }
    }

    pub fn middle(&self) -> f64 {
        Extent::of(self.span).middle()
    }
}

impl Chart {
    fn draw<Element, Series>(&self, style: Style, series: impl FnOnce(ShapeStyle) -> Series)
    where
        Element: Drawable<Svg>,
        for<'a> &'a Element: PointCollection<'a, Point>,
        Series: IntoIterator<Item = Element>,
    {
        self.canvas.paint(style, |style| {
            self.context.borrow_mut().draw_series::<_, Element, _, _>(series(style)).map(drop)
        });
    }

    pub fn line(&self, points: &[Point], style: impl Into<Style>) {
        self.canvas.paint(style.into(), |style| {
            let series = LineSeries::new(points.iter().copied(), style);
            self.context.borrow_mut().draw_series(series).map(drop)
        });
    }

    pub fn outline(&self, corners: &[Point], style: Style) {
        self.line(&[corners, &corners[..corners.len().min(1)]].concat(), style);
    }

    pub fn area(&self, corners: &[Point], style: Style) {
        self.draw::<Polygon<Point>, _>(style, |style| [Polygon::new(corners, style)]);
    }

    pub fn tile(&self, corners: [Point; 2], style: Style) {
        self.draw::<Rectangle<Point>, _>(style, |style| [Rectangle::new(corners, style)]);
    }

    pub fn marks(&self, points: &[Point], shape: Shape, radius: f64, style: impl Into<Style>) {
        let marker = |at, _, style| Marker { at, shape, radius, style };
        self.draw::<Marker<Point>, _>(style.into(), |style| {
            PointSeries::of_element(points.iter().copied(), 0, style, &marker)
        });
    }

    pub fn crosses(&self, points: &[Point], reach: f64, style: Style) {
        self.draw::<Cross<Point, i32>, _>(style, |style| {
            PointSeries::<_, _, Cross<_, _>, _>::new(points.iter().copied(), pixels(reach), style)
        });
    }

    /// How long a part of the axis is that bars of this direction stand on.
    pub fn breadth(&self, direction: Direction, [from, to]: [f64; 2]) -> f64 {
        match direction {
            Direction::Upright => (self.across(to) - self.across(from)).abs(),
            Direction::Sideways => (self.down(to) - self.down(from)).abs(),
        }
    }

    /// Bars from zero, with room between them.
    pub fn bars(&self, direction: Direction, bars: &[Bar], style: Style) {
        let Some(first) = bars.first() else { return };
        let room = self.breadth(direction, first.span);
        let widest = if direction == Direction::Upright { WIDEST_BAR } else { 15.0 };
        self.histogram(direction, (bars, 0.0), (room - (room * 0.84).min(widest)) / 2.0, style);
    }

    /// Bars from `base`, which leave `margin` free on each side.
    pub fn histogram(
        &self,
        direction: Direction,
        (bars, base): (&[Bar], f64),
        margin: f64,
        style: Style,
    ) {
        let (positions, values, length) = match direction {
            Direction::Upright => (&self.x, &self.y, self.bottom - self.top),
            Direction::Sideways => (&self.y, &self.x, self.right - self.left),
        };
        let edges = bars.iter().flat_map(|bar| bar.span).collect();
        let bins = Bins { scale: positions.clone(), edges };
        let shortest = values.extent.reach() / length * 2.0 * SHORTEST_BAR;
        let visible = |value: f64| match value - base {
            rise if rise.abs() < shortest && !values.is_logarithmic() => {
                base + shortest.copysign(rise)
            }
            _ => value,
        };
        let data = bars.iter().enumerate().filter(|bar| bar.1.value != base);
        let data = data.map(|(index, bar)| (2 * index, visible(bar.value)));
        let (base, margin) = (base.max(values.range().start), pixels(margin) as u32);
        let area = self.context.borrow().plotting_area().strip_coord_spec();
        let mut builder = ChartBuilder::on(&area);
        // A `Histogram` yields its bars in hash order, so they are sorted before they are drawn.
        self.canvas.paint(style, |style| match direction {
            Direction::Upright => {
                let mut chart = builder.build_cartesian_2d(bins, values.clone())?;
                let series = Histogram::vertical(&chart).style(style).baseline(base);
                let mut bars: Vec<_> = series.margin(margin).data(data).collect();
                bars.sort_by_key(|bar| bar.point_iter()[0].0);
                chart.draw_series(bars).map(drop)
            }
            Direction::Sideways => {
                let mut chart = builder.build_cartesian_2d(values.clone(), bins)?;
                let series = Histogram::horizontal(&chart).style(style).baseline(base);
                let mut bars: Vec<_> = series.margin(margin).data(data).collect();
                bars.sort_by_key(|bar| bar.point_iter()[0].1);
                chart.draw_series(bars).map(drop)
            }
        });
    }

    /// A dot at a value, and a whisker through it.
    pub(super) fn error_bar(
        &self,
        direction: Direction,
        (position, value): Point,
        Extent { low, high }: Extent,
        (width, style): (f64, Style),
    ) {
        let width = pixels(width) as u32;
        self.canvas.paint(style.with(Ink::Bar), |style| {
            let mut context = self.context.borrow_mut();
            match direction {
                Direction::Upright => context.draw_series([ErrorBar::new_vertical(
                    position, low, value, high, style, width,
                )]),
                Direction::Sideways => context.draw_series([ErrorBar::new_horizontal(
                    position, low, value, high, style, width,
                )]),
            }
            .map(drop)
        });
    }

    /// A box on `span`, at five values: a whisker's end, the three quartiles, and the other end.
    pub(super) fn boxplot(
        &self,
        direction: Direction,
        span: [f64; 2],
        five: [f64; 5],
        style: Style,
    ) {
        let point = |position, value| direction.point(position, value);
        self.tile([point(span[0], five[1]), point(span[1], five[3])], style.with(Ink::Halo));
        let points = five.map(|value| point(Extent::of(span).middle(), value));
        let (width, unused) = (pixels(self.breadth(direction, span)) as u32, Quartiles::new(&[0]));
        self.canvas.paint(style.with(Ink::Ring), |style| {
            let mut context = self.context.borrow_mut();
            match direction {
                Direction::Upright => {
                    let element = Boxplot::new_vertical((), &unused).style(style);
                    let element = element.width(width).whisker_width(0.4);
                    context.draw_series([Placed { element, points }])
                }
                Direction::Sideways => {
                    let element = Boxplot::new_horizontal((), &unused).style(style);
                    let element = element.width(width).whisker_width(0.4);
                    context.draw_series([Placed { element, points }])
                }
            }
            .map(drop)
        });
        self.line(&span.map(|side| point(side, five[2])), style.with(Ink::Line));
    }
}
