//! What each figure shows, for a reader who cannot see it.

use crate::number::{count, counted, print, round_significant, shortest};
use crate::perceptron::data::{DataSet, Rows};
use crate::perceptron::experiment::{Assessment, Changes, Example, Run, Scored, Step, Sweep};
use crate::perceptron::geometry::{Line, Separability};
use crate::perceptron::settings::Scale;
use crate::perceptron::trainer::Outcome;
use crate::text;

/// Longer lists end in a count of the rest.
const LISTED: usize = 6;
const LONGEST_NAME: usize = 60;

fn name(name: &str) -> String {
    text::shorten(name, LONGEST_NAME)
}

/// A class that is named by a number reads better as "class 1".
pub fn class_name(label: &str) -> String {
    let is_number = label.replace('−', "-").parse::<f64>().is_ok_and(f64::is_finite);
    if is_number { format!("class {}", name(label)) } else { name(label) }
}

/// A number with a true minus sign, at which no line breaks.
fn signed(value: f64) -> String {
    print(value).replace('-', "−")
}

/// "(1, −2)", or a lone number as it is.
pub fn tuple(values: &[f64]) -> String {
    let values: Vec<String> = values.iter().copied().map(signed).collect();
    if values.len() == 1 { values.concat() } else { format!("({})", values.join(", ")) }
}

fn rule(line: &Line) -> String {
    format!("w = {} and b = {}", tuple(&line.weights), signed(line.bias))
}

fn class(positive: bool) -> &'static str {
    if positive { "+1" } else { "−1" }
}

fn range(values: impl Iterator<Item = f64> + Clone) -> Option<String> {
    let (low, high) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
    Some(if low == high {
        format!("at {}", signed(low))
    } else {
        format!("from {} to {}", signed(low), signed(high))
    })
}

fn scatter(data: &DataSet) -> String {
    let [negative, positive] = data.train.class_rows();
    let axes = match &data.feature_names[..] {
        [x, y] => format!("by {} and {}", name(x), name(y)),
        names => format!("along {}", name(&names[0])),
    };
    let held_out = data.held_out.as_deref().map(Rows::len);
    format!(
        "Plot of {} {axes}: {} of {} as circles and {} of {} as triangles{}.",
        counted(data.train.len(), "training point"),
        count(negative),
        class_name(&data.class_names[0]),
        count(positive),
        class_name(&data.class_names[1]),
        held_out.map_or(String::new(), |rows| format!(", with {} more held out", count(rows)))
    )
}

pub fn points(data: &DataSet) -> String {
    let mut alt = scatter(data);
    for (class, label) in data.class_names.iter().enumerate() {
        let rows = data.train.iter().filter(|row| usize::from(row.1) == class);
        let ranges = data.feature_names.iter().enumerate().filter_map(|(at, feature)| {
            Some(format!("{} {}", name(feature), range(rows.clone().map(|row| row.0[at]))?))
        });
        let ranges: Vec<String> = ranges.collect();
        if !ranges.is_empty() {
            alt +=
                &format!(" Training points of {} have {}.", class_name(label), text::list(&ranges));
        }
    }
    if !data.flipped.is_empty() {
        alt += &format!(" Crosses mark {}.", counted(data.flipped.len(), "flipped label"));
    }
    alt
}

fn tally(part: &Assessment, noun: &str) -> String {
    format!("{} of {}", count(part.tally().correct), counted(part.tally().total, noun))
}

/// `others` names the lines beside this one.
pub fn boundary(scored: &Scored, others: &[&str]) -> String {
    let line = scored.printed();
    let subject = if line.is_flat() {
        "There is no boundary, because the weights are zero. One prediction for every point"
            .to_owned()
    } else {
        let weights: Vec<String> = line.weights.iter().copied().map(shortest).collect();
        format!("The line with weights ({}) and bias {}", weights.join(", "), shortest(line.bias))
    };
    let mut tallies = vec![tally(scored.train(), "training point")];
    tallies.extend(scored.held_out().map(|part| tally(part, "held-out point")));
    let mut alt =
        format!("{} {subject} gets {} right.", scatter(scored.data()), text::list(&tallies));
    if !others.is_empty() {
        let others: Vec<String> = others.iter().map(|other| name(other)).collect();
        alt += &format!(" It is compared with: {}.", others.join(", "));
    }
    alt
}

