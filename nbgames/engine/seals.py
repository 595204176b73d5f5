"""Checksums for cached machine code. Numba has none, and damaged code crashes Python outright."""

import hashlib
from contextlib import suppress
from pathlib import Path


def _files(folder: Path, name: str) -> list[Path]:
    return sorted(folder.rglob(f"*{name}*.nb[ci]"))


def _seal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def _is_sound(path: Path) -> bool:
    try:
        return _seal_of(path).read_bytes() == hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return False


def seal(folder: Path, name: str) -> None:
    """Vouch for the files of one function, just after they were written."""
    for path in _files(folder, name):
        with suppress(OSError):  # With no seal, it is only compiled again.
            _seal_of(path).write_bytes(hashlib.sha256(path.read_bytes()).digest())


def remove_unsound(folder: Path, name: str) -> None:
    """Delete one function's files that do not match their seals. OSError if one has to stay."""
    for path in _files(folder, name):
        if not _is_sound(path):
            path.unlink(missing_ok=True)


def damaged(folder: Path) -> list[Path]:
    """All the files that have changed since they were sealed."""
    return [path for path in _files(folder, "-") if _seal_of(path).exists() and not _is_sound(path)]
