//! The names under `data.X`.

use std::sync::Arc;

use super::{DataFacts, VERDICTS};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::table::Format;
use crate::perceptron::data::{HoldOut, Origin, Rows};
use crate::perceptron::facts::known::{self, About, Field, Known};
use crate::perceptron::facts::{Fact, Subject, is_few, scored};
use crate::perceptron::geometry::{self, Line, Margin, Separability};
use crate::perceptron::labelled::{Labelled, Reading};

const NOT_SET: &str = "this data set has no such setting";
const NO_FILE: &str = "the rows came from no file";
const NO_MARGIN: &str =
    "only separable rows have a margin, and none could be established for these";

impl DataFacts {
    /// A line's facts, with any others that belong beside them.
    pub(in crate::perceptron::facts) fn weights(
        &self,
        line: &Line,
        others: Vec<(&'static str, Fact)>,
    ) -> Fact {
        // Every digit of such a line is one that was verified.
        let whole = |value: f64| known::weight(value + 0.0, Arc::new(move || value));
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

    /// "Not separable" must not be read as "inseparable".
    fn verdict_fact(&self) -> Fact {
        let fact = known::one_of(self.verdict(), VERDICTS.into());
        if *self.separability() != Separability::Undecided {
            return fact;
        }
        let problem = Diagnostic::untrue("the separability of this data set is undecided")
            .hint("nothing may be claimed of it either way; test for `== \"undecided\"` first");
        fact.meant(|it| it.unsettled = Some(Arc::new(problem)))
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
                    ("rows", known::row_numbers(&overlap.rows)),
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
                    ("lines", Fact::or_absent(lines.map(Fact::list), NO_FILE)),
                    ("weights", no_line.clone()),
                    ("bias", no_line),
                ])
            }
            Separability::Undecided => Fact::absent("separability is undecided"),
        }
    }

    fn read(&self, fact: impl Fn(&Reading) -> Fact, otherwise: Fact) -> Result<Fact> {
        Ok(self.reading().map_or(otherwise, fact))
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

fn file_classes(loaded: &Labelled) -> Fact {
    Fact::list(loaded.reading.classes.iter().zip(loaded.class_rows()).map(|(class, used)| {
        Fact::record([
            ("name", (&class.name).into()),
            ("rows", class.rows.into()),
            ("used", used.into()),
        ])
    }))
}

fn merged_labels(reading: &Reading) -> Fact {
    Fact::list(reading.merged_classes().map(|class| {
        Fact::record([("name", (&class.name).into()), ("spellings", Fact::list(&class.also_spelt))])
    }))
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
        ("flipped", |data| Ok(known::row_numbers(&data.set.flipped))),
        ("features", |data| Ok(Fact::list(&data.set.feature_names))),
        ("classes", |data| Ok(Fact::list(&data.set.class_names))),
        ("class_rows", |data| Ok(Fact::list(data.class_rows()))),
        ("columns", |data| {
            data.read(|reading| Fact::list(&reading.used_columns), Fact::absent(NO_FILE))
        }),
        ("merged_labels", |data| data.read(merged_labels, no_items())),
        ("distinct_rows", |data| {
            let copies = data.set.copies.as_ref();
            Ok(Fact::or_absent(copies.map(|copies| copies.distinct_rows()), NO_FILE))
        }),
        ("few_distinct_rows", |data| Ok(data.has_few_distinct_rows().into())),
        ("held_out_copies", |data| Ok(data.set.held_out_copies.into())),
        ("skipped_columns", |data| {
            data.read(
                |reading| Fact::list(reading.skipped_columns.iter().map(|column| &column.name)),
                no_items(),
            )
        }),
        ("skipped", |data| {
            let column = |column: &crate::perceptron::labelled::Skipped| {
                Fact::record([
                    ("name", (&column.name).into()),
                    ("reason", column.reason.phrase().into()),
                ])
            };
            data.read(|reading| Fact::list(reading.skipped_columns.iter().map(column)), no_items())
        }),
        ("giveaways", |data| data.read(|reading| Fact::list(&reading.giveaways), no_items())),
        ("dropped", |data| {
            let column = |(name, rows): &(String, usize)| {
                Fact::record([("name", name.into()), ("rows", (*rows).into())])
            };
            data.read(
                |reading| Fact::list(reading.dropped_by_column.iter().map(column)),
                no_items(),
            )
        }),
        ("file_rows", |data| data.read(|reading| reading.file_rows.into(), Fact::absent(NO_FILE))),
        ("file_classes", |data| {
            Ok(Fact::or_absent(data.loaded.as_deref().map(file_classes), NO_FILE))
        }),
        ("other_class_rows", |data| {
            data.read(|reading| reading.other_class_rows.into(), Fact::Integer(0))
        }),
        ("ignored_lines", |data| {
            data.read(
                |reading| Fact::list(reading.ignored_lines.iter().copied().map(u64::from)),
                no_items(),
            )
        }),
        ("few_rows", |data| Ok(data.has_few_rows().into())),
        ("baseline", |data| {
            let held_out = data.set.held_out.as_ref().map(|rows| data.baseline(rows));
            Ok(Fact::record([
                ("class", (&data.set.class_names[usize::from(data.majority())]).into()),
                ("train", data.baseline(&data.set.train).into()),
                ("held_out", Fact::or_absent(held_out, scored::NO_HOLD_OUT)),
            ]))
        }),
        ("all", |data| Ok(known::record(&data.whole()?))),
        ("train", |data| Ok(points(&data.set.train))),
        ("held_out", |data| {
            Ok(Fact::or_absent(
                data.set.held_out.as_ref().map(points),
                "the data set has no `hold_out`",
            ))
        }),
        ("separability", |data| Ok(data.verdict_fact())),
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
                let boundary = ("boundary", scored::boundary(line, line.slope_intercept()));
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
                Some(known::one_of(kinds[position], kinds))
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
                if let Origin::Gate(gate) = origin { Some(known::word(*gate)) } else { None }
            })
        }),
        ("file", |data| {
            data.origin(|origin| {
                if let Origin::File { path, .. } = origin { Some(path.into()) } else { None }
            })
        }),
        ("file_name", |data| {
            data.origin(|origin| {
                if let Origin::File { path, .. } = origin {
                    path.rsplit('/').next().map(Fact::from)
                } else {
                    None
                }
            })
        }),
        ("label", |data| data.read(|reading| (&reading.label).into(), Fact::absent(NOT_SET))),
        ("categorical", |data| {
            data.origin(|origin| {
                if let Origin::File { selection, .. } = origin {
                    Some(selection.categorical.into())
                } else {
                    None
                }
            })
        }),
        ("negative", |data| Ok((&data.set.class_names[0]).into())),
        ("positive", |data| Ok((&data.set.class_names[1]).into())),
        ("header", |data| data.format(|format| format.header.map(Fact::from))),
        ("sheet", |data| data.format(|format| format.sheet.as_ref().map(Fact::from))),
        ("delimiter", |data| data.format(|format| format.delimiter.map(character))),
        ("decimal", |data| data.format(|format| format.decimal.map(character))),
        ("encoding", |data| data.format(|format| format.encoding.map(|it| it.name().into()))),
        ("seed", |data| Ok(data.recipe.seed.into())),
        ("hold_out", |data| {
            Ok(match data.recipe.hold_out {
                Some(HoldOut::Rows(rows)) => rows.into(),
                Some(HoldOut::Share(share)) => known::share(share),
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
            "distinct_rows",
            "few_distinct_rows",
        ];
        // `all` leads back to a data set, and a baseline is no result for the guard to suggest.
        ["all", "baseline"].contains(&name)
            || (grows.contains(&name) && !is_few(self.size() + self.held_out_rows()))
    }

    fn subject(this: &Arc<Self>) -> Subject {
        Subject::Data(Arc::clone(this))
    }
}
