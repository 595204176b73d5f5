"""Solvers that know one game."""
