"""Where nbgames keeps what it can do without: compiled code and solved tables."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """The folder named by NBGAMES_CACHE, or else the user's usual one. It may not exist yet."""
    if chosen := os.environ.get("NBGAMES_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("nbgames", appauthor=False)
