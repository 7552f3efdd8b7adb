//! The integration tests, as one crate so that they link once.

mod cli;
mod committed;
mod docs;

mod diagnosis;
mod figures;
mod geometry;
mod geometry_margin;
mod guard;
mod guard_claims;
mod limits;
mod omissions;
mod pages;
mod sentences;
mod serve;
mod site;
mod site_facts;
mod site_safety;
mod spec;
mod starter;
mod support;
mod tables_json;
mod tables_properties;
mod tables_reading;
mod tables_selecting;
mod tables_support;
mod tables_workbooks;
mod training;
mod training_data;
mod training_properties;
mod wording;
mod write_ups;
