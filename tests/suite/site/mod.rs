pub mod building;
mod exports;
mod inputs;
mod review;
mod safety;
