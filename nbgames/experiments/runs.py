"""Trials that roll until a pattern has come up."""

import math
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from nbgames._checks import listed
from nbgames.experiments.trials import Frame, Positions, Sampler, Trials, pick
from nbgames.probability.distribution import Distribution
from nbgames.probability.rolling import seed_or_fresh
from nbgames.probability.runs import RunWaiting
from nbgames.probability.throws import throws_of
from nbgames.probability.wording import outcome_text

_LONGEST_ACTED = 40


class RunTrials(Trials):
    """Each trial rolls until a run comes up, and counts the rolls."""

    noun = "wait"
    can_run = is_amount = is_long = True
    pace = 400

    def __init__(self, waiting: RunWaiting) -> None:
        super().__init__(())
        self._waiting, self.label = waiting, waiting.label
        self.dice = throws.dice if (throws := throws_of(waiting._die)) else ()
        run = ", then ".join(listed(map(outcome_text, faces)) for faces in waiting._run)
        self.title = f"Waiting for {run if len(run) < 60 else f'a run of {len(waiting._run)}'}"

    @property
    def identity(self) -> str:
        lefts = (f"{p.numerator:x}/{p.denominator:x}" for p in self._waiting._identity)
        return f"run {' '.join(lefts)}"

    def theory(self) -> Distribution:
        return self._waiting

    def usual_range(self) -> tuple[int, int]:
        return 1, max(self._waiting._reach(0.012) - 1, 4)

    def sampler(self, seed: int | None) -> Sampler:
        return _RunSampler(self._waiting, seed_or_fresh(seed))


class _RunSampler(Sampler):
    def __init__(self, waiting: RunWaiting, seed: int) -> None:
        self._waiting, self._bits = waiting, np.random.PCG64(seed)
        self._chooser = random.Random(seed)

    def take(self, times: int) -> Positions:
        """One uniform number settles a wait: it ends once the chance of going on is below it."""
        uniform = ((self._bits.random_raw(times) >> np.uint64(11)) + np.uint64(1)) / 2.0**53
        lefts, loss = np.minimum.accumulate(self._waiting._lefts), self._waiting._loss
        waits: Positions = np.searchsorted(-lefts, -uniform, side="right")
        if (late := waits == len(lefts)).any():
            waits[late] += (np.log(uniform[late] / lefts[-1]) / math.log1p(-loss)).astype(np.intp)
        return waits

    def act(self) -> Iterator[Frame]:
        """The rolls are chosen backwards from the end, so that they make a wait of that length."""
        waiting, wait = self._waiting, int(self.take(1)[0])
        frames, state = [], -1
        for roll in range(wait, max(0, wait - _LONGEST_ACTED - 1), -1):
            shape = waiting._shapes[min(roll - 1, len(waiting._shapes) - 1)]
            ways = [
                ((before, faces), shape[before] * (weight / waiting._die._total))
                for before, targets in enumerate(waiting._next)
                for target, (faces, weight) in zip(targets, waiting._kinds, strict=True)
                if target == state
            ]
            state, faces = self._chooser.choices(*zip(*ways, strict=True))[0]
            frames.append(Frame(self._faces(faces), roll, wait if roll == wait else None))
        yield from reversed(frames)

    def _faces(self, outcomes: list[Any]) -> tuple[tuple[Any, Any], ...]:
        throws = throws_of(self._waiting._die)
        ways = [way for way in throws.ways if way[1] in outcomes] if throws else []
        if not throws or not ways:
            return ()
        faces = pick(self._chooser, ways, [weight for *_, weight in ways])[0]
        return tuple(zip(throws.dice, faces, strict=False))
