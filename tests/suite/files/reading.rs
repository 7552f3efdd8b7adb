//! Delimited text, as people save it.

use report::files::table::Format;
use report::limits;

use crate::files::support::{assert_errors, by, line_of, read, read_as, select, show};

const CLEAN: &str = "x,y,label | 1.5 -2 'a' | 2.25 1200 'b' | 3 4 'a'";

#[test]
fn every_form_gives_the_clean_table() {
    let forms = [
        "x,y,label\n1.5,-2,a\n2.25,1200,b\n3,4,a\n",
        "x,y,label\r\n1.5,-2,a\r\n2.25,1200,b\r\n3,4,a",
        "x,y,label\r1.5,-2,a\r2.25,1200,b\r3,4,a\r\u{1a}",
        "\u{feff}x\ty\tlabel\n1.5\t-2\ta\n2.25\t1200\tb\n3\t4\ta\n",
        "x|y|label\n1.5|-2|a\n2.25|1200|b\n3|4|a\n",
        "x;y;label\n1,5;-2;a\n2,25;1.200;b\n3;4;a\n",
        "x;y;label\n1,5;\u{2212}2;a\n2,25;1\u{a0}200;b\n3;4;a\n",
        "x,y,label\n\"1,5\",-2,a\n\"2,25\",1200,b\n3,4,a\n",
        "x,y,label\n1.5,(2),a\n2.25,\"1,200\",b\n+3.,4e0,a\n",
        "sep=:\nx:y:label\n1.5:-2:a\n2.25:1200:b\n3:4:a\n",
        "\"x\",\"y\",\"label\"\n\"1.5\",\"-2\",\"a\"\n\"2.25\",\"1200\",\"b\"\n\"3\",\"4\",\"a\"\n",
        " x , y , label \n 1.5 , -2 , \"a\" \n2.25,1200,b\u{a0}\n3,4,a\n",
        "# x y label\n  1.5   -2 a\n2.25 1200 b\n3 4 a\n",
        "Results, run two\n\nx,y,label\n1.5,-2,a\n\n,,\n2.25,1200,b\n  \n3,4,a\n,,\n",
        "Exported by,Ann,\nRows,3,\nx,y,label\n1.5,-2,a\n2.25,1200,b\n3,4,a\n",
        "size,size,\nx,y,label\n(mm),(g),\n1.5,-2,a\n2.25,1200,b\n3,4,a\nTotal,1202,\n",
        ",,,,\n,x,y,label,\n,1.5,-2,a,\n,2.25,1200,b,\n,3,4,a,\n",
        "x,y,label\n1.5,-2,a,\n2.25,1200,b,\n3,4,a,\n",
        "x,y,label,\n1.5,-2,a\n2.25,1200,b\n3,4,a\n",
        "# made, with, care\nx,y,label\n1.5,-2,a\n# later\n2.25,1200,b\n3,4,a\n\nSource: us, 2020\n",
        "| x | y | label |\n|---|--:|---|\n| 1.5 | -2 | a |\n| 2.25 | 1200 | b |\n| 3 | 4 | a |\n",
        "```csv\nx,y,label\n1.5,-2,a\n2.25,1200,b\n3,4,a\n```\n",
        "x,y,label\n$1.50,-2 g,a\n$2.25,1200 g,b\n$3,4 g,a\n",
        "x,y,label\n150%,-2,a\n225%,1200,b\n300 %,4,a\n",
    ];
    for form in forms {
        assert_eq!(read(form).map(|table| show(&table)), Ok(CLEAN.to_owned()), "{form}");
    }
}

#[test]
fn encodings_give_the_same_text() {
    let text = "größe,städte\n1.5,Köln\n2,Düsseldorf\n";
    let wide = |order: fn(u16) -> [u8; 2]| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(order).collect()
    };
    let western: Vec<u8> = text.chars().map(|character| character as u8).collect();
    for bytes in [western, wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(show(&read(bytes).unwrap()), "größe,städte | 1.5 'Köln' | 2 'Düsseldorf'");
    }
}

