"""Where kept work lies: in a folder, or in a browser's storage. Either holds texts by key."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from nbgames._drafts import replace_file, sweep


class Shelf(Protocol):
    """Texts by key. Each is written whole or not at all. Any method may raise `OSError`."""

    #: How many bytes of work it should hold.
    room: int

    def sizes(self) -> dict[str, int]:
        """Every key, with the size of its text."""

    def read(self, key: str) -> str | None:
        """The text, or None if there is none."""

    def write(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None:
        """Remove the text, if there is one."""


class FolderShelf:
    """A file for each key, in a folder that only its user can read."""

    room = 200_000_000

    def __init__(self, folder: Path) -> None:
        self._folder, self._is_swept = folder, False

    def sizes(self) -> dict[str, int]:
        if not self._is_swept:
            self._is_swept = True
            sweep(self._folder)
        found = {}
        with suppress(FileNotFoundError), os.scandir(self._folder) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):  # Another kernel has just removed it.
                    if entry.name.endswith(".json") and entry.is_file():
                        found[entry.name.removesuffix(".json")] = entry.stat().st_size
        return found

    def read(self, key: str) -> str | None:
        with suppress(FileNotFoundError):
            return self._path(key).read_bytes().decode("utf-8", "replace")
        return None

    def write(self, key: str, text: str) -> None:
        if not self._folder.is_dir():
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        replace_file(self._path(key), text.encode(), durable=False)

    def remove(self, key: str) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            self._path(key).unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


class BrowserShelf:
    """Items in a `localStorage`, or in anything else with the methods of Web Storage.

    A storage that can hold more than `localStorage` says how many bytes in its `room`.
    """

    _PREFIX = "nbgames/kept/"

    def __init__(self, storage: Any) -> None:
        self._storage = storage
        self.room = int(getattr(storage, "room", 2_000_000))

    def sizes(self) -> dict[str, int]:
        names = [self._call("key", at) or "" for at in range(self._storage.length)]
        keys = (name.removeprefix(self._PREFIX) for name in names if name.startswith(self._PREFIX))
        return {key: len(text) for key in keys if (text := self.read(key)) is not None}

    def read(self, key: str) -> str | None:
        return self._call("getItem", self._PREFIX + key)

    def write(self, key: str, text: str) -> None:
        self._call("setItem", self._PREFIX + key, text)

    def remove(self, key: str) -> None:
        self._call("removeItem", self._PREFIX + key)

    def _call(self, method: str, *arguments: object) -> str | None:
        try:
            answer = getattr(self._storage, method)(*arguments)
        except Exception as error:  # JavaScript's errors have no class that can be named here.
            raise OSError("the browser's storage is full or switched off") from error
        return answer if isinstance(answer, str) else None  # JavaScript's null is not None.


def data_folder() -> Path:
    """The folder named by NBGAMES_DATA, or else the user's usual one. It may not exist yet."""
    if chosen := os.environ.get("NBGAMES_DATA"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("nbgames", appauthor=False, roaming=True)


def usual_shelf() -> Shelf:
    """In a browser, its storage; otherwise the data folder.

    A worker has no `localStorage`, so a page that runs Python in one gives it `nbgamesStorage`.
    """
    if sys.platform == "emscripten":
        for name in ("nbgamesStorage", "localStorage"):
            with suppress(Exception):  # It is missing, or the browser forbids it.
                return BrowserShelf(getattr(__import__("js"), name))
    return FolderShelf(data_folder() / "kept")
