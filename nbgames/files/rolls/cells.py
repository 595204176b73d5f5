"""What one cell of a file of rolls says: an outcome, several, a count, or a kind of heading."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from nbgames._checks import as_whole, did_you_mean, listed, shown
from nbgames.files.grids import keyword, number_hint, whole

MAX_COUNT = 1_000_000_000

_HEADINGS = {
    "name": r"((pupil|student|player|first|full|your)('?s)? )?names?"
    r"|(pupil|student|player|group|team|pair|table)s?( (no|number|id))?|who|id",
    "count": r"counts?|tally|tallies|frequency|frequencies|freq|times|how many( times)?"
    r"|number of (times|rolls|throws)",
    "outcome": r"(outcome|face|score|result|value|side|colou?r)s?|number( rolled)?|die|dice",
    "roll": r"((dice|die) )?(roll|throw|toss|spin|trial|turn|go)(e?s)?",
    "index": r"(roll|throw|toss|spin|trial|turn) ?(no|number|#)|#|no|index|n",
    "nth": r"(roll|throw|toss|spin|trial|turn|go|r)[ _#]*\d+|\d+(st|nd|rd|th)( roll| throw)?",
    "die": r"(die|dice)[ _]?[1-9ab]|(first|second) (die|dice)",
    "total": r"((grand|class) )?totals?|sum",
    "aside": r"mean|average|timestamp|date|time|class|notes?|comments?|remarks?|e-?mail( address)?"
    r"|relative frequency|percent(age)?|%",
}
_HEADING = re.compile("|".join(f"(?P<{role}>{words})" for role, words in _HEADINGS.items()))
_NO_VALUE = re.compile(r"nan|n/a|null|inf|[x?]|#[a-z/0]+[!?]?|=.*")
_FACES = ("one", "two", "three", "four", "five", "six")
_STROKES = {"|": 1, "/": 1, "i": 1, "l": 1, "卌": 5, "正": 5, "\U0001d378": 5, "\U0001d377": 1}


class Cell(NamedTuple):
    """A cell's text, and the row that an error about it names."""

    text: str
    where: str


@lru_cache(maxsize=1024)
def heading(text: str) -> str | None:
    """What kind of heading the text is, if it is a usual one."""
    match = _HEADING.fullmatch(keyword(text))
    return match.lastgroup if match else None


def tally(text: str) -> int | None:
    """A count, as a number or as tally marks. An empty cell or a dash is none at all."""
    marks = text.replace(" ", "").lower()
    if marks in ("-", "–"):
        return 0
    if all(mark in _STROKES for mark in marks):
        return sum(_STROKES[mark] for mark in marks)
    number = whole(text)
    return number if number is not None and 0 <= number <= MAX_COUNT else None


class Outcomes:
    """The outcomes that may come up, found by the ways in which people write them."""

    def __init__(self, outcomes: Iterable[Hashable]) -> None:
        self.all = tuple(dict.fromkeys(outcomes))
        if not self.all:
            raise ValueError("outcomes must list what can come up, such as [1, 2, 3, 4, 5, 6].")
        self._places = {outcome: at for at, outcome in enumerate(self.all)}
        self._by_key: dict[int | str, Hashable] = {}
        for pips, word in enumerate(_FACES, 1):
            if pips in self._places:
                self._by_key |= dict.fromkeys([word, f"{word}s", f"{word}es", f"{pips}s"], pips)
        words = [outcome for outcome in self.all if isinstance(outcome, str) and outcome]
        initials = [keyword(word)[:1] for word in words]
        for word, initial in zip(words, initials, strict=True):
            self._by_key[keyword(word).removesuffix("s")] = word
            self._by_key[keyword(word) + "s"] = word
            if initial.isalpha() and initials.count(initial) == 1:
                self._by_key[initial] = word
        for outcome in self.all:
            number = as_whole(outcome)
            self._by_key[self._key(str(outcome)) if number is None else number] = outcome
        self._by_key.pop("", None)

    def __contains__(self, text: str) -> bool:
        return self._key(text) in self._by_key

    def __getitem__(self, text: str) -> Hashable:
        return self._by_key[self._key(text)]

    def place(self, outcome: Hashable) -> int:
        """Where an outcome comes in their order."""
        return self._places[outcome]

    def is_data(self, text: str) -> bool:
        """Whether a cell holds outcomes or a number, and so is not a name or a heading."""
        return bool(text) and (whole(text) is not None or bool(self.several(text)))

    def is_slip(self, text: str) -> bool:
        """Whether text is likelier to be rolls with a mistake (`3x`, `3 5 x 6`) than a title."""
        if heading(text) or "," in text:
            return False
        rolls = sum(piece in self for piece in re.findall(r"\d+", text[:200]))
        worded = sum(word in self for word in text[:200].split())
        letters = sum(map(str.isalpha, text[:200]))
        return bool(_NO_VALUE.fullmatch(keyword(text)) or (rolls and letters < 3) or worded > 2)

    def several(self, text: str) -> list[Hashable] | None:
        """The outcomes in a cell: `4`, `4 2 6` or `HTTH`. None if it holds anything else."""
        if text in self:
            return [self[text]]
        pieces = re.split(r"[ ,;]+", text.strip(" ,;"))
        if len(pieces) == 1 and text.isalpha() and text.isupper():
            pieces = list(text)
        if text.count(",") == 1 and " " not in text:  # 3,5 may be three and a half.
            return None
        return [self[piece] for piece in pieces] if all(p in self for p in pieces) else None

    def refusal(self, cell: Cell) -> ValueError:
        """The error for a cell that should have been an outcome."""
        few = [str(outcome) for outcome in islice(self.all, 12)]
        allowed = listed(few) if len(self.all) <= 12 else f"{', '.join(few[:3])} … {self.all[-1]}"
        hint = number_hint(cell.text) or did_you_mean(cell.text, filter(str.isalpha, few))
        what = shown(cell.text) if cell.text else "an empty cell"
        return ValueError(f"{cell.where}: {what} is not one of the outcomes ({allowed}).{hint}")

    @staticmethod
    def _key(text: str) -> int | str:
        number = whole(text)
        return keyword(text) if number is None else number
