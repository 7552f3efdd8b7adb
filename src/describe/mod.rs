//! Facts to sentences and alt text.
