"""`nb.tournament`: which bot is best?"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import combinations, islice, permutations, product
from typing import Any, Final

from nbgames._checks import shown, switch, whole_number
from nbgames._progress import Progress
from nbgames._tracebacks import brief
from nbgames.bots.bot import Bot
from nbgames.bots.roster import resolve
from nbgames.engine.streams import checked_seed
from nbgames.rules.game import Game, start_of
from nbgames.rules.state import State
from nbgames.simulation.endless import Watchdog
from nbgames.simulation.league import League, Lineup
from nbgames.simulation.plan import Plan
from nbgames.simulation.schedule import Crew, Run
from nbgames.simulation.simulate import checked_max_turns
from nbgames.simulation.tally import MOST_GAMES, Tally

_MOST_BOTS: Final = 70
_MOST_LINEUPS: Final = 5_000


@brief
def tournament(
    game: Game | State,
    bots: Iterable[object] | Mapping[str, object] = ("random", "sensible"),
    games: int | float = 1_000,
    *,
    seed: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: bool = True,
) -> League:
    """Let bots play each other, in every order of seats, and give their league table.

    `bots` is a list of names and functions, or a dict that gives each a name of your own. `games`
    is the total, rounded up so that each order of seats has as many. With fewer bots than seats,
    a bot takes several; in a game for one, each plays alone. The rest is as in `nb.simulate`.

    >>> import nbgames as nb
    >>> nb.tournament(nb.TicTacToe(), ["random", "sensible"], games=100, seed=1).ranking
    ('sensible', 'random')
    """
    start = start_of(game, "tournament")
    entrants = _entrants(bots, start.game)
    lineups = list(islice(_lineups(list(entrants), start.game.players), _MOST_LINEUPS + 1))
    if len(lineups) > _MOST_LINEUPS:
        raise ValueError(
            f"{len(entrants)} bots can fill {start.game.players} seats in over {_MOST_LINEUPS:,}"
            " ways, which is too many. Use a game with players=2, or hold heats."
        )
    each = -(-whole_number("games", games, 1, MOST_GAMES) // len(lineups))
    seed, limit = checked_seed(seed), checked_max_turns(max_turns)
    crew = Crew.checked(workers, executor)
    meter = Progress(each * len(lineups), wanted=switch("progress", progress))
    tallies = {lineup: Tally(start.game.players) for lineup in lineups}
    done, interrupted, watchdog = 0, False, Watchdog(each * len(lineups))
    try:
        # Only whole laps of all the line-ups count, so that an interrupted league is still fair.
        while done < each:
            lap, latest = min(max(done // 2, 64 // len(lineups), 1), each - done), {}
            for place, lineup in enumerate(lineups):
                seats = tuple(entrants[name] for name in lineup)
                plan = Plan(start, seats, seed, limit, first=place * each + done)
                latest[lineup] = tallies[lineup].plus(Run(plan, lap, meter, watchdog).finish(crew))
                meter.earlier += lap
            tallies, done = latest, done + lap
    except KeyboardInterrupt:
        interrupted = True
    finally:
        meter.close()
    return League(start, list(entrants), tallies, seed, interrupted=interrupted)


def _entrants(bots: object, game: Game) -> dict[str, Bot]:
    if isinstance(bots, str | set | frozenset) or not isinstance(bots, Iterable):
        raise TypeError(f'bots must be a list, such as ["random", my_bot], not {shown(bots)}.')
    pairs = bots.items() if isinstance(bots, Mapping) else ((None, spec) for spec in bots)
    entrants: dict[str, Bot] = {}
    for given, spec in islice(pairs, _MOST_BOTS + 1):
        bot = copy(resolve(spec, game))
        name = first = bot.name if given is None else str(given)
        for repeat in range(2, _MOST_BOTS + 3):
            name = f"{first} {repeat}" if name in entrants else name
        if not bot.is_built_in:
            bot.name = name  # So that an error says whose bot it was.
        entrants[name] = bot
    if not 2 <= len(entrants) <= _MOST_BOTS:
        raise ValueError(
            f'A tournament needs 2 to {_MOST_BOTS} bots, such as ["random", "sensible", my_bot].'
        )
    return entrants


def _lineups(names: list[str], seats: int) -> Iterator[Lineup]:
    """Ways to fill the seats, in which every bot has every seat equally often."""
    if seats > 4:  # There are too many orders, so each group only turns round the table.
        for group in combinations(names, min(seats, len(names))):
            for shift in range(len(group)):
                yield tuple(group[(seat + shift) % len(group)] for seat in range(seats))
    elif len(names) >= seats:
        yield from permutations(names, seats)
    else:
        yield from (way for way in product(names, repeat=seats) if set(way) == set(names))
