mod rendering;
mod sources;
