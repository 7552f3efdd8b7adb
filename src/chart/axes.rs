//! Lays out a chart, or a grid of them, and has plotters draw the axes.

use std::cell::RefCell;

use plotters::chart::{ChartBuilder, ChartContext, LabelAreaPosition};
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::ranged1d::Ranged;
use plotters::style::{FontTransform, TRANSPARENT};

use super::labels::{BOLD, LINE_HEIGHT, widest};
use super::svg::{INFALLIBLE, Svg, pixel, pixels};
use super::ticks::Ticks;
use super::{Anchor, Canvas, Ink, Point, Scale, Style, WIDTH, fit, fit_apart, text_width};

/// Between an axis and its labels.
const GAP: f64 = 7.0;
/// Kept free on each side, for a mark at the very end of the axis.
const EDGE: f64 = 13.0;
/// Between the panels of a row.
const BETWEEN: f64 = 26.0;
pub(super) const LONGEST_NAME: f64 = 196.0;
const LONGEST_SHORT_NAME: f64 = 150.0;
/// The least distance between ticks. It is the same both ways, so equal scales get equal ticks.
const PITCH: f64 = 46.0;
/// How much of a slanted text's length it takes up, across and down.
const SLANT: f64 = 0.71;

/// The size of a plotting area. It is narrower than asked when its labels need the room.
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

/// A plotting area with its axes drawn. `series` has what can be drawn in it.
pub struct Chart {
    pub canvas: Canvas,
    pub x: Scale,
    pub y: Scale,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    pub(super) context: RefCell<ChartContext<'static, Svg, Cartesian2d<Scale, Scale>>>,
}

fn widest_tick(ticks: &Ticks) -> f64 {
    widest(ticks.marks.iter().map(|mark| &mark.1))
}

fn shortened(Ticks { marks, aside }: Ticks, width: f64) -> Ticks {
    let (values, labels): (Vec<f64>, Vec<String>) = marks.into_iter().unzip();
    Ticks { marks: values.into_iter().zip(fit_apart(&labels, width)).collect(), aside }
}

/// Ticks for an axis of this length: the usual number first, unless that is too few to read it by.
fn choices(scale: &Scale, length: f64) -> impl Iterator<Item = Ticks> {
    let usual = (length / PITCH).max(3.0);
    let sparse = scale.some_ticks(usual).marks.len() < 4;
    let mut finer =
        [1.5, 2.0].into_iter().filter(|_| sparse).map(|times| scale.some_ticks(usual * times));
    let finer = finer.find(|ticks| ticks.marks.len() >= 4);
    let fewer = (2..usual as usize).rev().map(|count| count as f64);
    finer.into_iter().chain([usual].into_iter().chain(fewer).map(|count| scale.some_ticks(count)))
}

/// The first of the choices whose labels are clear of each other, or else two that are far apart.
fn measures(scale: &Scale, length: f64, extent: impl Fn(&str) -> f64) -> Ticks {
    let readable =
        |ticks: &Ticks| ticks.marks.len() > 1 && are_clear(ticks, scale, length, &extent);
    choices(scale, length).find(readable).unwrap_or_else(|| {
        let ends = |count: f64| {
            let mut ticks = scale.some_ticks(count);
            if ticks.marks.len() > 2 {
                ticks.marks.drain(1..ticks.marks.len() - 1);
            }
            ticks
        };
        [6.0, 15.0].map(ends).into_iter().find(readable).unwrap_or_else(|| ends(6.0))
    })
}

/// `extent` says how much of the axis a label takes up.
fn are_clear(ticks: &Ticks, scale: &Scale, length: f64, extent: impl Fn(&str) -> f64) -> bool {
    // A label at the very end of the axis is pushed inwards.
    let span = |(value, label): &(f64, String)| {
        let half = extent(label) / 2.0;
        let middle = (scale.share(*value) * length).min(length + EDGE - half).max(half - EDGE);
        [middle - half, middle + half]
    };
    ticks.marks.windows(2).all(|pair| span(&pair[0])[1] + 8.0 <= span(&pair[1])[0])
}

