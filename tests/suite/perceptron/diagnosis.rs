//! `report data`, through the binary.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, snapshot};

pub const PENGUINS: &str = include_str!("../../../templates/data/penguins.csv");

/// A value in 0..1 that has nothing to do with any label.
pub fn noise(row: usize, column: usize) -> f64 {
    let mixed = ((row * 1009 + column + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 54) as f64 / 1024.0
}

pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    format!("{header}\n{}", (0..rows).map(|index| row(index) + "\n").collect::<String>())
}

fn noisy(rows: usize, features: usize, label: impl Fn(usize) -> usize) -> String {
    let header: String = (0..features).map(|column| format!("f{column},")).collect();
    table(&(header + "y"), rows, |row| {
        let cells: String =
            (0..features).map(|column| format!("{},", noise(row, column))).collect();
        format!("{cells}{}", label(row))
    })
}

/// The terminal's lines, and the page's text without its tags.
pub fn diagnose(table: &str, flags: &[&str]) -> (String, String) {
    let project = Sandbox::with(&[("t.csv", table)]);
    let printed = project.run(&[&["data", "t.csv"], flags].concat()).passes();
    let html = project.read("t.html");
    let body = html.split_once("<body").unwrap().1;
    let text: String = body.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    (printed, text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn each_kind_of_table_gets_its_own_diagnosis() {
    let y = &["--label", "y"][..];
    let ids = table("id,a,b,y", 200, |row| {
        format!("{},{},{},{}", row + 1, noise(row, 0), noise(row, 1), row / 100)
    });
    let gaps = table("a,patchy,leak,y", 60, |row| {
        let patchy = if row % 3 == 0 { "NA".to_owned() } else { noise(row, 1).to_string() };
        format!("{},{patchy},{},{}", noise(row, 0), (row % 2) as f64 + noise(row, 2) / 2.0, row % 2)
    });
    // The classes are a millionth apart, along a diagonal.
    let narrow = table("a,b,y", 100, |row| {
        let a = noise(row, 0);
        format!("{a},{:.10},{}", a + if row % 2 == 0 { 1e-6 } else { -1e-6 }, row % 2)
    });
    let lost = table("a,y", 60, |row| match row {
        0 => "NA,gone".to_owned(),
        1 => "0.5,lone".to_owned(),
        _ => format!("{},{}", noise(row, 0), ["p", "q"][row % 2]),
    });
    let pair = ["--label", "species", "--positive", "Chinstrap", "--negative", "Adelie"];
    let cases: [(&str, &str, &[&str], &str); 11] = [
        ("each_class", PENGUINS, &["--label", "species"], "“Gentoo” against the rest Separable."),
        ("pair", PENGUINS, &pair, "leaves out 124 rows of other classes"),
        ("noise_beside_an_id", &ids, y, "do not show that the perceptron does better"),
        ("gaps_and_a_leak", &gaps, y, "“leak” gives the label away"),
        ("narrow", &narrow, y, "the trouble is optimisation"),
        ("wide", &noisy(30, 200, |row| row % 2), y, "no evidence of signal"),
        (
            "class_of_one",
            &noisy(300, 2, |row| usize::from(row == 7)),
            y,
            "too small to have a held-out row",
        ),
        (
            "rare_class",
            &noisy(400, 2, |row| usize::from(row % 20 == 0)),
            y,
            "misses most held-out rows of “1”",
        ),
        ("lost_class", &lost, y, "Missing values cost 1 row"),
        ("xor", "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", y, "the trouble is representation"),
        ("two_rows", "a,y\n0.5,n\n3,p\n", y, "There is no cross-validation"),
    ];
    for (name, table, flags, said) in cases {
        let (printed, page) = diagnose(table, flags);
        assert_has(&page, said);
        snapshot("diagnosis", name, &printed);
    }
}

#[test]
fn the_verdict_is_on_every_row_whichever_are_held_out() {
    // Each row in turn lies beside the first, with the other label. Some of them are held out.
    let mut converged = 0;
    for odd in 2..20 {
        let rows = table("a,y", 20, |row| match row {
            _ if row == odd => "-5.4,1".to_owned(),
            0 => "-5.5,0".to_owned(),
            _ => format!("{},{}", [-5.0, 5.0][row % 2] + noise(row, 0), row % 2),
        });
        let (printed, page) = diagnose(&rows, &["--label", "y"]);
        assert!(printed.starts_with("inseparable"), "{printed}");
        assert!(page.contains("representation") && !page.contains("optimisation"));
        let is_converged = page.contains("The perceptron converged");
        assert_eq!(is_converged, page.contains("it takes the held-out rows"));
        converged += usize::from(is_converged);
    }
    assert!(converged > 0);
}

#[test]
fn the_errors_agree_with_a_count_from_the_file() {
    let project = Sandbox::with(&[("p.csv", PENGUINS)]);
    let features = "bill_depth_mm,body_mass_g";
    project
        .run(&["new", "p", "--data", "p.csv", "--label", "sex", "--features", features])
        .passes();
    let fact = |expression| -> Value {
        serde_json::from_str(&project.run(&["facts", "templates/p.md", expression]).passes())
            .unwrap()
    };
    let line: Vec<f64> =
        serde_json::from_value(fact("run.main.weights + [run.main.bias]")).unwrap();
    let (mut wrong, mut counts) = (Vec::new(), [[0; 2]; 2]);
    for (index, row) in PENGUINS.lines().enumerate().skip(1).filter(|(_, row)| !row.contains("NA"))
    {
        let cells: Vec<_> = row.split(',').collect();
        let [depth, mass] = [3, 5].map(|column| cells[column].parse::<f64>().unwrap());
        let (is_male, said) =
            (cells[6] == "male", line[0] * depth + line[1] * mass + line[2] >= 0.0);
        counts[usize::from(is_male)][usize::from(said)] += 1;
        wrong.extend((is_male != said).then_some(index + 1));
    }
    assert_eq!(fact("run.main.misclassified | map(attribute='line') | sort | list"), json!(wrong));
    let confusion = fact("run.main.confusion");
    let total = |name: &str| {
        ["train", "held_out"]
            .map(|part| confusion[part][name].as_u64().unwrap())
            .iter()
            .sum::<u64>()
    };
    let names = [["true_negatives", "false_positives"], ["false_negatives", "true_positives"]];
    assert_eq!(names.map(|row| row.map(total)), counts);
    assert_eq!(fact("data.table.baseline.class"), "male");
    assert_eq!(
        fact("data.table.baseline.train.correct + data.table.baseline.held_out.correct"),
        168
    );
    assert_eq!(fact("data.table.dropped[0]"), json!({"name": "sex", "rows": 11}));
}

#[test]
fn every_class_holds_out_the_same_rows_in_proportion() {
    let project = Sandbox::with(&[("p.csv", PENGUINS)]);
    project.run(&["new", "p", "--data", "p.csv", "--label", "species"]).passes();
    let held = ["adelie", "chinstrap", "gentoo"].map(|class| {
        let printed =
            project.run(&["facts", "templates/p.md", &format!("data.class_{class}.held_out")]);
        serde_json::from_str::<Vec<Value>>(&printed.passes()).unwrap()
    });
    let points = held.each_ref().map(|rows| rows.iter().map(|row| &row["x"]).collect::<Vec<_>>());
    assert!(points[0] == points[1] && points[1] == points[2]);
    // A fifth of 151, 68 and 123, to within a row.
    for (rows, all) in held.iter().zip([151.0, 68.0, 123.0]) {
        let own = rows.iter().filter(|row| row["label"] == 1).count();
        assert!((own as f64 - all / 5.0).abs() < 1.0, "{own} of {all}");
    }
}

#[test]
fn names_stay_text() {
    let file = "97% {{ best }} <b>.csv";
    let classes =
        ["converged", "<script>*x*</script>", "a \\ | {% if %} $3$ \u{1b}[31m\u{7f}", "@class"];
    for kinds in [2, 4] {
        let rows = table("\"a,\"\"b\"\"\",`c`|<i>,+++ {{ 1 }}", 40, |row| {
            format!("{},{},{}", noise(row, 0), noise(row, 1), classes[row % kinds])
        });
        let project = Sandbox::with(&[(file, &rows)]);
        let flags = ["--label", "+++ {{ 1 }}", "--features", "a,\"b\"", "--features", "`c`|<i>"];
        let printed = project.run(&[&["data", file], &flags[..]].concat()).passes();
        assert!(printed.contains(file) && !printed.contains('\u{1b}'), "{printed}");
        let page = project.read("97% {{ best }} <b>.html");
        assert_has(&page, "<title>A diagnosis of 97% {{ best }} &lt;b&gt;.csv</title>");
        assert_has(&page, "&lt;script&gt;*x*&lt;/script&gt;");
        assert!(!["<script>", "<i>", "<em>x", "\u{1b}"].iter().any(|markup| page.contains(markup)));
        project.run(&[&["new", "copy", "--data", file], &flags[..]].concat()).passes();
        project.run(&[]).passes();
    }
}

#[test]
fn it_replaces_only_its_own_outputs_and_keeps_no_absolute_path() {
    let project =
        Sandbox::with(&[("../p.csv", PENGUINS), ("own/p.csv", PENGUINS), ("p.json", "{}")]);
    let outside = project.path("../p.csv").canonicalize().unwrap();
    let run = |label| project.run(&["data", outside.to_str().unwrap(), "--label", label]);
    run("sex").fails_saying(2, "p.json lacks the mark");
    assert_eq!(project.names(""), ["own", "p.json"]);
    project.remove("p.json");
    run("species").passes();
    assert_eq!(project.json("p.json")["facts"]["data.class_gentoo.all.separability"], "separable");
    let printed = run("sex").passes();
    assert_eq!(project.json("p.json")["facts"]["data.table.all.separability"], "inseparable");
    for output in [printed, project.read("p.json"), project.read("p.html")] {
        assert!(!output.contains(outside.parent().unwrap().to_str().unwrap()));
    }
    project.run(&["data", "own/p.csv", "--label", "sex"]).fails_saying(2, "not from own/p.csv");

    project.write("index.csv", PENGUINS);
    project.run(&["data", "index.csv", "--label", "sex", "--out", "a/b"]).passes();
    assert_eq!(project.names("a/b"), ["index-diagnosis.html", "index-diagnosis.json"]);
}

#[test]
fn format_flags_reach_the_reader() {
    let clean = noisy(40, 2, |row| row % 2);
    let odd = clean.split_once('\n').unwrap().1.replace(',', "\t").replace('.', ",");
    let flags = ["--label", "3", "--header", "false", "--delimiter", "tab", "--decimal", ","];
    let [clean, odd] = [diagnose(&clean, &["--label", "y"]).0, diagnose(&odd, &flags).0];
    let names = [("column 1", "f0"), ("column 2", "f1"), ("column 3", "y")];
    assert_eq!(names.iter().fold(odd, |text, (from, to)| text.replace(from, to)), clean);
}

#[test]
fn errors_name_the_flag_or_the_line_of_the_table() {
    let stray = noisy(40, 2, |row| row % 2) + "0.5,oops,1\n0.25,0.5,0\n";
    let project = Sandbox::with(&[("p.csv", PENGUINS), ("stray.csv", &stray)]);
    let mut transcript = String::new();
    for arguments in [
        "p.csv --label specie",
        "p.csv --label bill_length_mm",
        "p.csv --label species --positive Emperor",
        "p.csv --label species --negative Gentoo",
        "p.csv --label sex --positive male --negative male",
        "p.csv --label sex --features wing,year",
        "p.csv --label sex --sheet one",
        "q.csv --label sex",
        "stray.csv --label y",
    ] {
        let all: Vec<_> = ["data"].into_iter().chain(arguments.split(' ')).collect();
        transcript += &format!("$ report data {arguments}\n{}\n", project.run(&all).fails(2));
    }
    assert_eq!(project.names(""), ["p.csv", "stray.csv"]);
    snapshot("diagnosis", "errors", &transcript);
}

#[test]
fn a_small_table_that_converges_is_all_right() {
    let and = "a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n";
    let hours = "hours,sleep,y\n1,8,no\n2,5,no\n3,7,no\n4,6,yes\n5,8,yes\n6,5,yes\n";
    for table in [and, hours] {
        let printed = diagnose(table, &["--label", "y"]).0;
        assert_has(&printed, "the perceptron converged");
        assert_has(&printed, "training accuracy: 100%");
    }
}

#[test]
fn missing_labels_are_not_blamed_on_features() {
    let rows = table("a,y", 30, |row| format!("{},{}", noise(row, 0), ["p", "q", ""][row % 3]));
    let (printed, page) = diagnose(&rows, &["--label", "y"]);
    assert_has(&printed, "in \"y\" (10); a row needs a label");
    assert!(page.contains("much of the table") && !page.contains("would bring rows back"));
}

#[test]
fn a_namesake_from_elsewhere_does_not_replace_a_page_in_silence() {
    let [one, two] = [20, 30].map(|rows| noisy(rows, 2, |row| row % 2));
    let project = Sandbox::with(&[("../o1/z.csv", &one), ("../o2/z.csv", &two)]);
    let run = |file: &str| project.run(&["data", file, "--label", "y"]);
    run("../o1/z.csv").passes();
    run("../o2/z.csv").fails_saying(2, "was built from ../o1/z.csv, not from ../o2/z.csv");
    project.write("../o1/z.csv", noisy(25, 2, |row| row % 2));
    run("./../o1/z.csv").passes();

    project.remove("z.html");
    project.remove("z.json");
    let absolute = |file| run(project.path(file).to_str().unwrap()).passes();
    assert!(!absolute("../o1/z.csv").contains("replaced"));
    assert_has(&absolute("../o2/z.csv"), "replaced: the page of an earlier z.csv");
}

#[test]
fn an_overflow_names_its_column() {
    let failure = |value: &dyn Fn(usize) -> f64| {
        let rows =
            table("a,odd,y", 20, |row| format!("{},{:e},{}", noise(row, 0), value(row), row % 2));
        let run = Sandbox::with(&[("t.csv", &rows)]).run(&["data", "t.csv", "--label", "y"]);
        (run.code != Some(0)).then(|| run.fails(2))
    };
    assert_has(&failure(&|row| noise(row, 1) * 1e-310).unwrap(), "column `odd` are too small");
    // It overflows where the line was fitted without that row.
    let outlier = |at| failure(&|row| if row == at { 1.7e308 } else { noise(row, 1) / 100.0 });
    let errors: Vec<String> = (0..6).filter_map(outlier).collect();
    assert!(!errors.is_empty());
    errors.iter().for_each(|error| assert_has(error, "column `odd` are too large"));
}
