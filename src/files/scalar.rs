//! Numbers from any format, as facts.

use crate::diagnostic::Diagnostic;
use crate::facts::Fact;
use crate::text;

/// `value` is the nearest float to what is spelled. A whole number keeps all of its digits.
pub fn number(path: &str, spelling: &str, value: f64) -> Fact {
    let digits = spelling.strip_prefix(['-', '+']).unwrap_or(spelling);
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        // What no integer holds is an id, and a float would change it.
        spelling.parse().map_or_else(|_| spelling.into(), Fact::Integer)
    } else if value.is_finite() {
        Fact::from_cell(value)
    } else {
        let shown = text::shorten(spelling, 40);
        Fact::fault(
            Diagnostic::invalid(format!("`{shown}` in {path} is not a finite number")).hint(
                "mend the run that wrote it, or name its column or key in `text` to print it",
            ),
        )
    }
}
