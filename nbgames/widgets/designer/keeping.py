"""A designer whose board, challenges and game outlast its cell and its kernel.

A snapshot lists each board once, under "boards", and elsewhere names it by its place there.
"""

from typing import Any, Final

from nbgames._checks import counted
from nbgames.files import saves
from nbgames.gameplay.match import Match
from nbgames.probability.die import Die
from nbgames.rules.frozen import FrozenMap
from nbgames.widgets.base.kept import KeptPanel
from nbgames.widgets.designer.challenges import Challenge, Challenges
from nbgames.widgets.designer.model import Draft
from nbgames.widgets.designer.opening import contents
from nbgames.widgets.designer.panel import HINT, DesignerPanel

_VERSION: Final = 1
#: How many steps of Undo, and of Redo, are kept.
_MOST_STEPS: Final = 20


class KeptDesigner(DesignerPanel, KeptPanel):
    def _subject(self) -> str:
        asked = self._first_challenge
        return f"designer {_entries(self._original)} {asked and (asked.kind, asked.length)}"

    def _snapshot(self) -> dict[str, Any]:
        places: dict[Draft, int] = {}

        def board(draft: Draft) -> int:
            return places.setdefault(draft, len(places))

        def challenge(asked: Challenge) -> list[Any]:
            return [asked.kind, board(asked.base), asked.length]

        challenges, match = self._challenges, self._model.match
        return {
            "version": _VERSION,
            "board": board(self._draft),
            "undo": [board(draft) for draft in list(self._past)[-_MOST_STEPS:]],
            "redo": [board(draft) for draft in self._future[-_MOST_STEPS:]],
            "challenge": challenges.current and challenges.current.kind,
            "set": [challenge(asked) for asked in challenges.set.values()],
            "met": [[challenge(asked), board(draft)] for asked, draft in challenges.met.values()],
            "game": saves.match_content(match) if match.steps else None,
            "playing": bool(match.steps) and not self._designing,
            "boards": [_entries(draft) for draft in places],
        }

    def _restore(self, snapshot: dict[str, Any]) -> None:
        if snapshot["version"] > _VERSION:
            raise ValueError("it was made by a later nbgames")
        boards = [_draft(entries) for entries in snapshot["boards"]]

        def challenge(kind: str, base: int, length: float) -> Challenge:
            return Challenge(kind, boards[base], length)

        challenges = self._challenges = Challenges()
        challenges.set = {asked[0]: challenge(*asked) for asked in snapshot["set"]}
        challenges.current = challenges.set.get(snapshot["challenge"])
        for asked, board in snapshot["met"]:
            challenges.met[challenge(*asked).title] = challenge(*asked), boards[board]
        self._draft, self._designing = boards[snapshot["board"]], not snapshot["playing"]
        self._past.clear()
        self._past.extend(boards[n] for n in snapshot["undo"])
        self._future = [boards[n] for n in snapshot["redo"]]
        game = snapshot["game"]
        fresh = Match(self._original.game().start(), None, None)
        self._replace(self._match_in("The kept game", game) if game else fresh)
        self._previous = self._before = None
        self._let_go(HINT)

    def _amount(self) -> str:
        challenges, match = self._challenges, self._model.match
        is_changed = self._past or self._future or self._draft != self._original
        is_playing = match.steps and not match.state.is_over
        if not (is_changed or is_playing or challenges.current != self._first_challenge):
            return ""
        met = f"; {counted(len(challenges.met), 'challenge')} met" * bool(challenges.met)
        return f"a board design ({contents(self._draft)}{met})"


def _entries(draft: Draft) -> dict[str, Any]:
    return {
        "squares": draft.squares,
        "jumps": [list(ends) for ends in draft.jumps.items()],
        "aside": [list(ends) for ends in draft.aside],
        "die": [list(face) for face in draft.die.weights.items()],
        "players": draft.players,
        "finish": draft.finish,
        "extra_roll": draft.extra_roll,
        "chain_jumps": draft.chain_jumps,
    }


def _draft(entries: dict[str, Any]) -> Draft:
    converted: dict[str, Any] = {
        "jumps": FrozenMap(dict(entries["jumps"])),
        "aside": tuple(map(tuple, entries["aside"])),
        "die": Die(dict(entries["die"])),
    }
    return Draft(**(entries | converted))
