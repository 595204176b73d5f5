"""Worksheets, markbooks and pools."""
