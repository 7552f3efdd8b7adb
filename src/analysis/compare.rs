//! `compare`: whether one group does better than another, by a paired t-test or by Welch's.

use std::sync::Arc;

use super::buckets::pooled_keys;
use super::comparison::{Comparison, Question, Side, Test};
use super::merge::partners;
use super::select::having;
use super::tabulate::check_shares;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Fact, List, order};
use crate::number::{self, statistics, student};

/// With `b`, one comparison. Without it, a list: `a` against each other group, with Holm's correction.
pub fn compare(rows: &List, question: Question, a: &Fact, b: Option<&Fact>) -> Result<Fact> {
    let question = Arc::new(question);
    let by = &question.by;
    let groups = rows.groups_of(&rows.column(by)?, Some(by))?.keys;
    let group = |name: &Fact| {
        let own = having(rows, by, std::slice::from_ref(name))?;
        if own.is_empty() {
            return Err(Diagnostic::untrue(format!(
                "none of these rows has {} as its `{by}`",
                name.quoted()
            ))
            .hint("check what selects the rows"));
        }
        Ok((name.clone(), own))
    };
    let first = group(a)?;
    let is_other = |name: &&Fact| !order(name, a).is_ok_and(|order| order.is_eq());
    let others: Vec<&Fact> = b.map_or(groups.iter().collect(), |b| vec![b]);
    let compared =
        others.into_iter().filter(is_other).map(|name| pair(&question, &first, &group(name)?));
    let mut family = compared.collect::<Result<Vec<_>>>()?;
    if family.is_empty() {
        return Err(Diagnostic::invalid(format!(
            "there is no other group to compare {} with",
            a.quoted()
        ))
        .hint(format!("give two different values of `{by}` as `a` and `b`")));
    }
    correct_by_holm(&mut family);
    let mut family = family.into_iter().map(Fact::from);
    Ok(if b.is_some() { family.next().expect("it is not empty") } else { Fact::list(family) })
}

fn pair(question: &Arc<Question>, a: &(Fact, List), b: &(Fact, List)) -> Result<Comparison> {
    let mut other_rows = b.1.clone();
    if !question.paired.is_empty() {
        partners(&b.1, &a.1, &question.paired)?;
        other_rows = b.1.pick(partners(&a.1, &b.1, &question.paired)?);
    }
    let (xs, ys) =
        (a.1.numbers(Some(&question.value))?, other_rows.numbers(Some(&question.value))?);
    let side = |name: &Fact, numbers: &[f64]| Side {
        name: name.clone(),
        mean: statistics::mean(numbers).unwrap_or_default(),
        count: numbers.len(),
    };
    let sides = [side(&a.0, &xs), side(&b.0, &ys)];
    if question.in_percent {
        check_shares(&[sides[0].mean, sides[1].mean])?;
    }
    let size = number::largest_magnitude(&xs).max(number::largest_magnitude(&ys));
    let difference = number::without_noise(sides[0].mean - sides[1].mean, size);
    let difference = if number::is_tied(sides[0].mean, sides[1].mean) { 0.0 } else { difference };
    // The variance of a mean, and its degrees of freedom.
    let spread = |numbers: &[f64]| {
        let (sd, count) = (statistics::sd(numbers)?, numbers.len() as f64);
        let sd = if sd <= 4.0 * f64::EPSILON * size { 0.0 } else { sd };
        Some((sd * sd / count, count - 1.0))
    };
    let spread = if question.paired.is_empty() {
        spread(&xs).zip(spread(&ys)).map(|((one, its_degrees), (other, others_degrees))| {
            let (share, rest) = (one / (one + other), other / (one + other));
            (one + other, 1.0 / (share * share / its_degrees + rest * rest / others_degrees))
        })
    } else {
        spread(&xs.iter().zip(ys.iter()).map(|(x, y)| x - y).collect::<Vec<_>>())
    };
    if !difference.is_finite() || spread.is_some_and(|(variance, _)| !variance.is_finite()) {
        return Err(Diagnostic::invalid(format!("comparing `{}` overflows", question.value)));
    }
    let test = spread.filter(|(variance, _)| *variance > 0.0).map(|(variance, degrees)| {
        let t = difference / variance.sqrt();
        let p = student::two_sided(t, degrees);
        Test {
            t,
            degrees,
            p,
            uncorrected_p: p,
            reach: student::reach_of_95(degrees) * variance.sqrt(),
        }
    });
    let pooled = pooled_keys(&a.1, &vec![0; a.1.len()], &[0])?;
    let are_shares = question.in_percent || a.1.column(&question.value)?.get(0).averages_to_share();
    Ok(Comparison {
        question: Arc::clone(question),
        sides,
        difference,
        are_shares,
        test,
        pooled,
        family: 1,
    })
}

/// A comparison that could not be tested still counts as one of the family.
fn correct_by_holm(family: &mut [Comparison]) {
    let size = family.len();
    family.iter_mut().for_each(|comparison| comparison.family = size);
    let mut tests: Vec<&mut Test> =
        family.iter_mut().filter_map(|each| each.test.as_mut()).collect();
    tests.sort_by(|a, b| a.p.total_cmp(&b.p));
    let mut highest = 0.0f64;
    for (rank, test) in tests.into_iter().enumerate() {
        highest = highest.max((test.p * (size - rank) as f64).min(1.0));
        test.p = highest;
    }
}
