"""Diagrams of chance: trees, grids and chains."""
