mod any_text;
mod losses;
mod maths;
