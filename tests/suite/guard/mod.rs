mod claims;
mod typed;
mod wording;