/// As many ticks as can be read side by side, and whether they are names that have to be slanted.
fn ticks_across(scale: &Scale, width: f64) -> (Ticks, bool) {
    let Some(names) = scale.names() else { return (measures(scale, width, text_width), false) };
    let most = names.len().min((width / 8.0) as usize);
    // A short list of numbers is a list of settings, which cannot be guessed from a few.
    let least = if scale.needs_every_name() || names.len() <= 8 { names.len() } else { 2 };
    let counts = (least..=most).rev();
    let mut level = counts.map(|count| shortened(scale.some_ticks(count as f64), width));
    match level.find(|ticks| are_clear(ticks, scale, width, text_width)) {
        Some(ticks) => (ticks, false),
        None => (shortened(scale.some_ticks(width / LINE_HEIGHT), LONGEST_SHORT_NAME), true),
    }
}

fn title(scale: &Scale, width: f64) -> String {
    let scaled = if scale.is_logarithmic() { " (log scale)" } else { "" };
    let aside = format!("{}{scaled}", scale.ticks.aside);
    fit(&scale.title, width - text_width(&aside)) + &aside
}

impl Chart {
    /// On a canvas of its own.
    pub fn new(x: Scale, y: Scale, size: Size) -> Self {
        Self::grid(&Canvas::default(), (x, y), size, (&[], 1)).remove(0)
    }

    /// A panel for each heading, or a single one, all on the same scales. They go in so many
    /// columns, below whatever is on the canvas.
    pub(super) fn grid(
        canvas: &Canvas,
        (mut x, mut y): (Scale, Scale),
        size: Size,
        (headings, columns): (&[String], usize),
    ) -> Vec<Self> {
        let panels = headings.len().max(1);
        let longest = if columns > 1 { LONGEST_SHORT_NAME } else { LONGEST_NAME };
        y.ticks = match y.names() {
            Some(_) => shortened(y.some_ticks(size.height / 15.0), longest),
            None => measures(&y, size.height, |_| LINE_HEIGHT),
        };
        let room = WIDTH - size.gutter;
        let left = (widest_tick(&y.ticks) + GAP + 2.0).max((room - size.width) / 2.0).max(EDGE);
        let mut left = left.ceil();
        let right = (left + size.width).min(room - GAP).min(WIDTH - EDGE).round();
        let width = |left: f64| ((right - left + BETWEEN) / columns as f64 - BETWEEN).floor();
        let slanted;
        (x.ticks, slanted) = ticks_across(&x, width(left));
        let mut ticks_height = LINE_HEIGHT + 4.0;
        if slanted {
            let overhang = |(at, label): &(f64, String)| {
                (text_width(label) * SLANT - x.share(*at) * width(left) * 0.7).ceil()
            };
            left = x.ticks.marks.iter().map(overhang).fold(left, f64::max);
            ticks_height = (widest_tick(&x.ticks) * SLANT + LINE_HEIGHT).ceil();
        }
        let width = width(left);

        let mut top = canvas.height() + 10.0;
        if !y.title.is_empty() {
            let start = (left - GAP - widest_tick(&y.ticks) * 0.7).max(0.0);
            canvas.text(&title(&y, WIDTH - start), (start, top + 1.0), Anchor::Start, Ink::Title);
            top += 22.0;
        }
        let heading = if headings.is_empty() { 0.0 } else { LINE_HEIGHT };
        let headings = fit_apart(headings, (width + BETWEEN / 2.0) / BOLD);
        let panel = |index: usize| {
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            let left = left + column * (width + BETWEEN);
            let top = top + heading + row * (heading + size.height + ticks_height + 12.0);
            if let Some(heading) = headings.get(index) {
                canvas.text(heading, (left + width / 2.0, top - 13.0), Anchor::Middle, Ink::Label);
            }
            let corners = [(left, top), (left + width, top + size.height)];
            Self::at_corners(canvas, (x.clone(), y.clone()), corners, (column == 0.0, slanted))
        };
        let charts: Vec<Self> = (0..panels).map(panel).collect();

        let foot = charts[panels - 1].bottom + ticks_height;
        let middle = (left + right) / 2.0;
        let x_title = title(&x, 2.0 * middle.min(WIDTH - middle));
        canvas.text(&x_title, (middle, foot + 11.0), Anchor::Middle, Ink::Title);
        canvas.extend_to(foot + if x_title.is_empty() { 3.0 } else { 22.0 });
        charts
    }

