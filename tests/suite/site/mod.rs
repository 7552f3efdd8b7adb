pub mod building;
mod inputs;
mod review;
mod safety;
