//! From a table to a data set: labels, features, and the defaults that must not mislead.

use std::fmt::Write;

use report::number::parse_exact;
use report::perceptron::data::labelled::{self, Reason, Selection};

use crate::files::support::{assert_errors, by, open, select, with_features};
use crate::support::Sandbox;

const PETS: &str = "kind,mass,coat,legs\ncat,4,soft,4\n Cat ,3.5,soft,4\ndog,20,rough,4\n\
                    dog,NA,soft,4\nhen,2,,2\n?,9,rough,4\ncat,5,rough,4\n";

fn against(positive: &str, negative: Option<&str>) -> Selection {
    Selection { positive: Some(positive.into()), negative: negative.map(Into::into), ..by("kind") }
}

/// Why a column of these values is skipped, beside one of noise and sorted labels.
fn reason<T: std::fmt::Display>(name: &str, values: impl IntoIterator<Item = T>) -> Option<Reason> {
    let values: Vec<T> = values.into_iter().collect();
    let mut text = format!("{name},noise,label\n");
    for (row, value) in values.iter().enumerate() {
        writeln!(text, "{value},{}.5,{}", row * 7 % 5, row * 2 / values.len()).unwrap();
    }
    select(text, &by("label")).unwrap().reading.skipped_columns.first().map(|column| column.reason)
}

#[test]
fn one_class_is_set_against_the_rest() {
    let data = select(PETS, &against("CAT", None)).unwrap();
    assert_eq!(data.feature_names, ["mass", "legs"]);
    assert_eq!(data.class_names, ["not cat", "cat"]);
    assert_eq!(data.rows.values(), [4.0, 4.0, 3.5, 4.0, 20.0, 4.0, 2.0, 2.0, 5.0, 4.0]);
    assert_eq!(data.rows.labels(), [true, true, false, false, true]);
    assert_eq!((0..5).filter_map(|row| data.rows.line(row)).collect::<Vec<_>>(), [2, 3, 4, 6, 8]);
    assert_eq!((data.reading.file_rows, data.reading.dropped_rows), (7, 2));
    assert_eq!(data.reading.dropped_by_column, [("kind".to_owned(), 1), ("mass".to_owned(), 1)]);
}

#[test]
fn a_negative_class_leaves_the_others_out() {
    let data = select(PETS, &against("cat", Some("dog"))).unwrap();
    let skipped: Vec<_> =
        data.reading.skipped_columns.iter().map(|column| (&*column.name, column.reason)).collect();
    assert_eq!(skipped, [("coat", Reason::Text), ("legs", Reason::Constant)]);
    assert_eq!(
        (data.rows.len(), data.reading.other_class_rows, data.reading.dropped_rows),
        (4, 1, 2)
    );
    assert_eq!(data.reading.giveaways, ["mass"]);
}

#[test]
fn named_text_is_one_hot_encoded_in_the_order_named() {
    let selection =
        Selection { positive: Some("dog".into()), ..with_features("kind", &["4", " COAT"]) };
    let data = select(PETS, &selection).unwrap();
    assert_eq!(data.feature_names, ["legs", "coat = rough", "coat = soft"]);
    assert_eq!(
        (data.rows.len(), data.rows.x(0), data.rows.x(2)),
        (5, &[4.0, 0.0, 1.0][..], &[4.0, 1.0, 0.0][..])
    );
}

