//! A claim must be able to fail, and its words must say what its condition tests.

use super::Problem;
use super::survey::{Survey, Typed};
use super::wording::Number;
use crate::diagnostic::Diagnostic;
use crate::template::tree::{Expr, ExprKind, Tree};
use crate::{limits, number, text};

pub fn condition(claim: &Expr) -> &Expr {
    claim.children()[0]
}

/// Why a claim could never fail, if it could not.
pub fn unsound(tree: &Tree, survey: &Survey, claim: &Expr) -> Option<Problem> {
    let condition = condition(claim);
    let refuse = |part: &Expr, reason: &str, hint: &str| {
        Some((
            part.span.clone(),
            Diagnostic::invalid(format!("this claim cannot fail: {reason}")).hint(hint),
        ))
    };
    if let Some(boolean) = find(condition, &|part| matches!(part.kind, ExprKind::Boolean(_))) {
        return refuse(
            boolean,
            "its condition holds `true` or `false`",
            "a yes-or-no fact is a condition by itself, so leave that part out",
        );
    }
    let reads_no_fact =
        |part: &Expr| survey.value(part.id).is_some_and(|value| !survey.flow.is_fact(value));
    if let Some(part) = tests(condition).into_iter().find(|part| reads_no_fact(part)) {
        return refuse(
            part,
            "this condition reads no fact",
            "test something that the results decide; `report facts` lists them",
        );
    }
    let bare = |part: &Expr| tree.written(part.id).replace(' ', "");
    let is_circular = |part: &Expr| {
        match &part.kind {
        ExprKind::Compare(_, left, right) => bare(left) == bare(right),
        ExprKind::Logic("or", operands) if operands.len() <= limits::NESTING => {
            operands.iter().any(|operand| matches!(&operand.kind, ExprKind::Not(inner) if operands.iter().any(|other| bare(other) == bare(inner))))
        }
        _ => false,
    }
    };
    refuse(
        find(condition, &is_circular)?,
        "it sets a thing against itself",
        "compare the fact with what the sentence says",
    )
}

/// The first part of an expression that matches, leaving out options such as `lowest=true`.
fn find<'e>(expr: &'e Expr, matches: &dyn Fn(&Expr) -> bool) -> Option<&'e Expr> {
    if matches(expr) {
        return Some(expr);
    }
    let parts = match &expr.kind {
        ExprKind::Filter(input, _) => vec![&**input],
        _ => expr.children(),
    };
    parts.into_iter().find_map(|part| find(part, matches))
}

/// The tests that `and`, `or` and `not` join.
fn tests(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Logic(..) | ExprKind::Not(_) => {
            condition.children().into_iter().flat_map(tests).collect()
        }
        _ => vec![condition],
    }
}

/// A problem, unless the claim's condition compares with this number from its text.
pub fn unlicensed_number(
    survey: &Survey,
    claim: &Expr,
    wording: &str,
    number: &Number,
) -> Option<Diagnostic> {
    let mut compared = Vec::new();
    collect_compared(survey, condition(claim), true, &mut compared);
    let readings = readings(wording, number);
    if compared.iter().any(|&value| readings.iter().any(|&reading| is_same(value, reading))) {
        return None;
    }
    let said = &wording[number.span.clone()];
    let printed: Vec<String> = compared.iter().take(8).map(|&value| number::print(value)).collect();
    let note = if printed.is_empty() {
        "the condition compares with no number".to_owned()
    } else {
        format!("the condition compares with {}", text::list(&printed))
    };
    let hint = format!(
        "make the condition compare with {}, or print the fact outside the claim",
        number::print(scaled(wording, number).unwrap_or(number.value))
    );
    Some(
        Diagnostic::untrue(format!("the claim says \"{said}\", which its condition does not test"))
            .note(note)
            .hint(hint),
    )
}

/// A number as a share, if it is a percentage or percentage points.
pub fn share(wording: &str, number: &Number) -> Option<f64> {
    let after = wording[number.span.end..].trim_start();
    let is_points = ["point", "percentage point", "pp"].iter().any(|unit| after.starts_with(unit));
    if number.percent { Some(number.value) } else { is_points.then(|| number.value / 100.0) }
}

