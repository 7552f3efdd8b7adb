"""Each group has a `run`, which returns its table."""
