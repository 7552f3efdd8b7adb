//! A session pasted into a block of code: what follows a prompt is code, and the other lines are output.

/// Prompts that open a session.
const PROMPTS: [&str; 7] = [">>>", "$ ", "> ", "julia>", "In [", "irb(", "scala>"];
/// How a line of output starts where no prompt comes before it: in knitr, R and IPython.
const OUTPUT_MARKS: [&str; 4] = ["#> ", "## [", "[1] ", "Out["];
/// How a command goes on, on its next line.
const CONTINUATIONS: [&str; 2] = ["...", "+ "];

/// Follows one block, line by line.
#[derive(Default)]
pub struct Console {
    /// Whether the block's first line had a prompt, or any line had Python's.
    is_session: bool,
    has_begun: bool,
    /// The last command ended with a backslash.
    is_continued: bool,
}

impl Console {
    /// Where the output starts in this line, if it holds any.
    pub fn output(&mut self, line: &str) -> Option<usize> {
        let text = line.trim_start();
        if text.is_empty() {
            return None;
        }
        let starts = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
        let has_prompt = starts(&PROMPTS);
        self.is_session |= has_prompt && (!self.has_begun || text.starts_with(PROMPTS[0]));
        self.has_begun = true;
        let is_command = has_prompt || self.is_continued || starts(&CONTINUATIONS);
        self.is_continued = is_command && text.trim_end().ends_with('\\');
        if starts(&OUTPUT_MARKS) {
            // The mark's own digits are no result.
            return line.find([']', '>']).map(|end| end + 1);
        }
        (self.is_session && !is_command && !text.starts_with('#')).then_some(0)
    }
}