pub fn example(example: &Example) -> String {
    let verdict = |line: &Line, score: f64, prediction: bool| {
        format!(
            "{}, it scores {} and is predicted {}.",
            rule(line),
            signed(score),
            class(prediction)
        )
    };
    let settings = &example.settings;
    let label = settings.y.map_or(String::new(), |y| format!(", labelled {}", class(y)));
    let before = verdict(&settings.line, example.score, example.prediction);
    let after = match &example.after {
        Some(after) if after.updated => {
            format!(
                " After the update, with {}",
                verdict(&after.line, after.score, after.prediction)
            )
        }
        Some(_) => " That is no mistake, so nothing moves.".to_owned(),
        None => String::new(),
    };
    format!("Plot of the point x = {}{label}. With {before}{after}", tuple(&settings.x))
}

pub fn start(line: &Line) -> String {
    format!("Training starts from {}.", rule(line))
}

/// One update's arithmetic, and what it did to the other rows.
pub fn update(run: &Run, step: &Step, changes: &Changes) -> String {
    let Step { x, y, before, after, .. } = step;
    let rate = run.settings().learning_rate;
    let arithmetic = if run.settings().scale == Scale::None {
        let lines =
            [before, after].into_iter().flat_map(|line| line.weights.iter().chain([&line.bias]));
        let is_whole = |&value: &f64| print(value).parse() == Ok(round_significant(value, 14));
        let equals = if lines.chain(x).chain([&rate]).all(is_whole) { '=' } else { '≈' };
        let change = format!("{} {}", if *y { '+' } else { '−' }, print(rate));
        format!(
            "So w becomes {} {change} × {} {equals} {}, and b becomes {} {change} {equals} {}.",
            tuple(&before.weights),
            tuple(x),
            tuple(&after.weights),
            signed(before.bias),
            signed(after.bias)
        )
    } else {
        format!("The update is made on the scaled features, and gives {}.", rule(after))
    };
    let effect = match (changes.fixed.len(), changes.broken.len()) {
        (0, 0) => "no training point changes sides".to_owned(),
        (fixed, 0) => format!("the update fixes {}", counted(fixed, "point")),
        (0, broken) => format!("the update breaks {}", counted(broken, "point")),
        (fixed, broken) => {
            format!("the update fixes {} and breaks {}", counted(fixed, "point"), count(broken))
        }
    };
    format!(
        "In epoch {}, row {} has x = {} and y = {}, but scores {}. {arithmetic} The row now \
         scores {}, and {effect}.",
        count(step.epoch),
        step.row + 1,
        tuple(x),
        class(*y),
        signed(step.score_before),
        signed(step.score_after)
    )
}

pub fn step(run: &Run, index: usize, step: &Step, changes: &Changes) -> String {
    format!(
        "{} It shows update {}. {}",
        scatter(run.data()),
        count(index + 1),
        update(run, step, changes)
    )
}

pub fn still_wrong(wrong: usize, total: usize) -> String {
    format!("Plot with {} of {} misclassified.", count(wrong), counted(total, "training point"))
}

pub fn ending(run: &Run) -> String {
    let last = count(run.epoch_count());
    match run.outcome() {
        Outcome::Converged => format!("Epoch {last} has no mistake, so the run has converged."),
        Outcome::Cycled => {
            format!("Epoch {last} ends on a line that the run has had before, so it cycles.")
        }
        Outcome::Stopped => {
            format!("The run stops at its limit of {}.", counted(run.epoch_count(), "epoch"))
        }
    }
}

pub fn steps(run: &Run) -> String {
    let updates = counted(run.mistakes(), "update");
    format!("{} It steps through {updates}. {}", scatter(run.data()), ending(run))
}

pub fn mistakes(run: &Run) -> String {
    let counts = run.mistakes_by_epoch();
    let course = if counts.len() <= 2 * LISTED {
        text::list(&counts.map(count).collect::<Vec<_>>())
    } else {
        let [first, last, fewest, most] =
            [counts.clone().next(), counts.clone().last(), counts.clone().min(), counts.max()]
                .map(|mistakes| count(mistakes.unwrap_or(0)));
        format!(
            "{first} in the first and {last} in the last, with {fewest} the fewest and {most} the most"
        )
    };
    format!(
        "Chart of mistakes by epoch, over {}: {course}. {}",
        counted(run.epoch_count(), "epoch"),
        ending(run)
    )
}

