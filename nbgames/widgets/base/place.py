"""Names where a widget stands, so that a browser can give half-typed text back to it."""

import hashlib
import os
import secrets
import sys
from collections import Counter

_made: Counter[tuple[str, str]] = Counter()


def place_in_notebook(label: str) -> str:
    """The same whenever the same cell makes this widget, in any kernel, and for no other widget."""
    ipython = sys.modules.get("IPython")
    request = getattr(ipython and ipython.get_ipython(), "parent_header", None)
    if not isinstance(request, dict) or not (code := request.get("content", {}).get("code")):
        return secrets.token_hex(8)
    run = str(request.get("header", {}).get("msg_id"))
    if any(other != run for other, _ in _made):
        _made.clear()
    _made[run, label] += 1
    cell = (request.get("metadata") or {}).get("cellId")
    where = (os.environ.get("JPY_SESSION_NAME"), cell, code, label, _made[run, label])
    return hashlib.sha256(ascii(where).encode()).hexdigest()[:16]
