//! `report new`.

use std::path::PathBuf;

use super::Outcome;
use super::data::TableArgs;
use crate::perceptron::diagnosis;
use crate::project::Project;
use crate::site::NewWriteUp;
use crate::text;

pub const EXAMPLES: &str = "\
Examples:
  report new study
  report new penguins --data ../penguins.csv --label species";

#[derive(clap::Args)]
pub struct Args {
    /// The write-up becomes templates/NAME.md
    name: String,
    /// Start from the diagnosis of this table. One outside the project is copied to data/
    #[arg(long, value_name = "FILE", requires = "label")]
    data: Option<PathBuf>,
    /// The table's column of classes: its name, or its number from 1
    #[arg(long, value_name = "COL", requires = "data", allow_hyphen_values = true)]
    label: Option<String>,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(project: &Project, args: Args) -> Outcome {
    let request = args.data.zip(args.label).map(|(file, label)| args.table.request(file, label));
    let written = match request {
        Some(request) => diagnosis::create(project, &args.name, &request)?,
        None => {
            let mut write_up = NewWriteUp::named(project, &args.name)?;
            write_up.write(include_str!("first.md"))?;
            write_up.keep()
        }
    };
    let lines = written.iter().map(|path| format!("wrote {}\n", text::printable(path)));
    Ok(lines.collect::<String>() + "run `report` to build it, or `report serve` to preview it\n")
}
