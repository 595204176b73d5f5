"""What the designer can challenge a pupil to make."""

import math
from numbers import Real
from typing import Final, NamedTuple

from nbgames._checks import did_you_mean, listed, shown
from nbgames.probability.wording import chance_text, number_text
from nbgames.widgets.designer.model import Draft, Figures, judge

NAMES: Final = {
    "length": "Hit a length",
    "longer-ladder": "A ladder that slows you",
    "shorter-snake": "A snake that helps",
    "fair": "Quick and fair",
    "unfair": "Unfair",
}
USUAL_LENGTH: Final = 20.0
_LONGEST: Final = 100_000
_NEAR: Final = 0.5
_MOST_MET: Final = 50
_FAIR, _QUICK, _UNFAIR = 0.51, 35, 0.6
_ONE_MORE: Final = {"longer-ladder": ("ladder", "longer"), "shorter-snake": ("snake", "shorter")}


class Challenge(NamedTuple):
    kind: str
    #: The board as it was when the challenge was set.
    base: Draft
    length: float = USUAL_LENGTH

    @classmethod
    def of(cls, asked: object, base: Draft) -> "Challenge":
        """From a name, or from a number of turns."""
        if isinstance(asked, str) and asked in NAMES:
            if asked in _ONE_MORE and judge(base).figures is None:
                raise ValueError("This challenge starts from your board, so mend that first.")
            return cls(asked, base)
        if isinstance(asked, Real) and not isinstance(asked, bool):
            if not (asked >= 1 and asked <= _LONGEST):  # type: ignore[operator]
                raise ValueError(f"Aim for 1 to {_LONGEST:,} turns, not {shown(asked)}.")
            return cls("length", base, float(asked))
        raise ValueError(
            f"A challenge is a number of turns, such as 20, or {listed(map(repr, NAMES))}, not"
            f" {shown(asked)}.{did_you_mean(asked, NAMES) if isinstance(asked, str) else ''}"
        )

    @property
    def title(self) -> str:
        return f"{self.length:,g} turns" if self.kind == "length" else NAMES[self.kind]

    def applies_to(self, draft: Draft) -> bool:
        """False if it asks for one more jump, and the board has since changed in other ways."""
        if self.kind not in _ONE_MORE:
            return True
        added = draft.jumps.items() - self.base.jumps.items()
        fitting = sum((end > start) == (self.kind == "longer-ladder") for start, end in added)
        return self._is_built_on(draft) and len(added) == fitting <= 1

    def _is_built_on(self, draft: Draft) -> bool:
        rules = ("squares", "finish", "die", "extra_roll", "chain_jumps")
        same = all(getattr(draft, name) == getattr(self.base, name) for name in rules)
        return same and not self.base.jumps.items() - draft.jumps.items()

    @property
    def task(self) -> str:
        if self.kind in _ONE_MORE:
            return "Add just one {} that makes the game {}.".format(*_ONE_MORE[self.kind])
        if self.kind == "fair":
            return (
                f"Make a board that takes one player at most {_QUICK} turns on average, and on"
                f" which the first of two players wins less than {chance_text(_FAIR)} of games."
            )
        if self.kind == "unfair":
            return f"Make the first of two players win more than {chance_text(_UNFAIR)} of games."
        return (
            f"Make a board that takes one player {self.length:,g} turns on average, to within"
            " half a turn."
        )

    def mark(self, draft: Draft) -> tuple[bool, str]:
        """Whether a board meets the challenge, and how near it is."""
        figures = judge(draft).figures
        if figures is None:
            return False, "First mend the board."
        if self.kind in _ONE_MORE:
            return self._mark_one_more(draft, figures)
        takes = f"It takes {turns_text(figures.mean)} turns"
        wins = f"first player wins {chance_text(figures.first_of_two, places=2)}"
        if self.kind == "unfair":
            return figures.first_of_two > _UNFAIR, f"The {wins}."
        if self.kind == "fair":
            met = figures.mean <= _QUICK and figures.first_of_two < _FAIR
            return met, f"{takes}, and the {wins}."
        gap = figures.mean - self.length
        if abs(gap) <= _NEAR:
            return True, f"{takes}."
        return False, f"{takes}: {turns_text(abs(gap))} too {'many' if gap > 0 else 'few'}."

    def _mark_one_more(self, draft: Draft, figures: Figures) -> tuple[bool, str]:
        kind, wanted = _ONE_MORE[self.kind]
        base, before = self.base, judge(self.base).figures
        added = draft.jumps.items() - base.jumps.items()
        if before is None or not self._is_built_on(draft):
            return False, "Leave the rest of the board as it was. Undo takes changes back."
        if len(added) != 1 or any((end > start) != (kind == "ladder") for start, end in added):
            return False, f"Add one {kind}, and nothing else." if added else "Where might it go?"
        change = change_text(before.mean, figures.mean)
        return change.endswith(wanted), f"Your {kind} makes it {change}."


class Challenges:
    """The challenge that is chosen, how each kind was last set, and those that have been met."""

    def __init__(self) -> None:
        self.current: Challenge | None = None
        self.set: dict[str, Challenge] = {}
        #: By title: the challenge, and the latest board that met it.
        self.met: dict[str, tuple[Challenge, Draft]] = {}

    def choose(self, asked: object, draft: Draft) -> None:
        """A name, a number of turns or None. One that was chosen before goes on where it was."""
        if asked is None:
            self.current = None
            return
        before = [*self.set.values(), *(challenge for challenge, _ in self.met.values())]
        going = (each for each in before if each.kind == asked and each.applies_to(draft))
        self.take(next(going, None) or Challenge.of(asked, draft), draft)

    def take(self, challenge: Challenge, draft: Draft) -> None:
        self.current = self.set[challenge.kind] = challenge
        self.note(draft)

    def note(self, draft: Draft) -> None:
        """Remember this board if it meets the challenge."""
        if self.current and self.current.mark(draft)[0]:
            self.met[self.current.title] = self.current, draft
            self.met = dict(list(self.met.items())[-_MOST_MET:])

    @property
    def met_before(self) -> tuple[Challenge, Draft] | None:
        """How the chosen challenge was last met."""
        return self.met.get(self.current.title) if self.current else None


def turns_text(turns: float) -> str:
    """A number of turns, however many."""
    return number_text(turns) if turns < 1e9 else f"{turns:.2e}".replace("e+", " × 10^")


def change_text(before: float, after: float) -> str:
    """`4.233 turns longer`. A difference that is only rounding counts as none."""
    if math.isclose(before, after, rel_tol=1e-9):
        return "just as long"
    gap = turns_text(abs(after - before))
    return f"{gap} turn{'s' * (gap != '1')} {'longer' if after > before else 'shorter'}"
