mod losses;
mod maths;
