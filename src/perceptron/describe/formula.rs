//! A line as maths.

use crate::perceptron::geometry::Line;
use crate::{number, text};

/// `w·x + b = 0` with every digit of `line`. Features without a name are x₁, x₂ and so on.
pub fn boundary(line: &Line, names: &[String]) -> String {
    if line.is_flat() {
        return format!(
            "{} {}",
            text::tex("no boundary: every score is "),
            number::tex(&number::shortest(line.bias))
        );
    }
    let variable = |feature: usize| match names
        .get(feature)
        .filter(|name| **name != format!("x{}", feature + 1))
    {
        Some(name) => text::tex(name),
        None => format!("x_{{{}}}", feature + 1),
    };
    let terms =
        line.weights.iter().enumerate().map(|(feature, &weight)| (weight, variable(feature)));
    let mut tex = String::new();
    for (value, variable) in
        terms.chain([(line.bias, String::new())]).filter(|(value, _)| *value != 0.0)
    {
        let sign = match (value < 0.0, tex.is_empty()) {
            (true, true) => "-",
            (true, false) => " - ",
            (false, true) => "",
            (false, false) => " + ",
        };
        let digits = number::tex(&number::shortest(value.abs()));
        tex += &match variable.as_str() {
            "" => format!("{sign}{digits}"),
            _ if digits == "1" => format!("{sign}{variable}"),
            _ => format!("{sign}{digits}\\,{variable}"),
        };
    }
    tex + " = 0"
}

/// A line as each of its numbers prints alone, for one that no tally depends on.
pub fn rounded(line: &Line) -> Line {
    let round = |value: f64| number::print(value).parse().unwrap_or(value);
    Line { weights: line.weights.iter().copied().map(round).collect(), bias: round(line.bias) }
}
