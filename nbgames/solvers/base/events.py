"""The things that `nb.chance_of` can be asked about."""

from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from nbgames._checks import as_whole, did_you_mean, listed, shown, whole_number
from nbgames._tracebacks import pointed
from nbgames.probability.events import rereadable
from nbgames.probability.outcomes import loosely
from nbgames.probability.slips import warn
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.kernel import DRAWN, OVER, PHASE, WINNER
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.race import Race
from nbgames.rules.state import Data, State

#: The kind of event that each word is about.
_KIND_OF = {
    "captured": "captured",
    "captures": "captured",
    "out": "landed",
    "home": "finished",
    "ladder": "climbed",
    "snake": "slid",
    "blockade": "blockade",
    "returned": "returned",
}
_MOST_LISTED = 1_000
_RESULTS = ("wins", "loses", "draw")
_ALSO = {"caught": "captured", "free": "home", "finished": "home", "win": "wins", "lose": "loses"}


class EventTest(NamedTuple):
    """Something that `holds` of a state's record, or that `shows_in` the events of a step."""

    holds: Callable[[Data], object] = lambda record: False
    shows_in: Callable[[list[Event]], bool] = lambda events: False
    needs_events: bool = False
    #: Whether it makes no difference which of a seat's pieces is which.
    any_piece: bool = True
    #: Whether it is about what the seat itself does or undergoes, and nothing else.
    personal: bool = False
    #: The word that it was asked by, for events that pieces undergo.
    word: str = ""


def event_test(event: object, game: Game, seat: int, piece: object) -> EventTest:
    """What a word, a square or a function stands for. Several stand for any one of them."""
    event = rereadable(event)
    if not isinstance(event, list | tuple | set | frozenset | range):
        return _one_test(event, game, seat, piece)
    tests = [_one_test(one, game, seat, piece) for one in islice(event, _MOST_LISTED + 1)]
    if not 0 < len(tests) <= _MOST_LISTED:
        raise ValueError(f"List from 1 to {_MOST_LISTED:,} events, such as [5, 6].")
    return EventTest(
        lambda record: any(test.holds(record) for test in tests),
        lambda events: any(test.shows_in(events) for test in tests),
        any(test.needs_events for test in tests),
        all(test.any_piece for test in tests),
        all(test.personal for test in tests),
    )


def opposite_of(event: object) -> str:
    """The event that `"not captured"` denies, or nothing."""
    word = loosely(event) if isinstance(event, str) else ""
    return word[4:] if isinstance(word, str) and word.startswith("not ") else ""


def _one_test(event: Any, game: Game, seat: int, piece: object) -> EventTest:
    event = loosely(event) if isinstance(event, str) else event
    word = _ALSO.get(event, event) if isinstance(event, str) else ""
    if callable(event) or word in _RESULTS:
        if piece is not None:
            raise ValueError('piece= goes with a square, or a word such as "captured" or "home".')
        return _asked_of_states(event, game) if callable(event) else _result(word, seat)
    allowed = game._traits.events
    has_squares = bool(allowed)
    if word not in allowed and not (has_squares and as_whole(event) is not None):
        words = [*allowed, *_RESULTS]
        if isinstance(event, bool):
            raise TypeError(
                f"The event is just {event}. Write it as a function of a state, such as"
                " lambda state: state.is_over."
            )
        raise ValueError(
            f"In {game.title}, the event can be {listed(map(repr, words))}"
            f"{', a square to land on' * has_squares}, or a function of a state;"
            f" not {shown(event)}.{did_you_mean(event, words)}"
        )
    assert isinstance(game, KernelGame)
    pieces = game._pieces if isinstance(game, Race) else 1
    if piece is not None:
        piece = whole_number("Pieces count from 0, so piece", piece, 0, pieces - 1)
    square = None if word else whole_number("The square", event, 0, game._squares - 1)
    return EventTest(
        shows_in=_test(word, square, seat, piece),
        needs_events=True,
        any_piece=piece is None,
        personal=True,
        word=word,
    )


def _test(word: str, square: int | None, seat: int, piece: object) -> Callable[[list[Event]], bool]:
    def ours(event: Event) -> bool:
        return event.seat == seat and piece in (None, event.piece)

    def lands(event: Event) -> bool:  # On a ladder's foot or a snake's head, too.
        jumped = event.kind in ("climbed", "slid") and event.start == square
        return jumped or (event.kind == "landed" and event.end == square)

    if square is not None:
        return lambda events: any(ours(e) and lands(e) for e in events)
    kind = _KIND_OF[word]
    if word == "captures":  # A step's first event says what moved.
        return lambda events: ours(events[0]) and any(e.kind == kind for e in events)
    if word == "out":
        return lambda events: any(e.kind == kind and not e.start and ours(e) for e in events)
    return lambda events: any(e.kind == kind and ours(e) for e in events)


def _result(word: str, seat: int) -> EventTest:
    if word == "loses":
        return EventTest(lambda s: s[PHASE] == OVER and s[WINNER] not in (seat, DRAWN))
    winner = seat if word == "wins" else DRAWN
    return EventTest(lambda s: s[WINNER] == winner, personal=word == "wins")


def _asked_of_states(function: Callable[[State], object], game: Game) -> EventTest:
    def holds(record: Data) -> object:
        try:
            answer = function(State(game, record))
        except TypeError as error:
            pointed(error, function, "^def ")
            raise
        if answer is None:
            said = "Your function gave nothing back for a state. Is a `return` missing?"
            raise pointed(ValueError(said), function)
        if answer is not False and answer and answer != 1:
            warn(
                "Your function gives more than True or False, and any such answer counts as True."
                " Write a whole test, such as x == 5 or x == 6."
            )
        return answer

    return EventTest(holds, any_piece=False)
