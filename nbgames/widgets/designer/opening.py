"""Opens a board file in the designer, and says how it was read or asks how to read it."""

import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, NamedTuple

from nbgames._checks import counted
from nbgames.files.boards.read import parse_board
from nbgames.files.grids import Unclear
from nbgames.probability.die import Die
from nbgames.rules.snakes import MOST_SQUARES
from nbgames.widgets.designer.model import Draft

#: A warning ends with advice for Python, for which buttons stand here.
_ADVICE: Final = re.compile(r"[.:] [Gg]ive (layout|squares)=.*")
_ENDS: Final = {"It is where each ends": {"layout": "ends"}}
_LENGTHS: Final = {"It is how far each goes": {"layout": "lengths"}}


class Reading(NamedTuple):
    """The board in a file, unless a question must be answered first."""

    name: str
    data: bytes
    draft: Draft | None
    said: str
    #: For each other way to read it: the words of a button, and all the reader's options.
    answers: Mapping[str, Mapping[str, Any]]


def read(name: str, data: bytes, squares: int, options: Mapping[str, Any]) -> Reading:
    """A file that is too large for 100 squares, and gives no size, gets these `squares`."""
    draft, failure, short_name = None, None, name[:80]
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always", UserWarning)
        try:
            draft = _read_draft(name, data, squares, options)
        except ValueError as error:
            failure = error
    remarks = dict.fromkeys(str(w.message) for w in heard if issubclass(w.category, UserWarning))
    doubts = [_ADVICE.sub(".", text.removeprefix(f"{name}: ")) for text in remarks]
    sizes = re.findall(r": give squares=(\d+)", " ".join(remarks))
    is_doubtful = any("layout=" in text for text in remarks)
    answers: Mapping[str, Mapping[str, Any]]
    if draft:
        said = " ".join([f"Opened {short_name}: {contents(draft)}.", *doubts])
        answers = {f"It has {size} squares": {"squares": int(size)} for size in sizes}
        answers = {**answers, **_LENGTHS} if is_doubtful else answers
    elif isinstance(failure, Unclear) and failure.answers:
        said, answers = f"{failure.doubt} Nothing is opened yet.", failure.answers
    elif is_doubtful:
        said = f"{short_name} is not opened yet. What is the number after each jump’s start?"
        answers = _ENDS | _LENGTHS
    else:
        raise ValueError(str(failure))
    return Reading(name, data, draft, said, {k: {**options, **v} for k, v in answers.items()})


def contents(draft: Draft) -> str:
    """`100 squares, 9 ladders and 10 snakes`"""
    ladders = sum(end > start for start, end in draft.jumps.items())
    return (
        f"{counted(draft.squares, 'square')}, {counted(ladders, 'ladder')} and"
        f" {counted(len(draft.jumps) - ladders, 'snake')}"
    )


def _read_draft(name: str, data: bytes, squares: int, options: Mapping[str, Any]) -> Draft:
    try:
        return Draft.of(parse_board(name, data, **options))
    except Unclear:
        raise
    except ValueError:
        with suppress(ValueError):
            return _read_in_parts(name, data, {**options})
        if squares > 100:
            with suppress(ValueError):
                return _read_in_parts(name, data, {"squares": squares, **options})
        raise


def _read_in_parts(name: str, data: bytes, options: dict[str, Any]) -> Draft:
    """Opens a board that cannot be played, by reading each part with others that always can."""
    at_once: dict[str, Any] = {
        "die": Die([MOST_SQUARES]),
        "finish": "overshoot",
        "chain_jumps": False,
    }
    layout = parse_board(name, data, **at_once, **options)
    rules = parse_board(name, data, jumps={}, die=Die(1), **options)
    die = parse_board(name, data, jumps={}, finish="overshoot", **options).die
    return replace(Draft.of(rules), jumps=layout.jumps, die=die)