#[test]
fn a_lone_symbol_is_western_and_a_language_is_still_detected() {
    let encode = |name, text| report::files::encoding(name).unwrap().encode(text).0.into_owned();
    let cases = [
        ("cp1252", "price (£)"),
        ("cp1252", "size (µm)"),
        ("latin-1", "°C"),
        ("cp1252", "café (£)"),
        ("windows-1250", "Łódź średnia długość"),
        ("windows-1251", "средняя температура воздуха"),
        ("shift_jis", "平均の気温と湿度"),
    ];
    for (encoding, name) in cases {
        let text = format!("{name},y\n1.5,2\n");
        let bytes = report::files::encoding(encoding).unwrap().encode(&text).0.into_owned();
        assert_eq!(read(bytes).unwrap().names[0], name);
    }
    let given = |name| Format { encoding: report::files::encoding(name), ..Format::default() };
    let polish = encode("windows-1250", "Ł,y\n1.5,2\n");
    assert_eq!(read_as(&polish, &given("windows-1250")).unwrap().names[0], "Ł");
    assert_eq!(read_as(&polish, &given("utf-8")).unwrap_err().message, "t.csv is not in UTF-8");
}

#[test]
fn headers_are_found_or_done_without() {
    let cases = [
        ("1.5,2,a\n3,4,b\n", "column 1,column 2,column 3", 2),
        ("A title\n0,0,0\n0,1,1\n1,0,1\n", "column 1,column 2,column 3", 3),
        ("NA,NA,c\n1,2,b\n3,4,a\n", "column 1,column 2,column 3", 3),
        ("1,,,,a\n1,2,3,4,b\n2,3,4,5,a\n", "column 1,column 2,column 3,column 4,column 5", 3),
        ("1,5;2,5\n3,5;4,5\n", "column 1,column 2", 2),
        ("red,big\nblue,small\nred,big\nred,small\nblue,big\n", "column 1,column 2", 5),
        ("colour,size\nred,big\nblue,small\n", "colour,size", 2),
        ("0,1,2\n0.5,1.5,0\n2.5,1,1\n", "0,1,2", 2),
        (",0,1\n0,0.5,1\n1,2.5,0\n", "column 1,0,1", 2),
        ("2019,2020,label\n5,7,a\n2,1,b\n3,3,a\n4,4,b\n", "2019,2020,label", 4),
        ("\"x\",\"y\"\n\"1\",1.5,2\n\"2\",2.5,3\n\"3\",1,1\n", "column 1,x,y", 3),
        ("x,x,y\n1,2,3\n", "x (column 1),x (column 2),y", 1),
        ("x,spam,y\n1,spam,2\n3,ham,4\n", "x,spam,y", 2),
        ("0.5,1.0,class\n0.1,0.3,good\n0.2,0.9,good\n0.9,0.2,bad\n", "0.5,1.0,class", 3),
        ("400.5,410.5,kind\n0.1,0.3,a\n0.2,0.9,a\n0.9,0.2,b\n1,2,b\n", "400.5,410.5,kind", 4),
        ("model,0.1,0.01\nbase,0.5,0.7\nbig,0.9,0.1\n", "model,0.1,0.01", 2),
        ("Model A,0.1,0.01\nModel B,0.5,0.7\n", "column 1,column 2,column 3", 2),
        ("0,1,yes\n0,0,no\n1,0,no\n1,1,no\n", "column 1,column 2,column 3", 4),
        ("loss\n0.5\n0.25\n", "loss", 2),
        ("name,x\nfoo,1\n\nbar,n/a\nbaz,3\n", "name,x", 3),
    ];
    for (text, columns, rows) in cases {
        let table = read(text).unwrap_or_else(|error| panic!("{text}{}", error.render(false)));
        assert_eq!((table.names.join(","), table.rows.len()), (columns.to_owned(), rows), "{text}");
    }
}

#[test]
fn a_doubtful_first_line_stops_unless_it_names_the_label() {
    let rows = "2,3,dog\n5,1,dog\n6,2,bird\n1,1,bird\n2,2,dog\n";
    for first in ["1,2,pet", "7,9,pet", "0.5,0.25,pet"] {
        let text = format!("{first}\n{rows}");
        let hint = select(&text, &by("3")).unwrap_err().hint.unwrap();
        assert!(hint.contains("`header = true`"), "{hint}");
        assert_eq!(select(&text, &by("pet")).unwrap().rows.len(), 5);
    }
}

#[test]
fn a_title_may_hold_commas() {
    let clean = "a,b,y\n1.5,2,0\n2.5,7,0\n7.5,1,1\n8.5,4,1\n";
    for title in [
        "Survey, spring 2020\n",
        "Survey, spring 2020\n\n",
        "Survey, spring, wave two\n",
        "Trial results\nExported,2020-01-01\n",
        "Trial results,,\nExported,2020-01-01,\n",
        "Source: lab, Paris, 2020\n",
    ] {
        let table = read(format!("{title}{clean}")).unwrap();
        assert_eq!(show(&table), show(&read(clean).unwrap()), "{title}");
    }
}