/// `curves` holds the name, first value and last value of each.
pub fn weights(epochs: usize, curves: &[(&str, f64, f64)]) -> String {
    let course = |&(curve, first, last): &(&str, f64, f64)| {
        format!("{} starts at {} and ends at {}", name(curve), signed(first), signed(last))
    };
    let courses: Vec<String> = curves.iter().map(course).collect();
    format!(
        "Line chart of the weights and bias over {}: {}.",
        counted(epochs, "epoch"),
        courses.join("; ")
    )
}

pub fn scores(scored: &Scored) -> String {
    let train = scored.train();
    let mut alt = "Chart of the training rows' scores by class.".to_owned();
    for (class, label) in scored.data().class_names.iter().enumerate() {
        let rows = train.scores().iter().zip(train.rows().labels());
        if let Some(range) =
            range(rows.filter(|row| usize::from(*row.1) == class).map(|row| *row.0))
        {
            alt += &format!(" Rows of {} score {range}.", class_name(label));
        }
    }
    format!("{alt} The line gets {} right.", tally(train, "row"))
}

/// `effects` is sorted, the largest in size first.
pub fn features(effects: &[(&str, f64)]) -> String {
    let listed = effects.iter().take(LISTED);
    let listed: Vec<_> = listed
        .map(|&(feature, effect)| format!("{} ({})", name(feature), signed(effect)))
        .collect();
    format!(
        "Bar chart of weight times standard deviation, of {}. From the largest in size: {}.",
        counted(effects.len(), "feature"),
        text::list(&listed)
    )
}

/// `own` is the first clean pass of a marked run, if it had one.
pub fn sweep(sweep: &Sweep, own: Option<Option<usize>>) -> String {
    let mut epochs: Vec<usize> = sweep.runs.iter().filter_map(|run| run.converged_epoch).collect();
    epochs.sort_unstable();
    let mut alt = format!(
        "Bar chart of the epoch of the first clean pass, over {}.",
        counted(sweep.runs.len(), "seed")
    );
    alt += &match epochs[..] {
        [] => " None had one.".to_owned(),
        [first, .., last] if first < last => format!(
            " {} had one, the earliest at epoch {} and the latest at epoch {}.",
            count(epochs.len()),
            count(first),
            count(last)
        ),
        [only, ..] => format!(" {} had one, at epoch {}.", count(epochs.len()), count(only)),
    };
    match own {
        Some(Some(epoch)) => format!("{alt} The marked run had its own at epoch {}.", count(epoch)),
        Some(None) => format!("{alt} The marked run had none."),
        None => alt,
    }
}

pub fn certificate(data: &DataSet, separability: &Separability) -> String {
    let in_the_plane = data.train.features() <= 2;
    let picture = match separability {
        _ if in_the_plane => format!("{} Each class's convex hull is outlined.", scatter(data)),
        Separability::Inseparable(_) => "Bar chart of each proving row's share.".to_owned(),
        _ => "Chart of the training rows' scores by class.".to_owned(),
    };
    let proof = match separability {
        Separability::Separable(line) if line.is_flat() => {
            "Every row is of one class, so a bias alone gets them right.".to_owned()
        }
        Separability::Separable(_) => {
            "The proving line has every row strictly on its own side.".to_owned()
        }
        Separability::Inseparable(overlap) if in_the_plane => {
            let rows: Vec<String> =
                overlap.rows.iter().map(|&row| data.train.place(row).1.to_string()).collect();
            format!(
                "{} {} show that both hulls hold the point {}, so no line separates the classes.",
                if data.train.line(0).is_some() { "The rows on lines" } else { "Rows" },
                text::list(&rows),
                tuple(&overlap.point)
            )
        }
        Separability::Inseparable(overlap) => format!(
            "{} show that both classes' convex hulls hold one point, so no line separates the classes.",
            counted(overlap.rows.len(), "row")
        ),
        Separability::Undecided => "Whether a line separates the classes is undecided.".to_owned(),
    };
    format!("{picture} {proof}")
}

/// The description of a whole figure, for one that shows only a part.
pub fn within(whole: String, part: Option<[f64; 4]>) -> String {
    let Some([left, right, bottom, top]) = part else { return whole };
    let (from, to) = (tuple(&[left, bottom]), tuple(&[right, top]));
    format!("An enlarged part, from {from} to {to}, of this figure: {whole}")
}
