//! The parts of a line that holds a tqdm bar, as in `loss 0.3: 100%|██| 9/9 [00:01<00:00, 9it/s, acc=0.91]`.

pub struct Bar<'a> {
    pub description: &'a str,
    /// What follows the rate.
    pub postfix: &'a str,
    /// What was logged while the bar stood on the line.
    pub after: &'a str,
    pub is_done: bool,
}

impl<'a> Bar<'a> {
    pub fn in_line(line: &'a str) -> Option<Self> {
        // A description may have brackets of its own.
        let at = line.find("%|").or_else(|| line.find("it ["))?;
        let (clock, rest) = line[at..].split_once(" [")?.1.split_once(", ")?;
        let (rate, rest) = rest.split_at(rest.find([',', ']'])?);
        if !clock.contains(':') || !(rate.ends_with("/s") || rate.contains("s/")) {
            return None;
        }
        let mut depth = 1;
        let end = rest.find(|character| {
            depth += i32::from(character == '[') - i32::from(character == ']');
            depth == 0
        })?;
        Some(Self {
            description: line[..at].trim_end_matches(|c: char| c.is_ascii_digit()).trim_end(),
            postfix: rest[..end].trim_start_matches(", "),
            after: rest[end + 1..].trim_start(),
            is_done: line[..at].ends_with("100") && line[at..].starts_with('%'),
        })
    }
}
