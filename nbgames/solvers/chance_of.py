"""`nb.chance_of`: small questions about the next few rolls, answered as fractions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, Final

import numpy as np

from nbgames._checks import as_whole, listed, switch, whole_number
from nbgames._tracebacks import brief
from nbgames.bots.policies import policies_of
from nbgames.probability.chance import Chance
from nbgames.rules.events import Event
from nbgames.rules.game import Game, start_of
from nbgames.rules.kernel import OVER, PHASE, PLAYER, ROLLING
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.race import Race
from nbgames.rules.state import Data, State
from nbgames.solvers.base.events import EventTest, event_test, opposite_of
from nbgames.solvers.base.explore import (
    MoveChances,
    at_random,
    branches,
    step_cost,
    with_player,
)
from nbgames.solvers.base.guard import Guard
from nbgames.solvers.base.limits import (
    MOST_ARITHMETIC,
    MOST_STEPS,
    STEPS_A_SLICE,
    Job,
    LongFractions,
    TooBig,
    finish,
)
from nbgames.solvers.games import special
from nbgames.solvers.markov.elimination import Row, fraction_cost
from nbgames.solvers.markov.steps import Steps, Walk

_YES: Final = 0
_NO: Final = 1
_START: Final = 2
_FURTHEST = 1_000


@brief
def chance_of(
    game: Game | State,
    event: str | int | Iterable[str | int] | Callable[[State], object],
    *,
    seat: int | None = None,
    piece: int | None = None,
    rolls: int | None = None,
    turns: int | None = None,
    bots: object = None,
    others_play: bool = True,
) -> Chance:
    """The exact chance that something happens to a seat soon: by default, before its next turn.

    `event` is a word: "captured" (by an opponent or the spider), "captures", "out" (of the yard,
    base or dish), "home", "ladder", "snake", "blockade", "returned" (by Rumpelstiltskin), "wins",
    "loses" or "draw". Or it is a square to land on, or a function that says whether a state is one
    that you are waiting for. A list is any one of its events, and "not captured" the opposite.

    `seat` is the player to play unless you say, and `piece` picks out one of its pieces. `rolls=3`
    looks as far as that seat's third roll, and `turns=3` to the end of its third turn. Choices are
    made by `bots`, as in `nb.exact`. With `others_play=False` everybody else stands still, which
    is a different question, but a much smaller one.

    >>> import nbgames as nb
    >>> nb.chance_of(nb.Ludo(), "out", rolls=3)
    Chance(91, 216)
    """
    options: dict[str, Any] = {"seat": seat, "piece": piece, "rolls": rolls, "turns": turns}
    options["bots"], denied = bots, opposite_of(event)
    try:
        chance = finish(chance_of_job(game, denied or event, others_play=others_play, **options))
    except LongFractions:  # There is no asking for decimals here.
        raise TooBig(
            "The true fraction would be far too long to work out. Look fewer rolls or turns ahead,"
            " or use nb.simulate(...) for an estimate."
        ) from None
    return Chance(1 - chance) if denied else chance


def chance_of_job(
    subject: Game | State,
    event: object,
    *,
    seat: int | None = None,
    piece: int | None = None,
    rolls: int | None = None,
    turns: int | None = None,
    bots: object = None,
    others_play: bool = True,
    limit: int | None = None,
) -> Job[Chance]:
    """`chance_of`, as a job that raises `TooBig` after `limit` steps of the rules."""
    if isinstance(event, Game | State):
        raise TypeError('The game comes first, as in nb.chance_of(nb.Ludo(), "out", rolls=3).')
    start = start_of(subject, "chance_of")
    game = start.game
    if limit is None:  # A step of a race takes longer here, since its events are listened to.
        limit = MOST_STEPS // 2 if isinstance(game, Race) else MOST_STEPS
    seat = start.player if seat is None else game._seat("seat", seat)
    if rolls is not None and turns is not None:
        raise ValueError("Say how far to look with rolls= or with turns=, but not with both.")
    question = _Question(
        game,
        event_test(event, game, seat, piece),
        policies_of(bots, game)[1],
        seat,
        rolls=None if rolls is None else whole_number("rolls", rolls, 1, _FURTHEST),
        turns=None if turns is None else whole_number("turns", turns, 1, _FURTHEST),
        alone=not switch("others_play", others_play),
    )
    if question.event.holds(start._data):
        return Chance(1)
    if start.is_over:
        return Chance(0)
    if question.alone and start.player != seat:
        raise ValueError(f"With others_play=False it must be seat {seat}'s turn, but it is not.")
    risk_of = special(game, "capture_risk") if question.is_about_one_random_round else None
    if risk_of and (risk_job := risk_of(start, seat, as_whole(piece), limit)):
        risk = yield from risk_job
        if risk is None:
            raise question.too_far(start._data)
        return Chance(risk)
    record, reached = start._data, Fraction(1)
    own_turns = None if question.alone else question.rolls or question.turns
    if own_turns and question.event.personal and (still_racing := special(game, "still_racing")):
        going = still_racing(start, game, seat, own_turns)
        onward = [after / before if before else before for before, after in pairwise(going)]
        question = replace(question, alone=True, onward=onward)
        record, reached = with_player(record, seat), going[0]
    elif own_turns and event == "out" and start.player == seat:
        check_job = special(game, "check_yard_job")
        question = replace(
            question, alone=bool(check_job and (yield from check_job(start, own_turns)))
        )
    rows = yield from question.grow_job(record, limit)
    return Chance(reached * (yield from _answer_job(rows)))


@dataclass(frozen=True)
class _Question:
    game: Game
    event: EventTest
    policies: Sequence[MoveChances]
    seat: int
    rolls: int | None
    turns: int | None
    alone: bool
    #: After each of its turns, the chance that a seat which is followed alone gets another.
    onward: Sequence[Fraction] = ()

    @property
    def is_about_one_random_round(self) -> bool:
        """Whether it is about being captured before the seat's next turn, in random play."""
        one_round = not (self.rolls or self.turns or self.alone)
        return one_round and self.event.word == "captured" and set(self.policies) == {at_random}

    def grow_job(self, start: Data, limit: int) -> Job[list[Row]]:
        """For each situation (a state, and the time used), the weight of each that can follow."""
        game, event = self.game, self.event
        merge = event.any_piece and set(self.policies) == {at_random}
        situations = [(start, 0, 0)]
        numbers = {situations[0]: _START}
        rows: list[Row] = [{}, {}]
        cost, work, pause = step_cost(game), 0, 0
        guard = Guard(game, start)
        codes: Sequence[Any] = ()
        for record, used, turn in situations:  # The list grows as it is read.
            guard.check(record, len(codes))
            row: Row = {}
            rows.append(row)
            used += self.rolls is not None and self._is_own_roll(record)
            if self.rolls is not None and used > self.rolls:
                row[_NO] = 1
                continue
            codes, weights, asked = branches(game, record, self.policies[record[PLAYER]])
            for code, weight in zip(codes, weights, strict=True):
                events: list[Event] | None = [] if event.needs_events else None
                after, new_turn = game._apply(record, code, events)
                if self.alone and new_turn:
                    after = with_player(after, self.seat)
                now_used = self._used(record, after, new_turn, used)
                if event.holds(after) or (events and event.shows_in(events)):
                    number = _YES
                elif now_used is None:
                    number = _NO
                else:
                    passes = new_turn and turn < len(self.onward)
                    situation = game._canonical(after) if merge else after, now_used, turn + passes
                    number = numbers.setdefault(situation, _START + len(situations))
                    if number == _START + len(situations):
                        situations.append(situation)
                    if passes and (beaten := weight * (1 - self.onward[turn])):
                        row[_NO] = row.get(_NO, 0) + beaten
                        row[number] = row.get(number, 0) - beaten
                row[number] = row.get(number, 0) + weight
            work += cost * len(codes) + asked
            if work > limit:
                raise guard.refusal(self.too_far(start))
            if work > pause:
                pause = work + STEPS_A_SLICE // 2
                yield
        return rows

    def too_far(self, start: Data) -> TooBig:
        """The refusal, with only the cures that are open to this question."""
        cures = []
        if self.rolls != 1 and (self.rolls or self.turns or start[PLAYER] == self.seat):
            cures.append("look less far ahead, as with rolls=1")
        if self.game.players > 1 and not self.alone and start[PLAYER] == self.seat:
            cures.append("let the others stand still with others_play=False")
        cure = listed([*cures, "use nb.simulate(...) for an estimate"])
        return TooBig(f"Too many things can happen by then to count them all: {cure}.")

    def _is_own_roll(self, record: Data) -> bool:
        """A spin of the spider is not a roll."""
        if record[PLAYER] != self.seat or record[PHASE] != ROLLING:
            return False
        return isinstance(self.game, KernelGame) or bool(self.game._menu(record).weights)

    def _used(self, before: Data, after: Data, new_turn: bool, used: int) -> int | None:
        """The rolls or turns that are used after a step, or None if time is up."""
        if after[PHASE] == OVER:
            return None
        if not new_turn:
            return used
        if self.rolls is not None:
            return None if used == self.rolls else used
        if self.turns is None:
            return None if after[PLAYER] == self.seat else used
        used += before[PLAYER] == self.seat
        return None if used == self.turns else used


