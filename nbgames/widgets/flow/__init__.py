"""Where a piece may be, turn by turn."""
