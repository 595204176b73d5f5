"""The Shrek Forever After race."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final, NamedTuple

from nbgames._checks import whole_number
from nbgames.probability.die import Die
from nbgames.rules import events
from nbgames.rules.kernel import (
    CHOOSING,
    OWN,
    PHASE,
    PLAYER,
    ROLLING,
    WAITING,
    Log,
    Record,
    end_game,
    pass_turn,
    shared,
)
from nbgames.rules.moves import Move
from nbgames.rules.race import Race, corners
from nbgames.rules.state import State
from nbgames.rules.traits import Traits

CHARACTERS: Final = ("Shrek", "Fiona", "Puss", "Donkey")
FACES: Final = (2, 3, 4, 5, "rumpel", "shrek")
RUMPEL: Final = FACES.index("rumpel")
SHREK: Final = FACES.index("shrek")

BASE: Final = 0
TRACK: Final = 40
SAFE_ZONE: Final = 41
SWAMP: Final = 45
ROW: Final = 64  # Room for each seat in the table by progress.
DECLINING: Final = -1  # The other moves are made by `move_code`.

# The record. A set of track spaces is an integer with a bit for each.
OCCUPIED: Final = OWN  # For each seat, the spaces with any of its characters.
TEAMS: Final = OWN + 4


@shared
def move_code(character: int, end: int, sends_home: int) -> int:
    return character << 7 | end << 1 | sends_home


@shared
def read_move(move: int) -> tuple[int, int, int]:
    return move >> 7, move >> 1 & 63, move & 1


class _Shrek(NamedTuple):
    players: int
    characters: int
    space_at: Sequence[int]  # By seat and progress: the track space, as a set.

    def tickets(self, s: Record) -> int:
        return 6

    def outcome(self, s: Record, ticket: int) -> int:
        return ticket

    def fall(self, s: Record, outcome: int, log: Log) -> bool:
        seat = s[PLAYER]
        if outcome == RUMPEL and not s[OCCUPIED + seat]:
            log.note(events.NOT_ON_TRACK, seat, events.NONE, 0, 0)
        elif outcome == SHREK and not self.opponents(s) and self.hindmost(s) >= SWAMP - 1:
            log.note(events.NOTHING_TO_TAKE, seat, events.NONE, 0, 0)
        else:
            s[WAITING], s[PHASE] = outcome + 1, CHOOSING
            return False
        return pass_turn(s, self.players, ROLLING)

    def list_moves(self, s: Record, moves: Record) -> int:
        face = s[WAITING] - 1
        if face < RUMPEL:
            return self.list_steps(s, face + 2, moves)
        if face == RUMPEL:
            return self.list_returns(s, moves)
        count = self.list_takes(s, moves) if self.opponents(s) else self.list_refuges(s, moves)
        moves[count] = DECLINING
        return count + 1

    def list_steps(self, s: Record, number: int, moves: Record) -> int:
        """A number moves one character. Landing on opponents, it can send them home or share."""
        seat, opponents, count = s[PLAYER], self.opponents(s), 0
        for character in range(self.characters):
            start = s[self.character_at(seat, character)]
            end = min(start + number, SWAMP)
            moves[count] = move_code(character, end, 1)
            count += self.space_at[seat * ROW + end] & opponents != 0
            moves[count] = move_code(character, end, 0)
            count += start != SWAMP
        return count

    def list_returns(self, s: Record, moves: Record) -> int:
        """Rumpelstiltskin returns one character from the track to base."""
        count = 0
        for character in range(self.characters):
            start = s[self.character_at(s[PLAYER], character)]
            moves[count] = move_code(character, BASE, 0)
            count += (start > BASE) & (start <= TRACK)
        return count

    def list_takes(self, s: Record, moves: Record) -> int:
        """Shrek lets any character that is not in the swamp take any opponents' space."""
        seat, opponents, count = s[PLAYER], self.opponents(s), 0
        for character in range(self.characters):
            if s[self.character_at(seat, character)] != SWAMP:
                for end in range(1, TRACK + 1):
                    moves[count] = move_code(character, end, 1)
                    count += self.space_at[seat * ROW + end] & opponents != 0
        return count

    def list_refuges(self, s: Record, moves: Record) -> int:
        """With no opponent on the track, Shrek offers every safe space ahead of a character."""
        count = 0
        for character in range(self.characters):
            start = s[self.character_at(s[PLAYER], character)]
            for end in range(max(start + 1, SAFE_ZONE), SWAMP):
                moves[count] = move_code(character, end, 0)
                count += 1
        return count

    def play(self, s: Record, move: int, log: Log) -> bool:
        seat, face = s[PLAYER], s[WAITING] - 1
        if move == DECLINING:
            log.note(events.DECLINED, seat, events.NONE, 0, 0)
            return pass_turn(s, self.players, ROLLING)
        character, end, sends_home = read_move(move)
        start = s[self.character_at(seat, character)]
        s[self.character_at(seat, character)] = end
        self.survey(s, seat)
        if face == RUMPEL:
            log.note(events.RETURNED, seat, character, start, end)
        else:
            log.note(events.LEAPT if face == SHREK else events.WALKED, seat, character, start, end)
            log.note(events.LANDED, seat, character, start, end)
        if sends_home:
            space = self.space_at[seat * ROW + end]
            for other in range(self.players):
                if other != seat and s[OCCUPIED + other] & space:
                    self.send_home(s, other, space, log)
        if end == SWAMP:
            log.note(events.FINISHED, seat, character, start, end)
            if self.hindmost(s) == SWAMP:
                return end_game(s, seat)
        return pass_turn(s, self.players, ROLLING)

    def send_home(self, s: Record, seat: int, space: int, log: Log) -> None:
        for character in range(self.characters):
            progress = s[self.character_at(seat, character)]
            if self.space_at[seat * ROW + progress] == space:
                s[self.character_at(seat, character)] = BASE
                log.note(events.CAPTURED, seat, character, progress, BASE)
        s[OCCUPIED + seat] &= ~space

    def character_at(self, seat: int, character: int) -> int:
        """Where the record keeps a character's progress."""
        return TEAMS + seat * self.characters + character

    def opponents(self, s: Record) -> int:
        """The track spaces on which other teams stand."""
        spaces = 0
        for other in range(4):
            spaces |= s[OCCUPIED + other] if other != s[PLAYER] else 0
        return spaces

    def hindmost(self, s: Record) -> int:
        """The least progress in the player's team."""
        least = SWAMP
        for character in range(self.characters):
            least = min(least, s[self.character_at(s[PLAYER], character)])
        return least

    def survey(self, s: Record, seat: int) -> None:
        """Bring a seat's occupied spaces up to date."""
        spaces = 0
        for character in range(self.characters):
            spaces |= self.space_at[seat * ROW + s[self.character_at(seat, character)]]
        s[OCCUPIED + seat] = spaces


