//! xlsx workbooks, built here from their XML.

use std::io::{Cursor, Write};

use report::files::table::Format;
use report::perceptron::data::labelled::Reason;
use zip::write::SimpleFileOptions;

use crate::files::support::{assert_errors, by, facts, read, read_as, select, show, show_rows};

/// Style 1 is a date, and style 2 a percentage.
const STYLES: &str = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="10"/></cellXfs></styleSheet>"#;

fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: &str| {
        archive.start_file(path, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut listed, mut links) = (String::new(), String::new());
    for (name, rows) in sheets {
        let (rows, merged) = rows.split_at(rows.find("<mergeCells>").unwrap_or(rows.len()));
        let xml = format!(
            r#"<worksheet><dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData>{merged}</worksheet>"#
        );
        add(&format!("xl/worksheets/{name}.xml"), &xml);
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
    }
    let root = link("book", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/workbook.xml", &format!("<workbook><sheets>{listed}</sheets></workbook>"));
    add("xl/styles.xml", STYLES);
    archive.finish().unwrap().into_inner()
}

/// Rows from row 3 and column B. `'` starts text, `@` a date, `%` a share, `!` a boolean, `=` a formula and `#` an error.
fn sheet(rows: &[&[&str]]) -> String {
    let cell = |at: String, cell: &str| match cell.split_at(cell.len().min(1)) {
        ("", _) => String::new(),
        ("'", text) => format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        ("@", days) => format!(r#"<c r="{at}" s="1"><v>{days}</v></c>"#),
        ("%", share) => format!(r#"<c r="{at}" s="2"><v>{share}</v></c>"#),
        ("!", truth) => format!(r#"<c r="{at}" t="b"><v>{truth}</v></c>"#),
        ("=", formula) => format!(r#"<c r="{at}"><f>{formula}</f><v></v></c>"#),
        ("#", _) => format!(r#"<c r="{at}" t="e"><v>{cell}</v></c>"#),
        _ => format!(r#"<c r="{at}"><v>{cell}</v></c>"#),
    };
    let row = |(cells, row): (&&[&str], usize)| {
        let cells =
            cells.iter().zip('B'..).map(|(text, column)| cell(format!("{column}{row}"), text));
        format!(r#"<row r="{row}">{}</row>"#, cells.collect::<String>())
    };
    rows.iter().zip(3..).map(row).collect()
}

fn numbers(second: &str) -> String {
    sheet(&[&["'x", "'y"], &["1.5", "2"], &[second, "4"], &["5", "6"]])
}

#[test]
fn a_sheet_reads_as_its_export_would() {
    let data = sheet(&[
        &["'Field notes"],
        &["'x", "'day", "'ok", "'note"],
        &["0.10000000000000001", "@45322", "!1", "'a, \"b\""],
        &[],
        &["'2,5", "@45323.5", "!0"],
        &["#N/A", "@45324", "!1", "'c"],
        &["1.234", "@45325", "!1", "'d"],
    ]);
    let table = read(workbook(&[("About", sheet(&[&["'Read me"]])), ("Data", data)])).unwrap();
    assert_eq!(
        show(&table),
        "x,day,ok,note | 0.1 '2024-01-31' true 'a, \"b\"' | 2.5 '2024-02-01 12:00:00' false _ \
         | _ '2024-02-02' true 'c' | 1.234 '2024-02-03' true 'd'"
    );
    assert_eq!([0, 1].map(|row| table.lines[row]), [5, 7]);
}

fn merged(rows: &[&[&str]], ranges: &[&str]) -> Vec<u8> {
    let ranges: String = ranges.iter().map(|at| format!(r#"<mergeCell ref="{at}"/>"#)).collect();
    workbook(&[("One", format!("{}<mergeCells>{ranges}</mergeCells>", sheet(rows)))])
}

#[test]
fn a_merged_range_has_its_value_in_every_cell() {
    let rows: [&[&str]; 6] = [
        &["'Results"],
        &["'model", "'x", "'y"],
        &["'a", "1", "2"],
        &["", "3", ""],
        &["'b", "5", ""],
        &["", "", "8"],
    ];
    let book = merged(&rows, &["B3:D3", "B5:B6", "B7:B8", "C6:D6", "C7:C8"]);
    let filled = "model,x,y | 'a' 1 2 | 'a' 3 3 | 'b' 5 _ | 'b' 5 8";
    assert_eq!(show(&read(&book).unwrap()), filled);
    assert_eq!(show_rows(&facts("r.xlsx", &book).unwrap()), filled);
}

#[test]
fn merged_headings_name_the_columns_under_them() {
    let rows: [&[&str]; 4] =
        [&["'model", "'acc"], &["", "'mean", "'std"], &["'a", "0.8", "0.1"], &["'b", "0.6", "0.2"]];
    let book = merged(&rows, &["B3:B4", "C3:D3", "B9:XFD1048576"]);
    let shown = show_rows(&facts("r.xlsx", book).unwrap());
    assert_eq!(shown, "model,acc_mean,acc_std | 'a' 0.8 0.1 | 'b' 0.6 0.2");
}

#[test]
fn formulas_without_values_are_not_called_empty() {
    let rows = sheet(&[&["'x", "'twice", "'y"], &["1.5", "=B4*2", "0"], &["4", "=B5*2", "1"]]);
    let book = workbook(&[("One", rows)]);
    assert_eq!(
        select(&book, &by("y")).unwrap().reading.skipped_columns[0].reason,
        Reason::Uncomputed
    );
    assert!(select(&book, &by("twice")).unwrap_err().message.contains("no computed values"));
    assert_eq!(show_rows(&facts("r.xlsx", book).unwrap()), "x,twice,y | 1.5 ! 0 | 4 ! 1");
}

#[test]
fn a_sheet_is_chosen_by_name() {
    let book = workbook(&[("One", numbers("3")), ("Two", numbers("7"))]);
    let format = Format { sheet: Some("two".into()), ..Format::default() };
    assert_eq!(show(&read_as(book, &format).unwrap()), "x,y | 1.5 2 | 7 4 | 5 6");
}

#[test]
fn bad_workbooks_are_refused() {
    let two = workbook(&[("One", numbers("3")), ("Two", numbers("7"))]);
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let errors = [
        read(&two),
        read_as(&two, &Format { sheet: Some("Six".into()), ..Format::default() }),
        read(workbook(&[("One", numbers("#DIV/0!"))])),
        read(workbook(&[("One", numbers("3") + corner)])),
        read(workbook(&[("One", " ".repeat(17 << 20))])),
        read(workbook(&[("One", String::new())])),
        read(&two[..200]),
    ];
    assert_errors("table_workbooks", errors.map(Result::unwrap_err));
}

#[test]
fn a_part_that_understates_its_size_is_not_unpacked() {
    let mut book = workbook(&[("One", " ".repeat(1 << 20) + &numbers("3"))]);
    assert!(read(&book).is_ok());
    // The sheet is the first part. Its size is at these offsets in its two headers.
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let header = book.windows(4).position(|bytes| bytes == signature).unwrap();
        book[header + offset..][..4].copy_from_slice(&5000u32.to_le_bytes());
    }
    assert!(read(&book).unwrap_err().message.contains("larger than its declared"));
}

#[test]
fn a_column_shown_in_percent_holds_shares() {
    let rows = sheet(&[&["'rate", "'value"], &["%0.941", "%0.5"], &["%0.8", "120"]]);
    let list = facts("r.xlsx", workbook(&[("a", rows)])).unwrap().rows().unwrap();
    let [rate, mixed] = ["rate", "value"].map(|name| list.column(name).unwrap().get(0));
    assert_eq!(rate.as_f64(), Some(0.941));
    assert!(rate.averages_to_share() && !mixed.averages_to_share());
}
