"""Kept work: its format (`records`), where it lies (`shelves`), and its limits (`store`)."""
