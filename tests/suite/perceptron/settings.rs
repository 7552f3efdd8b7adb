//! Sound settings keep their meaning, and get their defaults.

use report::diagnostic::Source;
use report::files::table::ColumnRef;
use report::perceptron::data::{HoldOut, Origin, TableFile};
use report::perceptron::settings::{Experiments, SECTIONS, Word};
use report::spec;

pub fn front(toml: &str) -> Experiments {
    let source = Source::new("test.md", &format!("+++\n{toml}\n+++\n"));
    spec::parse(&source, SECTIONS.into(), Experiments::read).unwrap().1
}

#[test]
fn defaults_are_filled_in() {
    let spec = front(
        "[data.a]\ngenerate = 'two-lines'\n[data.b]\ngenerate = 'blobs'\n[run.r]\ndata = 'a'",
    );
    assert!(matches!(spec.data[0].1.origin, Origin::TwoLines { points: 20 }));
    assert!(matches!(spec.data[1].1.origin, Origin::Blobs { points: 100, features: 2, gap: 4.0 }));
    let (data, run) = (&spec.data[0].1, &spec.runs[0].1);
    assert_eq!((data.seed, data.hold_out, data.flip), (0, None, 0));
    assert_eq!([run.rule.word(), run.scale.word(), run.keep.word()], ["score", "none", "last"]);
    assert_eq!(
        (run.learning_rate, run.max_epochs, run.shuffle, run.folds),
        (1.0, 1000, None, None)
    );
}

#[test]
fn arithmetic_follows_the_kind_of_data_and_the_scale() {
    for (data, run, arithmetic) in [
        ("gate = 'or'", "", "exact"),
        ("generate = 'two-lines'", "", "exact"),
        ("train = [[1, 1]]", "", "exact"),
        ("generate = 'blobs'", "", "float"),
        ("file = 'a.csv'\nlabel = 1", "", "float"),
        ("gate = 'or'", "scale = 'standard'", "float"),
        ("gate = 'or'", "arithmetic = 'float'", "float"),
        ("generate = 'blobs'", "arithmetic = 'exact'", "exact"),
    ] {
        let spec = front(&format!("[data.d]\n{data}\n[run.r]\ndata = 'd'\n{run}"));
        assert_eq!(spec.runs[0].1.arithmetic.word(), arithmetic, "{data} {run}");
    }
}

#[test]
fn values_keep_their_meaning() {
    let spec = front(
        "[data.points]
        train = [[+1_000.5, 0x10, -1], [1.7e9, 0.30000000000000004, 1.0]]
        hold_out = 1
        [data.table]
        file = 'a.csv'
        label = 61
        positive = 1
        features = ['a', 2]
        delimiter = \"\\t\"
        hold_out = 0.25",
    );
    let [(_, points), (_, table)] = &spec.data[..] else { panic!() };
    let Origin::Inline { train, .. } = &points.origin else { panic!() };
    assert_eq!(train.values(), [1000.5, 16.0, 1.7e9, 0.1 + 0.2]);
    assert_eq!(train.labels(), [false, true]);
    let Origin::File(TableFile { format, selection, .. }) = &table.origin else { panic!() };
    assert_eq!(format.delimiter, Some(b'\t'));
    assert_eq!(selection.label, ColumnRef::Number(61));
    assert_eq!(selection.positive.as_deref(), Some("1"));
    assert_eq!(selection.features, Some(vec![ColumnRef::Name("a".into()), ColumnRef::Number(2)]));
    assert_eq!(
        [points.hold_out, table.hold_out],
        [HoldOut::Rows(1), HoldOut::Share(0.25)].map(Some)
    );
}

#[test]
fn any_seed_makes_a_run_fit_to_sweep() {
    for (data, run) in [("", "shuffle = 1"), ("flip = 1", ""), ("hold_out = 1", "")] {
        let sweep = "[sweep.s]\nrun = 'r'\nseeds = 5";
        let spec =
            front(&format!("[data.d]\ngate = 'xor'\n{data}\n[run.r]\ndata = 'd'\n{run}\n{sweep}"));
        assert_eq!(spec.sweeps[0].1.seeds, 5);
    }
}
