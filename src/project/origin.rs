//! Where a file that a page read came from, as the ledger tells it.

use crate::text;

/// The step that makes a file.
#[derive(Clone, Debug)]
pub struct Origin {
    pub step: String,
    /// Among that step and those before it, the ones that were only recorded.
    pub recorded: Vec<String>,
}

impl Origin {
    pub(super) fn describe(origin: Option<&Self>) -> String {
        let Some(Self { step, recorded }) = origin else {
            return "no step is declared that makes it".to_owned();
        };
        let earlier: Vec<String> = recorded.iter().map(|name| format!("“{name}”")).collect();
        match earlier.len() {
            _ if recorded.contains(step) => {
                format!("only recorded as the work of step “{step}”, which was not seen to run")
            }
            0 => format!("made by step “{step}”"),
            _ => format!(
                "made by step “{step}”, from work that was only recorded: {}",
                text::list(&earlier)
            ),
        }
    }
}
