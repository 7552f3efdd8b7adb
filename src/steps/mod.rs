//! How results are made: the steps in `report.toml`, and the record of their last run in `report.lock`.

mod clean;
mod digest;
mod interrupt;
mod lock;
mod pattern;
mod plan;
mod run;
mod shell;
mod stale;
mod vouch;

pub use clean::reproduce;
pub use plan::{PLAN_FILE, check_syntax, plan_text};
pub use run::{Action, Event, Request, run};
pub use vouch::vouch;

use crate::diagnostic::Diagnostic;

type Problems = Vec<Diagnostic>;
