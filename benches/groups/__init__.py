"""Each group has a `run`, whose rows are saved under the group's name."""
