//! `report new`.

mod experiment;

use std::path::PathBuf;

use super::Outcome;
use super::data::TableArgs;
use crate::perceptron::diagnosis;
use crate::project::Project;
use crate::site::NewWriteUp;
use crate::text;

pub const EXAMPLES: &str = "\
Examples:
  report new study --step
  report new perceptron
  report new penguins --data ../penguins.csv --label species";

#[derive(clap::Args)]
pub struct Args {
    /// The write-up becomes templates/NAME.md
    name: String,
    /// Start an experiment of your own: a Python script, and a step in report.toml that runs it
    #[arg(long, conflicts_with = "data")]
    step: bool,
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
    const BUILD: &str = "run `report` to build it, or `report serve` to preview it";
    let wrote = |paths: Vec<String>| paths.iter().map(|path| format!("wrote {path}")).collect();
    let request = args.data.zip(args.label).map(|(file, label)| args.table.request(file, label));
    let (mut lines, next): (Vec<String>, _) = match request {
        Some(request) => (wrote(diagnosis::create(project, &args.name, &request)?), BUILD),
        None if args.step => (
            experiment::create(project, &args.name)?,
            "run `report run` to make the results and build the page",
        ),
        None => {
            let mut write_up = NewWriteUp::named(project, &args.name)?;
            write_up.write(include_str!("perceptron.md"))?;
            let mut lines: Vec<String> = wrote(write_up.keep());
            lines.push("it trains a perceptron; `--step` starts from a script of your own".into());
            (lines, BUILD)
        }
    };
    lines.push(next.to_owned());
    Ok(lines.iter().map(|line| text::printable(line) + "\n").collect())
}