/// The values that a condition may compare with to test a number.
pub fn readings(wording: &str, number: &Number) -> Vec<f64> {
    let sign = if wording[..number.span.start].ends_with("minus ") { -1.0 } else { 1.0 };
    match share(wording, number) {
        Some(share) => vec![sign * share, sign * share * 100.0],
        None => {
            scaled(wording, number).into_iter().chain([number.value]).map(|it| sign * it).collect()
        }
    }
}

/// The whole amount that a number is a part of, in "2 million" or `2 \times 10^{-3}`.
fn scaled(wording: &str, number: &Number) -> Option<f64> {
    const TIMES: [&str; 3] = ["\\times", "\\cdot", "×"];
    let (before, after) = (&wording[..number.span.start], wording[number.span.end..].trim_start());
    let raised = |mantissa: f64, text: &str| {
        let exponent = text.strip_prefix('^')?.trim_start_matches('{');
        let end =
            exponent.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(exponent.len());
        format!("{mantissa}e{}", &exponent[..end]).parse().ok()
    };
    let last_number = |text: &str| {
        text.trim_end().rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok()
    };
    let units = [("thousand", 1e3), ("million", 1e6), ("billion", 1e9), ("trillion", 1e12)];
    for (name, unit) in units {
        if after.starts_with(name) {
            return Some(number.value * unit);
        } else if wording[number.span.clone()] == *name {
            return last_number(before).map(|count: f64| count * unit);
        }
    }
    if let Some(power) = TIMES.iter().find_map(|times| after.strip_prefix(times)) {
        return raised(number.value, power.trim_start().strip_prefix("10")?);
    }
    let factor = TIMES.iter().find_map(|times| before.trim_end().strip_suffix(times));
    raised(factor.map_or(Some(1.0), last_number)?, after).filter(|_| number.value == 10.0)
}

pub fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs())
}

/// `affirmed` is false under `not`, where `==` pins nothing down and `!=` does.
fn collect_compared(survey: &Survey, expr: &Expr, affirmed: bool, found: &mut Vec<f64>) {
    let pins = |operator: &str| match operator {
        "!=" | "ne" => !affirmed,
        "==" | "eq" | "equalto" | "in" | "near" => affirmed,
        _ => true,
    };
    match &expr.kind {
        ExprKind::Not(inner) => collect_compared(survey, inner, !affirmed, found),
        ExprKind::Logic(_, operands) => {
            operands.iter().for_each(|operand| collect_compared(survey, operand, affirmed, found))
        }
        ExprKind::Compare(operator, left, right) if pins(operator) => {
            [left, right].into_iter().for_each(|side| collect_numbers(survey, side, found))
        }
        ExprKind::Test(input, call) if pins(&call.name) => [&**input]
            .into_iter()
            .chain(call.arguments())
            .for_each(|side| collect_numbers(survey, side, found)),
        _ => {}
    }
}

fn collect_numbers(survey: &Survey, expr: &Expr, found: &mut Vec<f64>) {
    found.extend(expr.constant());
    match &expr.kind {
        // "Half" for `a < b / 2`.
        ExprKind::Arithmetic("/", dividend, divisor) if dividend.constant().is_none() => {
            found.extend(
                divisor.constant().into_iter().flat_map(|divisor| [divisor, 1.0 / divisor]),
            );
            collect_numbers(survey, dividend, found);
        }
        ExprKind::Arithmetic(..) | ExprKind::List(_) => {
            expr.children().into_iter().for_each(|part| collect_numbers(survey, part, found))
        }
        ExprKind::Filter(input, call) => {
            let test_at = usize::from(call.name == "selectattr");
            let is_bound = |test: &Expr| matches!(&test.kind, ExprKind::Text(name) if !["ne", "!="].contains(&name.as_str()));
            if call.name.starts_with("select") && call.positional.get(test_at).is_some_and(is_bound)
            {
                call.positional
                    .iter()
                    .for_each(|argument| collect_numbers(survey, argument, found));
            }
            collect_numbers(survey, input, found);
        }
        // A variable that names a threshold.
        ExprKind::Name(_) | ExprKind::Attribute(..) => {
            let Some(value) = survey.value(expr.id).filter(|&value| !survey.flow.is_fed(value))
            else {
                return;
            };
            let literals = survey.flow.literals(value, &mut 1000);
            if let [&only] = literals.keys().collect::<Vec<_>>()[..]
                && let Typed::Number(threshold) = survey.literals[only].typed
            {
                found.push(threshold);
            }
        }
        _ => {}
    }
}
