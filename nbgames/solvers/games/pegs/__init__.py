"""Solvers for peg solitaire."""
