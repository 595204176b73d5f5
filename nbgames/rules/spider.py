"""Spider & Fly."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any, Final, NamedTuple

from nbgames._checks import shown, switch
from nbgames.rules import events
from nbgames.rules.kernel import (
    CHOOSING,
    OVER,
    OWN,
    PHASE,
    PLAYER,
    ROLLING,
    WAITING,
    Log,
    Record,
    end_game,
    list_bits,
    pass_turn,
    shared,
)
from nbgames.rules.moves import Move
from nbgames.rules.race import Race
from nbgames.rules.state import Data, State
from nbgames.rules.traits import Traits

DISH: Final = 0
FREE: Final = 33
SLOTS: Final = tuple(range(4, FREE, 4))
TRACK_PLACES: Final = (1 << FREE) - 2

# Two more chances: where the spider stops, and whether the fly that it hits falls.
SPINNING: Final = ROLLING + 1
STRIKING: Final = ROLLING + 2
FALLS, STAYS = range(2)

# The record
TAKEN: Final = OWN  # A bit for each place on the track that has a fly.
STRUCK: Final = OWN + 1  # The slot that the spider has hit, while STRIKING.
FLIES: Final = OWN + 2


@shared
def read_throw(outcome: int) -> tuple[int, int]:
    """The pips, and whether the spider shows."""
    return (outcome >> 1) + 1, outcome & 1


class _Spider(NamedTuple):
    players: int
    catches: int  # A hit fly falls this many times
    strikes: int  # out of this many.

    def tickets(self, s: Record) -> int:
        if s[PHASE] == ROLLING:
            return 6 * 3
        return 8 if s[PHASE] == SPINNING else self.strikes

    def outcome(self, s: Record, ticket: int) -> int:
        if s[PHASE] == ROLLING:  # Each number has three tickets, and the spider is on one.
            return 2 * (ticket // 3) + (ticket % 3 == 2)
        if s[PHASE] == SPINNING:
            return 4 * (ticket + 1)
        return FALLS if ticket < self.catches else STAYS

    def fall(self, s: Record, outcome: int, log: Log) -> bool:
        if s[PHASE] == ROLLING:
            return self.throw(s, outcome, log)
        if s[PHASE] == SPINNING:
            return self.spin(s, outcome, log)
        slot, s[STRUCK] = s[STRUCK], 0
        return self.strike(s, slot, outcome == FALLS, log)

    def throw(self, s: Record, outcome: int, log: Log) -> bool:
        pips, spider = read_throw(outcome)
        if self.movable_flies(s, pips):
            s[WAITING], s[PHASE] = outcome + 1, CHOOSING
            return False
        for fly in range(2):
            start = s[FLIES + 2 * s[PLAYER] + fly]
            if start != FREE:
                why = events.TOO_FAR if start + pips > FREE else events.BLOCKED
                log.note(why, s[PLAYER], fly, start, min(start + pips, FREE))
        return self.spin_or_pass(s, spider)

    def movable_flies(self, s: Record, pips: int) -> int:
        """A bit for each fly that would not stop on another, nor go past the end point."""
        flies = 0
        for fly in range(2):
            end = s[FLIES + 2 * s[PLAYER] + fly] + pips
            flies |= ((end <= FREE) & (s[TAKEN] >> end & 1 == 0)) << fly
        return flies

    def list_moves(self, s: Record, moves: Record) -> int:
        pips, _ = read_throw(s[WAITING] - 1)
        return list_bits(self.movable_flies(s, pips), 2, moves)

    def play(self, s: Record, move: int, log: Log) -> bool:
        seat = s[PLAYER]
        pips, spider = read_throw(s[WAITING] - 1)
        start = s[FLIES + 2 * seat + move]
        end = start + pips
        s[FLIES + 2 * seat + move] = end
        s[TAKEN] = (s[TAKEN] & ~(1 << start) | 1 << end) & TRACK_PLACES
        log.note(events.WALKED, seat, move, start, end)
        log.note(events.LANDED, seat, move, start, end)
        if end == FREE:
            log.note(events.FINISHED, seat, move, start, end)
        if s[FLIES + 2 * seat] + s[FLIES + 2 * seat + 1] == 2 * FREE:
            return end_game(s, seat)
        return self.spin_or_pass(s, spider)

    def spin_or_pass(self, s: Record, spider: int) -> bool:
        if not spider:
            return pass_turn(s, self.players, ROLLING)
        s[WAITING], s[PHASE] = 0, SPINNING
        return False

    def spin(self, s: Record, slot: int, log: Log) -> bool:
        log.note(events.SPUN, s[PLAYER], events.NONE, 0, slot)
        if not s[TAKEN] >> slot & 1:
            return pass_turn(s, self.players, ROLLING)
        if self.strikes == 1:  # A hit fly always falls, or never: there is nothing to roll.
            return self.strike(s, slot, self.catches == 1, log)
        s[STRUCK], s[PHASE] = slot, STRIKING
        return False

    def strike(self, s: Record, slot: int, falls: bool, log: Log) -> bool:
        for fly in range(2 * self.players):
            if s[FLIES + fly] == slot:
                end = DISH if falls else slot
                s[FLIES + fly] = end
                log.note(events.CAPTURED if falls else events.SPARED, fly >> 1, fly & 1, slot, end)
        if falls:
            s[TAKEN] &= ~(1 << slot)
        return pass_turn(s, self.players, ROLLING)


class SpiderAndFly(Race):
    """Spider & Fly, for 1 to 4 players. Progress: 0 the dish, 1–32 the track, 33 free.

    A throw's outcome is `(pips, spider)`, and a spin's is a slot: 4, 8, …, 32. `catch` is the
    chance that a fly which the spider hits falls; below 1, a hit is followed by one more chance,
    `"falls"` or `"stays"`.
    """

    title = "Spider & Fly"
    _id = "spider-and-fly"
    _seats = range(1, 5)
    _traits = Traits(
        throw_parts=("number die", "spider die"), events=("captured", "out", "home"), unwon=""
    )
    _piece_word, _start_words = "fly", "in the dish"
    _goal = FREE
    _first_piece = FLIES

    catch: Fraction

    def __init__(self, players: int = 2, *, catch: float | Fraction = 1) -> None:
        given: object = catch
        if not isinstance(given, Real) or not 0 <= catch <= 1:
            raise ValueError(f"catch is a chance from 0 to 1, such as 0.75, not {shown(catch)}.")
        exact = catch if isinstance(catch, Fraction) else float(catch)
        self._fix(players, catch=Fraction(exact).limit_denominator(10**9))

    def position(  # type: ignore[override]
        self, positions: Sequence[Sequence[int]], player: int = 0, *, spinning: bool = False
    ) -> State:
        """The state with the flies at this progress, and `player` about to throw or `spinning`."""
        s = self._lay_out(positions, player)
        for place in s[FLIES:]:
            if s[TAKEN] >> place & 1:
                raise ValueError(f"Two flies cannot both be on place {place}. Move one of them.")
            s[TAKEN] |= 1 << place & TRACK_PLACES
        if switch("spinning", spinning):
            if s[PHASE] == OVER:
                raise ValueError("The spider is not spun once a player has won.")
            s[PHASE] = SPINNING
        return State(self, tuple(s))

    def _track_square(self, seat: int, progress: int) -> int | None:
        """Every seat numbers the track alike."""
        return progress if DISH < progress < FREE else None

    @cached_property
    def _kernel(self) -> _Spider:
        return _Spider(self.players, self.catch.numerator, self.catch.denominator)

    @property
    def _pieces(self) -> int:
        return 2

    def _outcome_value(self, s: Record, code: int) -> Any:
        if s[PHASE] == SPINNING:
            return code
        if s[PHASE] == STRIKING:
            return "falls" if code == FALLS else "stays"
        pips, spider = read_throw(code)
        return pips, bool(spider)

    def _outcome_name(self, outcome: Any) -> str:
        if type(outcome) is tuple:
            return ", ".join(map(self._outcome_name, outcome))
        if isinstance(outcome, bool):
            return "spider" if outcome else "no spider"
        return super()._outcome_name(outcome)

    def _going(self, move: Move) -> str:
        return (
            "fly free"
            if move.end == FREE
            else f"move to {move.end}" + ", a slot" * (move.end in SLOTS)
        )

    def _action_clause(self, state: State, action: Any) -> str:
        if state.moves:
            return super()._action_clause(state, action)
        if isinstance(action, tuple):
            return f"throwing {action[0]}" + " and the spider" * bool(action[1])
        if isinstance(action, int):
            return f"the spider stopping on {action}"
        return f"the fly {'falling' if action == 'falls' else 'hanging on'}"

    def _details(self, data: Data) -> Mapping[str, Any]:
        return {"spinning": data[PHASE] == SPINNING, "struck": data[STRUCK] or None}

    def _position_options(self, data: Data) -> Mapping[str, object]:
        return {"spinning": data[PHASE] in (SPINNING, STRIKING)}

    def _since_position(self, data: Data) -> tuple[Any, ...]:
        return (data[STRUCK],) if data[STRUCK] else super()._since_position(data)

    def _unusual(self) -> dict[str, Any]:
        return {name: float(v) if name == "catch" else v for name, v in super()._unusual().items()}
