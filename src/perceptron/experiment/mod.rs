//! Scale, train, unscale; sweeps and cross-validation.

mod example;
mod fit;
mod folds;
mod run;
mod scored;
mod sweep;
mod work;

pub use example::{After, Example};
pub use folds::CrossValidation;
pub use run::{Changes, Epoch, Run, Step};
pub use scored::{Assessment, Scored};
pub use sweep::{SeedResult, Sweep};
