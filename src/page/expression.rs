//! `report facts`: a write-up's facts, or the value of one expression.

use super::compose::Composer;
use super::{Problems, printed, tidy};
use crate::diagnostic::{Diagnostic, Source};
use crate::facts::{Declared, Sources};
use crate::guard::Guard;
use crate::project::WriteUp;
use crate::{placeholder, template};

/// The expression sees the body's variables, but the rest of the body need not build, and `expect` is ignored.
pub fn facts(
    write_up: &WriteUp,
    sources: Sources,
    expression: Option<&str>,
) -> Result<serde_json::Value, Problems> {
    let declared = Declared::parse(&write_up.source, sources)?;
    let spec = &declared.spec;
    let Some(expression) = expression else {
        return Ok(declared.load(write_up)?.json()?);
    };
    // An expression is often pasted with the braces that it had in a write-up.
    let bare = expression.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
    let expression = bare.unwrap_or(expression);
    let source = Source::new("the expression", &format!("{expression}\n{}", write_up.source.text));
    let lines = source.line(expression.len());
    let is_in_body = |problem: &Diagnostic| {
        problem.place.as_ref().is_some_and(|place| place.path == *source.path && place.line > lines)
    };
    let tree = template::parse_expression(&source, expression.len(), spec)?;
    let guard = Guard::new(&source, &tree)?;
    let (mut in_body, misnamed): (Problems, Problems) =
        guard.check_names(None).into_iter().partition(is_in_body);
    if !misnamed.is_empty() {
        return Err(misnamed);
    }
    let facts = declared.load(write_up)?;
    let (value, mut rendered) = template::evaluate(&source, &tree, guard.plan(), &facts.roots());
    let mut problems =
        [std::mem::take(&mut rendered.problems), guard.check_claims(spec, &rendered)].concat();
    // Sentences and the like within the value stand in for the page.
    let json = value.as_ref().map(ToString::to_string).unwrap_or_default();
    rendered.body =
        placeholder::find(&json).map(|(piece, _)| placeholder::spell(piece) + "\n\n").collect();
    let compose = || Composer::new(write_up, &source, spec, &tree).compose(&rendered);
    let composed = (!rendered.body.is_empty()).then(compose);
    problems.extend(composed.iter().flat_map(|composed| composed.problems.clone()));
    in_body.extend(problems.extract_if(.., |problem| is_in_body(problem)));
    match value {
        _ if !problems.is_empty() => Err(tidy(problems)),
        Some(mut value) => {
            composed.inspect(|composed| printed::fill_in(&mut value, &composed.fills));
            Ok(value)
        }
        // It read a variable whose own expression failed.
        None => {
            for place in in_body.iter_mut().filter_map(|problem| problem.place.as_mut()) {
                (place.path, place.line) = (write_up.path.clone(), place.line - lines);
            }
            Err(tidy(in_body))
        }
    }
}
