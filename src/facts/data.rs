//! `data.X`.

use std::sync::{Arc, OnceLock};

use super::value::{About, Field, Known};
use super::{Fact, Subject, is_few};
use crate::data::table::{Format, Labelled, Reading};
use crate::data::{DataSet, HoldOut, Origin, Recipe, Rows};
use crate::diagnostic::Result;
use crate::geometry::{self, Line, Margin, Separability};

pub struct DataFacts {
    pub recipe: Recipe,
    pub set: Arc<DataSet>,
    pub reading: Option<Reading>,
    /// A file's rows before the split, kept only for a sweep to split again.
    pub(super) loaded: Option<Labelled>,
    separability: OnceLock<Separability>,
    margin: OnceLock<Option<Margin>>,
    widest: OnceLock<Option<Margin>>,
}

const NOT_SET: &str = "this data set has no such setting";
const NO_MARGIN: &str =
    "only separable rows have a margin, and none could be established for these";

impl DataFacts {
    pub(super) fn new(recipe: &Recipe, loaded: Option<Labelled>, is_swept: bool) -> Result<Self> {
        Ok(Self {
            set: Arc::new(DataSet::build(recipe, recipe.seed, loaded.as_ref())?),
            recipe: recipe.clone(),
            reading: loaded.as_ref().map(|loaded| loaded.reading.clone()),
            loaded: loaded.filter(|_| is_swept),
            separability: OnceLock::new(),
            margin: OnceLock::new(),
            widest: OnceLock::new(),
        })
    }

    pub fn separability(&self) -> &Separability {
        self.separability.get_or_init(|| geometry::separability(&self.set.train))
    }

    fn separator(&self) -> Option<&Line> {
        if let Separability::Separable(line) = self.separability() { Some(line) } else { None }
    }

    /// The convergence theorem's margin.
    pub fn margin(&self) -> Option<f64> {
        self.margin
            .get_or_init(|| geometry::margin(&self.set.train, self.separator()?))
            .as_ref()
            .map(|found| found.margin)
    }

    pub fn widest(&self) -> Option<&Margin> {
        self.widest
            .get_or_init(|| geometry::widest_line(&self.set.train, self.separator()?))
            .as_ref()
    }

    pub fn mistake_bound(&self) -> Option<f64> {
        let ratio = geometry::radius(&self.set.train) / self.margin()?;
        Some(ratio * ratio).filter(|bound| bound.is_finite())
    }

    pub fn held_out_rows(&self) -> usize {
        self.set.held_out.as_ref().map_or(0, |rows| rows.len())
    }

    /// The values in the training rows.
    pub(super) fn size(&self) -> usize {
        self.set.train.values().len()
    }

    /// Rows of each class, training and held out together, negative first.
    pub fn class_rows(&self) -> [usize; 2] {
        let labels = || {
            self.set
                .train
                .labels()
                .iter()
                .chain(self.set.held_out.iter().flat_map(|rows| rows.labels()))
        };
        [false, true].map(|class| labels().filter(|&&label| label == class).count())
    }

