mod advice;
mod agreement;
mod claims;
mod typed;
mod wording;
