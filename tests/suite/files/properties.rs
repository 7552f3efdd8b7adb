//! Random tables in random dress: read right, or refused at the right line, and never a panic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::files::table::Format;

use crate::files::support::{Cell, by, facts, line_of, read, read_as, select, spell};

#[derive(Clone, Debug)]
struct Dress {
    delimiter: &'static str,
    line_end: &'static str,
    title: &'static str,
    header: bool,
    quoted: bool,
    decimal_comma: bool,
    labels: [&'static str; 2],
}

fn dress() -> impl Strategy<Value = Dress> {
    let one_of = |choices: &[&'static str]| prop::sample::select(choices.to_vec());
    let labels = prop::sample::select(vec![["0", "1"], ["no", "yes"]]);
    let texts = (
        one_of(&[",", ";", "\t", "|"]),
        one_of(&["\n", "\r\n", "\r"]),
        one_of(&["", "A title\n\n", "# one, two; three\n"]),
    );
    (texts, any::<[bool; 3]>(), labels).prop_map(
        |((delimiter, line_end, title), [header, quoted, comma], labels)| {
            let decimal_comma = comma && (quoted || delimiter != ",");
            Dress { delimiter, line_end, title, header, quoted, decimal_comma, labels }
        },
    )
}

/// Hundredths, so that no number looks like thousands.
fn values() -> impl Strategy<Value = Vec<Vec<f64>>> {
    let value = (-99_999..99_999).prop_map(|hundredths| f64::from(hundredths) / 100.0);
    (1..5usize).prop_flat_map(move |width| {
        prop::collection::vec(prop::collection::vec(value.clone(), width), 4..12)
    })
}

/// Digits of any length, and decimals that lie within a hair of halfway between two floats.
fn numeral() -> impl Strategy<Value = String> {
    let near_tie = (1e-3..1e3f64, 14..20usize).prop_map(|(value, places)| {
        let scaled =
            |value: f64| format!("{value:.places$}").replace('.', "").parse::<u128>().unwrap();
        let digits = format!("{:0>21}", scaled(value).midpoint(scaled(value.next_up())));
        let (whole, fraction) = digits.split_at(digits.len() - places);
        format!("{}.{fraction}", whole.parse::<u32>().unwrap())
    });
    prop_oneof![
        "-?[0-9]{1,9}(\\.[0-9]{0,22})?",
        "-?[0-9]{1,22}(\\.[0-9]{1,30})?(e-?[0-9]{1,2})?",
        "-?[0-9](\\.[0-9]{1,18})?[eE][-+]([0-3][0-9]|[12][0-9]{2})",
        near_tie
    ]
}

impl Dress {
    fn cells(&self, values: &[Vec<f64>]) -> Vec<Vec<String>> {
        let mark = if self.decimal_comma { "," } else { "." };
        let row = |(at, row): (usize, &Vec<f64>)| {
            let numbers = row.iter().map(|value| format!("{value:.2}").replace('.', mark));
            numbers.chain([self.labels[at % 2].to_owned()]).collect()
        };
        values.iter().enumerate().map(row).collect()
    }

    fn write(&self, width: usize, rows: &[Vec<String>]) -> String {
        let names: Vec<String> = (0..=width).map(|column| format!("c{column}")).collect();
        let quote = if self.quoted { "\"" } else { "" };
        let line = |cells: &Vec<String>| {
            format!("{quote}{}{quote}\n", cells.join(&format!("{quote}{}{quote}", self.delimiter)))
        };
        let lines: String =
            self.header.then_some(&names).into_iter().chain(rows).map(line).collect();
        (self.title.to_owned() + &lines).replace('\n', self.line_end)
    }

    fn line(&self, row: usize) -> usize {
        self.title.lines().count() + usize::from(self.header) + row + 1
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn dress_changes_no_value(values in values(), dress in dress()) {
        let table = read(dress.write(values[0].len(), &dress.cells(&values))).unwrap();
        prop_assert_eq!(table.rows.len(), values.len());
        for (row, values) in values.iter().enumerate() {
            prop_assert_eq!(table.lines[row] as usize, dress.line(row));
            for (column, &value) in values.iter().enumerate() {
                prop_assert_eq!(&table.rows[row][column], &Cell::Number(value));
            }
        }
    }

    #[test]
    fn one_fault_is_reported_on_its_line(values in values(), dress in dress(), at in any::<[prop::sample::Index; 2]>(), fault in 0..4) {
        let (width, mut cells) = (values[0].len(), dress.cells(&values));
        let (row, column) = (at[0].index(values.len()), at[1].index(width));
        match fault {
            0 => cells[row][column] = "oops".into(),
            1 => cells[row][column] = "inf".into(),
            2 => cells[row].insert(column, "7".into()),
            _ => drop(cells[row].remove(width)),
        }
        let text = dress.write(width, &cells);
        prop_assert_eq!(read(&text).map(drop).map_err(|error| line_of(&error)), Err(Some(dress.line(row))), "{}", text);
    }

    #[test]
    fn floats_are_rounded_as_the_standard_library_rounds_them(texts in prop::collection::vec(numeral(), 40)) {
        for mark in [b'.', b','] {
            let file = texts.join(";a\n").replace('.', &char::from(mark).to_string()) + ";a\n";
            let format = Format { header: Some(false), delimiter: Some(b';'), decimal: Some(mark), ..Format::default() };
            let table = read_as(file, &format).unwrap();
            for (row, text) in texts.iter().enumerate() {
                prop_assert_eq!(&table.rows[row][0], &Cell::Number(text.parse().unwrap()), "{}", text);
            }
        }
    }

    #[test]
    fn a_column_of_one_format_is_rounded_alike(
        values in prop::collection::vec(-1e3..1e3f64, 40),
        places in 0..21usize,
        power in prop::option::of(-30..30),
    ) {
        let exponent = power.map_or(String::new(), |power: i32| format!("e{power:+03}"));
        let texts: Vec<_> = values.iter().map(|value| format!("{value:.places$}{exponent}")).collect();
        let table = read(format!("x,y\n{},a\n", texts.join(",a\n"))).unwrap();
        for (row, text) in texts.iter().enumerate() {
            prop_assert_eq!(&table.rows[row][0], &Cell::Number(text.parse().unwrap()), "{}", text);
        }
    }

    #[test]
    fn scraps_never_panic(scraps in prop::collection::vec("[,;\n\n]|[\"\t\r #%$.(){}\\[\\]é−-]|[0-9]{1,3}|a|id|NA|inf|Total|sep=|\u{feff}", 0..60)) {
        let text = scraps.concat();
        if let Ok(data) = select(&text, &by("2")) {
            prop_assert!(data.rows.values().iter().all(|value| value.is_finite()));
            prop_assert_eq!(data.rows.written(0).len(), data.feature_names.len());
        }
        let others = ["r.csv", "r.json", "r.jsonl", "r.yaml", "r.toml"].map(|path| facts(path, &text).map(|fact| spell(&fact)).err());
        for error in others.into_iter().chain([read(&text).err()]).flatten() {
            prop_assert!(error.render(false).starts_with("error: "));
        }
    }
}
