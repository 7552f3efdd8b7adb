//! `plot`: where each kind draws its marks, read back through the axes, and that no input breaks it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::analysis::{self, PlotRequest};
use report::chart::Drawing;
use report::facts::{Fact, List};

use super::picture::{BAND, BAR, LINE, MARK, THIN, assert_sound, awkward, drawn, snapshot, texts};
use crate::support::assert_has;

/// Of rows with the fields `x`, `y` and `group`.
fn request<X: Into<Fact>>(
    kind: &str,
    rows: impl IntoIterator<Item = (X, f64, &'static str)>,
) -> PlotRequest {
    let row = |(x, y, group): (X, f64, &str)| {
        Fact::record([("x", x.into()), ("y", y.into()), ("group", group.into())])
    };
    PlotRequest {
        rows: List::ready(rows.into_iter().map(row).collect()),
        x: Some("x".to_owned()),
        y: vec!["y".to_owned()],
        z: None,
        series: None,
        facet: None,
        kind: Some(kind.to_owned()),
        band: None,
        x_label: None,
        y_label: None,
        log_x: false,
        log_y: false,
    }
}

fn of<X: Into<Fact>>(kind: &str, points: impl IntoIterator<Item = (X, f64)>) -> PlotRequest {
    request(kind, points.into_iter().map(|(x, y)| (x, y, "all")))
}

#[track_caller]
fn draw(request: &PlotRequest) -> Drawing {
    let drawing = analysis::plot(request).unwrap();
    assert_sound(&drawing);
    drawing
}

/// The values that heights stand for, as a reader would take them from the grid and its labels.
fn read_off(drawing: &Drawing, heights: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let grid = drawn(drawing, r#"stroke="var(--ink)" opacity="0.08""#);
    let rules: Vec<f64> =
        grid.iter().filter(|rule| rule[0].1 == rule[1].1).map(|rule| rule[0].1).collect();
    let labels =
        drawing.html.split("text-anchor=\"end\">").nth(1).unwrap().split("</g>").next().unwrap();
    let value = |label: &str| label.rsplit('>').next().unwrap().replace('−', "-").parse().unwrap();
    let values: Vec<f64> = labels.split_terminator("</text>").map(value).collect();
    let slope = (values[values.len() - 1] - values[0]) / (rules[rules.len() - 1] - rules[0]);
    heights.into_iter().map(|height| values[0] + (height - rules[0]) * slope).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], within: f64) {
    let agree =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= within);
    assert!(agree && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn each_kind_matches_its_snapshot() {
    let row = |at: usize| {
        let (step, group) = ((at % 4 + 1) as f64, at / 4 % 2);
        (step, (3 + group * 2 + at * 7 % 5) as f64 / step, ["narrow", "wide"][group])
    };
    let (rows, group) = (|| (0..40).map(row), || Some("group".to_owned()));
    let grouped = |kind| PlotRequest { series: group(), ..request(kind, rows()) };
    let plots = [
        ("line", PlotRequest { band: Some("sd".to_owned()), ..grouped("line") }),
        ("facets", PlotRequest { facet: group(), log_y: true, ..request("line", rows()) }),
        ("scatter", grouped("scatter")),
        ("bar", grouped("bar")),
        ("box", grouped("box")),
        ("histogram", PlotRequest { x: None, ..grouped("histogram") }),
        (
            "heatmap",
            PlotRequest {
                y: Vec::from_iter(group()),
                z: Some("y".to_owned()),
                ..request("heatmap", rows())
            },
        ),
    ];
    for (name, request) in plots {
        snapshot("charts", name, &draw(&request));
    }
}

#[test]
fn each_band_reaches_as_far_as_scipy_says() {
    // 2, 4 and 9 have the mean 5 and the deviation 3.6056, and t is 4.3027.
    let cases = [("range", [2.0, 9.0]), ("sd", [1.394, 8.606]), ("interval", [-3.957, 13.957])];
    for (band, [low, high]) in cases {
        let points = [2.0, 4.0, 9.0].into_iter().flat_map(|y| [(1.0, y), (2.0, y + 1.0)]);
        let drawing = draw(&PlotRequest { band: Some(band.to_owned()), ..of("line", points) });
        let heights = |style| drawn(&drawing, style).concat().into_iter().map(|at| at.1);
        assert_near(&read_off(&drawing, heights(BAND)), &[low, low + 1.0, high + 1.0, high], 0.02);
        assert_near(&read_off(&drawing, heights(LINE)), &[5.0, 6.0], 0.02);
    }
}

#[test]
fn a_box_has_numpys_quartiles_and_whiskers_that_end_at_values() {
    let drawing = draw(&of("box", [7.0, 1.0, 30.0, 4.0, 5.0, 2.0, 9.0, 6.0].map(|y| ("a", y))));
    let shapes = drawn(&drawing, r#"stroke="var(--c1)""#);
    let mut values = read_off(&drawing, shapes.concat().into_iter().map(|at| at.1));
    values.sort_by(f64::total_cmp);
    values.dedup_by(|a, b| (*a - *b).abs() < 0.05);
    assert_near(&values, &[1.0, 3.5, 5.5, 7.5, 9.0, 30.0], 0.03);
}

#[test]
fn a_histogram_puts_a_value_on_an_edge_in_the_bin_above_but_closes_the_last() {
    let values = [0.0, 0.1, 0.3, 0.3, 0.35, 0.6, 0.7];
    let drawing = draw(&PlotRequest { x: None, ..of("histogram", values.map(|y| (0.0, y))) });
    let tops = drawn(&drawing, BAR).into_iter().map(|bar| bar[0].1);
    assert_near(&read_off(&drawing, tops), &[1.0, 1.0, 3.0, 2.0], 0.01);
    assert_has(&drawing.alt, "from 0.3 to 0.4, holds 3 of 7 values");
}

#[test]
fn a_histogram_of_times_has_bins_of_round_minutes() {
    let times: Vec<String> =
        (0..180).map(|at| format!("2024-05-06T1{}:{:02}", at / 60, at % 60)).collect();
    let request = of("histogram", times.iter().map(|time| (time, 0.0)));
    let drawing = draw(&PlotRequest { y: Vec::new(), ..request });
    let tops = drawn(&drawing, BAR).into_iter().map(|bar| bar[0].1);
    assert_near(&read_off(&drawing, tops), &[15.0; 12], 0.02);
}

#[test]
fn a_confusion_matrix_has_the_same_classes_both_ways() {
    let pairs = [("dog", "cat"), ("dog", "dog"), ("cat", "cat"), ("dog", "eel"), ("dog", "dog")];
    let rows = pairs.map(|(predicted, truth)| (predicted, 0.0, truth));
    let drawing = draw(&PlotRequest { y: vec!["group".to_owned()], ..request("heatmap", rows) });
    let texts = texts(&drawing).join(" ");
    // The darkest cell's count is written last.
    assert_has(&texts, "cat dog eel cat dog eel x 1 1 0 0 0 0 1 0 2");
    assert_has(&drawing.alt, "the highest is 2 (at dog and dog)");
}

#[test]
fn dates_lie_in_order_and_to_scale() {
    let days = [("2024-03-01", 3.0), ("2024-01-01", 1.0), ("2024-01-11T00:00:00Z", 2.0)];
    let line = drawn(&draw(&PlotRequest { kind: None, ..of("", days) }), LINE).concat();
    let bars = drawn(&draw(&of("bar", days)), BAR).into_iter().map(|bar| bar[0]).collect();
    for places in [line, bars] {
        let share = (places[1].0 - places[0].0) / (places[2].0 - places[0].0);
        assert_near(&[share], &[10.0 / 60.0], 0.001);
        assert!(places[0].1 > places[1].1 && places[1].1 > places[2].1);
    }
}

#[test]
fn a_date_with_its_year_last_is_read_only_where_the_column_settles_its_order() {
    let alt = |days: [&str; 2]| draw(&of("line", days.into_iter().zip([1.0, 2.0]))).alt;
    assert_has(&alt(["01/02/2024", "13/01/2024"]), "1 (at 2024-02-01)");
    assert_has(&alt(["01/02/2024", "01/13/2024"]), "1 (at 2024-01-02)");
    assert_has(&alt(["01/02/2024", "01/03/2024"]), "1 (at 01/02/2024)");
}

#[test]
fn a_logarithmic_axis_spaces_equal_ratios_equally() {
    let drawing =
        draw(&PlotRequest { log_x: true, ..of("line", [(1e-4, 1.0), (0.01, 2.0), (1.0, 3.0)]) });
    let line = drawn(&drawing, LINE).concat();
    assert_near(&[line[1].0 - line[0].0], &[line[2].0 - line[1].0], 0.11);
    assert!(texts(&drawing).contains(&"x (log scale)"));
}

#[test]
fn a_smoothed_line_stays_flat_to_its_ends_in_flat_noise() {
    for count in (400..3000).step_by(37) {
        let noise = |at: usize| if at == 0 || at == count - 1 { 0.0 } else { (at % 2) as f64 };
        let drawing = draw(&of("line", (0..count).map(|at| (at as f64, noise(at)))));
        let line = read_off(&drawing, drawn(&drawing, LINE).concat().into_iter().map(|at| at.1));
        assert_near(&[line[0], line[line.len() - 1]], &[0.5, 0.5], 0.26);
    }
}

#[test]
fn many_points_make_a_small_figure_that_keeps_its_outlier() {
    for (kind, outlier, style) in
        [("line", 50.0, THIN), ("line", 5.0, BAND), ("scatter", 50.0, MARK)]
    {
        let height =
            |at: usize| if at == 7777 { outlier } else { (at * 7919 % 1000) as f64 / 1000.0 };
        let drawing = draw(&of(kind, (0..50_000).map(|at| (at as f64, height(at)))));
        assert!(drawing.html.len() < 12_000 && drawing.note.is_some());
        assert_eq!(drawn(&drawing, style).concat().iter().filter(|at| at.1 < 100.0).count(), 1);
    }
}

#[test]
fn the_order_of_the_rows_changes_no_line() {
    // More different values of x than are pooled by hashing, and then fewer.
    for distinct in [40_000, 50] {
        let point = |at: usize| ((at % distinct) as f64, (at % 7) as f64);
        let mut points: Vec<_> = (0..2 * distinct).map(point).collect();
        let shuffled = draw(&of("line", points.clone()));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(shuffled, draw(&of("line", points)));
    }
}

#[test]
fn the_data_text_follows_the_data_alone() {
    let data = |rows: [(&str, f64, &'static str); 2]| {
        draw(&PlotRequest { series: Some("group".to_owned()), ..request("bar", rows) }).data
    };
    let first = data([("a", 1.0, "p"), ("b", 2.0, "q")]);
    // Accepted pages hold this, so a new version must give the same.
    assert_eq!(first, "b1f46dfd191aecba");
    assert_eq!(first, data([("b", 2.0, "q"), ("a", 1.0, "p")]));
    assert_ne!(first, data([("a", 1.0, "p"), ("b", 2.000_000_001, "q")]));
    assert_ne!(first, data([("b", 1.0, "p"), ("a", 2.0, "q")]));
    assert_ne!(first, data([("a", 1.0, "q"), ("b", 2.0, "p")]));
    let line = || of("line", [(1.0, 1.0), (2.0, 3.0)]);
    let restyled = PlotRequest { y_label: Some("Loss".to_owned()), log_y: true, ..line() };
    assert_eq!(draw(&line()).data, draw(&restyled).data);
}

#[test]
fn an_svg_file_needs_no_style_sheet_and_keeps_text_as_text() {
    let x_label = Some("\"var(--c1,#0072b2)\" <text x".to_owned());
    let svg = draw(&PlotRequest { x_label, ..of("bar", [("a", 1.0), ("b", 2.0)]) }).svg();
    assert!(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width="));
    assert_has(&svg, "<path fill=\"#0072b2\"");
    assert_has(&svg, ">&quot;var(--c1,#0072b2)&quot; &lt;text x</text>");
    assert!(!svg.contains("=\"var(") && !svg.contains("class="));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1958),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn degenerate_plots_are_drawn_inside_the_picture(
        (x, y) in (awkward(16), awkward(16)),
        count in 1..=16usize,
        (grouped, log) in (0..3, any::<bool>()),
    ) {
        let fit = |value: f64| if log { value.abs().max(5e-324) } else { value };
        let rows = || (0..count).map(|row| (fit(x[row]), fit(y[row]), ["a", "b", "c"][row % 3]));
        for kind in ["line", "scatter", "bar", "box", "histogram", "heatmap"] {
            let mut request = request(kind, rows());
            request.series = (grouped == 1 && kind != "heatmap").then(|| "group".to_owned());
            request.facet = (grouped == 2).then(|| "group".to_owned());
            request.x = request.x.filter(|_| kind != "histogram");
            request.z = (kind == "heatmap").then(|| "y".to_owned());
            request.log_x = log && !["bar", "box"].contains(&kind);
            request.log_y = log && kind != "bar";
            draw(&request);
            if let Ok(drawing) = analysis::plot(&PlotRequest { band: Some("interval".to_owned()), ..request }) {
                assert_sound(&drawing);
            }
        }
    }
}

#[test]
fn long_names_stand_whole_above_their_bars() {
    let names = ["benchmark-high_school_macroeconomics", "benchmark-high_school_microeconomics"];
    let drawing = analysis::plot(&of("bar", names.into_iter().zip([0.5, 0.7]))).unwrap();
    assert!(names.iter().all(|name| texts(&drawing).contains(name)), "{:?}", texts(&drawing));
}

#[test]
fn a_cycle_keeps_its_peaks() {
    let days = (0..14_600).map(|day| (f64::from(day), libm::sin(f64::from(day) / 58.1)));
    let drawing = analysis::plot(&of("line", days)).unwrap();
    assert_has(&format!("{:?}", drawing.note), "keeps the lowest and highest");
}
