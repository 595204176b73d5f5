"""One game in progress: its seats, its dice, and a history that can be walked both ways."""

from collections.abc import Generator, Sequence
from numbers import Real
from typing import Any, NamedTuple

from nbgames.engine.jobs import finish
from nbgames.engine.streams import BOTS, DICE, ROLL_OFF, Stream, checked_seed
from nbgames.gameplay.seats import Player, Sitter, refuse_unsolved, seat_player, seat_players
from nbgames.rules.state import IllegalMove, State, Step

#: A game may run to this many rolls and moves, so that it can always be saved.
MOST_STEPS = 100_000


class Moment(NamedTuple):
    """A state, and where the two streams stood in it."""

    state: State
    dice: int
    bots: int
    typed: bool = False  # Whether the roll that led here came from real dice.
    sitters: tuple[Sitter, ...] = ()  # Who had the seats for the step that led here.


class Match:
    """A game being played. `number` says which of the seed's games it is.

    Undo rewinds the dice too, so a roll that is taken back comes up again. Real dice leave the
    seeded dice alone. Each change is made in an order that an interrupt cannot spoil.
    """

    def __init__(
        self, start: State, seats: object = None, seed: object = None, number: int = 0
    ) -> None:
        self.game = start.game
        self.players: tuple[Player, ...] = seat_players(self.game, seats)
        refuse_unsolved(start, self.players)
        self.seed = checked_seed(seed)
        self.number = number
        dice, bots = (Stream.of(self.seed, number, purpose).at for purpose in (DICE, BOTS))
        #: The start, and the moment after each step.
        self.moments = [Moment(start, dice, bots)]
        #: Every step, those that were undone included. The first `at` of them stand.
        self.steps: list[Step] = []
        self.at = 0
        #: If there was a roll-off: for each round of it, each seat's throw.
        self.roll_off: list[dict[int, Any]] = []

    @property
    def start(self) -> State:
        return self.moments[0].state

    @property
    def state(self) -> State:
        return self.moments[self.at].state

    @property
    def history(self) -> tuple[Any, ...]:
        """The outcomes and moves that lead from `start` to `state`."""
        return tuple(step.action for step in self.steps[: self.at])

    @property
    def player(self) -> Player:
        """Who is to play."""
        return self.players[self.state.player]

    @property
    def sitters(self) -> tuple[Sitter, ...]:
        return tuple(player.sitter for player in self.players)

    def credit(self, step: int, sitters: tuple[Sitter, ...]) -> None:
        """Say who had the seats for the step of this index, if not those who have them now."""
        self.moments[step + 1] = self.moments[step + 1]._replace(sitters=sitters)

    def sit(self, seat: int, who: object) -> None:
        """Give a seat to somebody else. The game and its dice go on as they were."""
        players, new = list(self.players), seat_player(self.game, who)
        seat = self.game._seat("seat", seat)
        players[seat] = new._replace(was=players[seat].persons_name) if new.bot else new
        refuse_unsolved(self.start, players)
        self.players = tuple(players)

    def again(self) -> "Match":
        """A new game from the same start, with the same players and the seed's next dice."""
        start = self.game.start() if self.roll_off else self.start
        return Match(start, self.players, self.seed, self.number + 1)

    # Playing

    def roll(self, outcome: Any = None) -> Step:
        """Roll the seeded dice, or take the outcome of real ones."""
        now = self.moments[self.at]
        actions, _, weights = now.state._menu
        if actions and not weights:
            raise IllegalMove("It is time to choose a move, not to roll. See table.state.moves.")
        if outcome is not None or not actions:
            return self._record(now.state._step(outcome), now.dice, now.bots, typed=True)
        dice = Stream(now.dice)
        step = now.state._step(actions[dice.pick(weights)])
        return self._record(step, dice.at, now.bots)

    def move(self, move: Any, *, bots: int | None = None) -> Step:
        """Make a move. `bots` is where the bots' stream stands after choosing it."""
        now = self.moments[self.at]
        if now.state._menu.weights:
            raise IllegalMove("It is time to roll, not to move. Use table.roll().")
        return self._record(now.state._step(move), now.dice, now.bots if bots is None else bots)

    def advance_job(self) -> Generator[Any, None, Step]:
        """A job that takes the next step without a person: a roll, or the bot's move.

        Nothing changes until it ends, so it can be dropped at any time. A bot's error passes on.
        """
        now, bot = self.moments[self.at], self.player.bot
        if not now.state.moves:
            return self.roll()
        if bot is None:
            raise IllegalMove("A person is to choose. Use table.move(...).")
        stream = Stream(now.bots)
        move = yield from bot.choose_job(now.state, stream)
        if self.moments[self.at] is not now:
            raise IllegalMove("The game went on while the computer was thinking.")
        return self.move(move, bots=stream.at)

    def advance(self) -> Step:
        """`advance_job`, all at once."""
        return finish(self.advance_job())

    def _record(self, step: Step, dice: int, bots: int, typed: bool = False) -> Step:
        if self.at >= MOST_STEPS:
            raise ValueError(f"A table stops after {MOST_STEPS:,} rolls and moves. Start anew.")
        at, moment = self.at, Moment(step.after, dice, bots, typed, self.sitters)
        if self.steps[at : at + 1] == [step] and self.moments[at + 1][:-1] == moment[:-1]:
            self.moments[at + 1] = moment
        else:
            self.drop_future()
            self.moments.append(moment)
            self.steps.append(step)
        self.at += 1
        return step

    # Going back and forth

    def go_to(self, at: int) -> None:
        """Stand after this many steps. Later ones are kept until something else is played."""
        self.at = max(0, min(at, len(self.steps)))

    def drop_future(self) -> None:
        """Forget the steps that were taken back."""
        del self.steps[self.at :]
        del self.moments[self.at + 1 :]

    def undo(self, *, skip_forced: bool = False) -> bool:
        """Back to when a person last had something to do, or one step if there is no such time.

        `skip_forced` passes over single moves, which would only play themselves again.
        Returns whether anything changed.
        """
        return self._seek(range(self.at - 1, -1, -1), skip_forced)

    def redo(self, *, skip_forced: bool = False) -> bool:
        """The reverse of `undo`."""
        return self._seek(range(self.at + 1, len(self.steps) + 1), skip_forced)

    def _seek(self, places: Sequence[int], skip_forced: bool) -> bool:
        if not places:
            return False
        anybody = any(player.bot is None for player in self.players)
        stops = (at for at in places if self._needs_person(at, skip_forced))
        self.at = next(stops, places[-1]) if anybody else places[0]
        return True

    def _needs_person(self, at: int, skip_forced: bool) -> bool:
        state = self.moments[at].state
        if self.players[state.player].bot is not None:
            return False
        if is_mechanical(state):
            return at < len(self.steps) and self.moments[at + 1].typed
        return not (skip_forced and len(state.moves) == 1)

    # Who starts

    @property
    def can_roll_off(self) -> bool:
        """Whether it is still open who starts."""
        untouched = self.at == 0 and self.start == self.game.start(self.start.player)
        return untouched and self.game.players > 1

    def hold_roll_off(self) -> None:
        """The highest roll starts, and ties roll again. Asking twice gives the same result."""
        if not self.can_roll_off:
            raise ValueError("A roll-off is for two or more players, before the first turn.")
        stream = Stream.of(self.seed, self.number, ROLL_OFF)
        faces, weights = zip(*self.game._opening_die.weights.items(), strict=True)
        seats = list(range(self.game.players))
        rounds = []
        while len(seats) > 1:
            throws = {seat: faces[stream.pick(weights)] for seat in seats}
            rounds.append(throws)
            highest = max(map(_rank, throws.values()))
            seats = [seat for seat in seats if _rank(throws[seat]) == highest]
        self.drop_future()
        self.moments[0] = self.moments[0]._replace(state=self.game.start(seats[0]))
        self.roll_off = rounds


def is_mechanical(state: State) -> bool:
    """Whether the chance that is due is no player's roll, as when the spider spins."""
    return state.game._is_mechanical(state._data)


def _rank(throw: Any) -> float:
    return float(throw) if isinstance(throw, Real) else float("-inf")
