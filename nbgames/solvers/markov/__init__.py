"""Sums over Markov chains."""
