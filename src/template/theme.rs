//! The theme's own HTML templates.

use minijinja::{Environment, ErrorKind, UndefinedBehavior, Value};

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::limits;

/// Every value is HTML that is already safe.
pub fn render_theme(template: &Source, values: &[(&str, &str)]) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(limits::TEMPLATE_WORK));
    let values = Value::from_pairs(
        values.iter().map(|&(name, html)| (name, Value::from_safe_string(html.to_owned()))),
    );
    let rendered = environment.render_str(&template.text, values).map_err(|error| {
        let limit = (error.kind() == ErrorKind::OutOfFuel)
            .then(|| super::context::runaway(&super::context::work_limit()));
        let detail = error.detail().map_or(error.kind().to_string(), str::to_owned);
        limit
            .unwrap_or(Diagnostic::invalid(format!("the theme does not render: {detail}")))
            .at(template.place(error.range().unwrap_or(0..0)))
    })?;
    Ok(rendered + "\n")
}