    /// A narrow chart in this one's gutter, on the same vertical scale, for a single category.
    pub fn annex(&self, name: &str, width: f64) -> Self {
        let mut x = Scale::categories("", &[name.to_owned()]);
        x.ticks = x.some_ticks(1.0);
        let corners = [(WIDTH - width, self.top), (WIDTH, self.bottom)];
        Self::at_corners(&self.canvas, (x, self.y.clone()), corners, (false, false))
    }

    fn at_corners(
        canvas: &Canvas,
        (x, y): (Scale, Scale),
        [(left, top), (right, bottom)]: [Point; 2],
        (labels_y, slanted): (bool, bool),
    ) -> Self {
        // Labels may reach out of their areas, so these only have to be there.
        let labels = if labels_y { GAP } else { 0.0 };
        let (width, height) = pixel((right - left + labels, bottom - top + GAP));
        // plotters takes one pixel off the far end of each axis.
        let area = canvas.area().shrink(pixel((left - labels, top)), (width + 1, height + 1));
        let mut context = ChartBuilder::on(&area)
            .y_label_area_size(pixels(labels))
            .x_label_area_size(pixels(GAP))
            .build_cartesian_2d(x.clone(), y.clone())
            .expect(INFALLIBLE);
        let turn = if slanted { FontTransform::Rotate270 } else { FontTransform::None };
        let names = Style::from(if y.names().is_some() { Ink::Title } else { Ink::Tick });
        let mut mesh = context.configure_mesh();
        mesh.axis_style(TRANSPARENT)
            .bold_line_style(Style::from(Ink::Grid).shape())
            .x_label_style(Style::from(Ink::Tick).text().transform(turn))
            .y_label_style(names.text())
            // A label stands twice a tick's size from its axis.
            .set_tick_mark_size(LabelAreaPosition::Bottom, pixels(2.0))
            .set_tick_mark_size(LabelAreaPosition::Left, pixels(GAP / 2.0));
        if x.names().is_some() || x.is_whole() {
            mesh.disable_x_mesh();
        }
        if y.names().is_some() {
            mesh.disable_y_mesh();
        }
        mesh.draw().expect(INFALLIBLE);

        let (canvas, context) = (canvas.clone(), RefCell::new(context));
        let chart = Self { canvas, x, y, left, right, top, bottom, context };
        let (across, up) = (chart.x.range(), chart.y.range());
        if chart.x.marks_zero() && !chart.x.is_whole() {
            chart.line(&[(0.0, up.start), (0.0, up.end)], Ink::Axis);
        }
        if chart.y.marks_zero() {
            chart.line(&[(across.start, 0.0), (across.end, 0.0)], Ink::Axis);
        }
        chart
    }

    pub fn across(&self, x: f64) -> f64 {
        self.left + self.x.share(x) * (self.right - self.left)
    }

    pub fn down(&self, y: f64) -> f64 {
        self.bottom - self.y.share(y) * (self.bottom - self.top)
    }

    /// The place in the figure where a pair of data values is drawn.
    pub fn place(&self, (x, y): Point) -> Point {
        (self.across(x), self.down(y))
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }
}
