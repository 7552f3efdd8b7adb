mod comparisons;
mod rows;
