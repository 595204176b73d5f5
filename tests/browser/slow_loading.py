"""Importing this makes every widget's code take longer to load than anywidget will wait."""

from nbgames.widgets.base import panel

_usual = panel.asset
_WAIT = "await new Promise((done) => setTimeout(done, 2300));\n"
panel.asset = lambda name: _WAIT * name.endswith(".js") + _usual(name)
