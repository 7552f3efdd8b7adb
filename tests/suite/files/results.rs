//! Tables that programs wrote, read as facts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::files::Options;
use report::files::table::Format;

use crate::files::support::{assert_errors, facts, facts_as, names, show_rows, spell};

#[track_caller]
fn assert_reads(options: &Options, cases: &[(&str, &str)]) {
    let read = |text| facts_as("r.csv", text, options).map(|fact| show_rows(&fact));
    let wrong = cases.iter().filter(|(text, expected)| read(text).as_deref() != Ok(*expected));
    let wrong: Vec<_> = wrong.map(|(text, _)| (text, read(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_first_row_is_the_header() {
    assert_reads(
        &Options::default(),
        &[
            (",0\nforest,0.9\nknn,0.7\n", "column 1,0 | 'forest' 0.9 | 'knn' 0.7"),
            ("0\n0.9\n0.7\n", "0 | 0.9 | 0.7"),
            ("0,1\n0,1\n1,0\n", "0,1 | 0 1 | 1 0"),
            ("1,5,10\n0.2,0.4,0.5\n", "1,5,10 | 0.2 0.4 0.5"),
            ("system,1,5\nours,20,40\n", "system,1,5 | 'ours' 20 40"),
            (
                ",acc\ncount,4.0\n25%,0.5\nmax,0.8\n",
                "column 1,acc | 'count' 4 | '25%' 0.5 | 'max' 0.8",
            ),
            (",acc\na,0.5\nb,\nc,0.7\n", "column 1,acc | 'a' 0.5 | 'b' _ | 'c' 0.7"),
            ("a,b\nsqrt,auto\n0.5,1\n0.7,2\n", "a,b | 'sqrt' 'auto' | 0.5 1 | 0.7 2"),
            ("a,b\nb,a\na,b c\n", "a,b | 'b' 'a' | 'a' 'b c'"),
            ("\"x\",\"y\"\n\"1\",1.5,NA\n\"2\",2.5,3\n", "column 1,x,y | 1 1.5 _ | 2 2.5 3"),
            ("\"x\"\n\"a\",1.5\n\"b\",2.5\n", "column 1,x | 'a' 1.5 | 'b' 2.5"),
            ("\"x\" \"y\"\n\"1\" 1.5 2\n\"2\" 2.5 3\n", "column 1,x,y | 1 1.5 2 | 2 2.5 3"),
            ("t,v\ns,mV\n1,1.5\n2,2.5\n", "t,v | 1 1.5 | 2 2.5"),
            ("# loss\n0.5\n0.25\n", "loss | 0.5 | 0.25"),
            ("# made by us\n# x y\n1.0e+00 5.0e-01\n2.0e+00 2.5e-01\n", "x,y | 1 0.5 | 2 0.25"),
        ],
    );
}

#[test]
fn what_is_plainly_no_row_is_passed_over() {
    let forms = [
        "Results\nm,x,y\na,1,2\nb,3,4\n",
        "Results,,\n,,\nm,x,y\na,1,2\nb,3,4\n,,\n",
        "Results, run two\n\nm,x,y\na,1,2\nb,3,4\n\nSource: us\n",
        "Exported by,Ann,\nRows,2,\nm,x,y\na,1,2\nb,3,4\n",
        "m,x,y\n,(mm),(g)\na,1,2\n# later\nb,3,4\n",
        "m,x,y\n,mm,g\na,1,2\nb,3,4\n",
        "m,x,y\n-,mm,g\na,1,2\nb,3,4\n",
        "| m | x | y |\n|---|--:|---|\n| a | 1 | 2 |\n| b | 3 | 4 |\n",
        "m,x,y\nm,x,y\na,1,2\nm,x,y\nb,3,4\nm,x,y",
        "\u{feff}m,x,y\na,1,2\n\u{feff}m,x,y\nb,3,4\n",
    ];
    let clean = "m,x,y | 'a' 1 2 | 'b' 3 4";
    let cases = forms.map(|form| (form, clean));
    assert_reads(&Options::default(), &cases);
    let details = format!("Device,XR\nRate,100\nLeads,3\nGain,2\n\nm,x,y\n{}", "a,1,2\n".repeat(6));
    assert_eq!(facts("r.csv", details).unwrap().rows().unwrap().len(), 6);
}

#[test]
fn a_row_of_empty_cells_is_a_row_only_as_pandas_writes_it() {
    assert_reads(
        &Options::default(),
        &[
            ("x,y\n,\n1.0,2.0\n,\n\n3.0,4.0\n", "x,y | _ _ | 1 2 | _ _ | 3 4"),
            ("m,y\na,0.5\n,\nb,0.7\n", "m,y | 'a' 0.5 | 'b' 0.7"),
            ("k,y\n1,0.5\n,\n2,0.7\n", "k,y | 1 0.5 | 2 0.7"),
            ("x\n0.5\n\"\"\n0.3\n\"\"\n", "x | 0.5 | _ | 0.3 | _"),
        ],
    );
}

#[test]
fn the_levels_of_a_header_are_joined() {
    assert_reads(
        &Options::default(),
        &[
            (",acc,acc\n,mean,std\nmodel,,\na,0.8,0.1\n", "model,acc_mean,acc_std | 'a' 0.8 0.1"),
            (
                ",acc,loss\n,mean,max\nmodel,,\na,0.8,2\nb,0.7,3\n",
                "model,acc_mean,loss_max | 'a' 0.8 2 | 'b' 0.7 3",
            ),
            ("model,acc,acc\n,mean,std\na,0.8,0.1\n", "model,acc_mean,acc_std | 'a' 0.8 0.1"),
            (",acc,acc\n,mean,std\n0,0.8,0.1\n", "column 1,acc_mean,acc_std | 0 0.8 0.1"),
            (",acc,acc\nk,1,5\nmodel,,\na,0.8,0.9\n", "model,acc_1,acc_5 | 'a' 0.8 0.9"),
            (",,x,x\n,,min,max\nm,d,,\na,b,1,2\n", "m,d,x_min,x_max | 'a' 'b' 1 2"),
            (",p,p\n,x,y\n,1,1\nm,,\na,3,4\n", "m,p_x_1,p_y_1 | 'a' 3 4"),
            (
                "g,n,Age,,Sex,\n,,young,old,f,m\na,9,1,2,3,4\nb,8,5,6,7,8\n",
                "g,n,Age_young,Age_old,Sex_f,Sex_m | 'a' 9 1 2 3 4 | 'b' 8 5 6 7 8",
            ),
            (
                "model,acc,acc\n,1,5\na,0.9,0.8\nb,0.7,0.6\n",
                "model,acc_1,acc_5 | 'a' 0.9 0.8 | 'b' 0.7 0.6",
            ),
            (
                "model,acc,t\n,std,max\na,0.1,5\nb,0.2,9\n",
                "model,acc_std,t_max | 'a' 0.1 5 | 'b' 0.2 9",
            ),
            ("x,x\n1,2\n3,4\n", "x (column 1),x (column 2) | 1 2 | 3 4"),
        ],
    );
}

#[test]
fn a_column_with_one_reading_is_numbers() {
    assert_reads(
        &Options::default(),
        &[
            ("x,y\n-1e-3,\"2\"\nNA, 3 \ninf,\n", "x,y | -0.001 2 | _ 3 | ! _"),
            ("x;y\n0,5;1.200\n1,25;7\n", "x,y | 0.5 1200 | 1.25 7"),
            ("x;y\n0.5;64,32\n1.25;128,64\n", "x,y | 0.5 '64,32' | 1.25 '128,64'"),
            ("x,y\n\"1,200.5\",12%\n\"3,000\",5%\n", "x,y | 1200.5 0.12 | 3000 0.05"),
            ("x,y\n£12.50,4.5 mm\n£9,−2 mm\n", "x,y | 12.5 4.5 | 9 -2"),
            ("x,y\n12 mmHg,3 points\n14 mmHg,5 points\n", "x,y | 12 3 | 14 5"),
            ("x,y\nTrue,None\nFALSE,5\n,10\n", "x,y | true 'None' | false 5 | _ 10"),
            (
                "id\n1344800117571260417\n18446744073709551615\n",
                "id | 1344800117571260417 | 18446744073709551615",
            ),
        ],
    );
}

#[test]
fn any_other_column_is_the_text_that_the_file_holds() {
    let columns = [
        ["(100,)", "(50,)"],
        ["64,32", "128,64"],
        ["100,100,100", "50"],
        ["64 128", "32"],
        ["(0.02)", "(0.03)"],
        ["3-", "4"],
        ["02134", "90210"],
        ["3.1", "3.10"],
        ["1234e56", "12ab34c"],
        ["7B", "350"],
        ["25%", "0.5"],
        ["1.5 million", "3 million"],
        ["2024 Q1", "2025 Q1"],
        ["1. Male", "2. Male"],
        ["Na", "Cl"],
    ];
    for delimiter in [',', '\t'] {
        for [first, second] in columns {
            let text =
                format!("x{delimiter}y\n\"{first}\"{delimiter}1\n\"{second}\"{delimiter}2\n");
            let expected = format!("x,y | '{first}' 1 | '{second}' 2");
            assert_reads(&Options::default(), &[(&text, &expected)]);
        }
    }
    assert_reads(
        &Options::default(),
        &[(
            "version,sha\n3.9,1234e56\n3.10,1234567\n",
            "version,sha | '3.9' '1234e56' | '3.10' '1234567'",
        )],
    );
}

#[test]
fn text_that_is_used_as_a_number_names_the_key_that_settles_it() {
    let texts = [
        "x,y\n0.5,1\ndiverged,2\n",
        "x,y\n(0.02),1\n",
        "x,y\n\"64,32\",1\n",
        "x;y\n1.234;a\n",
        "x,y\n1,1\n007,2\n",
        "x,y\n5%,1\n0.5,2\n",
        "y,x\nNorth,10\nSouth,20\nTotal,30\n",
    ];
    let used = |text| facts("r.csv", text).unwrap().rows().unwrap().numbers(Some("x")).unwrap_err();
    let unread = ["0.5\n0.4\n0.3\n", "1,2\n3,4\n", "x,y\nx,y\n"]
        .map(|text| facts("r.csv", text).err().unwrap());
    assert_errors("results", texts.map(used).into_iter().chain(unread));
}

#[test]
fn keys_settle_a_reading() {
    let none = Options::default;
    let text = Options { text: names(&["x"]), ..none() };
    assert_reads(&text, &[("x,y\n3.10,1\nNA,2\n,3\n", "x,y | '3.10' 1 | 'NA' 2 | '' 3")]);
    let numbers = Options { numbers: names(&["x"]), ..none() };
    assert_reads(&numbers, &[("x,y\n(2),1\n007,2\n\"1,200\",3\n", "x,y | -2 1 | 7 2 | 1200 3")]);
    let missing = Options { missing: names(&["OOM 2", "-1"]), ..none() };
    assert_reads(&missing, &[("x,y\n0.5,-1\nOOM 2,2\n", "x,y | 0.5 _ | _ 2")]);
    let decimal = Options { format: Format { decimal: Some(b','), ..Format::default() }, ..none() };
    assert_reads(&decimal, &[("x\ty\n64,32\t1\n", "x,y | 64.32 1")]);
    let bare = Options { format: Format { header: Some(false), ..Format::default() }, ..none() };
    assert_reads(&bare, &[("0.5\n0.4\n", "column 1 | 0.5 | 0.4")]);
    let sum = "k,n\na,1\nb,2\ntotal,3\n";
    assert_reads(&Options { totals: Some(true), ..none() }, &[(sum, "k,n | 'a' 1 | 'b' 2")]);
    let kept = Options { totals: Some(false), ..none() };
    assert_reads(&kept, &[(sum, "k,n | 'a' 1 | 'b' 2 | 'total' 3")]);
    assert_reads(&none(), &[("k,n\na,1\nb,2\ntotal,7\n", "k,n | 'a' 1 | 'b' 2 | 'total' 7")]);
}

#[test]
fn a_second_header_with_other_names_is_refused() {
    for text in [
        "epoch,loss\n0,0.9\n1,0.1\nepoch,loss,val\n2,0.5,0.6\n3,0.4,0.5\n4,0.3,0.4\n",
        "model,acc\na,0.9\nmodel,acc,f1\nb,0.5,0.6\nc,0.4,0.5\nd,0.3,0.4\n",
        "epoch,loss,acc\n0,0.9,0.1\n1,0.8,0.2\nacc,loss,epoch\n0.3,0.7,2\n",
        "model,acc\na,0.9\nb,0.8\n\nmodel,time\na,12\nb,15\n",
        &format!("epoch,loss,acc\n{}epoch,acc,loss\n2,0.3,0.7\n", "1,0.8,0.2\n".repeat(500)),
    ] {
        let problem = facts("r.csv", text).err().unwrap();
        assert!(problem.message.contains("other columns than the one on line 1"), "{problem:?}");
    }
}

#[test]
fn a_first_row_that_is_like_the_others_needs_the_header_key() {
    let problem = facts("r.csv", "5.1,3.5,a\n4.9,3.0,a\n6.2,2.9,b\n").err().unwrap();
    assert!(problem.message.contains("the header or a row"), "{problem:?}");
}

#[test]
fn lists_of_words_under_one_name_need_their_delimiter() {
    let text = "genres\nAction|Comedy\nDrama|War\nCrime|Noir\n";
    assert!(facts("r.csv", text).err().unwrap().message.contains("is one column"));
    let format = Format { delimiter: Some(b','), ..Format::default() };
    let expected = "genres | 'Action|Comedy' | 'Drama|War' | 'Crime|Noir'";
    assert_reads(&Options { format, ..Options::default() }, &[(text, expected)]);
}

#[test]
fn a_total_is_never_counted_twice_wherever_it_stands() {
    for (text, sum) in [
        ("g,h,n\na,x,1\na,Total,1\nb,x,2\nb,y,3\nb,Total,5\n", 6.0),
        ("g,n\na,1\nb,2\nTotal (both),3\n", 3.0),
        ("g,n\nTotal,3\na,1\nb,2\n", 3.0),
        ("g,n\na,1\nb,2\nOverall,3\n", 3.0),
        ("g,n\na,1\nb,2\n,3\n", 3.0),
        ("g,h,n\na,x,1\na,y,2\na,Total,3\nb,x,4\nb,Total,4\nAll,,7\n", 7.0),
    ] {
        let numbers = |totals| {
            let options = Options { totals, ..Options::default() };
            facts_as("r.csv", text, &options).unwrap().rows().unwrap().numbers(Some("n"))
        };
        assert!(numbers(None).unwrap_err().message.contains("is the total of"), "{text}");
        assert_eq!(numbers(Some(true)).unwrap().iter().sum::<f64>(), sum, "{text}");
    }
    let category = "g,n\nSum,1\nSum,2\nSum,3\na,9\n";
    assert_reads(&Options::default(), &[(category, "g,n | 'Sum' 1 | 'Sum' 2 | 'Sum' 3 | 'a' 9")]);
}

#[test]
fn a_last_row_of_means_is_not_counted_among_the_others() {
    let accuracies = |last: &str, totals| {
        let (text, options) = (
            format!("m,acc\na,0.9\nb,0.5\nc,0.4\n{last}\n"),
            Options { totals, ..Options::default() },
        );
        facts_as("r.csv", text, &options).unwrap().rows().unwrap().numbers(Some("acc"))
    };
    for last in ["All,0.72", "Average,0.6", "mean,0.6\nstd,0.26"] {
        assert!(
            accuracies(last, None).unwrap_err().message.contains("may be a summary of"),
            "{last}"
        );
        assert_eq!(*accuracies(last, Some(true)).unwrap(), [0.9, 0.5, 0.4]);
    }
    assert_eq!(*accuracies("All,0.95", None).unwrap(), [0.9, 0.5, 0.4, 0.95]);
    assert_eq!(*accuracies("mean,0.81", None).unwrap(), [0.9, 0.5, 0.4, 0.81]);
}

#[test]
fn settings_keep_their_spelling() {
    assert_reads(
        &Options::default(),
        &[
            ("py\n3.9\n3.10\n3.11\n", "py | '3.9' | '3.10' | '3.11'"),
            ("python\n3.10\n3.11\n", "python | '3.10' | '3.11'"),
            ("loss\n1.5\n1.20\n0.9\n0.10\n", "loss | 1.5 | 1.2 | 0.9 | 0.1"),
            ("k,s\nsqrt,1\n1,2\n1.0,3\n", "k,s | 'sqrt' 1 | '1' 2 | '1.0' 3"),
        ],
    );
}

#[test]
fn a_long_column_is_judged_by_all_of_its_cells() {
    let rows: String = (0..100_000).map(|row| format!("{row},m{},{row}\n", row / 30_000)).collect();
    let rows = facts("r.csv", format!("a,m,b\n{rows}7,m0,007\n")).unwrap().rows().unwrap();
    assert!(
        rows.numbers(Some("a")).unwrap().iter().copied().eq((0..100_000).chain([7]).map(f64::from))
    );
    let models = rows.column("m").unwrap().groups().unwrap().codes;
    assert!(models.into_iter().eq((0..100_000).map(|row| row / 30_000).chain([0])));
    assert_eq!(spell(&rows.column("b").unwrap().get(5)), "'5'");
}

/// A column's cells, as they are written and as they are meant.
fn column(rows: usize) -> impl Strategy<Value = Vec<(String, String)>> {
    let number = prop::option::weighted(0.9, (-1e6..1e6f64, 0..4)).prop_map(|cell| match cell {
        Some((value, 0)) => (format!("\"{value}\""), value.to_string()),
        Some((value, 1)) => (format!("{value:e}"), value.to_string()),
        Some((value, _)) => (value.to_string(), value.to_string()),
        None => (String::new(), "_".to_owned()),
    });
    let text = "x[a-z,\"é ]{0,90}z".prop_map(|text| match text.contains([',', '"']) {
        true => (format!("\"{}\"", text.replace('"', "\"\"")), format!("'{text}'")),
        false => (text.clone(), format!("'{text}'")),
    });
    prop_oneof![3 => prop::collection::vec(number, rows), 1 => prop::collection::vec(text, rows)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_column_is_found_whatever_lies_before_it(columns in prop::collection::vec(column(11), 8..150), is_backwards: bool) {
        let header = Vec::from_iter((0..columns.len()).map(|at| format!("c{at}")));
        let line = |row: usize| Vec::from_iter(columns.iter().map(|cells| cells[row].0.as_str())).join(",");
        let text = format!("{}\n{}", header.join(","), Vec::from_iter((0..11).map(line)).join("\n"));
        let rows = facts("r.csv", text).unwrap().rows().unwrap();
        for turn in 0..columns.len() {
            let at = if is_backwards { columns.len() - 1 - turn } else { turn };
            let read = rows.column(&header[at]).unwrap();
            for (row, (_, meant)) in columns[at].iter().enumerate() {
                prop_assert_eq!(&spell(&read.get(row)), meant);
            }
        }
    }
}

#[test]
fn a_long_column_of_ids_reads_the_same_in_part_and_whole() {
    for (modulus, odd, expected) in [
        (2_000, "", "_"),
        (300, "NA", "_"),
        (2_000, "Na", "_"),
        (2_000, "17", "'17'"),
        (2_000, "\"a \"\"b\"\"\"", "'a \"b\"'"),
    ] {
        let id = |row: usize| {
            if row == 1_500 { odd.to_owned() } else { format!("run-{}", row % modulus) }
        };
        let text = (0..2_000)
            .fold("n,id\n".to_owned(), |text, row| text + &format!("{row},{}\n", id(row)));
        let rows = || facts("r.csv", &text).unwrap().rows().unwrap();
        let (part, whole) =
            (rows().pick(vec![7, 1_500]).column("id").unwrap(), rows().column("id").unwrap());
        for cells in [[part.get(0), part.get(1)], [whole.get(7), whole.get(1_500)]] {
            assert_eq!(cells.each_ref().map(spell), ["'run-7'", expected], "{odd}");
        }
    }
}
