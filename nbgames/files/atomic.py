"""Writes a file whole or not at all."""

from os import PathLike
from pathlib import Path

from nbgames._drafts import replace_file


def write_text(path: str | PathLike[str], text: str) -> Path:
    """Write UTF-8 text. Whatever goes wrong, a file that was already there is unharmed."""
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Give the name of a file inside it.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent}. Make it, or save elsewhere.")
    try:
        replace_file(target, text.encode("utf-8"))
    except OSError as error:
        why = error.strerror or error
        raise type(error)(f"{path} could not be written ({why}). Try another folder.") from error
    return target
