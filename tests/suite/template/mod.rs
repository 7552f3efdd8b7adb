mod differential;
mod random_tables;
mod rules;