    /// A line's facts, with any others that belong beside them.
    pub(super) fn weights(&self, line: &Line, others: Vec<(&'static str, Fact)>) -> Fact {
        // Every digit of such a line is one that was verified.
        let whole = |value: f64| Fact::Weight(value + 0.0, Arc::new(move || value));
        let own = vec![
            ("weights", Fact::list(line.weights.iter().copied().map(whole))),
            ("bias", whole(line.bias)),
        ];
        About(
            [own, others].concat(),
            Subject::Weights(line.clone(), self.set.feature_names.clone()),
        )
        .into()
    }

    fn certificate(&self) -> Fact {
        match self.separability() {
            Separability::Separable(line) => {
                let lacked = ["rows", "coefficients", "fractions", "point", "lines"];
                self.weights(
                    line,
                    lacked
                        .map(|name| {
                            (
                                name,
                                Fact::absent(
                                    "the rows are separable, so the certificate is a line",
                                ),
                            )
                        })
                        .into(),
                )
            }
            Separability::Inseparable(overlap) => {
                let lines: Option<Vec<_>> = overlap
                    .rows
                    .iter()
                    .map(|&row| self.set.train.line(row).map(u64::from))
                    .collect();
                let no_line = Fact::absent(
                    "the rows are inseparable, so the certificate is a point in both classes",
                );
                Fact::record([
                    ("rows", Fact::row_numbers(&overlap.rows)),
                    ("coefficients", overlap.coefficients[..].into()),
                    (
                        "fractions",
                        Fact::list(
                            overlap
                                .fractions
                                .iter()
                                .map(|fraction| Fact::from(&fraction.to_string())),
                        ),
                    ),
                    ("point", overlap.point[..].into()),
                    ("lines", Fact::or_absent(lines.map(Fact::list), "the rows came from no file")),
                    ("weights", no_line.clone()),
                    ("bias", no_line),
                ])
            }
            Separability::Undecided => Fact::absent("separability is undecided"),
        }
    }

    fn read(&self, fact: impl Fn(&Reading) -> Fact, otherwise: Fact) -> Result<Fact> {
        Ok(self.reading.as_ref().map_or(otherwise, fact))
    }

    fn format(&self, setting: impl Fn(&Format) -> Option<Fact>) -> Result<Fact> {
        let format =
            if let Origin::File { format, .. } = &self.recipe.origin { Some(format) } else { None };
        Ok(Fact::or_absent(format.and_then(setting), NOT_SET))
    }

    fn origin(&self, setting: impl Fn(&Origin) -> Option<Fact>) -> Result<Fact> {
        Ok(Fact::or_absent(setting(&self.recipe.origin), NOT_SET))
    }
}

fn points(rows: &Arc<Rows>) -> Fact {
    let rows = Arc::clone(rows);
    Fact::lazy_list(rows.len(), move |row| {
        Ok(Fact::record([
            ("x", rows.x(row).into()),
            ("label", usize::from(rows.labels()[row]).into()),
        ]))
    })
}

fn character(byte: u8) -> Fact {
    Fact::from(&char::from(byte).to_string())
}

fn no_items() -> Fact {
    Fact::list::<Fact>([])
}

impl Known for DataFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("rows", |data| Ok((data.set.train.len() + data.held_out_rows()).into())),
        ("train_rows", |data| Ok(data.set.train.len().into())),
        ("held_out_rows", |data| Ok(data.held_out_rows().into())),
        ("dropped_rows", |data| data.read(|reading| reading.dropped_rows.into(), Fact::Integer(0))),
        ("flipped_rows", |data| Ok(data.set.flipped.len().into())),
        ("flipped", |data| Ok(Fact::row_numbers(&data.set.flipped))),
        ("features", |data| Ok(Fact::list(&data.set.feature_names))),
        ("classes", |data| Ok(Fact::list(&data.set.class_names))),
        ("class_rows", |data| Ok(Fact::list(data.class_rows()))),
        ("skipped_columns", |data| {
            data.read(
                |reading| Fact::list(reading.skipped_columns.iter().map(|column| &column.name)),
                no_items(),
            )
        }),
        ("skipped", |data| {
            let column = |column: &crate::data::table::Skipped| {
                Fact::record([
                    ("name", (&column.name).into()),
                    ("reason", column.reason.phrase().into()),
                ])
            };
            data.read(|reading| Fact::list(reading.skipped_columns.iter().map(column)), no_items())
        }),
        ("giveaways", |data| data.read(|reading| Fact::list(&reading.giveaways), no_items())),
        ("train", |data| Ok(points(&data.set.train))),
        ("held_out", |data| {
            Ok(Fact::or_absent(
                data.set.held_out.as_ref().map(points),
                "the data set has no `hold_out`",
            ))
        }),
        ("separability", |data| {
            let word = match data.separability() {
                Separability::Separable(_) => "separable",
                Separability::Inseparable(_) => "inseparable",
                Separability::Undecided => "undecided",
            };
            Ok(Fact::Word(word, vec!["separable", "inseparable", "undecided"]))
        }),
        ("certificate", |data| Ok(data.certificate())),
        ("radius", |data| {
            Ok(Fact::or_absent(
                Some(geometry::radius(&data.set.train)).filter(|radius| radius.is_finite()),
                "it overflows",
            ))
        }),
        ("margin", |data| Ok(Fact::or_absent(data.margin(), NO_MARGIN))),
        ("mistake_bound", |data| Ok(Fact::or_absent(data.mistake_bound(), NO_MARGIN))),
        ("widest", |data| {
            let widest = |Margin { margin, line }: &Margin| {
                let own = vec![
                    ("weights", line.weights[..].into()),
                    ("bias", line.bias.into()),
                    ("margin", (*margin).into()),
                ];
                let boundary = ("boundary", super::line::boundary(line, line.slope_intercept()));
                About(
                    [own, vec![boundary]].concat(),
                    Subject::Weights(line.clone(), data.set.feature_names.clone()),
                )
            };
            Ok(Fact::or_absent(data.widest().map(widest), NO_MARGIN))
        }),
        ("generate", |data| {
            data.origin(|origin| {
                let kinds = vec!["two-lines", "blobs"];
                let position = [
                    matches!(origin, Origin::TwoLines { .. }),
                    matches!(origin, Origin::Blobs { .. }),
                ]
                .iter()
                .position(|is| *is)?;
                Some(Fact::Word(kinds[position], kinds))
            })
        }),
        ("points", |data| {
            data.origin(|origin| {
                if let Origin::TwoLines { points } | Origin::Blobs { points, .. } = origin {
                    Some((*points).into())
                } else {
                    None
                }
            })
        }),
        ("gap", |data| {
            data.origin(|origin| {
                if let Origin::Blobs { gap, .. } = origin { Some((*gap).into()) } else { None }
            })
        }),
        ("gate", |data| {
            data.origin(|origin| {
                if let Origin::Gate(gate) = origin { Some(Fact::word(*gate)) } else { None }
            })
        }),
        ("file", |data| {
            data.origin(|origin| {
                if let Origin::File { path, .. } = origin { Some(path.into()) } else { None }
            })
        }),
        ("label", |data| data.read(|reading| (&reading.label).into(), Fact::absent(NOT_SET))),
        ("negative", |data| Ok((&data.set.class_names[0]).into())),
        ("positive", |data| Ok((&data.set.class_names[1]).into())),
        ("header", |data| data.format(|format| format.header.map(Fact::from))),
        ("sheet", |data| data.format(|format| format.sheet.as_ref().map(Fact::from))),
        ("delimiter", |data| data.format(|format| format.delimiter.map(character))),
        ("decimal", |data| data.format(|format| format.decimal.map(character))),
        ("seed", |data| Ok(data.recipe.seed.into())),
        ("hold_out", |data| {
            Ok(match data.recipe.hold_out {
                Some(HoldOut::Rows(rows)) => rows.into(),
                Some(HoldOut::Share(share)) => share.into(),
                None => Fact::absent(NOT_SET),
            })
        }),
        ("flip", |data| Ok(data.recipe.flip.into())),
        ("stretch", |data| Ok(Fact::or_absent(data.recipe.stretch.as_deref(), NOT_SET))),
        ("feature_names", |data| Ok(Fact::list(&data.set.feature_names))),
        ("class_names", |data| Ok(Fact::list(&data.set.class_names))),
    ];

    fn is_costly(&self, name: &str) -> bool {
        let grows = [
            "train",
            "held_out",
            "separability",
            "certificate",
            "radius",
            "margin",
            "mistake_bound",
            "widest",
        ];
        grows.contains(&name) && !is_few(self.size() + self.held_out_rows())
    }

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Data(Arc::clone(this))
    }
}
