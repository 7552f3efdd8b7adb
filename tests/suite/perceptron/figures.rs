//! Figures: what they draw, what they say, and that no input makes them fail to draw.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::chart::Drawing;
use report::perceptron::data::{DataSet, Recipe, Rows};
use report::perceptron::experiment::{Example, Run, Scored, Sweep};
use report::perceptron::figure::{self, Beside};
use report::perceptron::geometry::{Line, separability, widest_line};
use report::perceptron::trainer::Arithmetic;

use super::settings::front;

use crate::chart::picture::{
    INK_LINE, MARK, RING, assert_sound, attributes, awkward, drawn, snapshot, texts,
};

fn experiment(data: &str, run: &str) -> (Recipe, Run) {
    let spec = front(&format!("[data.d]\n{data}\n[run.r]\ndata = 'd'\n{run}"));
    let recipe = spec.data[0].1.clone();
    let data = DataSet::build(&recipe, recipe.seed, None).unwrap();
    (recipe, Run::train(Arc::new(data), &spec.runs[0].1).unwrap())
}

fn run(data: &str, run: &str) -> Run {
    experiment(data, run).1
}

fn example(settings: &str) -> Drawing {
    let spec = front(&format!("[example.e]\n{settings}"));
    figure::example(&Example::new(&spec.examples[0].1).unwrap()).unwrap()
}

fn boundary(run: &Run, weights: [f64; 2], bias: f64) -> Drawing {
    let line = Line { weights: weights.to_vec(), bias };
    let scored = Scored::new(run.data().clone(), line, run.settings().arithmetic).unwrap();
    figure::boundary(&scored, "line", Beside::default(), None).unwrap()
}

#[test]
fn figures_match_their_snapshots() {
    let and = run("gate = 'and'", "learning_rate = 0.1");
    let xor = run("gate = 'xor'", "");
    let (recipe, lines) = experiment("generate = 'two-lines'\nhold_out = 4", "");
    let widest = widest_line(&lines.data().train, lines.scored().line());
    let beside = Beside { widest: widest.as_ref(), others: &[] };
    let drawings = [
        ("boundary", figure::boundary(lines.scored(), "learned", beside, None)),
        ("mistakes", figure::mistakes(&and)),
        ("weights", figure::weights(&and)),
        ("step", figure::step(&and, 6)),
        ("steps", figure::steps(&xor, 3)),
        ("certificate", figure::certificate(xor.data(), &separability(&xor.data().train))),
        ("scores", figure::scores(lines.scored())),
        ("sweep", figure::sweep(&Sweep::run(&lines, &recipe, None, 50).unwrap(), Some(&lines))),
        (
            "example",
            Ok(example("weights = [1, 1]\nbias = -3\nx = [1, 1]\ny = 1\nlearning_rate = 0.5")),
        ),
    ];
    for (name, drawing) in drawings {
        snapshot("figures", name, &drawing.unwrap());
    }
}

#[test]
fn a_line_is_drawn_through_the_points_that_it_passes_through() {
    let drawing = boundary(&run("gate = 'nand'", ""), [1.0, -1.0], 0.0);
    let (corner, line) = (drawn(&drawing, MARK)[0][0], &drawn(&drawing, INK_LINE)[0]);
    let (from, to) = (line[0], line[1]);
    // Equal scales make this line a diagonal, and (1, 1) is on it.
    assert!(((to.0 - from.0) + (to.1 - from.1)).abs() < 0.3);
    assert!(((corner.0 - from.0) + (corner.1 - from.1)).abs() < 0.3);
}

#[test]
fn the_weight_vector_is_at_right_angles_to_the_line() {
    let lines = drawn(&example("weights = [1, 0.5]\nbias = -2\nx = [1.5, 2]"), INK_LINE);
    let [line, arrow] =
        [0, 1].map(|at| (lines[at][1].0 - lines[at][0].0, lines[at][1].1 - lines[at][0].1));
    let lengths = libm::hypot(line.0, line.1) * libm::hypot(arrow.0, arrow.1);
    assert!((line.0 * arrow.0 + line.1 * arrow.1).abs() / lengths < 0.01);
    assert!(arrow.0 > 0.0 && arrow.1 < 0.0);
}

