"""Trials that are repeated and counted: rolls, games and races."""
