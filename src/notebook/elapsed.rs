//! Finds the timing in a cell that shows a difference of clock readings as a bare number.

/// Calls that give the time in seconds.
const READINGS: [&str; 5] =
    ["time()", "perf_counter()", "monotonic()", "process_time()", "default_timer()"];

/// Drops those timings from a cell's lines. Among further bare numbers, none can be told from a result.
pub fn remove(code: &str, lines: &mut Vec<String>) {
    let is_bare = |line: &String| line.contains('.') && line.trim().parse::<f64>().is_ok();
    let bare = lines.iter().filter(|line| is_bare(line)).count();
    if bare > 0 && bare == differences_shown(code) {
        lines.retain(|line| !is_bare(line));
    }
}

/// The statements such as `print(time.time() - start)`, `end - start` and `print(elapsed)`.
fn differences_shown(code: &str) -> usize {
    // Whether each name that was assigned holds a reading, or a difference.
    let mut names = std::collections::BTreeMap::new();
    let mut shown = 0;
    for line in code.lines() {
        let statement = line.split('#').next().unwrap_or_default().trim();
        let time_in = |expression: &str| {
            let expression = expression.trim();
            let call = expression.trim_start_matches("timeit.").trim_start_matches("time.");
            let known = names.get(expression).copied().flatten();
            known.or(READINGS.contains(&call).then_some(Time::Reading))
        };
        let value_of = |expression: &str| match expression.split_once('-') {
            Some((end, start)) => (time_in(end) == Some(Time::Reading) && is_name(start.trim()))
                .then_some(Time::Difference),
            None => time_in(expression),
        };
        if let Some((name, expression)) = statement.split_once('=') {
            let value = value_of(expression);
            names.insert(name.trim(), value);
        } else {
            let printed = statement.strip_prefix("print(").and_then(|rest| rest.strip_suffix(')'));
            shown += usize::from(value_of(printed.unwrap_or(statement)) == Some(Time::Difference));
        }
    }
    shown
}

#[derive(Clone, Copy, PartialEq)]
enum Time {
    Reading,
    Difference,
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