#[test]
fn rings_follow_the_tally_even_where_floats_would_not() {
    let and = run("gate = 'and'", "");
    // In floats, 0.2 + 0.1 - 0.3 and 0.7 + 0.1 - 0.8 fall on opposite sides of zero.
    assert_eq!(drawn(&boundary(&and, [0.2, 0.1], -0.3), RING).len(), 0);
    assert_eq!(drawn(&boundary(&and, [0.7, 0.1], -0.8), RING).len(), 0);
    assert_eq!(drawn(&boundary(&and, [0.2, 0.1], -0.2), RING).len(), 1);
}

#[test]
fn a_missing_line_is_explained_and_a_vertical_one_is_drawn() {
    let and = run("gate = 'and'", "");
    for (weights, bias, reason) in
        [([0.0, 0.0], 0.0, "zero weights"), ([1.0, 1.0], 50.0, "outside the frame")]
    {
        let drawing = boundary(&and, weights, bias);
        assert!(drawn(&drawing, INK_LINE).is_empty());
        assert!(drawing.note.unwrap().contains(reason));
    }
    let vertical = &drawn(&boundary(&and, [1.0, 0.0], -0.5), INK_LINE)[0];
    assert!(vertical[0].0 == vertical[1].0 && (vertical[0].1 - vertical[1].1).abs() > 200.0);
}

#[test]
fn many_points_make_a_small_figure_that_keeps_its_outlier() {
    let blobs = run(
        "generate = 'blobs'\npoints = 100000\ngap = 12\nflip = 1",
        "max_epochs = 1\nkeep = 'averaged'",
    );
    let drawing = figure::boundary(blobs.scored(), "line", Beside::default(), None).unwrap();
    assert!(drawing.html.len() < 25_000);
    assert_eq!(drawn(&drawing, RING).len(), blobs.scored().train().tally().wrong());
    assert!(drawing.note.unwrap().contains("100,000 points are gathered"));
}

