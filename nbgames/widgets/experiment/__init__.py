"""The experiment: predict, run, compare."""
