pub mod picture;
mod plots;
