//! Facts to SVG.
