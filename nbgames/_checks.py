"""Checks on what users pass in, with errors that name the cause and the cure."""

import sys
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from importlib.util import find_spec
from numbers import Real
from typing import Any


def shown(value: object, limit: int = 60) -> str:
    """A user's value as it is quoted in an error: its repr, cut short if long."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "something that large"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listed(items: Iterable[object], joint: str = "or") -> str:
    """Items as in a sentence: `a, b or c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: `1 peg`, `1,200 pegs`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def did_you_mean(word: object, allowed: Iterable[str]) -> str:
    """A sentence, with a space before it, that suggests the nearest allowed word; or nothing."""
    by_lower = {name.lower(): name for name in allowed}
    near = get_close_matches(str(word)[:100].strip().lower(), by_lower, n=1, cutoff=0.7)
    return f" Did you mean {by_lower[near[0]]!r}?" if near else ""


def as_whole(value: Any) -> int | None:
    """The int that a value stands for (`6`, `6.0`, `1e6`, a NumPy integer), else None."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    number: Any = value
    try:
        return int(number) if number == int(number) else None
    except (ValueError, OverflowError):
        return None


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """The value as an int from `low` to `high`, or a ValueError that says so."""
    number = as_whole(value)
    if number is None or not low <= number <= high:
        hint = " Leave out the quotes." if isinstance(value, str) and value.isdigit() else ""
        raise ValueError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {shown(value)}.{hint}"
        )
    return number


def one_of(name: str, value: object, allowed: Sequence[str]) -> str:
    """The value if it is one of the allowed words, or a ValueError that lists them."""
    if not isinstance(value, str) or value not in allowed:
        raise ValueError(
            f"{name} must be {listed(map(repr, allowed))}, not {shown(value)}."
            + did_you_mean(value, allowed)
        )
    return value


def switch(name: str, value: object) -> bool:
    """The value if it is True or False, or a ValueError: the text "no" would count as true."""
    if not isinstance(value, Real | bool) or value not in (0, 1):
        raise ValueError(f"{name} must be True or False, not {shown(value)}.")
    return bool(value)


def need(library: str, method: str) -> None:
    """Check for a library that only this method needs, and that a browser's Python may lack."""
    if find_spec(library) is None:
        cure = f"run %pip install {library}"
        if sys.platform == "emscripten":
            cure = "use nbgames in a Jupyter that is installed on a computer"
        raise ModuleNotFoundError(
            f"{method} needs {library}, which this Python does not have. Leave off {method} to"
            f" see the result's own table or chart, or {cure}.",
            name=library,
        )
