//! `report data`.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::Outcome;
use crate::files::table::{ColumnRef, Format};
use crate::files::{self, settings};
use crate::page::manifest::InputChange;
use crate::perceptron::data::labelled::Selection;
use crate::perceptron::diagnosis::{self, Request};
use crate::project::Project;
use crate::{site, text};

pub const EXAMPLES: &str = "\
Examples:
  report data penguins.csv --label species
  report data penguins.csv --label species --positive Chinstrap --negative Adelie
  report data survey.xlsx --sheet 2024 --label outcome --features age,income,region
  report data sonar.csv --label 61 --out pages";

#[derive(clap::Args)]
pub struct Args {
    /// The table: CSV, TSV or xlsx
    file: PathBuf,
    /// The column of classes: its name, or its number from 1
    #[arg(long, value_name = "COL", allow_hyphen_values = true)]
    label: String,
    #[command(flatten)]
    table: TableArgs,
    /// The folder for STEM.html and STEM.json
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

/// How to read a table. Each flag is the key of the same name in `[data.X]`.
#[derive(clap::Args)]
#[group(requires = "label")]
pub struct TableArgs {
    /// The positive class [default: the later of two, or each of more in turn]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    positive: Option<String>,
    /// The negative class [default: all the rest]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    negative: Option<String>,
    /// The columns to use; text is one-hot encoded [default: numbers and categories]
    #[arg(long, value_name = "A,B")]
    features: Vec<String>,
    /// Whether the first row names the columns [default: inferred]
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The character between cells, or `tab` [default: inferred]
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,
    /// The decimal mark, `.` or `,` [default: inferred]
    #[arg(long, value_name = "CHAR", value_parser = decimal)]
    decimal: Option<u8>,
    /// The encoding of a text file, such as `windows-1252` [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl TableArgs {
    pub fn request(self, file: PathBuf, label: String) -> Request {
        let Self { positive, negative, features, header, sheet, delimiter, decimal, encoding } =
            self;
        let features =
            (!features.is_empty()).then(|| features.into_iter().map(ColumnRef::Name).collect());
        Request {
            file,
            format: Format { header, sheet, delimiter, decimal, encoding },
            selection: Selection {
                label: ColumnRef::Name(label),
                positive,
                negative,
                features,
                categorical: true,
            },
        }
    }
}

fn delimiter(given: &str) -> Result<u8, &'static str> {
    settings::delimiter_byte(given).ok_or("give `tab`, or one ASCII character such as ';' or '|'")
}

fn encoding(given: &str) -> Result<&'static Encoding, &'static str> {
    files::encoding(given).ok_or("give a name such as `utf-8`, `windows-1252` or `shift_jis`")
}

fn decimal(given: &str) -> Result<u8, &'static str> {
    match *given.as_bytes() {
        [mark @ (b'.' | b',')] => Ok(mark),
        _ => Err("give `.` or `,`"),
    }
}

pub fn run(project: &Project, args: Args) -> Outcome {
    let request = args.table.request(args.file, args.label);
    let (page, mut lines) = diagnosis::diagnose(project, &request)?;
    let built = site::write_page(project, &page, &args.out)?;
    let mut changes = built.written.iter().flat_map(|page| &page.changes);
    if request.origin(project).is_none()
        && changes.any(|change| matches!(change, InputChange::Changed(_)))
    {
        let table = &page.manifest.source;
        lines.push(format!(
            "replaced: the page of an earlier {table}, whose contents were different"
        ));
    }
    let path = args.out.join(format!("{}.html", page.name));
    lines.push(format!("page: {}", path.strip_prefix(".").unwrap_or(&path).display()));
    Ok(lines.iter().map(|line| text::printable(line) + "\n").collect())
}