def _answer_job(rows: list[Row]) -> Job[Fraction]:
    """Work backwards from the ends. What is left over goes round in circles, and is solved."""
    sources: list[list[int]] = [[] for _ in rows]
    for number, row in enumerate(rows):
        for target in row:
            sources[target].append(number)
        if number % (10 * STEPS_A_SLICE) == 0:
            yield
    waiting = [len(row) for row in rows]
    values: dict[int, Any] = {_YES: Fraction(1), _NO: 0}
    ready, work = [_YES, _NO], 0.0
    for done, number in enumerate(ready):  # The list grows as it is read.
        if row := rows[number]:
            total = sum(weight * values[target] for target, weight in row.items() if values[target])
            values[number] = total and total / sum(row.values())
            work += total and len(row) * fraction_cost(total.denominator)
            if work > MOST_ARITHMETIC:
                raise LongFractions
        for source in sources[number]:
            waiting[source] -= 1
            if not waiting[source]:
                ready.append(source)
        if done % STEPS_A_SLICE == 0:
            yield
    return Fraction(values[_START] if _START in values else _solve(rows, values))


def _solve(rows: list[Row], known: dict[int, Any]) -> Any:
    circling = [number for number in range(len(rows)) if number not in known]
    place = {number: at for at, number in enumerate(circling, _START)}
    links: list[tuple[int, int, Fraction]] = []
    for number, at in place.items():
        total = sum(rows[number].values())
        for target, weight in rows[number].items():
            ways = {_YES: known[target], _NO: 1 - known[target]} if target in known else {}
            for to, share in (ways or {place[target]: 1}).items():
                links += [(at, to, share * Fraction(weight, total))] if share and weight else []
    source, target_of, chance = zip(*links, strict=True)
    size = _START + len(place)
    steps = Steps(size, np.array(source), np.array(target_of), np.array(chance, object))
    hopeful = steps.can_reach(np.arange(size) == _YES)
    return Walk(steps.only(hopeful[steps.source])).gains(steps.numbers(_YES))[place[_START]]
