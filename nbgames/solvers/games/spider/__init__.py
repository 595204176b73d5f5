"""Solvers for Spider & Fly."""
