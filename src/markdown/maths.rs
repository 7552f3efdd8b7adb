//! TeX to MathML, with facts filled in.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::fill::{Fill, Fills, Form};
use crate::diagnostic::{Diagnostic, Result};
use crate::placeholder::{self, Part};
use crate::{limits, number, text};

pub fn render(
    tex: &str,
    display: MathDisplay,
    fills: &Fills,
    result: Option<usize>,
) -> Result<String> {
    check_depth(tex)?;
    let mut results: Vec<usize> = result.into_iter().collect();
    let mut following = placeholder::split(tex).peekable();
    let tex = fills.replace(tex, |fill| {
        results.extend(fill.result);
        following.find(|part| matches!(part, Part::Placeholder(_)));
        let is_base = matches!(following.peek(), Some(Part::Text(after)) if after.trim_start().starts_with('^'));
        // Braces keep a value whole after `^` or `\frac`, and brackets keep its sign inside a power.
        let value = as_tex(fill);
        if is_base && (value.starts_with('-') || value.contains('^')) { format!("{{({value})}}") } else { format!("{{{value}}}") }
    });
    let converter =
        LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to get wrong");
    let converted = converter.convert_with_local_state(&tex, display).map_err(|error| {
        Diagnostic::invalid(format!("this maths does not parse: {}", error.error_message()))
            .hint("for a dollar sign, write `\\$`")
    })?;
    let mathml = placeholder::mark(&results, &text::unshield(&converted.mathml, text::escape));
    Ok(match display {
        MathDisplay::Inline => mathml,
        MathDisplay::Block => format!(
            "<div class=\"scroll\" tabindex=\"0\" role=\"group\" \
             aria-label=\"Formula\">{mathml}</div>\n"
        ),
    })
}

fn as_tex(fill: &Fill) -> String {
    let is_vector = fill.text.starts_with('(')
        && fill.text.chars().all(|c| c.is_ascii_digit() || "()-., ".contains(c));
    match &fill.form {
        Form::Maths(tex) => tex.clone(),
        Form::Number => number::tex(&fill.text),
        _ if is_vector => fill.text.clone(),
        _ => text::tex(&fill.text),
    }
}

/// The converter recurses on braces and on commands, without a limit of its own.
fn check_depth(tex: &str) -> Result<()> {
    let depths = tex.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        Some(*depth)
    });
    if tex.len() <= limits::FORMULA_BYTES && depths.max().unwrap_or(0) <= limits::NESTING {
        return Ok(());
    }
    let (bytes, levels) = (number::count(limits::FORMULA_BYTES), limits::NESTING);
    Err(Diagnostic::invalid(format!(
        "this maths is past the limit of {bytes} bytes or {levels} levels of nesting"
    )))
}
