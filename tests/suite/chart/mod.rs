mod notes;
pub mod picture;
mod plots;
