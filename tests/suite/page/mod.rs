mod citations;
mod references;
mod rendering;
mod sources;