class Shrek(Race):
    """The Shrek Forever After race, for 2 to 4 teams.

    Progress: 0 base, 1–40 track, 41–44 safe zone, 45 the swamp. Fewer `characters` (1 to 4) make
    a shorter game.
    """

    title = "Shrek Forever After"
    _id = "shrek"
    _seats = range(2, 5)
    _traits = Traits(events=("captured", "captures", "out", "home", "returned"), unwon="")
    _piece_word, _declining = "character", "do not use the Shrek face"
    _goal = SWAMP
    _first_piece = TEAMS

    characters: int

    def __init__(self, players: int = 2, *, characters: int = 4) -> None:
        self._fix(players, characters=whole_number("characters", characters, 1, 4))

    @property
    def die(self) -> Die:
        """The die: 2, 3, 4, 5, "rumpel" and "shrek"."""
        return Die(list(FACES))

    def position(  # type: ignore[override]
        self, positions: Sequence[Sequence[int]], player: int = 0
    ) -> State:
        """The state with the characters at this progress, and `player` about to roll."""
        s = self._lay_out(positions, player)
        for seat in range(self.players):
            self._kernel.survey(s, seat)
        return State(self, tuple(s))

    def _track_square(self, seat: int, progress: int) -> int | None:
        """The shared track's space, 0 to 39, at a seat's progress; None off the track."""
        on_track = 1 <= progress <= TRACK
        return (10 * corners(self.players)[seat] + progress - 1) % TRACK if on_track else None

    @cached_property
    def _kernel(self) -> _Shrek:
        spaces = (self._track_square(seat, n) for seat in range(self.players) for n in range(ROW))
        sets = tuple(0 if space is None else 1 << space for space in spaces)
        return _Shrek(self.players, self.characters, sets)

    @property
    def _pieces(self) -> int:
        return self.characters

    @property
    def _opening_die(self) -> Die:
        return self.die

    def _outcome_value(self, s: Record, code: int) -> int | str:
        return FACES[code]

    def _piece_name(self, piece: int, progress: int) -> str:
        place = {BASE: "at base", SWAMP: "in the swamp"}.get(progress, f"on {progress}")
        return f"{CHARACTERS[piece]} {place}"

    def _going(self, move: Move) -> str:
        going = {BASE: "go back to base", SWAMP: "move to the swamp"}
        sent = "an opponent" if move.captures == 1 else f"{move.captures} opponents"
        return going.get(move.end, f"move to {move.end}") + f" and send {sent} home" * bool(
            move.captures
        )
