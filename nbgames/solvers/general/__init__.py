"""Solvers for any game that is small enough to list."""
