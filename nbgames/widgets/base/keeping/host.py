"""What the notebook's host tells of where we are: which notebook, cell and page."""

import inspect
import os
import re
import secrets
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from nbgames.files.kept.records import Place, digest

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_made: Counter[tuple[str, str, str]] = Counter()


def notebook() -> str:
    """The notebook's path; or, if the host does not tell, its folder and a closing slash."""
    names = getattr(_shell(), "user_ns", {})
    marimo = sys.modules.get("marimo") and getattr(sys.modules.get("__main__"), "__file__", None)
    path = names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME") or marimo
    with suppress(OSError):
        return os.path.abspath(path) if isinstance(path, str) else os.path.join(os.getcwd(), "")
    return os.sep


def is_named(path: str) -> bool:
    return not path.endswith(("/", "\\"))


def was_renamed(old: str, new: str) -> bool:
    """Whether a notebook has gone, and this one stands in its folder or bears its name."""
    near = Path(old).parent == Path(new).parent or Path(old).name == Path(new).name
    return near and is_named(old) and not os.path.exists(old)


def place_of(kind: str, subject: object) -> tuple[Place, str]:
    """The place of a widget that is being made, and the id of this run of its cell."""
    message = _message()
    about = digest(_ADDRESS.sub("", str(subject)))
    code, run = message.get("content", {}).get("code"), message.get("header", {}).get("msg_id")
    if not (isinstance(code, str) and run):
        return Place(kind, about, code=digest(_callers())), ""
    facts = message.get("metadata") or {}
    cell = str(facts.get("cellId") or facts.get("colab", {}).get("cell_id") or "")
    if cell.startswith("vscode-notebook-cell:"):  # It changes whenever the notebook is opened.
        cell = ""
    if not any(run == known for known, _, _ in _made):
        _made.clear()
    _made[run, kind, about] += 1
    return Place(kind, about, cell, digest(code.strip()), _made[run, kind, about] - 1), run


def address_of(label: str) -> str:
    """The same whenever the same cell makes this widget, in any kernel, and for no other widget."""
    place, run = place_of("", label)
    return digest(ascii((notebook(), place))) if run else secrets.token_hex(6)


def page() -> str:
    """The id of the page that sent the present message. A reload changes it."""
    return str(_message().get("header", {}).get("session", ""))


def before_each_cell(call: Callable[[], None]) -> None:
    with suppress(AttributeError):
        _shell().events.register("pre_run_cell", lambda *_: call())


def saved_cells(path: str) -> frozenset[str]:
    """The ids of the cells in a notebook, as it was last saved."""
    with suppress(OSError):
        return _cells(path, os.stat(path).st_mtime_ns)
    return frozenset()


@lru_cache(maxsize=1)
def _cells(path: str, _: int) -> frozenset[str]:
    return frozenset(re.findall(r'"id": ?"([\w-]+)"', Path(path).read_text("utf-8", "replace")))


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _message() -> dict[str, Any]:
    with suppress(AttributeError, LookupError, TypeError):
        return dict(_shell().kernel.get_parent())
    return {}


def _callers() -> str:
    """The first few lines outside nbgames that led here."""
    frame, lines = inspect.currentframe(), list[str]()
    while frame and len(lines) < 3:
        if not str(frame.f_globals.get("__name__")).startswith("nbgames."):
            lines.append(f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}")
        frame = frame.f_back
    return " ".join(lines)
