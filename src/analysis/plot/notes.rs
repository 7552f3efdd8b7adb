//! What a plot says of the rows that it pooled.

use rustc_hash::FxHashMap;

use super::rows::{Rows, some_of};
use super::values::title;
use crate::chart::plot::{Plot, Ruler};
use crate::diagnostic::Result;
use crate::facts::Column;
use crate::number::{count, counted, hash_key};
use crate::text;

/// Neighbouring places with the same number of values behind each.
struct Stretch {
    from: f64,
    to: f64,
    places: usize,
    count: usize,
}

/// How many values stand behind each mark of a track.
pub struct Counts {
    panel: usize,
    series: usize,
    stretches: Vec<Stretch>,
}

impl Counts {
    pub fn new(panel: usize, series: usize) -> Self {
        Self { panel, series, stretches: Vec::new() }
    }

    /// Places come in order.
    pub fn push(&mut self, x: f64, count: usize) {
        match self.stretches.last_mut() {
            Some(last) if last.count == count => (last.to, last.places) = (x, last.places + 1),
            _ => self.stretches.push(Stretch { from: x, to: x, places: 1, count }),
        }
    }

    pub fn least(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.count).min().unwrap_or(0)
    }
}

fn most(counts: &[Counts]) -> usize {
    counts.iter().flat_map(|own| &own.stretches).map(|stretch| stretch.count).max().unwrap_or(0)
}

/// "10 values over seed", or "up to 10 values".
pub fn behind(rows: &Rows, counts: &[Counts]) -> Result<String> {
    let up_to = if counts.iter().any(|own| own.least() < most(counts)) { "up to " } else { "" };
    let over = over(rows, rows.request.x.as_ref(), |_, (x, _)| [x, 0.0])?;
    Ok(format!("{up_to}{}{over}", counted(most(counts), "value")))
}

/// " over seed and fold": the key columns in which the rows behind one mark differ. `mark` tells
/// which of its track's marks a row and its point belong to, and no mark has two values of `along`.
pub fn over(
    rows: &Rows,
    along: Option<&String>,
    mark: impl Fn(usize, (f64, f64)) -> [f64; 2],
) -> Result<String> {
    let request = rows.request;
    let mut pooled = Vec::new();
    for path in request.rows.key() {
        if [request.series.as_ref(), request.facet.as_ref(), along].contains(&Some(path)) {
            continue;
        }
        let codes: Vec<u64> = match request.rows.column(path)? {
            Column::Numbers(numbers) => numbers.iter().map(|number| number.to_bits()).collect(),
            coded => coded.groups()?.codes.into_iter().map(u64::from).collect(),
        };
        let (mut firsts, mut differs) = (FxHashMap::default(), false);
        rows.visit(|row, track, point| {
            let place = (track, mark(row, point).map(hash_key));
            differs = *firsts.entry(place).or_insert(codes[row]) != codes[row];
            !differs
        });
        pooled.extend(differs.then(|| title(path)));
    }
    Ok(if pooled.is_empty() { String::new() } else { format!(" over {}", text::list(&pooled)) })
}

/// Where fewer values stand behind a mark than behind the fullest: "for SVM from epoch 31 on (down to 3)".
/// `is_ordered` says that the places between two others mean something.
pub fn fewer(plot: &Plot, counts: &[Counts], is_ordered: bool) -> Option<String> {
    let most = most(counts);
    let place = |x: f64| match plot.x.ruler {
        Ruler::Numbers => format!("{} {}", plot.x.title, plot.x.print(x)),
        _ => text::shorten(&plot.x.print(x), 60),
    };
    let describe = |own: &Counts| {
        let short: Vec<&Stretch> =
            own.stretches.iter().filter(|stretch| stretch.count < most).collect();
        let (first, last) = (short.first()?, short.last()?);
        let places: usize = short.iter().map(|stretch| stretch.places).sum();
        let is_tail = own.stretches[own.stretches.len() - short.len()].from == first.from;
        let name = plot.name(own.panel, own.series).map(|name| text::shorten(&name, 60));
        let at = match places {
            _ if short.len() == own.stretches.len() && name.is_some() => None,
            1 => Some(format!("at {}", place(first.from))),
            2 => Some(format!("at {} and {}", place(first.from), place(last.to))),
            _ if is_ordered && is_tail => Some(format!("from {} on", place(first.from))),
            _ => Some(format!("at {} and {} other places", place(first.from), count(places - 1))),
        };
        let down_to =
            if short.iter().all(|stretch| stretch.count == first.count) { "" } else { "down to " };
        let at = at.map_or(String::new(), |at| at + " ");
        Some((name, format!("{at}({down_to}{})", count(own.least()))))
    };
    // Tracks of which the same is true are named together.
    let mut alike: Vec<(Vec<String>, String)> = Vec::new();
    for (name, words) in counts.iter().filter_map(describe) {
        match alike.iter_mut().find(|known| known.1 == words) {
            Some(known) => known.0.extend(name),
            None => alike.push((Vec::from_iter(name), words)),
        }
    }
    let clause = |(names, words): (Vec<String>, String)| {
        if names.is_empty() { words } else { format!("for {} {words}", some_of(&names)) }
    };
    let clauses: Vec<String> = alike.into_iter().map(clause).collect();
    (!clauses.is_empty()).then(|| some_of(&clauses))
}