#[test]
fn classes_merge_their_spellings_and_sort() {
    let classes = |labels: &str| {
        let text: String =
            labels.split('/').zip(0..).map(|(label, x)| format!("{x}.5,{label}\n")).collect();
        let table = open(format!("x,label\n{text}"));
        let classes = labelled::contrasts(&table.unwrap(), &by("label")).unwrap();
        classes[0]
            .reading
            .classes
            .iter()
            .map(|class| format!("{}×{}", class.name, class.rows))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(classes("10/9/1.0/+1/-1/10"), "-1×1 1×2 9×1 10×2");
    assert_eq!(classes("yes/No/Yes/ Yes/no /No"), "No×3 Yes×3");
    assert_eq!(classes("café/cafe\u{301}/tea"), "café×2 tea×1");
    assert_eq!(classes("TRUE/FALSE/true"), "FALSE×1 TRUE×2");
}

#[test]
fn ids_are_skipped_by_name_or_by_values() {
    let scattered = || (0..40).map(|row| 1000 + row * row * 7919 % 90_001);
    for name in ["id", "PatientID", "user_id", "Unnamed: 0", "", "Row", "Sample code number"] {
        assert_eq!(reason(name, scattered()), Some(Reason::Id), "{name}");
    }
    assert_eq!(reason("patient_id", (0..40).map(|row| row / 4)), Some(Reason::Id));
    assert_eq!(reason("row", 0..4), Some(Reason::Id));
    assert_eq!(reason("a", 0..12), Some(Reason::Counter));
    assert_eq!(reason("a", (501..541).rev()), Some(Reason::Counter));
    assert_eq!(reason("a", (1..30).filter(|row| row % 7 != 0)), Some(Reason::Counter));
    assert_eq!(reason("a", (1..200).filter(|row| row % 5 < 2)), Some(Reason::Counter));
    assert_eq!(reason("a", (0..40).map(|row| row * 17 % 40)), Some(Reason::Counter));
}

#[test]
fn measurements_are_not_taken_for_ids() {
    assert_eq!(reason("mass", (0..40).map(|row| 1000 + row * row * 7919 % 90_001)), None);
    assert_eq!(reason("mass", (0..40).map(|row| row * row)), None);
    assert_eq!(reason("dose", (0..40).map(|row| row * 5)), None);
    assert_eq!(reason("age", [19, 22, 23, 27, 31, 34, 35, 41, 48, 52, 60, 67]), None);
    assert_eq!(reason("time", 1_700_000_000..1_700_000_040), None);
    assert_eq!(reason("index", (0..40).map(|row| f64::from(row) + 0.25)), None);
    assert_eq!(reason("has_id", (0..40).map(|row| row % 2)), None);
    assert_eq!(reason("acid", (0..40).map(|row| row * row)), None);
    assert_eq!(reason("sample_1", (0..40).map(|row| row * row)), None);
    for name in ["x", "x1", "Hours studied", "temperature", "year", "test_scores"] {
        assert_eq!(reason(name, 1990..2050), None, "{name}");
    }
    assert_eq!(reason("a", 1..12), None);
    assert_eq!(reason("X", 1..40), Some(Reason::Counter));
    assert_eq!(reason("maths", (55..100).filter(|score| score % 3 != 0)), None);
    assert_eq!(reason("sales_to_date", (0..20).map(|row| 35_000 + row * 500)), None);
}

#[test]
fn dates_codes_and_empty_columns_are_skipped() {
    assert_eq!(reason("when", (1..9).map(|day| format!("0{day}.02.2024"))), Some(Reason::Date));
    assert_eq!(reason("start_date", (1..9).map(|day| 20_240_100 + day * 3)), Some(Reason::Date));
    assert_eq!(reason("seat", ["12A", "14", "3C", "9F", "exit", "7B"]), Some(Reason::Text));
    assert_eq!(reason("gone", ["", "NA", "", ""]), Some(Reason::Empty));
    assert_eq!(reason("one", ["7", "7", "7", "7.0"]), Some(Reason::Constant));
    assert_eq!(reason("one", ["7", "NA", "7", "7.0"]), Some(Reason::Flag));
    assert_eq!(reason("t", (0..6).map(|row| 17 * 10u64.pow(17) + row)), Some(Reason::TooFine));
    assert_eq!(reason("t", ["1e18", "1000000000000000000"]), Some(Reason::Constant));
    assert_eq!(reason("valid_to_date", (1..9).map(|day| 45_000 + day * 3)), Some(Reason::Date));
    let ticket = |row: u32| {
        if row.is_multiple_of(3) { format!("PC {row}") } else { (row * 977).to_string() }
    };
    assert_eq!(reason("ticket", (0..40).map(ticket)), Some(Reason::Text));
}

#[test]
fn stray_text_never_makes_a_column_text() {
    let varied = ["unknown", "forty", "tbd", "90+", "x", "ask", "4o", "none"];
    for strays in [&varied[..], &["unknown"; 40]] {
        let ages =
            (20..52).map(|age| age.to_string()).chain(strays.iter().map(|&word| word.into()));
        let rows = ages.enumerate().map(|(row, age)| format!("{age},{row}.5,{}\n", row % 2));
        let text = format!("age,b,y\n{}", rows.collect::<String>());
        for selection in [by("y"), with_features("y", &["age"])] {
            let error = select(&text, &selection).unwrap_err();
            assert_eq!(error.message, "`unknown` in column `age` on line 34 is not a number");
        }
    }
}

#[test]
fn a_flag_that_is_blank_for_one_class_gives_the_label_away() {
    let text = "a,flag,other,y\n1.5,1,1,p\n3,1,,p\n2,,1,n\n4,,,n\n";
    assert_eq!(select(text, &by("y")).unwrap().reading.giveaways, ["flag"]);
}

#[test]
fn columns_have_the_files_own_numbers() {
    let text = ",1.5,2,0,7\n,2.5,1,1,8\n,0.5,4,0,7\n,3.5,3,1,7\n";
    let data = select(text, &by("4")).unwrap();
    assert_eq!(data.class_names, ["0", "1"]);
    assert_eq!(data.feature_names, ["column 2", "column 3", "column 5"]);
    let hint = select(text, &by("1")).unwrap_err().hint.unwrap();
    assert_eq!(hint, "columns are numbered from 2 to 5, since blank ones count");
    assert!(select(text, &by("3")).unwrap_err().notes[0].ends_with("starts at column 2"));
    let markdown = "| a | y |\n|---|---|\n| 1.5 | p |\n| 2 | n |\n";
    assert_eq!(select(markdown, &by("2")).unwrap().reading.label, "y");
}

#[test]
fn text_gives_the_label_away_only_if_it_repeats() {
    let text = "name,ward,x,label\nann,icu,1,1\nbob,icu,3,1\ncy,home,2,0\ndi,home,4,0\n";
    assert_eq!(select(text, &by("label")).unwrap().reading.giveaways, ["ward"]);
}

#[test]
fn rows_keep_the_digits_that_a_float_cannot() {
    let text = "t;x;cost;label\n1700000000000000001;0,30000000000000000001;1.234,5 €;a\n\
                1700000000000000002;1,000000000000000056e-01;-0,1 €;b\n";
    let rows =
        select(text, &with_features("label", &["t", "x", "cost"])).unwrap().rows.select(&[1, 0]);
    let exact = |texts: [&str; 3]| texts.map(|text| parse_exact(text).unwrap());
    assert_eq!(rows.x(0)[0], rows.x(1)[0]);
    assert_eq!(rows.written(0), exact(["1700000000000000002", "0.1000000000000000056", "-0.1"]));
    assert_eq!(rows.written(1), exact(["1700000000000000001", "0.30000000000000000001", "1234.5"]));
}

#[test]
fn a_table_that_is_parsed_in_parallel_keeps_its_order_and_first_error() {
    let value = |row: u32| f64::from(row).sqrt();
    let line =
        |row| format!("{},{},{}\n", value(row), if row % 1000 == 7 { "" } else { "0.5" }, row % 2);
    let text = format!("x,y,label\n{}", (0..60_000).map(line).collect::<String>());
    let data = select(&text, &with_features("label", &["x", "y"])).unwrap();
    let expected = (0..60_000).filter(|row| row % 1000 != 7).flat_map(|row| [value(row), 0.5]);
    assert!(data.rows.values().iter().copied().eq(expected));
    let spoilt = text.replace("\n200,", "\nx,").replace("\n240,", "\nx,");
    assert_eq!(select(spoilt, &by("label")).unwrap_err().place.unwrap().line, 40_002);
}

#[test]
fn wrong_settings_name_their_key_and_the_choices() {
    let masses: String = (0..30).map(|row| format!("{row}.5,{}\n", row % 3)).collect();
    let masses = open(format!("mass,x\n{masses}")).unwrap();
    let two = "x,y,label\n1.5,,a\n2.5,3,b\n4,5,b\n";
    let errors = [
        select(PETS, &by("kinds")),
        select(PETS, &by("9")),
        select(PETS, &by("kind")),
        select(PETS, &against("cow", None)),
        select(PETS, &against("cat", Some("Cat"))),
        select("1.5,a\n2.5,b\n", &by("label")),
        select("x,x,y\n1,2,3\n", &by("x")),
        select("x,label\n1,a\n2,A\n", &by("label")),
        select("id,label\n1,a\n2,b\n", &by("label")),
        select("x,label\n1,a\n2;,b\n3,b\n", &by("label")),
        select(two, &by("label")),
        select(two, &with_features("label", &["z"])),
        select(two, &with_features("label", &["label"])),
        select(two, &with_features("label", &["x", "1"])),
        labelled::select(&masses, &by("mass")),
    ];
    assert_errors("table_settings", errors.map(Result::unwrap_err));
}

#[test]
fn one_late_row_decides_what_a_column_of_a_large_file_is() {
    let mut text = "label,rare,telltale,almost,flat\r\n".to_owned();
    for row in 0..100_000 {
        let (label, is_late) = (row % 3 % 2, row == 99_991);
        let almost = if is_late { 1 - label } else { label };
        write!(text, "{label},{},{label}.{row},{almost}.{row},2.5\r\n", u8::from(is_late)).unwrap();
    }
    let write_up = "+++\n[data.t]\nfile = 't.csv'\nlabel = 'label'\n+++\n";
    let project = Sandbox::with(&[("t.md", write_up), ("t.csv", &text)]);
    let facts = "[data.t.rows, data.t.skipped_columns, data.t.giveaways, data.t.train[-1].x]";
    let printed = project.run(&["facts", "t.md", facts]).passes();
    assert_eq!(
        printed.split_whitespace().collect::<String>().replace("0.0,", "0,"),
        r#"[100000,["flat"],["telltale"],[0,0.99999,0.99999]]"#
    );
}
