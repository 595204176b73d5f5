"""Ludo."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, combinations
from typing import Any, Final, NamedTuple

from nbgames._checks import switch, whole_number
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
)
from nbgames.rules.moves import Move
from nbgames.rules.race import Race, corners, entries
from nbgames.rules.state import Data, State
from nbgames.rules.traits import Traits

YARD: Final = 0
LAST_ON_TRACK: Final = 51
HOME: Final = 57
TRACK: Final = 52
BONUS_STEPS: Final = 5
DECLINING: Final = 4  # The move that declines a bonus. The others are the tokens' numbers.
#: Each start square, and the eighth square after it.
USUAL_SAFE_SQUARES: Final = tuple(13 * corner + on for corner in range(4) for on in (0, 8))
ROW: Final = 64  # Room for each seat in the tables by progress.

# The record. A set of track squares is an integer with a bit for each.
SIXES: Final = OWN  # Sixes in a row, if the last of them has earned a roll.
IS_BONUS: Final = OWN + 1
MOVABLE: Final = OWN + 2  # A bit for each token that can move now.
OCCUPIED: Final = OWN + 3  # For each seat, the squares with any of its tokens,
PAIRED: Final = OWN + 7  # and those with two or more.
TOKENS: Final = OWN + 11


class _Ludo(NamedTuple):
    players: int
    tokens: int
    safe: int
    blockades: int
    bonus: int
    extra_roll: int
    third_six: int
    square_at: Sequence[int]  # By seat and progress: the track square, as a set.
    squares_up_to: Sequence[int]  # By seat and progress: all the track squares so far.

    def tickets(self, s: Record) -> int:
        return 6

    def outcome(self, s: Record, ticket: int) -> int:
        return ticket

    def fall(self, s: Record, outcome: int, log: Log) -> bool:
        if outcome + 1 == 6 and self.extra_roll:
            s[SIXES] += 1
            if s[SIXES] == 3:
                log.note(events.THIRD_SIX, s[PLAYER], events.NONE, 0, 0)
                s[SIXES] = 0
                return pass_turn(s, self.players, ROLLING)
        else:
            s[SIXES] = 0
        if self.offer(s, outcome + 1):
            return False
        self.say_why_stuck(s, outcome + 1, log)
        return self.carry_on(s, log)

    def list_moves(self, s: Record, moves: Record) -> int:
        count = list_bits(s[MOVABLE], self.tokens, moves)
        moves[count] = DECLINING
        return count + s[IS_BONUS]

    def play(self, s: Record, move: int, log: Log) -> bool:
        seat = s[PLAYER]
        s[MOVABLE] = s[IS_BONUS] = 0
        if move == DECLINING:
            log.note(events.DECLINED, seat, events.NONE, 0, 0)
        elif self.move_token(s, seat, move, s[WAITING], log) == HOME:
            if self.all_home(s, seat):
                s[SIXES] = 0
                return end_game(s, seat)
            if self.bonus:
                if self.offer(s, BONUS_STEPS):
                    log.note(events.BONUS, seat, events.NONE, 0, BONUS_STEPS)
                    s[IS_BONUS] = 1
                    return False
                log.note(events.BONUS_LAPSED, seat, events.NONE, 0, BONUS_STEPS)
        return self.carry_on(s, log)

    def offer(self, s: Record, steps: int) -> bool:
        """Let the player choose a token to move this far, if any can."""
        seat = s[PLAYER]
        blockades = self.blockades_against(s, seat)
        movable = 0
        for token in range(self.tokens):
            start = s[self.token_at(seat, token)]
            end = self.reached(start, steps)
            may_start = (start != YARD) | (steps == 6)
            is_clear = self.way(seat, start, end) & blockades == 0
            movable |= (may_start & (end <= HOME) & is_clear) << token
        if movable:
            s[MOVABLE], s[WAITING], s[PHASE] = movable, steps, CHOOSING
        return movable != 0

    def move_token(self, s: Record, seat: int, token: int, steps: int, log: Log) -> int:
        start = s[self.token_at(seat, token)]
        end = self.reached(start, steps)
        s[self.token_at(seat, token)] = end
        self.survey(s, seat)
        log.note(events.LEAPT if start == YARD else events.WALKED, seat, token, start, end)
        log.note(events.LANDED, seat, token, start, end)
        square = self.square_at[seat * ROW + end]
        for other in range(self.players):
            if s[OCCUPIED + other] & square & ~self.safe and other != seat:
                self.send_to_yard(s, other, square, log)
        if self.blockades and s[PAIRED + seat] & square:
            log.note(events.BLOCKADE, seat, token, start, end)
        if end == HOME:
            log.note(events.FINISHED, seat, token, start, end)
        return end

    def send_to_yard(self, s: Record, seat: int, square: int, log: Log) -> None:
        for token in range(self.tokens):
            progress = s[self.token_at(seat, token)]
            if self.square_at[seat * ROW + progress] == square:
                s[self.token_at(seat, token)] = YARD
                log.note(events.CAPTURED, seat, token, progress, YARD)
        self.survey(s, seat)

    def carry_on(self, s: Record, log: Log) -> bool:
        """A six earns another roll, even if it gave no move. Otherwise the turn passes."""
        if not s[SIXES]:
            return pass_turn(s, self.players, ROLLING)
        log.note(events.ROLLS_AGAIN, s[PLAYER], events.NONE, 0, 0)
        s[PHASE], s[WAITING] = ROLLING, 0
        if not self.third_six:
            s[SIXES] = 0
        return False

    def say_why_stuck(self, s: Record, steps: int, log: Log) -> None:
        seat = s[PLAYER]
        for token in range(self.tokens):
            start = s[self.token_at(seat, token)]
            if start == YARD and steps != 6:
                log.note(events.NEEDS_SIX, seat, token, start, 1)
            elif start + steps <= HOME:
                log.note(events.BLOCKED, seat, token, start, self.reached(start, steps))
            elif start != HOME:
                log.note(events.TOO_FAR, seat, token, start, HOME)

    def token_at(self, seat: int, token: int) -> int:
        """Where the record keeps a token's progress."""
        return TOKENS + seat * self.tokens + token

    def reached(self, start: int, steps: int) -> int:
        return 1 if start == YARD else start + steps

    def way(self, seat: int, start: int, end: int) -> int:
        """The track squares that a move passes or lands on."""
        return self.squares_up_to[seat * ROW + end] ^ self.squares_up_to[seat * ROW + start]

    def blockades_against(self, s: Record, seat: int) -> int:
        squares = 0
        for other in range(4):
            squares |= s[PAIRED + other] if other != seat else 0
        return squares if self.blockades else 0

    def all_home(self, s: Record, seat: int) -> bool:
        total = 0
        for token in range(self.tokens):
            total += s[self.token_at(seat, token)]
        return total == HOME * self.tokens

    def survey(self, s: Record, seat: int) -> None:
        """Bring a seat's occupied and paired squares up to date."""
        occupied = paired = 0
        for token in range(self.tokens):
            square = self.square_at[seat * ROW + s[self.token_at(seat, token)]]
            paired |= occupied & square
            occupied |= square
        s[OCCUPIED + seat], s[PAIRED + seat] = occupied, paired


