"""Writes a site into its folder. It replaces and removes only files that an earlier build wrote."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from nbgames._drafts import replace_file

RECORD = "nbgames-site.json"
VERSION = "version.txt"
_FORMAT = "nbgames site"


def own_files(folder: Path) -> set[str]:
    """What an earlier build wrote. Raises a ValueError if the folder is not for a site."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give the name of a new folder.")
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        record = json.loads((folder / RECORD).read_bytes())
        if (record["format"], record["version"]) == (_FORMAT, 1):
            return {name for name in record["files"] if _is_inside(folder, name)}
    if others := sorted(path.name for path in folder.iterdir() if not path.name.startswith(".")):
        raise ValueError(
            f"{folder} holds {others[0]}, and is not a site that this nbgames can update. "
            "Nothing was changed. Give the name of a new folder."
        )
    return set()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Bring the folder up to date, in an order that keeps a live site working meanwhile."""
    before = own_files(folder)
    changed = [name for name, data in files.items() if not _holds(folder / name, data)]
    for name in changed:
        if (name not in before and (folder / name).exists()) or not _is_inside(folder, name):
            raise ValueError(
                f"The site needs the name {folder / name}, but what is there is not its own. "
                "Nothing was changed. Move it, and run this again."
            )
    _record(folder, before | set(files))
    for name in sorted(changed, key=lambda n: (not n.startswith("static/"), n == VERSION)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_file(folder / name, files[name], durable=False)
    # Where capitals make no difference, a file whose name differs only by them is the same file.
    twins = {name.casefold(): folder / name for name in files}
    for name in before - set(files):
        with suppress(OSError):
            if not (twin := twins.get(name.casefold())) or not twin.samefile(folder / name):
                (folder / name).unlink()
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
    _record(folder, set(files))


def _record(folder: Path, names: set[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    record = {"format": _FORMAT, "version": 1, "files": sorted(names)}
    replace_file(folder / RECORD, json.dumps(record, indent=0).encode())


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _is_inside(folder: Path, name: str) -> bool:
    return folder.resolve() in (folder / name).resolve().parents
