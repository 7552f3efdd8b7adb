pub mod building;
mod inputs;
mod safety;