#[test]
fn cells_have_their_columns_types() {
    let text = "name,size,ok,score\n\"say \"\"hi\"\"\",7B,TRUE,NA\n\"Big\" Jim,007,false,?\n\"a,\nb\",13B,,0.5\n";
    assert_eq!(
        show(&read(text).unwrap()),
        "name,size,ok,score | 'say \"hi\"' '7B' true _ | '\"Big\" Jim' '007' false _ | 'a,\nb' '13B' _ 0.5"
    );
}

#[test]
fn lines_are_true_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "Title\n\nx,note\n1,\"two\nlines\"\n\n2,b\n3,c\n".replace('\n', end);
        let table = read(&text).unwrap();
        assert_eq!([0, 1, 2].map(|row| table.lines[row]), [4, 7, 8]);
        assert_eq!(line_of(&read(text.replace('3', "3x")).unwrap_err()), Some(8));
    }
}

#[test]
fn a_long_file_keeps_its_lines_where_a_cut_falls_within_quotes() {
    let note = format!("\"{}\"", "some, words\n".repeat(9));
    let text: String = (0..40_000).map(|row| format!("{row},{note},a\n")).collect();
    let table = read(format!("x,note,label\n{text}")).unwrap();
    assert!((0..table.rows.len()).map(|row| table.lines[row]).eq((2..400_002).step_by(10)));
    assert_eq!(line_of(&read(format!("x,note,label\n{text}1,2\n")).unwrap_err()), Some(400_002));
}

#[test]
fn settings_settle_what_is_ambiguous() {
    let with = |text, format| show(&read_as(text, &format).unwrap());
    let decimal = |mark| Format { decimal: Some(mark), ..Format::default() };
    let header = |given| Format { header: Some(given), ..Format::default() };
    assert_eq!(with("x;y\n1,234;a\n", decimal(b',')), "x,y | 1.234 'a'");
    assert_eq!(with("x;y\n1,234;a\n", decimal(b'.')), "x,y | 1234 'a'");
    assert_eq!(with("0,1\n5,3\n", header(true)), "0,1 | 5 3");
    assert_eq!(with("0,1\n5,3\n", header(false)), "column 1,column 2 | 0 1 | 5 3");
    let tilde = Format { delimiter: Some(b'~'), ..Format::default() };
    assert_eq!(with("x~y\n1.5~2\n", tilde), "x,y | 1.5 2");
}

#[test]
fn bad_content_is_reported_at_its_place() {
    let texts = [
        "x,label\noops,a\n2.5,b\n3,a\n",
        "x,label\n1.5,a\n#DIV/0!,b\n",
        "x,label\n1,a\n\n12 kg,b\n3,a\n",
        "x,label\n1,a\n-inf,b\n",
        "x,label\n1,a\n1e999,b\n",
        "x,label\n5%,a\n7%,b\n0.5,a\n",
        "x;label\n1.5;a\n2.5;b\n3,5;a\n",
        "x;label\n1,234;a\n2,500;b\n",
        "x;label\n1.234;a\n2.500;b\n",
        "1.5,abc,3,0\n2,3,4,1\n1,2,3,0\n",
        "x,y,label\n1,2,a\n3,b\n4,5,a\n",
        "x,y,label\n1,2,a\n3,2,7,b\n",
        "x,y,label\n1,2,a\n3,2,b\n4\n",
        "1,a\n3,2,b\n4,5,a\n",
        "x,label\n1,2,3,a\n3,2,4,b\n4,5,6,a\n",
        "x,note,label\n1,\"foo,a\n2,bar,b\n3,\"baz\",a\n",
        "x,note,label\n1,\"foo,a\n2,bar,b\n3,baz\",a\n4,q,b\n",
        "x,label\n",
        "",
        "\0\u{1}\u{2}\0\0\u{3}",
    ];
    assert_errors("table_content", texts.map(|text| read(text).expect_err(text)));
}

#[test]
fn too_wide_a_table_names_the_limit() {
    let error = read("1,".repeat(limits::COLUMNS) + "1\n").unwrap_err();
    assert_eq!(error.message, "t.csv is over the limit of 20,000 columns");
}
