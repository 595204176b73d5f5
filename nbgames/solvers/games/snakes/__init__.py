"""Exact answers for Snakes & Ladders."""
