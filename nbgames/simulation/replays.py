"""Plays a simulation's games again, to learn what was not kept the first time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final, NamedTuple, NoReturn

import numpy as np

from nbgames._checks import need
from nbgames._progress import Progress
from nbgames.simulation.plan import Plan
from nbgames.simulation.played import PlayedGame
from nbgames.simulation.schedule import Crew, Run
from nbgames.simulation.tally import Tally

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS: Final = 10_000_000


class Part(NamedTuple):
    """The games of one seed. A sum of results has several parts."""

    plan: Plan
    tally: Tally
    workers: int | None
    progress: bool

    def again(self, *, details: bool = False, rows: bool = False) -> Tally:
        """A tally of the same games that has `details`, or `rows`."""
        if not self.tally.played or (self.tally.details if details else self.tally.rows):
            return self.tally
        progress = Progress(self.tally.played, wanted=self.progress, doing="Looking closer")
        plan = replace(self.plan, details=details, rows=rows)
        try:
            tally = Run(plan, self.tally.played, progress).finish(Crew(self.workers))
        finally:
            progress.close()
        if (tally.total, tally.measures) != (self.tally.total, self.tally.measures):
            _not_the_same("To have a row for each game even so, use nb.simulate(..., rows=True).")
        return tally

    def code(self) -> str:
        """The call that gives these games."""
        plan, game = self.plan, self.plan.start.game
        words = [repr(game if plan.start == game.start() else plan.start)]
        words += [f"games={self.tally.played}", f"seed={plan.seed}"]
        if any(bot.name != "random" or not bot.is_built_in for bot in plan.bots):
            names = (repr(bot.name) if bot.is_built_in else bot.name for bot in plan.bots)
            words.append(f"bots=[{', '.join(names)}]")
        for name in ("max_turns", "measure", "given"):
            if (value := getattr(plan, name)) is not None:
                words.append(f"{name}={getattr(value, '__name__', value)}")
        return f"simulate({', '.join(words)})"


def game_at(parts: Sequence[Part], number: int, turns: int | None = None) -> PlayedGame:
    """The game of this number, counting through the parts. It should take so many `turns`."""
    for part in parts:
        if number < part.tally.played:
            break
        number -= part.tally.played
    plan = part.plan
    batch = plan.rollouts.batch(plan.seed, plan.first + number, 1, notes=True, tapes=True)
    game = PlayedGame(plan.rollouts, plan.seed, plan.first + number, batch)
    if turns not in (None, game.turns):
        _not_the_same("So this game cannot be shown.")
    return game


def frame_of(parts: Sequence[Part]) -> "pd.DataFrame":
    """A row for each game."""
    need("pandas", ".to_pandas()")
    import pandas as pd

    check_rows(sum(part.tally.played for part in parts))
    pieces: list[dict[str, Any]] = []
    earlier = 0
    for part in parts:
        pieces += (rows | {"game": rows["game"] + earlier} for rows in part.again(rows=True).rows)
        earlier += part.tally.played
    pieces = pieces or [replace(parts[0].plan, rows=True).play(0, 0, native=False).tally.rows[0]]
    frame = pd.DataFrame({name: np.concatenate([p[name] for p in pieces]) for name in pieces[0]})
    frame["winner"] = frame["winner"].astype("Int8").where(frame["winner"] >= 0)
    return frame.set_index("game").infer_objects()


def check_rows(games: int) -> None:
    if games > MOST_ROWS:
        raise ValueError(
            f"A table can have a row for up to {MOST_ROWS:,} games, not {games:,}. Simulate fewer,"
            " or use the totals, such as result.turns.to_pandas()."
        )


def _not_the_same(cure: str) -> NoReturn:
    raise ValueError(
        "Played again from the same seed, the games came out differently. Does a bot, the game or"
        f" a function of yours remember things, or have luck of its own? {cure}"
    )
