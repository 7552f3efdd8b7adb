//! Scale, train, unscale; sweeps and cross-validation.
