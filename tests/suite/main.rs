//! The integration tests, as one crate so that they link once.

mod cli;

mod geometry;

mod geometry_margin;

mod serve;

mod site;

mod site_facts;

mod site_safety;

mod spec;

mod support;

mod training;

mod training_data;

mod figures;
mod training_properties;

mod tables_json;
mod tables_properties;
mod tables_reading;
mod tables_selecting;
mod tables_support;
mod tables_workbooks;
mod wording;
