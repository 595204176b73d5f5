"""The chance of being captured in one round of random Ludo, with three or four players.

A round can go billions of ways. But a random player's turn depends only on its own tokens and on
the blockades ahead of them, so each such turn is played once, and the squares landed on are noted.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Any, Final, TypeAlias, cast

import numpy as np

from nbgames.rules.events import Event
from nbgames.rules.kernel import OVER, PHASE
from nbgames.rules.ludo import BONUS_STEPS, HOME, ROW, YARD, Ludo
from nbgames.rules.state import Data, State
from nbgames.solvers.base.explore import at_random, branches
from nbgames.solvers.base.limits import Job

Tokens: TypeAlias = tuple[int, ...]
#: Each seat's tokens. Of a seat that has had its turn, only the blockades are kept.
Layout: TypeAlias = tuple[Tokens, ...]
#: The ways a turn can go: the squares attacked, the tokens after it (None for a win), the weight.
Turn: TypeAlias = list[tuple[int, Tokens | None, int]]

#: The weight of a whole turn: three rolls, and up to six choices of up to five moves.
_WHOLE: Final = 6**3 * 60**6
_FURTHEST_ROLLED: Final = 18


def capture_risk(start: State, *question: Any) -> Job[Fraction | None] | None:
    """`risk_job`, if every turn is sure to end and there are too many players to follow."""
    game = cast(Ludo, start.game)
    suits = game.players > 2 and (game.third_six or not game.extra_roll)
    return risk_job(start, *question) if suits else None


def risk_job(start: State, seat: int, piece: int | None, limit: int) -> Job[Fraction | None]:
    """The chance of a capture before the seat's next turn, or None after `limit` steps."""
    assert isinstance(start.game, Ludo)
    board, rows = _Board(start.game), start.positions
    players = start.game.players
    own: Turn = [(0, rows[seat], _WHOLE)]
    if start.player == seat:
        own = board.play(start._data, seat)
    targets: dict[Layout, Counter[int]] = {}
    for attacked, tokens, weight in own:
        if tokens is not None:
            layout = board.after(rows, seat, attacked, board.blockades(seat, tokens))
            exposed = board.squares(seat, tokens if piece is None else tokens[piece : piece + 1])
            targets.setdefault(layout, Counter())[exposed] += weight
    first = start.player + (start.player == seat)
    movers = [(first + n) % players for n in range((seat - first) % players)]
    risk = Fraction(0)
    for walls in dict.fromkeys(layout[seat] for layout in targets):
        alike = {layout: some for layout, some in targets.items() if layout[seat] == walls}
        exposures = list({squares for some in alike.values() for squares in some})
        masks = np.array(exposures, np.int64)
        # For each layout, the weight with which each set of our tokens is still standing.
        safe = {key: np.array([some[m] for m in exposures], object) for key, some in alike.items()}
        for played, mover in enumerate(movers, 2):
            onward: dict[Layout, Any] = {}
            if mover == movers[-1]:
                safe = board.merged(safe, mover)
            for layout, standing in safe.items():
                is_now = mover == start.player
                turn = board.play(start._data, mover) if is_now else board.turn(layout, mover)
                attacks, _, weights = zip(*turn, strict=True)
                hit = np.array(attacks)[:, None] & masks != 0
                shares = np.array(weights, np.int64)
                risk += Fraction(standing @ (shares @ hit).astype(object), _WHOLE**played)
                if mover != movers[-1]:
                    for after, ways in board.sequels(layout, mover, turn).items():
                        missed = (shares[ways] @ ~hit[ways]).astype(object)
                        onward[after] = onward.get(after, 0) + standing * missed
                board.work += len(turn) // 10
                if board.work > limit:
                    return None
                yield
            safe = onward
    return risk


