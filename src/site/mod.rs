//! Pages and manifests to a folder: review, write, compare, index.

mod build;
mod check;
mod create;
mod exports;
mod folder;
mod index;
mod names;
mod pages;
mod staging;

pub use build::{Built, build, write_page};
pub use check::check;
pub use create::NewWriteUp;
pub use folder::Destination;
pub use index::index_entry;
pub use names::{INDEX_FILE, is_index};
pub use pages::{Decision, build_page, in_parallel, no_write_ups, refuse_bad_names, source_files};
