"""`nbgames site`: a folder of static files that runs the games and lessons in a pupil's browser.

`build.py` puts it together. `kernel.py` and `precompile.py` run in Pyodide, and the rest here.
"""
