"""Tells which visits a running Python still has open. The system ends a claim with its process."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


class Claims:
    """An empty file for each open visit. Where files cannot be locked, none counts as open."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, BinaryIO] = {}

    def hold(self, visit: str) -> None:
        if visit not in self._held:
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._held[visit] = (self._folder / visit).open("ab")
                _lock(self._held[visit])

    def release(self) -> None:
        while self._held:
            visit, file = self._held.popitem()
            file.close()
            self.is_held(visit)

    def is_held(self, visit: str) -> bool:
        """Whether another process holds a visit. A claim that has ended is cleared away."""
        path = self._folder / visit
        with suppress(OSError):
            with path.open("r+b") as file:
                try:
                    _lock(file)
                except (BlockingIOError, PermissionError):
                    return True
            path.unlink()
        return False


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    elif sys.platform != "emscripten":
        import fcntl

        # Unlike flock, this does not pass to a worker that might outlive its kernel.
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
