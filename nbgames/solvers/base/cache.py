"""Keeps solved tables on disk. It only ever saves time: every failure is a miss."""

import hashlib
import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames._cache import cache_folder
from nbgames._drafts import replace_file
from nbgames.rules.game import Game

_MAGIC = b"nbgames table 1\n"
_DIGEST = 32
_MOST_FILES = 64
_PACKAGE = Path(__file__).parents[2]


def key_for(name: str, game: Game, **details: object) -> str:
    """A name for one table, which changes with the game's options, its rules and the solver.

    `name` is the solver's folder in `solvers/games`.
    """
    rules = game._rules_class
    about: Mapping[str, Any] = {"game": rules._id, **game._options, **details}
    text = repr(sorted(about.items())) + _sources(name, rules.__module__.rpartition(".")[2])
    return f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:24]}"


@cache
def _sources(name: str, rules: str) -> str:
    files = [_PACKAGE / "rules" / f"{stem}.py" for stem in (rules, "kernel", "kernel_game", "race")]
    try:
        solver = _PACKAGE / "solvers" / "games" / name
        files += sorted(file for file in solver.iterdir() if file.suffix == ".py")
        return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    except OSError:  # With no source to go by, an older table cannot be trusted.
        return secrets.token_hex()


def load(key: str, size: int) -> NDArray[np.float64] | None:
    """The `size` numbers stored under a key, or None if they are missing or damaged."""
    expected = len(_MAGIC) + _DIGEST + 8 * size
    try:
        path = cache_folder() / "tables" / f"{key}.table"
        if not path.is_file() or path.stat().st_size != expected:
            return None
        data = path.read_bytes()
    except (OSError, RuntimeError, ValueError):
        return None
    body = data[len(_MAGIC) + _DIGEST :]
    if len(data) != expected or not data.startswith(_head(key, body)):
        return None
    return np.frombuffer(body, "<f8")


def store(key: str, numbers: NDArray[np.float64]) -> None:
    """Write a table whole or not at all, and let the oldest go when there are many."""
    body = numbers.astype("<f8").tobytes()
    with suppress(OSError, RuntimeError, ValueError):
        home = cache_folder() / "tables"
        home.mkdir(parents=True, exist_ok=True)
        replace_file(home / f"{key}.table", _head(key, body) + body)
        ours = home.glob(f"{key.partition('-')[0]}-{'[0-9a-f]' * 24}.table")
        for old in sorted(ours, key=lambda path: path.stat().st_mtime)[:-_MOST_FILES]:
            old.unlink()


def _head(key: str, body: bytes) -> bytes:
    return _MAGIC + hashlib.sha256(key.encode() + body).digest()
