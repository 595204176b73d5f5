"""What has been found out about a game so far. A sharper answer replaces a rougher one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final

from nbgames.gameplay.odds.types import Hint, MoveOdds, Number, Outlook, Review
from nbgames.gameplay.odds.words import final_outlook
from nbgames.rules.state import State, Step

_MOST_CHARTED: Final = 150
_MOST_STATES: Final = 10_000


@dataclass(frozen=True, eq=False)
class View:
    """A game as far as it stands on the table."""

    start: State
    steps: Sequence[Step]
    hint_only: bool = False

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.start

    @cached_property
    def charted(self) -> dict[int, State]:
        """By moment: the start, each new turn (or every second, fourth, ...), and now."""
        turns = [moment for moment, step in enumerate(self.steps, 1) if step.new_turn]
        stride = 1
        while len(turns) > stride * _MOST_CHARTED:
            stride *= 2
        states = {moment: self.steps[moment - 1].after for moment in turns[stride - 1 :: stride]}
        return {0: self.start, **states, len(self.steps): self.state}

    def is_same_game(self, other: "View") -> bool:
        return self.start == other.start and self.steps == other.steps


@dataclass
class Page:
    """About one state. An exact answer counts as endlessly many games."""

    outlook: Outlook | None = None
    games: float = 0
    moves: Sequence[MoveOdds] = ()
    hint: Hint | None = None
    move_games: float = 0
    risks: dict[Any, Number | None] = field(default_factory=dict)
    is_thorough: bool = False  # Whether the risks are as exact as they can be made.


class Notes:
    """A page for each state, and the review of the latest game."""

    def __init__(self) -> None:
        self._pages: dict[State, Page] = {}
        self._review: tuple[View, Review] | None = None
        #: Whether anything was learnt since this was last set to False.
        self.news = False

    def __getitem__(self, state: State) -> Page:
        if state not in self._pages:
            if len(self._pages) >= _MOST_STATES:
                del self._pages[next(iter(self._pages))]
            self._pages[state] = Page(final_outlook(state), math.inf) if state.is_over else Page()
        return self._pages[state]

    def is_exact(self, state: State) -> bool:
        return self[state].games == math.inf

    def learn(self, state: State, outlook: Outlook, games: float = math.inf) -> None:
        if games >= (page := self[state]).games:
            page.outlook, page.games, self.news = outlook, games, True

    def weigh(
        self, state: State, moves: Sequence[MoveOdds], hint: Hint, games: float = math.inf
    ) -> None:
        if games >= (page := self[state]).move_games:
            page.moves, page.hint, page.move_games, self.news = tuple(moves), hint, games, True

    def note_risk(self, state: State, move: Any, risk: Number | None) -> None:
        self[state].risks[move], self.news = risk, True

    def review(self, view: View) -> Review:
        kept = self._review
        return kept[1] if kept and kept[0].is_same_game(view) else Review()

    def note_review(self, view: View, review: Review) -> None:
        self._review, self.news = (view, review), True
