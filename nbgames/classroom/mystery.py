"""A die that may be loaded, and evidence that stays honest however often it is looked at.

The die is fair half of the time; otherwise one face, any one, has its weight multiplied. The
evidence is the odds, by Bayes' rule, that it is loaded. For a fair die these odds are a
martingale with mean 1, so the chance that they *ever* reach 20 is at most 1 in 20.
"""

from fractions import Fraction
from math import log

import numpy as np
from numpy.typing import NDArray

from nbgames.classroom.sampling import Floats, seed_for
from nbgames.probability.die import Die
from nbgames.probability.rolling import Roller

#: The odds, either way, at which you can tell.
SURE = 20
MOST_ROLLS = 100_000
#: By how much a loading multiplies the weight of its face.
LOADINGS = {"heavy": Fraction(3), "medium": Fraction(2), "slight": Fraction(5, 4)}


class Case:
    """One mystery die, and its rolls so far."""

    def __init__(self, fair: Die, loading: str, seed: int) -> None:
        self.fair, self.faces = fair, list(fair.weights)
        factor, sides = LOADINGS[loading], len(self.faces)
        secret = int(Roller([1] * 2 * sides, seed_for(seed, "secret")).take(1)[0])
        #: The place among the faces of the one that is loaded, or None.
        self.loaded = secret if secret < sides else None
        weights = [
            weight * (factor.numerator if at == self.loaded else factor.denominator)
            for at, weight in enumerate(fair.weights.values())
        ]
        self.die = Die(dict(zip(self.faces, weights, strict=True)))
        self._roller = Roller(weights, seed_for(seed, "rolls"))
        self._gain = log(factor)
        self._cost = np.log([1 + float((factor - 1) * fair[face]) for face in self.faces])
        self.counts: NDArray[np.int64] = np.zeros(sides, dtype=np.int64)
        self.latest: list[int] = []
        #: The logarithm of the odds that it is loaded, after no rolls, one, two and so on.
        self.evidence: Floats = np.zeros(1)

    @property
    def rolls(self) -> int:
        return len(self.evidence) - 1

    def roll(self, times: int) -> None:
        """An interrupt leaves the die as it was."""
        before, bits = dict(vars(self)), self._roller._bits.state
        try:
            self._roll(times)
        except BaseException:
            vars(self).update(before)
            self._roller._bits.state = bits
            raise

    def _roll(self, times: int) -> None:
        rolled = self._roller.take(times)
        counts = self.counts + np.cumsum(rolled[:, None] == np.arange(len(self.faces)), axis=0)
        rolls = self.rolls + np.arange(1, times + 1)
        by_face = counts * self._gain - rolls[:, None] * self._cost
        evidence = np.logaddexp.reduce(by_face, axis=1) - log(len(self.faces))
        self.counts, self.evidence = counts[-1], np.concatenate([self.evidence, evidence])
        self.latest = [*self.latest, *rolled[-10:].tolist()][-10:]

    def chance_loaded(self, rolls: int | None = None) -> float:
        """After so many rolls, or all of them. No number of rolls makes it 0 or 1."""
        evidence = float(np.clip(self.evidence[self.rolls if rolls is None else rolls], -30, 30))
        return 1 / (1 + float(np.exp(-evidence)))

    def first_call(self) -> tuple[int, bool] | None:
        """The roll at which the odds first reached 20 to 1, and whether they said "loaded"."""
        reached = np.flatnonzero(np.abs(self.evidence) >= log(SURE))
        return (int(reached[0]), bool(self.evidence[reached[0]] > 0)) if len(reached) else None

    def settle(self) -> tuple[int, bool]:
        """Roll until you can tell: the rolls that it took, and whether the call was right."""
        while (call := self.first_call()) is None:
            self.roll(max(64, self.rolls))
        return call[0], call[1] == (self.loaded is not None)
