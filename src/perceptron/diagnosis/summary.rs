//! The gist of a diagnosis, in a few lines for a terminal.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::number::{count, counted, percent};
use crate::perceptron::evidence::Tally;
use crate::perceptron::facts::omissions::{self, NAMED, name};
use crate::perceptron::facts::{DataFacts, RunFacts};
use crate::perceptron::geometry::Separability;
use crate::text::some_of;

/// The verdict names about this many of its columns, and the page all of them.
const COVERED: usize = 20;

/// `runs` has one run, or one for each class against the rest.
pub fn lines(runs: &[Arc<RunFacts>], file: &str) -> Result<Vec<String>> {
    let data = &runs[0].data;
    let reading = data.reading().expect("a diagnosis reads a file");
    let read = format!(
        "read: {} and {} from {file}",
        counted(data.class_rows().iter().sum(), "row"),
        counted(data.set.feature_names.len(), "feature")
    );
    let columns = reading.used_columns.iter().map(|column| name(column)).collect();
    let covers = format!("covers: {}", some_of(columns, COVERED).unwrap_or_default());
    let mut lines = Vec::new();
    if let [run] = runs {
        let sides = [1, 0]
            .map(|side| format!("{} ({})", class(data, side), count(data.class_rows()[side])));
        lines.extend([verdict(run)?, covers]);
        lines.push(format!(
            "{read}; {} is {} against {}",
            name(&reading.label),
            sides[0],
            sides[1]
        ));
        lines.push(accuracy(run)?);
        lines.extend(recall(run)?);
    } else {
        for run in runs {
            let (verdict, class) = (run.data.whole()?.verdict(), class(&run.data, 1));
            let is_unseen =
                run.data.set.held_out.as_ref().is_some_and(|rows| !rows.labels().contains(&true));
            let unseen = if is_unseen { ", but the class has no held-out row" } else { "" };
            lines.push(format!("{verdict}: {class} against the rest; {}{unseen}", accuracy(run)?));
        }
        lines.push(covers);
        lines.push(format!("{read}; {} has {} classes", name(&reading.label), runs.len()));
    }
    lines.extend(omissions::dropped(reading, "--features"));
    let lost = data.lost_classes().map(name);
    lines.extend(
        some_of(lost.collect(), NAMED)
            .map(|classes| format!("dropped: every row of {classes}"))
            .filter(|_| runs.len() > 1),
    );
    lines.extend(omissions::skipped(reading, NAMED));
    lines.extend(omissions::merged(reading, NAMED));
    lines.extend(copies(data));
    for run in runs {
        let all = run.data.whole()?;
        lines.extend(cautions(&all, runs.len() > 1));
    }
    Ok(lines)
}

fn verdict(run: &RunFacts) -> Result<String> {
    let all = run.data.whole()?;
    let rows = counted(all.set.train.len(), "row");
    let columns = match all.reading().map_or(0, |reading| reading.used_columns.len()) {
        1 => "one column".to_owned(),
        several => counted(several, "column"),
    };
    let meaning = match all.separability() {
        Separability::Separable(_) if run.run()?.converged_epoch().is_some() => {
            format!("a line puts all {rows} on their own side, and the perceptron converged")
        }
        Separability::Separable(_) => format!(
            "a line puts all {rows} on their own side; the perceptron did not converge in {}, a \
             problem of optimisation",
            counted(run.run()?.epoch_count(), "epoch")
        ),
        Separability::Inseparable(_) => {
            format!(
                "no line puts all {rows} on their own side, a problem of representation in the {columns} used"
            )
        }
        Separability::Undecided => format!("neither answer could be proved for these {rows}"),
    };
    Ok(format!("{}: {meaning}", all.verdict()))
}

fn accuracy(run: &RunFacts) -> Result<String> {
    let scored = run.run()?.scored();
    let part = scored.held_out().unwrap_or(scored.train());
    let (tally, baseline) = (part.tally(), run.data.baseline(part.rows()));
    let right = format!("{} ({} of {}", share(tally), count(tally.correct), count(tally.total));
    let baseline = format!("majority baseline {}", share(baseline));
    if scored.held_out().is_none() {
        return Ok(format!(
            "training accuracy: {right}; too few rows to hold any out), {baseline}"
        ));
    }
    let [low, high] = [tally.interval().low, tally.interval().high].map(|end| percent(end, None));
    let basis = if tally.trials() < tally.total {
        format!(" on {}", counted(tally.trials(), "distinct row"))
    } else {
        String::new()
    };
    Ok(format!("held-out accuracy: {right}; 95% interval {low} to {high}{basis}), {baseline}"))
}

fn recall(run: &RunFacts) -> Result<Option<String>> {
    Ok(run.run()?.scored().held_out().map(|held_out| {
        let [positive, negative] = [1, 0].map(|side| {
            let tally = held_out.confusion().recall(side == 1);
            let found = tally.map_or("has no held-out row".to_owned(), share);
            format!("{} {found}", class(&run.data, side))
        });
        format!("recall: {positive}, {negative}")
    }))
}

fn copies(data: &DataFacts) -> Option<String> {
    let (rows, distinct) =
        (data.class_rows().iter().sum(), data.set.copies.as_ref()?.distinct_rows());
    let meaning = match data.set.held_out {
        None => "",
        Some(_) if data.has_few_distinct_rows() => {
            "; with so few, held-out rows may repeat training rows"
        }
        Some(_) => "; a row and its copies stay on one side of each split",
    };
    let verb = if distinct == 1 { "is" } else { "are" };
    (distinct < rows).then(|| {
        format!(
            "copies: {} of the {} {verb} distinct{meaning}",
            count(distinct),
            counted(rows, "row")
        )
    })
}

fn cautions(all: &DataFacts, names_class: bool) -> Vec<String> {
    let about = if names_class { format!("for {}, ", class(all, 1)) } else { String::new() };
    let leak = all.reading().and_then(|reading| omissions::giveaways(reading, NAMED));
    let leak = leak.map(|leak| format!("caution: {about}{leak}"));
    let is_luck = matches!(all.separability(), Separability::Separable(_)) && all.has_few_rows();
    let luck = is_luck.then(|| {
        format!("caution: {about}with so few rows for each feature, separability is no evidence of signal")
    });
    leak.into_iter().chain(luck).collect()
}

fn share(tally: Tally) -> String {
    percent(tally.accuracy(), None)
}

fn class(data: &DataFacts, side: usize) -> String {
    name(&data.set.class_names[side])
}