class Ludo(Race):
    """Ludo, for 2 to 4 players. Progress: 0 yard, 1–51 track, 52–56 home path, 57 home.

    Fewer `tokens` (1 to 4) make a shorter game. Nobody is captured on `safe_squares`: True for the
    usual eight, or a list of track squares from 0 (seat 0's start) to 51. The other options switch
    off blockades, the 5-space bonus, the extra roll for a six, and the loss of a third six.
    """

    title = "Ludo"
    _id = "ludo"
    _seats = range(2, 5)
    _traits = Traits(events=("captured", "captures", "out", "home", "blockade"), unwon="")
    _piece_word, _start_words = "token", "in the yard"
    _declining = "do not use the bonus"
    _goal = HOME
    _first_piece = TOKENS

    tokens: int
    safe_squares: tuple[int, ...]
    blockades: bool
    bonus: bool
    extra_roll: bool
    third_six: bool

    def __init__(
        self,
        players: int = 2,
        *,
        tokens: int = 4,
        safe_squares: bool | Iterable[int] = (),
        blockades: bool = True,
        bonus: bool = True,
        extra_roll: bool = True,
        third_six: bool = True,
    ) -> None:
        if isinstance(safe_squares, bool):
            safe_squares = USUAL_SAFE_SQUARES if safe_squares else ()
        needed = "safe_squares must be True, False or a list of track squares"
        safe = {
            whole_number("A safe square", n, 0, 51) for n in entries(safe_squares, None, needed)
        }
        self._fix(
            players,
            tokens=whole_number("tokens", tokens, 1, 4),
            safe_squares=tuple(sorted(safe)),
            blockades=switch("blockades", blockades),
            bonus=switch("bonus", bonus),
            extra_roll=switch("extra_roll", extra_roll),
            third_six=switch("third_six", third_six),
        )

    def position(  # type: ignore[override]
        self,
        positions: Sequence[Sequence[int]],
        player: int = 0,
        *,
        sixes: int = 0,
        bonus: bool = False,
    ) -> State:
        """The state with the tokens at this progress, and `player` about to roll.

        `sixes` have just come in a row. With `bonus`, the player is to use a bonus first.
        """
        s, rules = self._lay_out(positions, player), self._kernel
        for seat in range(self.players):
            rules.survey(s, seat)
        for one, other in combinations(range(self.players), 2):
            if shared := s[OCCUPIED + one] & s[OCCUPIED + other] & ~rules.safe:
                at = [rules.square_at.index(shared & -shared, n * ROW) % ROW for n in (one, other)]
                raise ValueError(
                    f"Seat {one}'s progress {at[0]} and seat {other}'s progress {at[1]} are the"
                    " same square, where one token would have captured the other. Move one."
                )
        bonus = switch("bonus", bonus)
        most = (2 if self.third_six else bonus) if self.extra_roll and s[PHASE] != OVER else 0
        s[SIXES] = whole_number("sixes", sixes, 0, int(most))
        if bonus:
            earned = self.bonus and HOME in self._positions(tuple(s))[s[PLAYER]]
            if not (earned and rules.offer(s, BONUS_STEPS)):
                raise ValueError("A bonus needs one token home, and another that can move 5.")
            s[IS_BONUS] = 1
        return State(self, tuple(s))

    def _track_square(self, seat: int, progress: int) -> int | None:
        """The shared track's square, 0 to 51, at a seat's progress; None off the track."""
        on_track = 1 <= progress <= LAST_ON_TRACK
        return (13 * corners(self.players)[seat] + progress - 1) % TRACK if on_track else None

    @cached_property
    def _kernel(self) -> _Ludo:
        rows = [
            [0 if (at := self._track_square(seat, n)) is None else 1 << at for n in range(ROW)]
            for seat in range(self.players)
        ]
        return _Ludo(
            self.players,
            self.tokens,
            sum(1 << square for square in self.safe_squares),
            blockades=int(self.blockades),
            bonus=int(self.bonus),
            extra_roll=int(self.extra_roll),
            third_six=int(self.third_six),
            square_at=tuple(square for row in rows for square in row),
            squares_up_to=tuple(squares for row in rows for squares in accumulate(row)),
        )

    @property
    def _pieces(self) -> int:
        return self.tokens

    def _outcome_value(self, s: Record, code: int) -> int:
        return code + 1

    def _going(self, move: Move) -> str:
        going = {1: "bring it out", HOME: "move home"}.get(move.end, f"move to {move.end}")
        taken = "a token" if move.captures == 1 else f"{move.captures} tokens"
        return going + f" and capture {taken}" * bool(move.captures)

    def _details(self, data: Data) -> Mapping[str, Any]:
        return {"sixes": data[SIXES], "bonus": bool(data[IS_BONUS])}

    def _position_options(self, data: Data) -> Mapping[str, object]:
        if data[IS_BONUS]:
            return self._details(data)
        return {"sixes": max(data[SIXES] - (data[PHASE] == CHOOSING), 0)}

    def _waiting(self, data: Data) -> int | None:
        return None if data[IS_BONUS] else data[WAITING] or None
