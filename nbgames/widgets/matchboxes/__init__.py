"""The machine that learns tic-tac-toe."""
