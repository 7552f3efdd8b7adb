//! Bars and boxes: a group at each x, with a lane in it for each series.

use std::collections::BTreeSet;

use super::{Plot, Ruler, Track, alt, ys};
use crate::chart::axes::LONGEST_NAME;
use crate::chart::bars::{ROW_HEIGHT, gutter, label_ends, label_rows};
use crate::chart::key::Sample;
use crate::chart::labels::{LINE_HEIGHT, fit_apart, widest};
use crate::chart::{
    Anchor, Bar, Chart, Direction, Drawing, Extent, Ink, Scale, Shape, Size, WIDTH,
};

/// Groups whose names do not fit side by side lie on their sides, up to this many lanes in all.
const ROWS: usize = 120;
/// How much of the room from one group to the next its lanes take.
const FILL: f64 = 0.82;
const WIDEST_LANE: f64 = 48.0;

/// What a box shows of the values at one x.
pub struct Distribution {
    pub x: f64,
    /// The end of the lower whisker, the three quartiles, and the end of the upper whisker.
    pub five: [f64; 5],
    pub outliers: Vec<f64>,
}

struct Lanes {
    charts: Vec<Chart>,
    direction: Direction,
    /// Each x that is drawn, in order, and its position along the axis.
    groups: Vec<(f64, f64)>,
    /// How many lanes a group has, and the width of each along the axis.
    lanes: usize,
    width: f64,
}

impl Lanes {
    /// `places` has the panel and the x of each bar or box. `gutter` is kept free beside sideways ones.
    fn new(plot: &Plot, mut places: Vec<(usize, f64)>, values: Scale, gutter: f64) -> Self {
        places.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        // Series that never meet at an x need no lanes of their own.
        let lanes =
            if places.windows(2).any(|pair| pair[0] == pair[1]) { plot.series.len() } else { 1 };
        let mut xs: Vec<f64> = places.into_iter().map(|place| place.1).collect();
        xs.dedup();
        let names: Vec<String> = xs.iter().map(|&x| plot.x.print(x)).collect();
        let mut groups: Vec<_> = xs.iter().enumerate().map(|(at, &x)| (x, at as f64)).collect();
        let (mut positions, mut pitch) = (Scale::categories(&plot.x.title, &names), 1.0);
        if let (Ruler::Dates, [first, .., last]) = (&plot.x.ruler, &xs[..]) {
            pitch = xs.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
            // So that two dates that are close together do not make every bar too thin to see.
            pitch = pitch.max((last - first) / 400.0);
            groups = xs.iter().map(|&x| (x, x)).collect();
            let days = Extent::of([first - pitch * 0.6, last + pitch * 0.6]);
            positions = Scale::dates(&plot.x.title, days);
        }

        let room = 430.0 / (plot.columns() * names.len()) as f64;
        let crowded = matches!(plot.x.ruler, Ruler::Names(_)) && widest(&names) > room - 8.0;
        let key = Some(Sample::Block).filter(|_| plot.series != names);
        let (charts, direction) = if crowded && names.len() * lanes <= ROWS {
            // Names that are too long for the margin stand above their groups.
            let heading = if widest(&names) > LONGEST_NAME { LINE_HEIGHT } else { 0.0 };
            let row = ROW_HEIGHT.max(lanes as f64 * 15.0) + heading;
            let height =
                (names.len() as f64 * row).max(if plot.panels.len() > 1 { 0.0 } else { 110.0 });
            let beside =
                if heading > 0.0 { vec![String::new(); names.len()] } else { names.clone() };
            let scales = (values, Scale::categories("", &beside).downwards());
            // One under another, so that their values lie on one axis.
            let charts = plot.charts_in(1, scales, Size { width: WIDTH, height, gutter }, key);
            if heading > 0.0 {
                charts.iter().for_each(|chart| name_rows(chart, &names));
                pitch -= heading / row;
                groups.iter_mut().for_each(|group| group.1 += heading / row / 2.0 - 0.05);
            }
            (charts, Direction::Sideways)
        } else {
            (plot.charts((positions, values), Size::wide(plot.height()), key), Direction::Upright)
        };
        let widest = WIDEST_LANE / charts[0].breadth(direction, [groups[0].1, groups[0].1 + pitch]);
        let share = if lanes > 1 { (FILL / lanes as f64).min(widest) } else { 1.0 };
        Self { charts, direction, groups, lanes, width: pitch * share }
    }

    fn middle(&self, x: f64, series: usize) -> f64 {
        let group = self.groups[self.groups.partition_point(|group| group.0 < x)].1;
        let lane = if self.lanes > 1 { series as f64 - (self.lanes - 1) as f64 / 2.0 } else { 0.0 };
        group + lane * self.width
    }