class _Board:
    """Plays turns through the rules, and remembers them."""

    def __init__(self, game: Ludo) -> None:
        self.game, self.work = game, 0
        self._turns: dict[object, Turn] = {}
        self.squares, self.blockades = cache(self._squares), cache(self._blockades)

    def _square(self, seat: int, progress: int) -> int:
        return self.game._kernel.square_at[seat * ROW + progress]

    def _squares(self, seat: int, tokens: Tokens) -> int:
        """The set of squares on which these tokens could be captured."""
        return sum({self._square(seat, at) for at in tokens}) & ~self.game._kernel.safe

    def _blockades(self, seat: int, tokens: Tokens) -> Tokens:
        """The tokens, with all that hold nobody up put in the yard."""
        blocking = self.game.blockades
        kept = [
            at * bool(blocking and tokens.count(at) > 1 and self._square(seat, at)) for at in tokens
        ]
        return tuple(sorted(kept))

    def play(self, start: Data, seat: int) -> Turn:
        """Every way in which the rest of a turn can go."""
        game, waiting = self.game, [(start, 0, _WHOLE)]
        ends: Counter[tuple[int, Tokens | None]] = Counter()
        for record, attacked, weight in waiting:  # The list grows as it is read.
            codes, shares, _ = branches(game, record, at_random)
            self.work += len(codes)
            for code, share in zip(codes, shares, strict=True):
                events: list[Event] = []
                after, new_turn = game._apply(record, code, events)
                landed = tuple(event.end for event in events if event.kind == "landed")
                now, part = attacked | self.squares(seat, landed), weight * share // sum(shares)
                if after[PHASE] == OVER:
                    ends[now, None] += part
                elif new_turn:
                    ends[now, game._positions(after)[seat]] += part
                else:
                    waiting.append((after, now, part))
        return [(attacked, tokens, weight) for (attacked, tokens), weight in ends.items()]

    def _view(self, layout: Layout, seat: int) -> object:
        """All that a seat's turn depends on: its tokens, and the first blockade that each meets."""
        tokens, walls = layout[seat], 0
        for other, row in enumerate(layout):
            for at in self.blockades(other, row) if other != seat else ():
                walls |= self._square(other, at)
        reach = _FURTHEST_ROLLED
        for at in sorted(tokens, reverse=True):
            reach += BONUS_STEPS * (at < HOME <= at + reach)
        ways = (range(at + 1, min(at + reach, HOME) + 1) for at in tokens)
        met = (next((n for n in way if self._square(seat, n) & walls), 0) for way in ways)
        return seat, tokens, tuple(met)

    def turn(self, layout: Layout, seat: int) -> Turn:
        """Every way in which a seat's whole turn can go."""
        if (view := self._view(layout, seat)) not in self._turns:
            rows = [row if n == seat else self.blockades(n, row) for n, row in enumerate(layout)]
            self._turns[view] = self.play(self.game.position(rows, seat)._data, seat)
        return self._turns[view]

    def merged(self, weights: dict[Layout, Any], seat: int) -> dict[Layout, Any]:
        """One layout for all those in which a seat's turn goes the same way."""
        standing_for: dict[object, Layout] = {}
        merged: dict[Layout, Any] = {}
        for layout, weight in weights.items():
            one = standing_for.setdefault(self._view(layout, seat), layout)
            merged[one] = merged.get(one, 0) + weight
        self.work += 2 * len(weights)
        return merged

    def sequels(self, layout: Layout, seat: int, turn: Turn) -> dict[Layout, list[int]]:
        """The layouts that can follow a turn, and which of its ways lead to each."""
        others = 0
        for other, row in enumerate(layout):
            others |= self.squares(other, row) * (other != seat)
        ways: dict[tuple[int, Tokens], list[int]] = {}
        for way, (attacked, tokens, _) in enumerate(turn):
            if tokens is not None:
                ways.setdefault((attacked & others, self.blockades(seat, tokens)), []).append(way)
        self.work += 3 * len(ways)
        return {self.after(layout, seat, *effect): some for effect, some in ways.items()}

    def after(self, layout: Layout, seat: int, attacked: int, tokens: Tokens) -> Layout:
        """The layout once a seat has attacked these squares, and is left with these tokens."""
        return tuple(
            tokens
            if n == seat
            else tuple(sorted(YARD if self._square(n, at) & attacked else at for at in row))
            for n, row in enumerate(layout)
        )
