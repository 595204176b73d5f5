"""Finds the unfinished games that the first release left in the cache folder, to be moved out.

They are ordinary saves, each named after the working folder and the rules that it was played in.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgames._cache import cache_folder
from nbgames.files import grids, saves
from nbgames.rules.game import Game


def cached_games() -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each readable one, of any folder, with its entries."""
    with suppress(OSError):
        for path in sorted((cache_folder() / "unfinished").glob("*-*.json")):
            with suppress(OSError, ValueError):
                yield path, saves.checked_content(path.name, grids.read_bytes(path))


def was_played_here(path: Path, game: Game) -> bool:
    """Whether a copy is of these rules, and was made in the present working folder."""
    label = hashlib.sha256(ascii((os.getcwd(), game)).encode()).hexdigest()[:16]
    return path.name.startswith(label)
