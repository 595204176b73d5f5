"""The machinery behind `base/kept.py`."""