    /// The width of a lane in the figure's units.
    fn breadth(&self) -> f64 {
        let first = self.groups[0].1;
        self.charts[0].breadth(self.direction, [first, first + self.width])
    }
}

fn name_rows(chart: &Chart, names: &[String]) {
    for (row, name) in fit_apart(names, WIDTH - chart.left - 4.0).iter().enumerate() {
        let top = chart.down(row as f64 - 0.5);
        chart.canvas.text(
            name,
            (chart.left + 3.0, top + LINE_HEIGHT / 2.0),
            Anchor::Start,
            Ink::Title,
        );
    }
}

pub fn bars(plot: &Plot, tracks: &[Track]) -> Drawing {
    let places = tracks.iter().flat_map(|track| track.items.iter().map(|at| (track.panel, at.0)));
    let values: Vec<f64> = tracks[0].items.iter().map(|point| point.1).collect();
    let extent = Extent::of(ys(tracks)).grounded(0.1);
    let scale = if ys(tracks).all(|y| y.fract() == 0.0) { Scale::whole } else { Scale::linear };
    let gutter = if tracks.len() == 1 { gutter(&values) } else { 0.0 };
    let lanes = Lanes::new(plot, places.collect(), scale(&plot.y.title, extent), gutter);
    let mut drawn = vec![Vec::new(); lanes.charts.len()];
    for Track { panel, series, items, spreads } in tracks {
        let (chart, direction) = (&lanes.charts[*panel], lanes.direction);
        let bar = |&(x, y): &(f64, f64)| Bar::centred(lanes.middle(x, *series), lanes.width, y);
        let bars: Vec<Bar> = items.iter().map(bar).collect();
        chart.bars(direction, &bars, Ink::Bar.of(*series));
        for &(x, spread) in spreads {
            let bar = bars[items.partition_point(|point| point.0 < x)];
            let look = ((lanes.breadth() * 0.4).clamp(0.4, 4.0), Ink::Thin.into());
            chart.error_bar(direction, (bar.middle(), bar.value), spread, look);
        }
        drawn[*panel].extend(bars);
    }
    let are_bare = lanes.lanes == 1 && tracks.iter().all(|track| track.spreads.is_empty());
    for (chart, bars) in lanes.charts.iter().zip(&drawn) {
        match lanes.direction {
            Direction::Sideways if tracks.len() == 1 => label_rows(chart, bars),
            Direction::Upright if are_bare => label_ends(chart, bars),
            _ => {}
        }
    }
    plot.finish(&lanes.charts, alt::points(plot, "Bar chart", tracks), &[])
}

pub fn boxes(plot: &Plot, tracks: &[Track<Distribution>]) -> Drawing {
    let all = || tracks.iter().flat_map(|track| track.items.iter().map(move |item| (track, item)));
    let values = all().flat_map(|(_, item)| item.five.iter().chain(&item.outliers)).copied();
    let places = all().map(|(track, item)| (track.panel, item.x)).collect();
    let lanes = Lanes::new(plot, places, plot.y.scale(values, 0.06), 0.0);
    let (direction, breadth) = (lanes.direction, lanes.breadth());
    let widest = if direction == Direction::Upright { 40.0 } else { 16.0 };
    let half = lanes.width * (widest / breadth).min(0.74) / 2.0;
    for (track, Distribution { x, five, outliers }) in all() {
        let (chart, middle) = (&lanes.charts[track.panel], lanes.middle(*x, track.series));
        let style = Ink::Ring.of(track.series);
        chart.boxplot(direction, [middle - half, middle + half], *five, style);
        // Dots that would cover each other are drawn once.
        let mut taken = BTreeSet::new();
        let is_new = |&point: &(f64, f64)| {
            let (across, down) = chart.place(point);
            taken.insert(((across / 2.0) as i32, (down / 2.0) as i32))
        };
        let dots: Vec<_> =
            outliers.iter().map(|&y| direction.point(middle, y)).filter(is_new).collect();
        chart.marks(&dots, Shape::Circle, (breadth * 0.2).clamp(0.8, 2.4), style);
    }
    let dots =
        if all().any(|(_, item)| !item.outliers.is_empty()) { ", and dots lie beyond" } else { "" };
    let note = format!(
        "A box spans the middle half, with a line at the median. Its whiskers reach the furthest \
         values within 1.5 times its length{dots}."
    );
    let alt = alt::each(plot, alt::opening(plot, "Box plot"), tracks, |track| {
        let medians: Vec<_> = track.items.iter().map(|item| (item.x, item.five[2])).collect();
        alt::extremes(plot, "median", &medians)
    });
    plot.finish(&lanes.charts, alt, &[note])
}
