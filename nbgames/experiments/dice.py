"""Trials with dice, coins, spinners and bags, and waiting for something to come up."""

import math
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from nbgames._checks import counted, listed
from nbgames.experiments.trials import Frame, Positions, Sampler, Trials, pick
from nbgames.probability.bag import Bag
from nbgames.probability.die import Die
from nbgames.probability.distribution import Distribution
from nbgames.probability.rolling import Roller, seed_or_fresh
from nbgames.probability.throws import throws_of
from nbgames.probability.waiting import Waiting
from nbgames.probability.wording import is_number, outcome_text

_LONGEST_ACTED = 40
_COUNTS = {1: "A", 2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six"}
_WORDS = {"die": ("roll", "dice"), "coin": ("toss", "coins"), "spinner": ("spin", "spinners")}


def apparatus(source: Any) -> str:
    """What a distribution looks like on the desk: a "bag", "coin", "die" or "spinner"."""
    if isinstance(source, Bag):
        return "bag"
    if set(source) in ({"heads", "tails"}, {"H", "T"}, {"Heads", "Tails"}):
        return "coin"
    return "die" if any(map(is_number, source)) or len(source) > 12 else "spinner"


class DiceTrials(Trials):
    """Rolls of a die, draws from a bag, or picks from any other distribution."""

    can_run = True

    def __init__(self, source: Distribution) -> None:
        super().__init__(source)
        self._source, self.label = source, source.label
        self.is_amount = all(map(is_number, source))
        self._weights = source._weights
        if source.kind == "computed":
            self._weights = {x: round(p * 2**60) for x, p in source.items()}
        self._throws = throws_of(source) if isinstance(source, Die) else None
        if isinstance(source, Bag):
            self.title, self.noun = f"A bag of {counted(source.size, 'thing')}", "draw"
            self._throws = source.draw()._throws
        elif not self._throws or not self._throws.dice:
            self.title = "An experiment with chance"
        elif len(kinds := {apparatus(die) for die in self._throws.dice}) > 1:
            self.title = listed((f"a {kind}" for kind in sorted(kinds)), "and").capitalize()
        elif (kind := kinds.pop()) == "bag":
            self.title = f"Drawing {len(self._throws.dice)} from a bag"
        else:
            self.noun, many = _WORDS[kind]
            count = len(self._throws.dice)
            self.title = f"{_COUNTS.get(count, count)} {many if count > 1 else kind}"
        self.dice = self._throws.dice if self._throws else ()

    @property
    def identity(self) -> str:
        return "die " + "; ".join(f"{x!r} {weight:x}" for x, weight in self._weights.items())

    def theory(self) -> Distribution:
        return self._source

    def sampler(self, seed: int | None) -> Sampler:
        return _DiceSampler(self, seed_or_fresh(seed))


class _DiceSampler(Sampler):
    def __init__(self, trials: DiceTrials, seed: int) -> None:
        self._trials = trials
        self._roller = Roller(trials._weights.values(), seed)
        self._bits, self._chooser = self._roller._bits, random.Random(seed)
        if sum(trials._weights.values()) > 2**63:
            self.slice = 4_000

    def take(self, times: int) -> Positions:
        return self._roller.take(times)

    def act(self) -> Iterator[Frame]:
        position, throws = int(self.take(1)[0]), self._trials._throws
        outcome = self._trials.outcome(position)
        ways = [way for way in throws.ways if way[1] == outcome] if throws else []
        if not throws or not ways:
            yield Frame(position=position)
            return
        faces = pick(self._chooser, ways, [weight for *_, weight in ways])[0]
        yield Frame(tuple(zip(throws.dice, faces, strict=True)), position=position)


class WaitingTrials(Trials):
    """Each trial rolls until something comes up, and counts the rolls."""

    noun = "wait"
    can_run = is_amount = is_long = True
    pace = 400

    def __init__(self, waiting: Waiting) -> None:
        super().__init__(())
        self._waiting, self.label = waiting, waiting.label
        self.dice = throws.dice if (throws := throws_of(waiting._die)) else ()
        wanted = [outcome_text(x) for x in waiting._wanted]
        article = (
            "a " if is_number(waiting._wanted[0]) and wanted[0] not in ("8", "11", "18") else ""
        )
        self.title = f"Waiting for {article + listed(wanted) if len(wanted) < 4 else 'a success'}"

    @property
    def identity(self) -> str:
        return f"waiting {self._waiting._hit}"

    def theory(self) -> Distribution:
        return self._waiting

    def usual_range(self) -> tuple[int, int]:
        return 1, max(self._waiting._reach(0.012) - 1, 4)

    def sampler(self, seed: int | None) -> Sampler:
        return _WaitingSampler(self._waiting, seed_or_fresh(seed))


class _WaitingSampler(Sampler):
    def __init__(self, waiting: Waiting, seed: int) -> None:
        self._waiting, self._bits, self._chooser = (
            waiting,
            np.random.PCG64(seed),
            random.Random(seed),
        )

    def take(self, times: int) -> Positions:
        """A wait is longer than n with chance miss**n, so one uniform number settles it."""
        uniform = ((self._bits.random_raw(times) >> np.uint64(11)) + np.uint64(1)) / 2.0**53
        miss = float(self._waiting._miss)
        waits: Positions = (np.log(uniform) / (math.log(miss) if miss else -math.inf)).astype(
            np.intp
        )
        return waits + 1

    def act(self) -> Iterator[Frame]:
        wait = int(self.take(1)[0])
        for roll in range(max(1, wait - _LONGEST_ACTED), wait + 1):
            yield Frame(self._faces(roll == wait), roll, wait if roll == wait else None)

    def _faces(self, wanted: bool) -> tuple[tuple[Any, Any], ...]:
        throws = throws_of(self._waiting._die)
        if throws is None:
            return ()
        ways = [way for way in throws.ways if (way[1] in self._waiting._wanted) == wanted]
        faces = pick(self._chooser, ways, [weight for *_, weight in ways])[0] if ways else ()
        return tuple(zip(throws.dice, faces, strict=False))
