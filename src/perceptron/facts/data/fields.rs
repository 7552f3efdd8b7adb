//! The names under `data.X`.

use std::sync::Arc;

use super::{DataFacts, VERDICTS};
use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::data::labelled::{Class, Labelled, Reading, Skipped};
use crate::perceptron::data::{HoldOut, Origin, Rows, TableFile};
use crate::perceptron::facts::known::{self, About, Field, Known};
use crate::perceptron::facts::{Fact, Subject, is_few, scored};
use crate::perceptron::geometry::{self, Line, Margin, Separability};

const GENERATORS: [&str; 2] = ["two-lines", "blobs"];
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

    fn read<T: Into<Fact>>(&self, fact: impl Fn(&Reading) -> T) -> Result<Fact> {
        Ok(Fact::or_absent(self.reading().map(fact), NO_FILE))
    }

    /// Without a file, the list is empty.
    fn list<'a, I>(&'a self, items: impl Fn(&'a Reading) -> I) -> Result<Fact>
    where
        I: IntoIterator<Item: Into<Fact>>,
    {
        Ok(Fact::list(self.reading().into_iter().flat_map(items)))
    }

    /// A setting that only a file has.
    fn setting<'a, T: Into<Fact>>(
        &'a self,
        pick: impl Fn(&'a TableFile) -> Option<T>,
    ) -> Result<Fact> {
        let file = if let Origin::File(file) = &self.recipe.origin { Some(file) } else { None };
        Ok(Fact::or_absent(file.and_then(pick), NOT_SET))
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

fn named(name: &str, key: &'static str, value: impl Into<Fact>) -> Fact {
    Fact::record([("name", name.into()), (key, value.into())])
}

fn character(byte: u8) -> Fact {
    Fact::from(&char::from(byte).to_string())
}

impl Known for DataFacts {
    const FIELDS: &'static [Field<Self>] = &[
        ("rows", |data| Ok((data.set.train.len() + data.held_out_rows()).into())),
        ("train_rows", |data| Ok(data.set.train.len().into())),
        ("held_out_rows", |data| Ok(data.held_out_rows().into())),
        ("dropped_rows", |data| Ok(data.reading().map_or(0, |it| it.dropped_rows).into())),
        ("flipped_rows", |data| Ok(data.set.flipped.len().into())),
        ("flipped", |data| Ok(known::row_numbers(&data.set.flipped))),
        ("features", |data| Ok(Fact::list(&data.set.feature_names))),
        ("classes", |data| Ok(Fact::list(&data.set.class_names))),
        ("class_rows", |data| Ok(Fact::list(data.class_rows()))),
        ("columns", |data| data.read(|it| Fact::list(&it.used_columns))),
        ("merged_labels", |data| {
            let class =
                |class: &Class| named(&class.name, "spellings", Fact::list(&class.also_spelt));
            data.list(|it| it.merged_classes().map(class))
        }),
        ("distinct_rows", |data| {
            let copies = data.set.copies.as_ref();
            Ok(Fact::or_absent(copies.map(|copies| copies.distinct_rows()), NO_FILE))
        }),
        ("few_distinct_rows", |data| Ok(data.has_few_distinct_rows().into())),
        ("held_out_copies", |data| Ok(data.set.held_out_copies.into())),
        ("skipped_columns", |data| data.list(|it| it.skipped_columns.iter().map(|it| &it.name))),
        ("skipped", |data| {
            let column = |column: &Skipped| named(&column.name, "reason", column.reason.phrase());
            data.list(|it| it.skipped_columns.iter().map(column))
        }),
        ("giveaways", |data| data.list(|it| &it.giveaways)),
        ("dropped", |data| {
            data.list(|it| {
                it.dropped_by_column.iter().map(|(name, rows)| named(name, "rows", *rows))
            })
        }),
        ("file_rows", |data| data.read(|it| it.file_rows)),
        ("file_classes", |data| {
            Ok(Fact::or_absent(data.loaded.as_deref().map(file_classes), NO_FILE))
        }),
        ("other_class_rows", |data| Ok(data.reading().map_or(0, |it| it.other_class_rows).into())),
        ("ignored_lines", |data| data.list(|it| it.ignored_lines.iter().copied().map(u64::from))),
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
            Ok(match data.recipe.origin {
                Origin::TwoLines { .. } => known::one_of(GENERATORS[0], GENERATORS.into()),
                Origin::Blobs { .. } => known::one_of(GENERATORS[1], GENERATORS.into()),
                _ => Fact::absent(NOT_SET),
            })
        }),
        ("points", |data| match data.recipe.origin {
            Origin::TwoLines { points } | Origin::Blobs { points, .. } => Ok(points.into()),
            _ => Ok(Fact::absent(NOT_SET)),
        }),
        ("gap", |data| match data.recipe.origin {
            Origin::Blobs { gap, .. } => Ok(gap.into()),
            _ => Ok(Fact::absent(NOT_SET)),
        }),
        ("gate", |data| match data.recipe.origin {
            Origin::Gate(gate) => Ok(known::word(gate)),
            _ => Ok(Fact::absent(NOT_SET)),
        }),
        ("file", |data| data.setting(|file| Some(&file.path))),
        ("file_name", |data| data.setting(|file| file.path.rsplit('/').next())),
        ("label", |data| Ok(Fact::or_absent(data.reading().map(|it| &it.label), NOT_SET))),
        ("categorical", |data| data.setting(|file| Some(file.selection.categorical))),
        ("negative", |data| Ok((&data.set.class_names[0]).into())),
        ("positive", |data| Ok((&data.set.class_names[1]).into())),
        ("header", |data| data.setting(|file| file.format.header)),
        ("sheet", |data| data.setting(|file| file.format.sheet.as_ref())),
        ("delimiter", |data| data.setting(|file| file.format.delimiter.map(character))),
        ("decimal", |data| data.setting(|file| file.format.decimal.map(character))),
        ("encoding", |data| data.setting(|file| file.format.encoding.map(|it| it.name()))),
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