#[test]
fn steppers_have_a_frame_for_each_update_and_ids_of_their_own() {
    let and = run("gate = 'and'", "learning_rate = 0.1");
    let page = [1, 11].map(|number| figure::steps(&and, number).unwrap().html).concat();
    assert_eq!(page.matches("class=\"frame\"").count(), 2 * 19);
    let ids: std::collections::BTreeSet<_> = attributes(&page, " id=\"").collect();
    assert_eq!(ids.len(), page.matches(" id=\"").count());
    assert!(
        attributes(&page, " for=\"")
            .chain(attributes(&page, "href=\"#"))
            .all(|id| ids.contains(id))
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_with_a_way_out() {
    let wide = run("generate = 'blobs'\npoints = 200\nfeatures = 3\ngap = 0.5", "max_epochs = 10");
    assert!(figure::points(wide.data(), None).unwrap_err().hint.unwrap().contains("\"scores\""));
    assert!(figure::steps(&wide, 1).unwrap_err().message.contains("limit for a stepper is 200"));
}

#[test]
fn names_stay_text() {
    let names = "feature_names = ['<i>\"a', '&b']\nclass_names = ['</svg><i>', '\"><i>']";
    let and = run(&format!("gate = 'and'\n{names}"), "");
    for drawing in
        [figure::points(and.data(), None), figure::steps(&and, 1), figure::features(and.scored())]
    {
        let html = drawing.unwrap().html;
        assert!(html.contains("&lt;i&gt;&quot;a") && !html.contains("<i>") && !html.contains("&b"));
    }
}

#[test]
fn a_feature_counts_by_its_weight_times_its_spread() {
    let data = run("train = [[0, 0, 7, 0], [2, 200, 7, 1]]", "").data().clone();
    let line = Line { weights: vec![3.0, -0.5, 9.0], bias: 0.0 };
    let drawing = figure::features(&Scored::new(data, line, Arithmetic::Float).unwrap()).unwrap();
    assert!(drawing.alt.ends_with("x2 (−50), x1 (3) and x3 (0)."), "{}", drawing.alt);
}

#[test]
fn an_enlarged_part_holds_only_the_points_that_lie_in_it() {
    let near = run("train = [[1, 1, 0], [2, 3, 0], [90, 90, 0], [3, 8, 1], [50, 99, 1]]", "");
    let drawing = figure::points(near.data(), Some([0.0, 10.0, 0.0, 10.0])).unwrap();
    assert_sound(&drawing);
    assert_eq!(drawn(&drawing, MARK).len(), 2);
    assert!(drawing.note.unwrap().contains("This frame holds 3 of the 5 points."));
    let backwards = figure::points(near.data(), Some([10.0, 0.0, 0.0, 10.0]));
    assert!(backwards.unwrap_err().message.contains("encloses nothing"));
}

#[test]
fn a_class_is_named_in_words_alone() {
    let drawing = figure::points(run("gate = 'and'", "").data(), None).unwrap();
    assert!(texts(&drawing).contains(&"class 0"), "{:?}", texts(&drawing));
    assert!(drawing.note.unwrap().starts_with("Circles stand for class 0, and triangles for"));
}

#[test]
fn the_data_of_a_figure_follows_its_rows_and_its_line_and_not_its_names() {
    let data = |set: &str, bias| boundary(&run(set, ""), [1.0, 1.0], bias).data;
    let first = data("gate = 'and'", -1.5);
    assert_eq!(
        first,
        data("gate = 'and'\nfeature_names = ['a', 'b']\nclass_names = ['c', 'd']", -1.5)
    );
    assert_ne!(first, data("gate = 'and'", -1.500_000_001));
    assert_ne!(first, data("gate = 'or'", -1.5));
}

#[test]
fn a_stepper_stands_alone_as_its_last_frame() {
    let svg = figure::steps(&run("gate = 'and'", ""), 1).unwrap().svg();
    assert!(svg.contains(">class 1</text>") && !svg.contains("<use") && !svg.contains("var("));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1958),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn degenerate_data_is_drawn_inside_the_picture(
        (x1, x2, line) in (awkward(5), awkward(5), awkward(3)),
        labels in prop::collection::vec(any::<bool>(), 1..=5),
        features in 1..=2usize,
    ) {
        let values = (0..labels.len()).flat_map(|row| [x1[row], x2[row]].into_iter().take(features));
        let data = Arc::new(DataSet {
            train: Arc::new(Rows::new(features, values.collect(), labels)),
            feature_names: ["a", "b"][..features].iter().map(ToString::to_string).collect(),
            ..DataSet::clone(run("gate = 'and'", "").data())
        });
        let mut drawings = vec![figure::points(&data, None), figure::certificate(&data, &separability(&data.train))];
        // What overflows is refused before it reaches a figure.
        let line = Line { weights: line[..features].to_vec(), bias: line[2] };
        if let Ok(scored) = Scored::new(data.clone(), line.clone(), Arithmetic::Float) {
            drawings.extend([figure::boundary(&scored, "line", Beside::default(), None), figure::scores(&scored), figure::features(&scored)]);
        }
        let settings = run("gate = 'and'", "max_epochs = 3\narithmetic = 'float'").settings().clone();
        if let Ok(run) = Run::train(data.clone(), &settings) {
            drawings.extend([figure::mistakes(&run), figure::weights(&run), figure::step(&run, 0)]);
        }
        let worked = report::perceptron::settings::ExampleSettings { line, x: data.train.x(0).to_vec(), y: Some(true), learning_rate: 1.0 };
        drawings.extend(Example::new(&worked).iter().map(figure::example));
        drawings.into_iter().for_each(|drawing| assert_sound(&drawing.unwrap()));
    }
}
